/** Train, Pause, Step, Back and Reset: each only chooses which iteration is wanted. */

import { batch, computed, signal } from "@preact/signals";
import * as store from "./store.js";

const SPEEDS = { slow: 0.3, normal: 1, fast: 3 };
/** @typedef {keyof typeof SPEEDS} Speed */
export const speed = signal(/** @type {Speed} */ ("normal"));

const SECONDS = 6;
const FIRST_STEPS_PER_SECOND = 4;
let playing = 0;

/** A lesson says where its run ends, which a long one would take a while to find out. */
export const toldRunLength = signal({
  inputs: store.inputs.value,
  detours: store.detours.value,
  last: /** @type {number | null} */ (null),
});
/** The run's last iteration, or null while that is not known. */
export const runLength = computed(() => {
  const { frame, inputs } = store.shown.value;
  if (inputs === store.inputs.value && showsThisRun() && frame.finished) return frame.last;
  const told = toldRunLength.value;
  return told.inputs === store.inputs.value && told.detours === store.detours.value
    ? told.last
    : null;
});

/** Null stands for the end. */
export function iterationOnShow() {
  return store.mode.value === "run" ? null : (store.position.value?.iteration ?? null);
}

/** @param {number} iteration @param {boolean} [later] */
export function goTo(iteration, later) {
  batch(() => {
    store.mode.value = "hold";
    store.position.value = { iteration: Math.max(0, iteration), later };
    if (store.typedWeights.value.length) store.typedWeights.value = [];
  });
}

/** To the end of the ordinary fit. */
export function runToEnd() {
  batch(() => {
    forgetDetours();
    finish();
  });
}

function forgetDetours() {
  if (store.detours.value.length) store.detours.value = [];
}

/** Training goes on from typed weights, in place of whatever came after them. */
function takeDetour() {
  const [iteration, typed] = [current(), store.typedWeights.value];
  if (!typed.length) return false;
  const earlier = store.detours.value.filter((detour) => detour.iteration <= iteration);
  store.detours.value = [...earlier, { iteration, typed }];
  goTo(iteration);
  return true;
}

/** Whether the run's length, as the picture has it, is that of the run now wanted. */
const showsThisRun = () => store.shown.value.detours === store.detours.value;

function finish() {
  batch(() => {
    store.mode.value = "run";
    store.position.value = null;
    if (store.typedWeights.value.length) store.typedWeights.value = [];
  });
}

/** Presses count from the last one asked for, even if its picture has not come yet. */
function current() {
  const asked = store.position.value?.iteration;
  return store.settled.value || asked === undefined ? store.shown.value.frame.iteration : asked;
}

function atEnd() {
  const { finished, last } = store.shown.value.frame;
  return store.stale.value
    ? !store.position.value
    : showsThisRun() && finished && current() >= last;
}

export const step = () => batch(() => goTo(!takeDetour() && atEnd() ? 1 : current() + 1, true));
export const back = () => goTo(Math.min(current(), store.shown.value.frame.last) - 1);
export const reset = () =>
  batch(() => {
    forgetDetours();
    goTo(0);
  });

export function pause() {
  const latest = store.reached.value;
  if (store.position.value) goTo(store.position.value.iteration);
  else if (latest !== null && store.setup.value.inputs === store.inputs.value) {
    goTo(latest);
  } else store.mode.value = "hold";
}

export function train() {
  const isTyped = batch(takeDetour);
  const unfinished = !isTyped && (store.stale.value || !store.shown.value.frame.finished);
  if (store.mode.value === "hold" && unfinished) return finish();
  const from = unfinished || atEnd() ? 0 : current();
  batch(() => {
    if (unfinished) finish();
    else goTo(from);
    store.actionFailure.value = null;
    store.mode.value = "play";
  });
  play(from, ++playing);
}

/** Early iterations change most, so playing starts slowly and gathers pace. */
function iterationAfter(/** @type {number} */ seconds, /** @type {number} */ last) {
  const rest = Math.max(0, last - FIRST_STEPS_PER_SECOND * SECONDS);
  return Math.floor(FIRST_STEPS_PER_SECOND * seconds + rest * (seconds / SECONDS) ** 3);
}

/** @param {number} from @param {number} ticket */
async function play(from, ticket) {
  let seconds = 0;
  let before = performance.now();
  while (store.mode.value === "play" && ticket === playing) {
    await new Promise(requestAnimationFrame);
    const elapsed = Math.min(0.1, (performance.now() - before) / 1000);
    before = performance.now();
    const { frame } = store.shown.value;
    if (store.mode.value !== "play") return;
    if (store.failure.value) return finish();
    // The pace depends on the run's length, so wait for the fit.
    if (store.loading.value || store.stale.value || !showsThisRun() || !frame.finished) continue;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return finish();
    while (iterationAfter(seconds, frame.last) < from) seconds += 0.002;
    seconds += elapsed * SPEEDS[speed.value];
    const iteration = iterationAfter(seconds, frame.last);
    if (iteration >= frame.last) return finish();
    if (iteration !== store.position.value?.iteration) {
      store.position.value = { iteration };
    }
  }
}

/** @param {import("../bridge.js").TypedWeight} typed */
export function typeWeight(typed) {
  const others = store.typedWeights.value.filter(
    ({ output, term }) => output !== typed.output || term !== typed.term,
  );
  batch(() => {
    goTo(store.shown.value.frame.iteration);
    store.typedWeights.value = [...others, typed];
  });
}

/** Returns the function that puts back this iteration and these typed weights. */
export function wayBackToNow() {
  const [mode, position, typed] = [
    store.mode.value,
    store.position.value,
    store.typedWeights.value,
  ];
  return () =>
    batch(() => {
      store.mode.value = mode === "play" ? "hold" : mode;
      store.position.value = position;
      store.typedWeights.value = typed;
    });
}
