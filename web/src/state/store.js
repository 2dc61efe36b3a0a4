/** The page's state. What the user chose lives here, so a new worker can take over at any time. */

/** @import {Failure, Frame, Inputs, Pin, PointEdit, Progress, Setup, Source} from "../types.js" */
import { computed, signal } from "@preact/signals";
import { catalogue, findExample, firstExample } from "./catalogue.js";

// What the user chose.

export const source = signal(/** @type {Source} */ ({ kind: "example", id: firstExample.id }));
export const settings = signal(firstExample.settings);
export const inputs = computed(() => ({ source: source.value, settings: settings.value }));
/** The example that the table came from, even after its points have been moved. */
export const origin = signal(/** @type {string | null} */ (firstExample.id));
export const example = computed(() => findExample(origin.value ?? ""));
/** The latest settings that gave this table a result: the way back from a failure. */
export const workingSettings = signal(/** @type {Inputs["settings"] | null} */ (null));
export const lessonNote = signal("");
export const pins = signal(/** @type {Pin[]} */ ([]));
export const TABS = [
  "Scores",
  "Weights",
  "Arithmetic",
  "Statistics",
  "Predict",
  "Figure",
  "Export",
];
export const tab = signal("Scores");
export const embedded = signal(false);
export const eightDecimals = signal(false);

/** "run" goes to the end at full speed, "play" at a pace to watch, and "hold" stays put. */
export const mode = signal(/** @type {"run" | "play" | "hold"} */ ("run"));
/** The iteration to show; null is the end. `later` picks a side if history skipped that one. */
export const position = signal(/** @type {{iteration: number, later?: boolean} | null} */ (null));
export const typedWeights = signal(/** @type {import("../types.js").TypedWeight[]} */ ([]));
export const pointEdits = signal(/** @type {PointEdit[]} */ ([]));
export const dragging = signal(false);
/** The axes stay still while points are being edited. */
export const heldExtent = signal(/** @type {import("../types.js").Extent | null} */ (null));

/** Everything that the picture depends on. A frame is current if it answers this very object. */
export const wanted = computed(() => ({
  inputs: inputs.value,
  position: position.value,
  typed: typedWeights.value,
  extent: heldExtent.value,
  rough: mode.value === "play" || dragging.value,
}));

// What Python answered.

export const loading = signal(
  /** @type {{stage: string, fraction: number} | null} */ ({ stage: "Starting", fraction: 0 }),
);
export const fatal = signal(/** @type {string | null} */ (null));
/** A failure that is not about the table or settings, such as a damaged link. */
export const mishap = signal(/** @type {Failure | null} */ (null));
export const setup = signal(
  /** @type {Setup & {inputs: Inputs}} */ ({
    ...catalogue.setup,
    inputs: inputs.value,
  }),
);
export const progress = signal(/** @type {(Progress & {slow: boolean}) | null} */ (null));
export const shown = signal({
  /** @type {Frame} */
  frame: catalogue.frame,
  classes: catalogue.setup.problem?.classes ?? [],
  inputs: inputs.value,
  /** @type {object | null} */
  answers: null,
});
export const panel = signal({ tab: "Scores", content: catalogue.scores, inputs: inputs.value });

// These change less often than the frame, and spare their readers from redrawing with it.
export const classes = computed(() => shown.value.classes);
export const hasThreshold = computed(() => shown.value.frame.has_threshold);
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
  if (failure.value || mishap.value) return "error";
  if (mode.value === "hold" && !position.value) return "paused";
  if (!settled.value) return "training";
  const { iteration, last, finished } = shown.value.frame;
  if (typedWeights.value.length) return "paused";
  if (finished && iteration === last) return "done";
  return iteration === 0 ? "ready" : "paused";
});
