/**
 * Brings Python and the picture in line with what the user chose, one short call at a time.
 * Each turn looks at the latest state, so a change or a Pause takes effect after the current call.
 */

/** @import {Inputs, Source} from "../types.js" */
import { batch, effect } from "@preact/signals";
import { fetchExampleTable } from "../runtime/index.js";
import { say } from "../say.js";
import { findExample } from "./catalogue.js";
import { followColumns, knownColumns } from "./documents.js";
import { runJob } from "./jobs.js";
import { applyPointEdit } from "./points.js";
import { Abandoned, asBytes, ask, currentWorker, Deadly, ticketOf } from "./python.js";
import { askAboutFrame } from "./questions.js";
import { settingsOfStep } from "./steps.js";
import * as store from "./store.js";
import { tryProposal } from "./terms.js";
import { validation } from "./validation.js";
import { asFailure, Refusal } from "./wire.js";

const FIRST_GLIMPSE_MS = 600;
const LOOK_AHEAD_MS = 5000;
const PANEL_INTERVAL_MS = 150;

/** What the worker holds. */
let inWorker = nothingIn(undefined);
/** The times at which each of these is next due. */
const due = { glimpse: 0, panel: 0 };
let lookAheadUntil = 0;
let turning = false;
/** What Python last died of. A new worker is not asked to do it again. */
let deadly = /** @type {{task: unknown, inputs: Inputs} | null} */ (null);

/** @param {ReturnType<typeof currentWorker>} worker */
function nothingIn(worker) {
  return {
    worker,
    source: /** @type {Source | null} */ (null),
    test: /** @type {Inputs["test"]} */ (null),
    inputs: /** @type {Inputs | null} */ (null),
    previewed: /** @type {object | null} */ (null),
    /** The typed weights and detours at the last failure, which they may have caused. */
    failedWith: /** @type {unknown[] | null} */ (null),
    /** The detours after which the run has been trained to its end, if it has been. */
    wholeRunAfter: /** @type {object | null} */ (null),
  };
}

const typing = () => [store.typedWeights.value, store.detours.value];

