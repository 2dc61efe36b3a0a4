/** A lesson: the table, settings, note, moment and steps, as a link or a file. See docs/formats.md. */

/** @import {Guide, Pin, Step} from "../types.js" */
import { say } from "../say.js";
import { catalogue, controls, defaults, findExample, isSetting } from "./catalogue.js";
import { openDocument } from "./changes.js";
import { currentDocument, newDocument } from "./documents.js";
import { atStep, newGuide } from "./guide.js";
import { withoutRetired } from "./older-lessons.js";
import { pinReceived, pinToSend } from "./pins.js";
import { asBytes, ask } from "./python.js";
import { packSource, sizeOf, unpackSource } from "./sources.js";
import {
  changesFrom,
  contentsOf,
  currentGuide,
  LONGEST,
  MOST_STEPS,
  settingsOfStep,
} from "./steps.js";
import * as store from "./store.js";
import { fromBase64, toBase64 } from "./wire.js";

const FORMAT = "linclass-lesson";
const LONGEST_LINK = 32_000;
export const LONGEST_NOTE = 4000;
const LARGEST_UNPACKED_LINK = 8_000_000;
const damaged = () =>
  new Error(
    say("This lesson is damaged or cut short. Ask for it again; nothing here was changed."),
  );

/** Every setting is written out, so that a later change of defaults cannot alter the lesson. */
function currentLesson() {
  const open = currentDocument();
  return {
    format: FORMAT,
    version: open.version,
    table: packSource(open.source),
    origin: open.origin,
    settings: open.settings,
    note: open.note,
    pins: open.pins.map(pinToSend),
    iteration: open.iteration,
    last: open.last,
    typed: open.typed,
    detours: open.detours,
    tab: open.tab,
    eight_decimals: open.eightDecimals,
  };
}

/** @typedef {ReturnType<typeof currentLesson> & {steps?: ReturnType<typeof stepsToSend>["steps"]}} Lesson */

export async function lessonToSend(/** @type {boolean} */ withSteps) {
  const guide = withSteps ? currentGuide() : null;
  const lesson = { ...currentLesson(), ...(guide && stepsToSend(guide)) };
  return withCodebooks(await withOneSheet(lesson));
}

/**
 * Of a workbook only the table in use is sent: its other sheets are not the reader's business.
 * @param {Lesson} lesson @returns {Promise<Lesson>}
 */
async function withOneSheet(lesson) {
  if (store.source.value.kind !== "file" || lesson.table.kind !== "file") return lesson;
  const sheet = await ask("sheet_in_use", {});
  if (!sheet) return lesson;
  const settings = { ...lesson.settings, ...sheet.settings };
  return { ...lesson, table: { kind: "text", text: sheet.text }, settings };
}

/**
 * A lesson holds what was decided about its table, so that no later guess can change it.
 * A built-in example needs none, and an older lesson gets its own when it is brought up to date.
 * @param {Lesson} lesson @returns {Promise<Lesson>}
 */
async function withCodebooks(lesson) {
  const source = unpackSource(lesson.table);
  const own = (lesson.steps ?? []).map((step) => ({ ...lesson.settings, ...step.settings }));
  const settings = [lesson.settings, ...own];
  const isBuiltIn = source.kind === "example" && !settings.some((it) => it.codebook);
  if (isBuiltIn || lesson.version < store.LESSON_VERSION) return lesson;
  const [codebook, ...ofSteps] = await ask(
    "lesson_codebooks",
    { settings, is_text: source.kind === "text" },
    { bytes: asBytes(source) },
  );
  const shared = { ...lesson.settings, codebook };
  const steps = lesson.steps?.map((step, at) => ({
    ...step,
    settings: changesFrom(shared, settingsOfStep({ ...own[at], codebook: ofSteps[at] })),
  }));
  return { ...lesson, settings: shared, ...(steps && { steps }) };
}

/** A step has only the settings in which it differs from its lesson. @param {Guide} guide */
function stepsToSend(guide) {
  // An example goes as the steps found it. The user's table goes only as it is on show, since
  // what has been taken out of it must not be sent.
  const { source, settings } =
    guide.table?.source.kind === "example" ? guide.table : store.inputs.value;
  const { title, steps } = contentsOf(guide);
  return {
    table: packSource(source),
    settings,
    title,
    steps: steps.map((step) => ({
      ...step,
      settings: changesFrom(settings, step.settings),
      pins: step.pins.map(pinToSend),
    })),
  };
}

/** Checks the shape only; Python checks each setting's value. @param {any} lesson */
export function lessonDocument(lesson) {
  if (lesson?.format !== FORMAT || !Number.isInteger(lesson.version) || lesson.version < 1)
    throw damaged();
  if (lesson.version > store.LESSON_VERSION) {
    throw new Error(
      say("This lesson was made by a newer linclass. Open it on the site that made it."),
    );
  }
  if (lesson.steps?.length > MOST_STEPS) {
    throw new Error(say("A lesson may have up to {most} steps.", { most: MOST_STEPS }));
  }
  let settings;
  let source;
  let guide;
  try {
    source = unpackSource(lesson.table);
    settings = { ...defaults, ...withoutRetired(lesson.settings) };
    if (!isWhole({ ...lesson, settings }) || !isText(lesson.note, LONGEST_NOTE)) throw new Error();
    guide = guideReceived(lesson, settings);
  } catch {
    throw damaged();
  }
  const document = newDocument(source, {
    isLesson: true,
    settings,
    guide,
    version: lesson.version,
    origin: findExample(lesson.origin)?.id ?? null,
    note: lesson.note,
    pins: lesson.pins.map(pinReceived),
    iteration: lesson.iteration,
    last: Number.isInteger(lesson.last) ? lesson.last : null,
    typed: lesson.typed,
    detours: lesson.detours ?? [],
    // Older lessons name the tab by its English title, such as "Scores".
    tab: String(lesson.tab).toLowerCase(),
    eightDecimals: lesson.eight_decimals === true,
  });
  return guide ? atStep(document, 0) : document;
}

