/** Changes to the table and the settings. Each refits at once. */

/** @import {Extent, PointEdit, Settings, Source} from "../types.js" */
import { batch, signal } from "@preact/signals";
import { defaults, findExample, optionFor } from "./catalogue.js";
import { runToEnd } from "./playback.js";
import { sizeOf } from "./sources.js";
import * as store from "./store.js";

const GROUPS_THAT_NEED_NO_REFIT = ["scores", "statistics", "view"];
const MOST_UNDOS = 100;

export const undos = signal(/** @type {import("../types.js").Inputs[]} */ ([]));

function refit() {
  // A Train pressed before Python was ready still stands.
  if (!(store.loading.value && store.mode.value === "play")) runToEnd();
}

/** @param {Settings} patch */
export function change(patch) {
  const groups = Object.keys(patch).map((name) => optionFor(name).group);
  batch(() => {
    store.settings.value = { ...store.settings.value, ...patch };
    store.mishap.value = null;
    if (groups.some((group) => group !== "model" && group !== "scores")) {
      store.heldExtent.value = null;
    }
    if (groups.some((group) => !GROUPS_THAT_NEED_NO_REFIT.includes(group))) refit();
  });
}

/** @param {Source} source @param {Settings} settings @param {string | null} origin */
export function replaceTable(source, settings, origin) {
  batch(() => {
    store.source.value = source;
    store.settings.value = settings;
    store.origin.value = origin;
    store.mishap.value = null;
    store.heldExtent.value = null;
    store.pointEdits.value = [];
    store.pins.value = [];
    undos.value = [];
    refit();
  });
}

/** Keeps the user's own table within reach, before something else takes its place. */
export function setTableAside() {
  if (sizeOf(store.source.value) > 0) store.setAside.value = store.inputs.value;
}

export function bringTableBack() {
  const aside = store.setAside.value;
  if (!aside) return;
  batch(() => {
    store.setAside.value = null;
    setTableAside();
    replaceTable(aside.source, aside.settings, null);
    store.lessonNote.value = "";
  });
}

/** @param {string} id */
export function openExample(id) {
  const example = findExample(id);
  if (!example) throw new Error(`There is no example called “${id.slice(0, 40)}”.`);
  batch(() => {
    setTableAside();
    replaceTable({ kind: "example", id }, example.settings, id);
    store.lessonNote.value = "";
    store.eightDecimals.value = example.group === "Tutorial runs";
  });
}

/** A new table keeps the model settings that the user chose, and none that an example brought. */
export function openOwnTable(/** @type {Source} */ source) {
  const brought = store.example.value?.settings ?? defaults;
  const chosen = Object.entries(store.settings.value).filter(
    ([name, value]) =>
      optionFor(name).group === "model" && typeof value !== "object" && value !== brought[name],
  );
  batch(() => {
    // Typed and dragged rows exist nowhere else, so a file must not wipe them out.
    if (source.kind === "file" && store.source.value.kind === "text") setTableAside();
    replaceTable(source, { ...defaults, ...Object.fromEntries(chosen) }, null);
  });
}

/** @param {string} text @param {string} before what the box held */
export function typeText(text, before) {
  if (!isSmallEdit(before, text)) return openOwnTable({ kind: "text", text });
  batch(() => {
    const pins = store.pins.value;
    replaceTable({ kind: "text", text }, store.settings.value, store.origin.value);
    store.pins.value = pins;
  });
}

/** @param {string} before @param {string} after */
function isSmallEdit(before, after) {
  const shorter = Math.min(before.length, after.length);
  let same = 0;
  while (same < shorter && before[same] === after[same]) same++;
  for (let back = 1; same < shorter && before.at(-back) === after.at(-back); back++) same++;
  return same > shorter / 2;
}

/** Call once for each gesture, so that Undo takes back a whole drag. @param {Extent} extent */
export function beginPointEdit(extent) {
  batch(() => {
    undos.value = [...undos.value, store.inputs.value].slice(-MOST_UNDOS);
    store.heldExtent.value ??= extent;
  });
}

/** @param {PointEdit} edit */
export function editPoint(edit) {
  const earlier = store.pointEdits.value.filter(
    ({ action, row }) => !(action === "move" && edit.action === "move" && row === edit.row),
  );
  batch(() => {
    store.pointEdits.value = [...earlier, edit];
    runToEnd();
  });
}

export function undo() {
  const earlier = undos.value.at(-1);
  if (!earlier) return;
  const reading = Object.entries(earlier.settings).filter(
    ([name]) => optionFor(name).group === "reading",
  );
  batch(() => {
    undos.value = undos.value.slice(0, -1);
    store.pointEdits.value = [];
    store.source.value = earlier.source;
    store.settings.value = { ...store.settings.value, ...Object.fromEntries(reading) };
    runToEnd();
  });
}