export function startEngine() {
  validation.watch();
  effect(() => {
    for (const watched of [
      store.wanted,
      store.pointEdits,
      store.arrivals,
      store.termsProposal,
      store.mode,
      store.loading,
    ]) {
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
      if (deadly?.task === task && deadly.inputs === inputs) giveUpOn(inputs, new Deadly());
      else await task();
    } catch (error) {
      if (error instanceof Deadly) deadly = { task, inputs };
      if (error instanceof Abandoned) continue;
      if (!store.fatal.value && inWorker.worker === currentWorker()) giveUpOn(inputs, error);
    }
  }
  turning = false;
}

/** @param {Inputs} inputs @param {unknown} error */
function giveUpOn(inputs, error) {
  const failure = asFailure(error);
  // Anything but a refusal, such as a lost download, may go well next time.
  if (!(error instanceof Refusal)) failure.offers = [{ label: say("Try again"), settings: {} }];
  const known = store.setup.value.inputs.source === inputs.source ? store.setup.value : null;
  inWorker.inputs = inputs;
  inWorker.failedWith = typing();
  batch(() => {
    store.termsProposal.value = null;
    store.pointEdits.value = [];
    store.setup.value = {
      table: null,
      example_text: null,
      form: null,
      known: null,
      renamed: null,
      questions: [],
      ...known,
      prepared: null,
      error: failure,
      inputs,
    };
  });
}

function nextTask() {
  if (store.loading.value || store.fatal.value || store.arrivals.value.length) return null;
  if (inWorker.worker !== currentWorker()) {
    inWorker = nothingIn(currentWorker());
    // The scores and the report need the folds to be in this worker.
    if (!validation.failure.value) validation.forget();
    store.shown.value = { ...store.shown.value, answers: null };
  }
  const isRetyped = inWorker.failedWith?.some((it, at) => it !== typing()[at]);
  if (isRetyped) inWorker.inputs = inWorker.failedWith = null;
  if (inWorker.inputs !== store.inputs.value) return configure;
  if (store.termsProposal.value) return tryProposal;
  if (!store.setup.value.prepared) return null;
  const halted = store.mode.value === "hold" && !store.position.value;
  const behind = store.shown.value.answers !== store.wanted.value && !halted;
  const edits = store.pointEdits.value;
  if (store.dragging.value && edits.length === 1) {
    return inWorker.previewed === edits[0] ? null : previewMove;
  }
  // A quick fit is drawn before the next edit, or a run of clicks would show nothing.
  const waiting = behind && store.stale.value && !store.fitJob.value;
  if (edits.length && !waiting) return applyPointEdit;
  if (behind) return advance;
  const unfinished = !store.shown.value.frame.finished && !halted;
  const isWorthIt = performance.now() < lookAheadUntil || store.mode.value === "play";
  return unfinished && isWorthIt ? lookAhead : null;
}

function configure() {
  const inputs = store.inputs.value;
  const isWanted = () => inputs === store.inputs.value;
  return runJob({ owner: "fit", stage: say("Reading the table"), isWanted }, (job) =>
    setUp(inputs, job),
  );
}

/** @param {Inputs} inputs @param {import("./python.js").JobControl} job */
async function setUp(inputs, job) {
  const { source, settings, test } = inputs;
  inWorker.inputs = inWorker.failedWith = null;
  inWorker.wholeRunAfter = null;
  if (inWorker.source !== source && source.kind === "file") {
    const isHeld = await ask("open_tried", { ticket: ticketOf(source.bytes), name: source.name });
    if (isHeld) Object.assign(inWorker, { source, test: null });
  }
  /** @type {Promise<unknown> | undefined} */
  let opening;
  if (inWorker.source !== source) {
    const example = source.kind === "example" ? findExample(source.id) : undefined;
    const bytes = example?.served_file
      ? await fetchExampleTable(example.served_file)
      : asBytes(source);
    const name = source.kind === "example" ? null : source.name;
    opening = ask("open", { kind: source.kind, example: example?.id, name }, { bytes }).then(() => {
      inWorker.source = source;
    });
    inWorker.source = inWorker.test = null;
  }
  if (inWorker.test !== test) {
    await opening;
    const about = { kind: test?.kind ?? null, name: test?.name };
    await ask("open_test", about, { bytes: test ? asBytes(test) : undefined });
    inWorker.test = test;
  }
  if (inputs.version < store.LESSON_VERSION) {
    await opening;
    return migrate(inputs);
  }
  const configuring = ask("configure", { settings, known: knownColumns.value }, job);
  const [setup] = await Promise.all([configuring, opening]);
  if (inputs === store.inputs.value && followColumns(setup)) return;
  inWorker.inputs = inputs;
  due.glimpse = performance.now() + FIRST_GLIMPSE_MS;
  lookAheadUntil = performance.now() + LOOK_AHEAD_MS;
  if (!store.dragging.value) due.panel = 0;
  batch(() => {
    store.reached.value = null;
    store.setup.value = { ...setup, inputs };
    if (setup.error) store.pointEdits.value = [];
  });
}

/** The iteration and typed weights of the lesson stand, so this is no ordinary change. @param {Inputs} inputs */
async function migrate(inputs) {
  const guide = store.guide.value;
  const migrated = async (/** @type {import("../types.js").Patch} */ own) => {
    const settings = { ...inputs.settings, ...own };
    const { changes, text } = await ask("migrate_lesson", { settings, version: inputs.version });
    return { settings: { ...settings, ...changes }, text };
  };
  const { settings, text } = await migrated({});
  /** @type {import("../types.js").Step[]} */
  const steps = [];
  for (const step of guide?.steps ?? []) {
    steps.push({ ...step, settings: settingsOfStep((await migrated(step.settings)).settings) });
  }
  /** @param {import("../types.js").Source} source @returns {import("../types.js").Source} */
  const current = (source) => (text === null ? source : { kind: "text", text });
  const table = guide?.table && {
    source: current(guide.table.source),
    settings: (await migrated(guide.table.settings)).settings,
  };
  if (inputs !== store.inputs.value || guide !== store.guide.value) return;
  batch(() => {
    const isShared = guide?.table?.source === inputs.source;
    store.source.value = table && isShared ? table.source : current(inputs.source);
    store.settings.value = settings;
    store.guide.value = guide && { ...guide, steps, table: table ?? null };
    store.settingsVersion.value = store.LESSON_VERSION;
  });
}

/** While a point is held only the picture follows it. Its edit waits until it is dropped. */
async function previewMove() {
  const [edit] = store.pointEdits.value;
  const { row = 0, x = 0, y = 0 } = edit;
  const isWanted = () => store.dragging.value;
  const scene = await ask(
    "drag_point",
    { row, x, y, extent: store.heldExtent.value },
    { isWanted },
  );
  inWorker.previewed = edit;
  const shown = store.shown.value;
  if (scene) store.shown.value = { ...shown, frame: { ...shown.frame, scene }, answers: null };
}

async function advance() {
  const wanted = store.wanted.value;
  if (wanted.detours !== store.shown.value.detours)
    lookAheadUntil = performance.now() + LOOK_AHEAD_MS;
  const isWanted = () => wanted === store.wanted.value && nextTask() === advance;
  if (inWorker.wholeRunAfter !== wanted.detours) {
    await runJob({ owner: "fit", stage: say("Training"), isWanted }, (job) =>
      train(wanted.position?.iteration, {
        ...job,
        async onProgress(progress) {
          store.reached.value = progress.iteration;
          if (progress.iteration !== null) await glimpse(wanted);
          await job.onProgress(progress);
        },
      }),
    );
  }
  await show(wanted, true);
}

/** Glimpses of a long fit take at most about a seventh of its time. @param {typeof store.wanted.value} wanted */
async function glimpse(wanted) {
  const began = performance.now();
  if (began < due.glimpse) return;
  await show(wanted, false);
  due.glimpse = performance.now() + Math.max(100, 6 * (performance.now() - began));
}

/** A link may open in mid-run. The slider and Train need to know where a short run ends. */
async function lookAhead() {
  const wanted = store.wanted.value;
  await train(undefined, { isWanted: () => nextTask() === lookAhead });
  if (wanted === store.wanted.value) await show(wanted, true);
}

/** @param {number | undefined} iteration @param {import("./python.js").JobControl} job */
async function train(iteration, job) {
  const detours = store.detours.value;
  inWorker.wholeRunAfter = null;
  const trained = await ask("advance", { iteration, detours }, job);
  if (trained.finished) inWorker.wholeRunAfter = detours;
  store.reached.value = trained.iteration;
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
  const keepAnswers = scored && !store.dragging.value ? await askAboutFrame() : null;
  if (scored)
    due.panel = performance.now() + Math.max(PANEL_INTERVAL_MS, 6 * (performance.now() - began));
  batch(() => {
    const classes = store.setup.value.prepared?.classes ?? [];
    store.shown.value = {
      frame,
      classes,
      inputs: wanted.inputs,
      detours: wanted.detours,
      answers: reached ? wanted : null,
    };
    if (frame.accuracy) store.accuracy.value = frame.accuracy;
    if (wanted.inputs === store.inputs.value) keepAnswers?.();
  });
}
