/** A lesson's steps. Each is some words, and a moment of the page to show beside them. */

/** @import {ListedStep, Settings} from "../bridge.js" */
/** @import {Guide, Moment, Patch, Step} from "../types.js" */
import { computed } from "@preact/signals";
import { catalogue, controls, entriesOf, findExample } from "./catalogue.js";
import { pinReceived, settingsOfFit } from "./pins.js";
import { iterationOnShow } from "./playback.js";
import * as store from "./store.js";

export const MOST_STEPS = 40;
export const LONGEST = { title: 80, text: 1000, task: 500 };

/** Computed, since their words follow the language. */
export const builtInLessons = computed(() =>
  catalogue.lessons.map(({ steps, ...lesson }) => {
    const settings = findExample(lesson.example)?.settings ?? catalogue.defaults;
    return { ...lesson, settings, steps: steps.map((step) => builtInStep(step, settings)) };
  }),
);

/** @param {ListedStep} step @param {Settings} usual @returns {Step} */
function builtInStep(step, usual) {
  const settings = { ...usual, ...step.settings };
  const pins = step.pins.map((pin, colour) => {
    const own = settingsOfFit({ ...settings, ...pin.settings });
    return pinReceived({ ...pin, run: pin.label, colour, settings: own }, colour);
  });
  return { ...step, settings: settingsOfStep(settings), pins, detours: [], surface_weights: [] };
}

/** @param {string | null | undefined} id */
export function findLesson(id) {
  return builtInLessons.value.find((lesson) => lesson.id === id);
}

/** How the text is read belongs to the table, which all steps share. @param {Settings} settings */
export function settingsOfStep(settings) {
  return Object.fromEntries(entriesOf(settings).filter(([it]) => !controls[it].belongs_to_text));
}

/** A built-in lesson is kept by its id, so that its words are the page's own. @param {Guide} guide */
export function contentsOf(guide) {
  const { title, steps } = findLesson(guide.id) ?? guide;
  return { title, steps };
}

export const stepOnShow = computed(() => {
  const guide = store.guide.value;
  return guide && guide.at !== null ? contentsOf(guide).steps[guide.at] : undefined;
});

export const isGuided = computed(() => Boolean(stepOnShow.value));

/** @returns {Moment} */
export function momentOnShow() {
  return {
    settings: settingsOfStep(store.settings.value),
    pins: store.pins.value,
    iteration: iterationOnShow(),
    typed: store.typedWeights.value,
    detours: store.detours.value,
    tab: store.tab.value,
    row: store.workedRow.value,
    one_class: store.oneClass.value,
    surface_weights: store.surfaceWeights.value,
  };
}

/** A step that is being recorded is whatever the page shows. @returns {Guide | null} */
export function currentGuide() {
  const guide = store.guide.value;
  if (!guide?.isRecording || guide.at === null) return guide;
  const step = { ...guide.steps[guide.at], ...momentOnShow() };
  return { ...guide, steps: guide.steps.with(guide.at, step) };
}

/**
 * Recorded steps follow a column's new name, wherever they agreed with the settings on show.
 * @param {Patch} renamed
 */
export function renameInSteps(renamed) {
  const guide = store.guide.value;
  if (!guide || guide.table) return;
  const steps = guide.steps.map((step) => {
    const own = changesFrom(store.settings.value, step.settings);
    const shared = Object.entries(renamed).filter(([name]) => !(name in own));
    return { ...step, settings: { ...step.settings, ...Object.fromEntries(shared) } };
  });
  store.guide.value = { ...guide, steps };
}

/**
 * An answer is about the table, so it holds in every step that takes the columns as on show.
 * @param {Patch} answer
 */
export function answerInSteps(answer) {
  const guide = store.guide.value;
  if (!guide || (guide.table && guide.table.source !== store.source.value)) return;
  const steps = guide.steps.map((step) => {
    const own = Object.keys(changesFrom(store.settings.value, step.settings));
    if (own.some((name) => controls[name].belongs_to_columns)) return step;
    const settings = { ...store.settings.value, ...step.settings, ...answer };
    return { ...step, settings: settingsOfStep(settings) };
  });
  const table = guide.table && { ...guide.table, settings: { ...guide.table.settings, ...answer } };
  store.guide.value = { ...guide, steps, table };
}

/** Those of the settings that are not as usual. @param {Patch} usual @param {Patch} settings */
export function changesFrom(usual, settings) {
  const differs = (/** @type {[string, unknown]} */ [name, value]) =>
    JSON.stringify(value) !== JSON.stringify(usual[name]);
  return Object.fromEntries(Object.entries(settings).filter(differs));
}
