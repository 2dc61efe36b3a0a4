/**
 * Keeps the user's work across a reload. It uses session storage alone, which the browser
 * discards with the tab, so nothing stays behind on a shared computer.
 */

import { effect, signal } from "@preact/signals";
import { openAddress, writeAddress } from "./address.js";
import { currentLesson, openLesson } from "./lesson.js";
import { packSource, sizeOf, unpackSource } from "./sources.js";
import * as store from "./store.js";
import { asFailure } from "./wire.js";

const KEY = `linclass:${location.pathname}`;
/** Browsers allow about five million characters. */
const LARGEST_KEPT = 4_500_000;
const SAVE_DELAY_MS = 200;

/** False while the user has a table that a reload would lose. */
export const keptForReload = signal(true);

export async function startMemory() {
  if (restore() !== location.hash) await followAddress();
  addEventListener("hashchange", followAddress);
  addEventListener("pagehide", save);
  addEventListener("beforeunload", (event) => {
    if (!keptForReload.value) event.preventDefault();
  });

  let timer = 0;
  effect(() => {
    for (const watched of [store.inputs, store.lessonNote, store.pins, store.embedded])
      watched.value;
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      writeAddress();
      save();
    }, SAVE_DELAY_MS);
  });
}

async function followAddress() {
  try {
    await openAddress();
  } catch (error) {
    store.mishap.value = asFailure(error);
  }
  // A lesson's table must not linger in the address, to be copied on unawares.
  writeAddress();
}

/** Returns the address that the restored work had. */
function restore() {
  try {
    const { lesson, aside, embedded, hash } = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    openLesson(lesson);
    store.setAside.value = aside && { ...aside, source: unpackSource(aside.source) };
    store.embedded.value = embedded;
    return hash;
  } catch {
    // Nothing was saved, or storage is switched off, as it often is in an embedded frame.
    return null;
  }
}

function save() {
  const aside = store.setAside.value;
  const size = sizeOf(store.source.value) + (aside ? sizeOf(aside.source) : 0);
  try {
    sessionStorage.removeItem(KEY);
    if (size > LARGEST_KEPT) throw new RangeError();
    const saved = {
      hash: location.hash,
      lesson: currentLesson(),
      aside: aside && { ...aside, source: packSource(aside.source) },
      embedded: store.embedded.value,
    };
    sessionStorage.setItem(KEY, JSON.stringify(saved));
    keptForReload.value = true;
  } catch {
    keptForReload.value = size === 0;
  }
}
