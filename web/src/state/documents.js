/**
 * A document is a table with all that the user has made of it. Edits change it and keep its id;
 * a new table is a new document. One is open, spread over the store, and the rest are on the shelf.
 */

/** @import {KnownColumn, Settings, TypedWeight} from "../bridge.js" */
/** @import {Answer, Patch, Pin, Source} from "../types.js" */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { say } from "../say.js";
import { catalogue, defaults, findExample } from "./catalogue.js";
import { goTo, iterationOnShow, runLength, runToEnd, toldRunLength } from "./playback.js";
import { shelve, takeOffShelf } from "./shelf.js";
import { currentGuide, renameInSteps, stepOnShow } from "./steps.js";
import * as store from "./store.js";

/**
 * @typedef {object} About
 * @property {string} id
 * @property {string | null} name Of the file that it came from.
 * @property {boolean} isLesson
 * @property {number | null} rows
 * @property {number} opened
 * @property {number} changed When its table or settings last changed.
 *
 * @typedef {object} Contents
 * @property {Source} source
 * @property {import("../types.js").OwnSource | null} test
 * @property {Settings} settings
 * @property {number} version Of the lesson format that the settings belong to.
 * @property {Patch} chosen
 * @property {KnownColumn[]} known
 * @property {Answer[]} answers
 * @property {string | null} origin
 * @property {string} note
 * @property {import("../types.js").Guide | null} guide
 * @property {Pin[]} pins
 * @property {number | null} iteration
 * @property {number | null} last
 * @property {TypedWeight[]} typed
 * @property {import("../bridge.js").Restart[]} detours
 * @property {{name: string, text: string} | null} savedModel
 * @property {string | null} tab
 * @property {boolean} eightDecimals
 *
 * @typedef {About & Contents} Document
 */

const LONGEST_NAME = 60;

/** The model settings that the user chose. Unlike those that came with a table, they outlast it. */
export const chosen = signal(/** @type {Patch} */ ({}));
/** The columns that the settings name, so that Python can tell when one is renamed. */
export const knownColumns = signal(/** @type {KnownColumn[]} */ ([]));
/** What the user answered about the table. The settings hold what follows from it. */
export const answers = signal(/** @type {Answer[]} */ ([]));
/** Predict uses it in place of the model on the page. */
export const savedModel = signal(/** @type {Document["savedModel"]} */ (null));
export const undos = signal(/** @type {import("../types.js").Inputs[]} */ ([]));

const about = signal(newAbout());
export const openId = computed(() => about.value.id);

export function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** @returns {About} */
function newAbout() {
  const now = Date.now();
  return { id: newId(), name: null, isLesson: false, rows: null, opened: now, changed: now };
}

/** @param {Source} source @param {Partial<Document>} [more] @returns {Document} */
export function newDocument(source, more) {
  return {
    ...newAbout(),
    name: ("name" in source && source.name) || null,
    source,
    test: null,
    settings: defaults,
    version: store.LESSON_VERSION,
    chosen: {},
    known: [],
    answers: [],
    origin: null,
    note: "",
    guide: null,
    pins: [],
    iteration: null,
    last: null,
    typed: [],
    detours: [],
    savedModel: null,
    tab: null,
    eightDecimals: store.eightDecimals.value,
    ...more,
  };
}

/** A new document with the same choices. @param {Document} original @param {Source} source */
export function versionOf(original, source) {
  const { guide } = original;
  return {
    ...original,
    ...newAbout(),
    source,
    guide: guide && !guide.id ? { ...guide, table: null } : null,
    iteration: null,
    last: null,
    typed: [],
    detours: [],
    tab: null,
  };
}

/** The open document as it now stands. @returns {Document} */
export function currentDocument() {
  return {
    ...about.value,
    ...store.inputs.value,
    chosen: chosen.value,
    known: knownColumns.value,
    answers: answers.value,
    origin: store.origin.value,
    note: store.lessonNote.value,
    guide: currentGuide(),
    pins: store.pins.value,
    iteration: iterationOnShow(),
    last: runLength.value,
    typed: store.typedWeights.value,
    detours: store.detours.value,
    savedModel: savedModel.value,
    tab: store.tab.value,
    eightDecimals: store.eightDecimals.value,
  };
}

