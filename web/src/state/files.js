/** Files in and out. Nothing here leaves the browser. */

/** @import {Patch, Source} from "../types.js" */
import { batch, effect, signal } from "@preact/signals";
import { say } from "../say.js";
import { receive, refuse, setAside } from "./arrivals.js";
import { catalogue } from "./catalogue.js";
import { changeForThisTable, openDocument } from "./changes.js";
import { openId, savedModel } from "./documents.js";
import { readLesson } from "./lesson.js";
import { ask } from "./python.js";
import { shelve } from "./shelf.js";
import * as store from "./store.js";
import { asFailure } from "./wire.js";

/** The rows to predict. Their `reading` settings are their own, not the training table's. */
export const newRows = signal(
  /** @type {(Exclude<Source, {kind: "example"}> & {reading?: Patch}) | null} */ (null),
);

/** A file is on its way, so Python can load its decoder while the user finds or drops it. */
export function expectFile() {
  // If this fails, opening the file tries again and says why.
  ask("expect_file", {}).catch(() => {});
}

/** @param {File} file @returns {Promise<Source & {kind: "file"}>} */
export async function readFile(file) {
  if (file.size > catalogue.max_bytes) throw new Error(catalogue.too_large);
  return { kind: "file", name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Opens tables, lessons, codebooks and saved models. Of several tables, all but the first go on the shelf. */
export function openFiles(/** @type {File[]} */ files) {
  return openEach(files, (source, isOvertaken) => receive({ kind: "file", source, isOvertaken }));
}

/** As `openFiles`, but a table is predicted. @param {File[]} files */
export function openRowsToPredict(files) {
  return openEach(files, (source, isExtra) => {
    if (isExtra) throw new Error(say("One file is predicted at a time."));
    newRows.value = source;
  });
}

/** @param {File[]} files @param {(source: Source & {kind: "file"}, isExtra: boolean) => void} onTable */
async function openEach(files, onTable) {
  store.actionFailure.value = null;
  setAside.value = [];
  const counts = { tables: 0, models: 0, codebooks: 0 };
  const refusals = [];
  let model;
  let codebook;
  for (const file of files) {
    try {
      const source = await readFile(file);
      const format = ownFormat(source);
      if (!format) onTable(source, counts.tables++ > 0);
      else if (format === "lesson") openLesson(source, counts.tables++ > 0);
      else if (format === "codebook" && counts.codebooks++)
        throw new Error(say("One codebook is used at a time."));
      else if (format === "codebook") codebook = file;
      else if (counts.models++) throw new Error(say("One saved model is used at a time."));
      else model = file;
    } catch (error) {
      refusals.push({ name: file.name, failure: asFailure(error) });
    }
  }
  // A model or a codebook belongs to the table that came with it, and opening that table clears any alert.
  await allArrived();
  if (codebook) await openCodebook(codebook);
  if (model) await openModel(model);
  for (const { name, failure } of refusals) refuse(name, failure);
}

/** linclass's own files name their format first. A codebook lists fields. @param {{bytes: Uint8Array}} source */
function ownFormat({ bytes }) {
  const start = new TextDecoder().decode(bytes.subarray(0, 4096));
  const named = /^\s*\{\s*"format":\s*"linclass-(\w+)"/.exec(start)?.[1];
  return named ?? (/^\s*\{.*"fields"\s*:\s*\[/s.test(start) ? "codebook" : undefined);
}

/** For the open table. One that cannot be read changes nothing. @param {File} file */
export async function openCodebook(file) {
  const document = openId.value;
  try {
    const settings = await ask("open_codebook", {}, { bytes: (await readFile(file)).bytes });
    if (document === openId.value) changeForThisTable(settings);
  } catch (error) {
    refuse(file.name, asFailure(error));
  }
}

/** @param {{bytes: Uint8Array}} source @param {boolean} isExtra */
function openLesson({ bytes }, isExtra) {
  const lesson = readLesson(new TextDecoder().decode(bytes));
  if (!isExtra) return openDocument(lesson);
  shelve(lesson);
  setAside.value = [...setAside.value, lesson.id];
}

function allArrived() {
  return new Promise((resolve) => {
    const stop = effect(() => {
      if (!store.arrivals.value.length) queueMicrotask(() => resolve(stop()));
    });
  });
}

/** @param {File} file */
export async function openModel(file) {
  const text = new TextDecoder().decode((await readFile(file)).bytes);
  batch(() => {
    savedModel.value = { name: file.name, text };
    store.tab.value = "predict";
  });
}

/** @param {string} name @param {string | Uint8Array<ArrayBuffer>} content */
export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