/** @param {any} lesson @param {import("../bridge.js").Settings} settings */
function guideReceived({ title = "", steps = [] }, settings) {
  if (!isText(title, LONGEST.title)) throw new Error();
  const whole = steps.map((/** @type {unknown} */ step) => stepReceived(step, settings));
  return whole.length ? newGuide(whole, title) : null;
}

/** A step needs only its text. @param {any} given @param {import("../bridge.js").Settings} shared @returns {Step} */
function stepReceived(given, shared) {
  const { text, task = "", formula = null, tab = "scores", pins = [] } = given;
  const { settings: own = {} } = given;
  const settings = withoutRetired(own, shared);
  const { iteration = null, typed = [], detours = [] } = given;
  const { row = null, one_class = 0, surface_weights = [] } = given;
  const isSound =
    isWhole({ settings, pins, iteration, typed, detours }) &&
    isText(text, LONGEST.text) &&
    isText(task, LONGEST.task) &&
    (formula === null || Object.keys(catalogue.formulas).includes(formula)) &&
    Array.isArray(surface_weights) &&
    [row ?? 0, one_class, ...surface_weights].every(isIndex);
  if (!isSound) throw new Error();
  return {
    ...{ text, task, formula, iteration, typed, detours, row, one_class, surface_weights },
    tab: String(tab),
    settings: settingsOfStep({ ...shared, ...settings }),
    pins: pins.map(pinReceived),
  };
}

/** @param {unknown} text @param {number} longest */
function isText(text, longest) {
  return typeof text === "string" && text.length <= longest;
}

/** @param {any} index */
function isIndex(index) {
  return Number.isInteger(index) && index >= 0 && index < 2 ** 31;
}

/** @param {any} lesson Or one of its steps. */
function isWhole({ settings, pins, iteration, typed, detours = [] }) {
  const isPin = (/** @type {Pin} */ { label, iterations, loss, detours = [] }) =>
    typeof label === "string" &&
    iterations.length === loss.length &&
    loss.length <= 5000 &&
    iterations.every(Number.isFinite) &&
    loss.every(Number.isFinite) &&
    detours.every(isDetour);
  return (
    Object.entries(settings).every(([name, value]) => fitsOption(name, value)) &&
    pins.length <= 10 &&
    pins.every(isPin) &&
    (iteration === null || Number.isInteger(iteration)) &&
    typed.every(isTypedWeight) &&
    detours.every(isDetour)
  );
}

/** @param {any} weight */
function isTypedWeight({ output, term, value, ...rest }) {
  return [output, term, value].every(Number.isFinite) && !Object.keys(rest).length;
}

/** @param {any} detour */
function isDetour({ iteration, typed, ...rest }) {
  return Number.isInteger(iteration) && typed.every(isTypedWeight) && !Object.keys(rest).length;
}

/** The controls rely on lists being lists, and nothing nested may reach Python's JSON reader. */
function fitsOption(/** @type {string} */ name, /** @type {unknown} */ value) {
  if (!isSetting(name)) return false;
  const isPlain = (/** @type {unknown} */ item) => typeof item !== "object";
  const { type } = controls[name];
  if (value === null) return defaults[name] === null;
  if (type === "names") return Array.isArray(value) && value.every(isPlain);
  if (isPlain(value)) return !["levels", "values", "orders"].includes(type);
  if (type === "values" || type === "orders") {
    return Object.values(value ?? 0).every((list) => Array.isArray(list) && list.every(isPlain));
  }
  return (
    (type === "levels" || type === "class weights") && Object.values(value ?? 0).every(isPlain)
  );
}

/** @param {string} text */
export function readLesson(text) {
  let lesson;
  try {
    lesson = JSON.parse(text);
  } catch {
    throw damaged();
  }
  return lessonDocument(lesson);
}

/** @param {string} text */
async function compress(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  return toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
}

/** Stops at the limit, so that a small link cannot unpack to gigabytes. @param {string} packed */
async function decompress(packed) {
  const stream = new Blob([fromBase64(packed)]).stream();
  const reader = stream.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > LARGEST_UNPACKED_LINK) throw new RangeError();
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

/** The fragment for this lesson, or null if it is too large for a link. */
export async function lessonFragment(/** @type {boolean} */ withSteps) {
  if (sizeOf(store.source.value) > LARGEST_UNPACKED_LINK / 4) return null;
  const packed = await compress(JSON.stringify(await lessonToSend(withSteps)));
  return packed.length > LONGEST_LINK ? null : `lesson=${packed}`;
}

/** @param {string} packed */
export async function openLessonFragment(packed) {
  const tooLarge = new Error(say("This link is too large to open. Ask for the lesson as a file."));
  if (packed.length > LONGEST_LINK) throw tooLarge;
  const text = await decompress(packed).catch((error) => {
    throw error instanceof RangeError ? tooLarge : damaged();
  });
  openDocument(readLesson(text));
}
