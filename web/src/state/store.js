/** The page's state. What the user chose lives here, so a new worker can take over at any time. */

/** @import {Accuracy, Restart, Failure, Setup, TypedWeight} from "../bridge.js" */
/** @import {Inputs, Pin, PointEdit, Source} from "../types.js" */
import { computed, signal } from "@preact/signals";
import { catalogue, findExample, firstExample } from "./catalogue.js";
import { language } from "./language.js";

// What the user chose.

export const source = signal(/** @type {Source} */ ({ kind: "example", id: firstExample.id }));
export const settings = signal(firstExample.settings);
export const LESSON_VERSION = 3;
/** That of the lesson which the settings came from, until Python has brought them up to date. */
export const settingsVersion = signal(LESSON_VERSION);
/** A second table, whose rows only score the model. */
export const testTable = signal(/** @type {import("../types.js").OwnSource | null} */ (null));
export const inputs = computed(() => ({
  source: source.value,
  settings: settings.value,
  version: settingsVersion.value,
  language: language.value,
  test: testTable.value,
}));
/** What the Terms box holds while that is not the setting. */
export const termsDraft = signal(/** @type {string | null} */ (null));
export const termsProposal = signal(
  /** @type {import("../bridge.js").Methods["try_terms"]["arguments"] | null} */ (null),
);
export const termsMistake = signal(/** @type {import("../bridge.js").Failure | null} */ (null));
/** The example that the table came from, even after its points have been moved. */
export const origin = signal(/** @type {string | null} */ (firstExample.id));
export const example = computed(() => findExample(origin.value ?? ""));
/** Files and pastes that wait for Python to say what they are. */
export const arrivals = signal(/** @type {import("../types.js").Arrival[]} */ ([]));
export const lessonNote = signal("");
export const guide = signal(/** @type {import("../types.js").Guide | null} */ (null));
/** The row that a step's formula is worked for. */
export const workedRow = signal(/** @type {number | null} */ (null));
/** The class that is shown against the rest. */
export const oneClass = signal(0);
/** The weights on the surface's axes, or none for the path's own plane. */
export const surfaceWeights = signal(/** @type {number[]} */ ([]));
export const pins = signal(/** @type {Pin[]} */ ([]));
/** The id of the open panel. */
export const tab = signal("scores");
export const panelIsWide = signal(false);
export const embedded = signal(false);
export const eightDecimals = signal(false);
export const decimals = computed(() => (eightDecimals.value ? 8 : 4));
export const weightPages = signal(1);

/** "run" goes to the end at full speed, "play" at a pace to watch, and "hold" stays put. */
export const mode = signal(/** @type {"run" | "play" | "hold"} */ ("run"));
/** The iteration to show; null is the end. `later` picks a side if history skipped that one. */
export const position = signal(/** @type {{iteration: number, later?: boolean} | null} */ (null));
export const typedWeights = signal(/** @type {TypedWeight[]} */ ([]));
/** Where training went on from typed weights. */
export const detours = signal(/** @type {Restart[]} */ ([]));
export const pointEdits = signal(/** @type {PointEdit[]} */ ([]));
export const dragging = signal(false);
/** The axes stay still while points are being edited. */
export const heldExtent = signal(/** @type {import("../types.js").Extent | null} */ (null));

/** Everything that the picture depends on. A frame is current if it answers this very object. */
export const wanted = computed(() => ({
  inputs: inputs.value,
  position: position.value,
  typed: typedWeights.value,
  detours: detours.value,
  extent: heldExtent.value,
  rough: mode.value === "play" || dragging.value,
}));

// What Python answered.

export const loading = signal(
  /** @type {{stage: string, fraction: number} | null} */ ({ stage: "", fraction: 0 }),
);
export const fatal = signal(/** @type {string | null} */ (null));
/** A failure that is not about the table or settings, such as a damaged link. */
export const actionFailure = signal(
  /** @type {(Failure & {onFix?: (patch: import("../types.js").Patch) => void}) | null} */ (null),
);
export const setup = signal(
  /** @type {Setup & {inputs: Inputs}} */ ({
    ...catalogue.setup,
    inputs: inputs.value,
  }),
);
export const jobs = signal(/** @type {import("../types.js").Job[]} */ ([]));
/** Reading or training, once it has gone on long enough to be worth showing. */
export const fitJob = computed(() =>
  jobs.value.find((job) => job.owner === "fit" && job.slow.value),
);
/** The latest iteration that training has reached. */
export const reached = signal(/** @type {number | null} */ (null));
export const shown = signal({
  frame: catalogue.frame,
  classes: catalogue.setup.prepared?.classes ?? [],
  inputs: inputs.value,
  detours: detours.value,
  /** @type {object | null} */
  answers: null,
});
/** From the latest frame that was scored. */
export const accuracy = signal(/** @type {Accuracy} */ (catalogue.frame.accuracy));

// These change less often than the frame, and spare their readers from redrawing with it.
export const classes = computed(() => shown.value.classes);
export const hasThreshold = computed(() => shown.value.frame.has_threshold);
export const chosenByAuto = {
  model: computed(() => shown.value.frame.model),
  solver: computed(() => shown.value.frame.solver),
};
export const usedC = computed(() => shown.value.frame.C);

export const stale = computed(() => shown.value.inputs !== inputs.value);
export const settled = computed(
  () => shown.value.answers === wanted.value && !wanted.value.rough && !pointEdits.value.length,
);

export const failure = computed(() => {
  if (setup.value.inputs !== inputs.value) return null;
  return setup.value.error ?? (settled.value ? shown.value.frame.failure : null);
});

export const pageState = computed(() => {
  if (fatal.value) return "error";
  if (loading.value) return "loading";
  if (fitJob.value?.stopped.value) return "paused";
  if (arrivals.value.length) return "training";
  if (failure.value || actionFailure.value) return "error";
  if (mode.value === "hold" && !position.value) return "paused";
  if (!settled.value || termsProposal.value) return "training";
  const { iteration, last, finished } = shown.value.frame;
  if (typedWeights.value.length) return "paused";
  if (finished && iteration === last) return "done";
  return iteration === 0 ? "ready" : "paused";
});
