/**
 * Brings Python and the picture in line with what the user chose, one short call at a time.
 * Each turn looks at the latest state, so a change or a Pause takes effect after the current call.
 */

/** @import {Inputs, Source} from "../types.js" */
import { batch, effect } from "@preact/signals";
import { fetchExampleTable } from "../runtime/index.js";
import { findExample } from "./catalogue.js";
import { asBytes, ask, currentWorker } from "./python.js";
import * as store from "./store.js";
import { asFailure, Refusal } from "./wire.js";

/** These tabs move with the plot. The others ask for themselves, once it is still. */
const LIVE_PANELS = /** @type {Record<string, string>} */ ({
  Scores: "scores",
  Weights: "weights",
  Arithmetic: "arithmetic",
});
const SLOW_FIT_MS = 250;
const FIRST_GLIMPSE_MS = 600;
const LOOK_AHEAD_MS = 5000;
const PANEL_INTERVAL_MS = 150;

/** What this worker has been told. */
let told = {
  worker: /** @type {unknown} */ (null),
  source: /** @type {Source | null} */ (null),
  inputs: /** @type {Inputs | null} */ (null),
};
const due = { slow: 0, glimpse: 0, panel: 0, lookAhead: 0 };
let turning = false;

export function startEngine() {
  effect(() => {
    for (const watched of [store.wanted, store.pointEdits, store.tab, store.mode, store.loading]) {
      watched.value;
    }
    queueMicrotask(turn);
  });
}

async function turn() {
  if (turning) return;
  turning = true;
  for (let task = nextTask(); task; task = nextTask()) {
    const inputs = store.inputs.value;
    try {
      await task();
    } catch (error) {
      if (!store.fatal.value && told.worker === currentWorker()) giveUpOn(inputs, error);
    }
  }
  turning = false;
}

/** @param {Inputs} inputs @param {unknown} error */
function giveUpOn(inputs, error) {
  const failure = asFailure(error);
  // Anything but a refusal, such as a lost download, may go well next time.
  if (!(error instanceof Refusal)) failure.fixes = { "Try again": {} };
  const known = store.setup.value.inputs.source === inputs.source ? store.setup.value : null;
  told.inputs = inputs;
  batch(() => {
    store.pointEdits.value = [];
    store.setup.value = {
      table: null,
      example_text: null,
      ...known,
      problem: null,
      error: failure,
      inputs,
    };
  });
}

function nextTask() {
  if (store.loading.value || store.fatal.value) return null;
  if (told.worker !== currentWorker()) {
    told = { worker: currentWorker(), source: null, inputs: null };
    store.shown.value = { ...store.shown.value, answers: null };
  }
  if (told.inputs !== store.inputs.value) return configure;
  if (!store.setup.value.problem) return null;
  const halted = store.mode.value === "hold" && !store.position.value;
  const behind = store.shown.value.answers !== store.wanted.value && !halted;
  // A quick fit is drawn before the next edit, or a long drag would show nothing.
  const waiting = behind && store.stale.value && !store.progress.value?.slow;
  if (store.pointEdits.value.length && !waiting) return editPoint;
  if (behind) return advance;
  const panelIsDue = store.panel.value.tab !== store.tab.value && !store.stale.value;
  if (panelIsDue) return refreshPanel;
  const unfinished = !store.shown.value.frame.finished && !halted;
  return unfinished && performance.now() < due.lookAhead ? lookAhead : null;
}

async function configure() {
  const inputs = store.inputs.value;
  const { source, settings } = inputs;
  if (told.source !== source) {
    const example = source.kind === "example" ? findExample(source.id) : undefined;
    const bytes = example?.served_file
      ? await fetchExampleTable(example.served_file)
      : asBytes(source);
    const name = source.kind === "example" ? null : source.name;
    await ask("open", { kind: source.kind, example: example?.id, name }, bytes);
    told.source = source;
  }
  const setup = await ask("configure", { settings });
  told.inputs = inputs;
  due.slow = performance.now() + SLOW_FIT_MS;
  due.glimpse = performance.now() + FIRST_GLIMPSE_MS;
  due.lookAhead = performance.now() + LOOK_AHEAD_MS;
  if (!store.dragging.value) due.panel = 0;
  batch(() => {
    store.progress.value = null;
    store.setup.value = { ...setup, inputs };
    if (setup.error) store.pointEdits.value = [];
  });
}

async function editPoint() {
  const [edit] = store.pointEdits.value;
  const before = store.source.value;
  const { text, settings } = await ask("edit_point", edit);
  batch(() => {
    store.pointEdits.value = store.pointEdits.value.filter((other) => other !== edit);
    if (store.source.value !== before) return;
    store.source.value = { kind: "text", text };
    store.settings.value = { ...store.settings.value, ...settings };
  });
}

async function advance() {
  const wanted = store.wanted.value;
  const known = store.progress.value;
  if (known?.finished) return show(wanted, true);
  const progress = await ask("advance", { iteration: wanted.position?.iteration });
  if (wanted.inputs !== store.inputs.value && !progress.reached) return;
  const now = performance.now();
  store.progress.value = { ...progress, slow: !progress.reached && now > due.slow };
  if (progress.reached) return show(wanted, true);
  if (now > due.glimpse && progress.last >= 0) {
    await show(wanted, false);
    // Glimpses of a long fit take at most about a seventh of its time.
    due.glimpse = performance.now() + Math.max(100, 6 * (performance.now() - now));
  }
}

/** A link may open in mid-run. The slider and Train need to know where a short run ends. */
async function lookAhead() {
  const wanted = store.wanted.value;
  const { finished } = await ask("advance");
  if (finished && wanted === store.wanted.value) await show(wanted, true);
}

/** @param {typeof store.wanted.value} wanted @param {boolean} reached */
async function show(wanted, reached) {
  const rough = wanted.rough || !reached;
  const { typed, extent, position } = wanted;
  // Scoring every row can cost more than the picture, so a moving one is scored now and then.
  const scored = !rough || performance.now() > due.panel;
  const began = performance.now();
  const request = { ...position, typed: reached ? typed : [], extent, rough, scored };
  const frame = await ask("frame", request);
  frame.accuracy ??= store.shown.value.frame.accuracy;
  const panel = scored && !store.dragging.value ? await askPanel() : null;
  if (scored)
    due.panel = performance.now() + Math.max(PANEL_INTERVAL_MS, 6 * (performance.now() - began));
  batch(() => {
    const classes = store.setup.value.problem?.classes ?? [];
    store.shown.value = { frame, classes, inputs: wanted.inputs, answers: reached ? wanted : null };
    if (reached && !frame.failure && wanted.inputs === store.inputs.value) {
      store.workingSettings.value = wanted.inputs.settings;
    }
    if (panel) store.panel.value = { ...panel, inputs: wanted.inputs };
  });
}

async function refreshPanel() {
  const inputs = store.shown.value.inputs;
  store.panel.value = { ...(await askPanel()), inputs };
}

async function askPanel() {
  const tab = store.tab.value;
  const method = LIVE_PANELS[tab];
  return { tab, content: method ? await ask(method) : null };
}