/** Opens a document. The one that was open goes on the shelf. @param {Document} next */
export function turnTo(next) {
  const { id, name, isLesson, rows, opened, changed } = next;
  batch(() => {
    takeOffShelf(id);
    if (id !== openId.value) shelve(currentDocument());
    about.value = { id, name, isLesson, rows, opened, changed };
    store.settings.value = next.settings;
    store.testTable.value = next.test;
    store.settingsVersion.value = next.version;
    store.termsDraft.value = store.termsProposal.value = store.termsMistake.value = null;
    store.origin.value = next.origin;
    store.lessonNote.value = next.note;
    store.guide.value = next.guide;
    const step = stepOnShow.value;
    store.workedRow.value = step?.row ?? null;
    store.oneClass.value = step?.one_class ?? 0;
    store.surfaceWeights.value = step?.surface_weights ?? [];
    if (step) store.panelIsWide.value = false;
    store.pins.value = next.pins;
    store.weightPages.value = 1;
    store.eightDecimals.value = next.eightDecimals;
    store.tab.value = next.tab ?? store.tab.value;
    chosen.value = next.chosen;
    knownColumns.value = next.known;
    answers.value = next.answers;
    savedModel.value = next.savedModel;
    undos.value = [];
    replaceSource(next.source);
    if (next.iteration !== null) goTo(next.iteration);
    store.typedWeights.value = next.typed;
    store.detours.value = next.detours;
    toldRunLength.value = { inputs: store.inputs.value, detours: next.detours, last: next.last };
    inputsWhenOpened = store.inputs.value;
  });
}

/** Gives the open document another text, and refits. @param {Source} source */
export function replaceSource(source) {
  batch(() => {
    store.source.value = source;
    store.actionFailure.value = null;
    store.heldExtent.value = null;
    store.pointEdits.value = [];
    refit();
  });
}

/**
 * Takes note of the columns that Python has just read.
 * @param {import("../bridge.js").Setup} setup
 * @returns {boolean} Whether the settings changed, to follow a column's new name.
 */
export function followColumns({ known, renamed }) {
  const before = knownColumns.value;
  if (known) knownColumns.value = known;
  if (!renamed || !Object.keys(renamed).length) return false;
  const names = new Map(before.map(({ name }, at) => [name, knownColumns.value[at].name]));
  answers.value = answers.value.map((it) => ({ ...it, added: withNames(it.added, names) }));
  renameInSteps(renamed);
  store.settings.value = { ...store.settings.value, ...renamed };
  return true;
}

/** The same settings, for columns with new names. @param {Patch} patch @param {Map<unknown, string>} names */
function withNames(patch, names) {
  const renamed = (/** @type {unknown} */ name) => names.get(name) ?? name;
  /** @param {unknown} value */
  const follow = (value) => {
    if (Array.isArray(value)) return value.map(renamed);
    if (!value || typeof value !== "object") return renamed(value);
    return Object.fromEntries(Object.entries(value).map(([name, it]) => [renamed(name), it]));
  };
  return Object.fromEntries(Object.entries(patch).map(([name, it]) => [name, follow(it)]));
}

export function refit() {
  // A Train pressed before Python was ready still stands, also for a paste that waited with it.
  const isStarting = store.loading.value || store.shown.value.frame === catalogue.frame;
  if (!(isStarting && store.mode.value === "play")) runToEnd();
}

/** @param {Document} document */
export function nameOf({ name, source, origin }) {
  const title = findExample(origin ?? "")?.title;
  if (title) return source.kind === "example" ? title : say("{title}, edited", { title });
  if (name) return name;
  const line = source.kind === "text" ? source.text.slice(0, 500).trim().split(/\r?\n/)[0] : "";
  const start = line.length > LONGEST_NAME ? `${line.slice(0, LONGEST_NAME - 1)}…` : line;
  return say("Pasted: {start}", { start: start.replaceAll("\t", " ") });
}

let inputsWhenOpened = store.inputs.value;

effect(() => {
  const inputs = store.inputs.value;
  const { inputs: read, table } = store.setup.value;
  untracked(() => {
    const rows = read.source === inputs.source ? (table?.rows ?? null) : about.value.rows;
    const changed = inputs === inputsWhenOpened ? about.value.changed : Date.now();
    about.value = { ...about.value, rows, changed };
  });
});
