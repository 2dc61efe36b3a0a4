/**
 * Documents in session storage, which the browser discards with the tab, so that nothing stays
 * behind on a shared computer. Each has its own key, so one that is too large costs no other.
 */

import { attempt } from "../attempt.js";
/** @import {Document} from "./documents.js" */
/** @import {Paste} from "../types.js" */
import { crc32 } from "../runtime/crc32.js";
import { say } from "../say.js";
import { defaults, isSetting } from "./catalogue.js";
import { nameOf, newDocument } from "./documents.js";
import { lessonDocument } from "./lesson.js";
import { withoutRetired } from "./older-lessons.js";
import { pinReceived } from "./pins.js";
import { packSource, sizeOf, unpackSource } from "./sources.js";

/** @typedef {{id: string, name: string, test?: string}} Entry */

const SITE = `linclass:${location.pathname}`;
/** Browsers allow about five million characters, so there is no use in packing more. */
const LARGEST_TRIED = 5_300_000;

/** All frames of a tab share its storage. Each is known by its place and by the link it opened. */
export const frameName = history.state?.frame ?? nameFrame();
const PREFIX = `${SITE} ${frameName} `;

/** Of a document's test table, which is kept apart from it. @param {string} id */
export const testKey = (id) => `${id} test`;

/** @param {Document} document */
const nameOfTest = ({ test }) => (test ? (test.name ?? say("the pasted test table")) : undefined);

function nameFrame() {
  if (window === parent) return "top";
  const places = [];
  for (let frame = /** @type {Window} */ (window); frame !== frame.parent; frame = frame.parent) {
    const siblings = frame.parent;
    places.push(Array.from({ length: siblings.length }, (_, at) => siblings[at]).indexOf(frame));
  }
  return `${places.join(".")}-${crc32(new TextEncoder().encode(location.href))}`;
}

/**
 * @param {Document[]} documents The open one first, as it has first claim on the room.
 * @param {Paste[]} pastes Those that still wait for Python.
 * @returns {Set<string>} The ids of the documents that were not kept.
 */
export function keep(documents, pastes) {
  const entries = documents.map((it) => ({ id: it.id, name: nameOf(it), test: nameOfTest(it) }));
  attempt(() => {
    const own = Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
    for (const key of own) sessionStorage.removeItem(key);
  });
  write("list", () => ({ entries, hash: location.hash }));
  const isKept = (/** @type {Document} */ document) =>
    sizeOf(document.source) < LARGEST_TRIED &&
    write(document.id, () => packed({ ...document, test: null }));
  const unkept = new Set(documents.filter((it) => !isKept(it)).map(({ id }) => id));
  // Last, so that a test table never takes the room of a table that a model is made from.
  for (const { id, test } of documents) {
    if (!test || unkept.has(id)) continue;
    const fits = sizeOf(test) < LARGEST_TRIED && write(testKey(id), () => packSource(test));
    if (!fits) unkept.add(testKey(id));
  }
  if (pastes.length && !write("pastes", () => pastes)) unkept.add("pastes");
  return unkept;
}

/** @returns {{open?: Document, earlier: Document[], lost: Entry[], pastes: Paste[], hash?: string}} */
export function recall() {
  const { entries = [], hash } = read("list") ?? {};
  if (!entries.length) return { earlier: [], lost: [], pastes: [], ...attempt(recallVersion1) };
  /** @type {(Document | undefined)[]} */
  const found = entries.map((/** @type {Entry} */ { id }) => attempt(() => unpacked(read(id))));
  /** @type {Entry[]} */
  const lost = [];
  for (const [at, document] of found.entries()) {
    const { id, test } = entries[at];
    if (!document) lost.push(entries[at]);
    if (!document || !test) continue;
    const source = attempt(() => unpackSource(read(testKey(id))));
    if (source && source.kind !== "example") document.test = source;
    else lost.push({ id, name: test });
  }
  return {
    open: found[0],
    earlier: found.slice(1).filter((document) => document !== undefined),
    lost,
    pastes: read("pastes") ?? [],
    hash,
  };
}

/** The table that its steps put back is nearly always its own, and is then stored once. @param {Document} document */
function packed({ source, guide, ...rest }) {
  const original = guide?.table?.source ?? source;
  const table = guide?.table && {
    ...guide.table,
    source: original === source ? null : packSource(original),
  };
  return { ...rest, source: packSource(source), guide: guide && { ...guide, table } };
}

/** A newer page may have settings that the one which stored it lacked. @param {any} stored */
function unpacked({ source: stored, settings, pins, guide = null, chosen = {}, ...rest }) {
  const source = unpackSource(stored);
  const table = guide?.table && {
    source: guide.table.source ? unpackSource(guide.table.source) : source,
    settings: { ...defaults, ...withoutRetired(guide.table.settings) },
  };
  const steps = guide?.steps.map((/** @type {any} */ step) => ({
    ...step,
    settings: withoutRetired(step.settings),
    pins: step.pins.map(pinReceived),
  }));
  return newDocument(source, {
    ...rest,
    settings: { ...defaults, ...withoutRetired(settings) },
    chosen: Object.fromEntries(Object.entries(chosen).filter(([name]) => isSetting(name))),
    pins: pins.map(pinReceived),
    guide: guide && { ...guide, steps, table },
  });
}

/** Update reloads into a newer page, which finds what the older one stored. */
function recallVersion1() {
  const { lesson, shelved, hash } = JSON.parse(sessionStorage.getItem(SITE) ?? "");
  const earlier = shelved.map((/** @type {object} */ work) => unpacked({ version: 1, ...work }));
  const open = { ...lessonDocument(lesson), isLesson: false };
  sessionStorage.removeItem(SITE);
  return { open, earlier, hash };
}

/** @param {string} key @param {() => unknown} value */
function write(key, value) {
  return attempt(() => sessionStorage.setItem(PREFIX + key, JSON.stringify(value())) ?? true);
}

/** @param {string} key */
function read(key) {
  return attempt(() => JSON.parse(sessionStorage.getItem(PREFIX + key) ?? ""));
}
