/** The rows that the user chose to test on: a second table, or a condition, and never both. */

/** @import {OwnSource} from "../types.js" */
import { batch } from "@preact/signals";
import { say } from "../say.js";
import { changeForThisTable } from "./changes.js";
import { openId, refit } from "./documents.js";
import { readFile } from "./files.js";
import * as store from "./store.js";
import { asFailure } from "./wire.js";

/** @param {OwnSource | null} source */
export function testOn(source) {
  batch(() => {
    if (store.settings.value.test_sheet) changeForThisTable({ test_sheet: null });
    if (source && store.settings.value.test_where) changeForThisTable({ test_where: null });
    store.testTable.value = source;
    store.actionFailure.value = null;
    refit();
  });
}

/** @param {File[]} files */
export async function openTestTable(files) {
  const document = openId.value;
  try {
    if (files.length > 1) throw new Error(say("One table is tested on at a time."));
    const source = await readFile(files[0]);
    if (document === openId.value) testOn(source);
  } catch (error) {
    store.actionFailure.value = asFailure(error);
  }
}
