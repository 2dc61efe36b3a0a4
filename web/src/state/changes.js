/** Changes to the table and the settings. Each refits at once. */

/** @import {Document} from "./documents.js" */
/** @import {Patch, Source} from "../types.js" */
import { batch } from "@preact/signals";
import { say } from "../say.js";
import { controls, defaults, findExample } from "./catalogue.js";
import {
  chosen,
  currentDocument,
  newDocument,
  newId,
  refit,
  replaceSource,
  turnTo,
  undos,
} from "./documents.js";
import { shelve } from "./shelf.js";
import * as store from "./store.js";

/** The user's own choice. If it describes the model alone, the next table keeps it. @param {Patch} patch */
export function change(patch) {
  const lasting = Object.entries(patch).filter(
    ([name, value]) => controls[name].outlasts_table && typeof value !== "object",
  );
  batch(() => {
    changeForThisTable(patch);
    chosen.value = { ...chosen.value, ...Object.fromEntries(lasting) };
  });
}

/** A change that answers something in this table, such as a note's offer. @param {Patch} patch */
export function changeForThisTable(patch) {
  const changed = Object.keys(patch).map((name) => controls[name]);
  const others = Object.entries(chosen.value).filter(([name]) => !(name in patch));
  // A higher limit alone leaves the past as it was, so "Run longer" keeps the typed weights.
  const isLonger =
    changed.length === 1 && Number(patch.max_iter) > (store.settings.value.max_iter ?? 0);
  const detours = store.detours.value;
  batch(() => {
    const outdated = changed.some((control) => control.changes_terms) && { start_weights: null };
    store.settings.value = { ...store.settings.value, ...outdated, ...patch };
    chosen.value = Object.fromEntries(others);
    store.actionFailure.value = null;
    if ("terms" in patch) store.termsDraft.value = store.termsMistake.value = null;
    if (changed.some((control) => control.moves_axes)) store.heldExtent.value = null;
    if (changed.some((control) => control.needs_refit)) refit();
    if (isLonger) store.detours.value = detours;
  });
}

/** The user's choice of a document, which overtakes any table still on its way. @param {Document} next */
export function openDocument(next) {
  batch(() => {
    store.arrivals.value = store.arrivals.value.map((it) => ({ ...it, isOvertaken: true }));
    turnTo(next);
  });
}

/** @param {string} id */
export function openExample(id) {
  const example = findExample(id);
  if (!example)
    throw new Error(say("There is no example called “{name}”.", { name: id.slice(0, 40) }));
  const { settings, eight_decimals: eightDecimals } = example;
  openDocument(newDocument({ kind: "example", id }, { settings, origin: id, eightDecimals }));
}

/**
 * The browser's languages suggest a file's encoding. As a setting they travel with a lesson.
 * @param {{kind: string}} source
 */
export function localeFor({ kind }) {
  return kind === "file" ? { locale: navigator.languages.join(",") } : {};
}

/** A new table has the model settings that the user chose. @param {Source} source @param {Patch} [reading] */
export function ownDocument(source, reading) {
  const settings = { ...defaults, ...chosen.value, ...localeFor(source), ...reading };
  return newDocument(source, { settings, chosen: chosen.value });
}

/** An edit of the open table. One that cuts most of it leaves a copy. @param {string} text @param {string} before */
export function editText(text, before) {
  batch(() => {
    if (text.length < before.length / 2) shelve({ ...currentDocument(), id: newId() });
    undos.value = [];
    replaceSource({ kind: "text", text });
  });
}
