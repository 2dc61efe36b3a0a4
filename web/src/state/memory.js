/** Keeps the user's documents across a reload, and gives each entry of the history its own. */

import { effect, signal } from "@preact/signals";
import { languageInFragment, wantedLanguage } from "../runtime/languages.js";
import { say } from "../say.js";
import { applyAddress, currentAddress, openAddress } from "./address.js";
import { startArrivals } from "./arrivals.js";
import { calculatorInAddress } from "./calculator.js";
import { openDocument, openExample } from "./changes.js";
import { currentDocument, openId, savedModel, turnTo } from "./documents.js";
import { language, switchLanguage } from "./language.js";
import { watchWorkingSettings } from "./restore.js";
import { isWorthKeeping, shelf } from "./shelf.js";
import { frameName, keep, recall } from "./storage.js";
import * as store from "./store.js";
import { asFailure } from "./wire.js";

const SAVE_DELAY_MS = 200;

/** The ids of the documents that a reload would lose. */
export const unkept = signal(/** @type {Set<string>} */ (new Set()));
/** The names of those that the last reload did lose. */
export const lost = signal(/** @type {string[]} */ ([]));
/** While a link is being unpacked, the open document is not yet that of the history's entry. */
let isFollowing = false;

export async function startMemory() {
  const recalled = recall();
  if (recalled.open) turnTo(recalled.open);
  shelf.value = recalled.earlier;
  lost.value = recalled.lost.map(({ name }) => name);
  store.arrivals.value = recalled.pastes;
  const isSamePlace = !history.state && recalled.hash === location.hash;
  const isOpen = isSamePlace || history.state?.id === openId.value;
  speak(wantedLanguage()); // If its words did not arrive with the page, this says so.
  await follow(() => isOpen || openEntry());

  addEventListener("popstate", () => {
    // Back goes to an earlier table, not to an earlier language.
    const asked = !history.state && languageInFragment();
    if (asked) speak(asked);
    if (calculatorInAddress() === null) follow(openEntry);
  });
  addEventListener("pagehide", save);
  addEventListener("pageshow", ({ persisted }) => persisted && adoptLaterWork());
  addEventListener("beforeunload", (event) => {
    save();
    if (unkept.value.size) event.preventDefault();
  });
  startArrivals();
  watchWorkingSettings();

  // At once, since the very next thing may be a link that leaves this entry behind.
  openId.subscribe(() => queueMicrotask(markEntry));
  // Or a reload, which takes its language from the address.
  language.subscribe(() => queueMicrotask(markEntry));
  let timer = 0;
  effect(() => {
    const { inputs, lessonNote, guide, pins, embedded, arrivals } = store;
    for (const watched of [inputs, lessonNote, guide, pins, embedded, arrivals, shelf, savedModel])
      watched.value;
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      markEntry();
      save();
    }, SAVE_DELAY_MS);
  });
}

/** @param {string} code */
export function speak(code) {
  switchLanguage(code).catch((error) => (store.actionFailure.value = asFailure(error)));
}

/** @param {() => unknown} open */
async function follow(open) {
  isFollowing = true;
  store.embedded.value = new URLSearchParams(location.hash.slice(1)).has("embed");
  try {
    await open();
  } catch (error) {
    store.actionFailure.value = asFailure(error);
  }
  isFollowing = false;
  markEntry();
}

/** An entry that has been visited names its document. A new one has only its address. */
function openEntry() {
  const { id, example } = history.state ?? {};
  const earlier = shelf.value.find((document) => document.id === id);
  if (earlier) return openDocument(earlier);
  if (id === openId.value) return applyAddress();
  if (!id || /lesson=|guide=/.test(location.hash)) return openAddress();
  if (example) {
    openExample(example);
    return applyAddress();
  }
  // After a reload, the Data box says which tables were too large.
  if (!lost.value.length) throw new Error(say("The table that was open here is no longer kept."));
}

function markEntry() {
  if (isFollowing || calculatorInAddress() !== null) return;
  const source = store.source.value;
  const example = source.kind === "example" ? source.id : null;
  const state = { frame: frameName, id: openId.value, example };
  const address = currentAddress();
  // Browsers limit how often the history may be rewritten.
  const isMarked = JSON.stringify(state) === JSON.stringify(history.state);
  if (!isMarked || address !== location.href) history.replaceState(state, "", address);
}

function save() {
  const open = currentDocument();
  const pastes = store.arrivals.value.filter((arrival) => arrival.kind === "paste");
  const refused = keep([open, ...shelf.value], pastes);
  if (!isWorthKeeping(open)) refused.delete(open.id);
  unkept.value = refused;
}

/** Back may wake this page as it was left, after another in this tab has stored more. */
function adoptLaterWork() {
  const { open, earlier } = recall();
  const stored = [...(open ? [open] : []), ...earlier].filter(isWorthKeeping);
  const unstored = shelf.value.filter(({ id }) => !stored.some((other) => other.id === id));
  shelf.value = [...stored, ...unstored].filter(({ id }) => id !== openId.value);
}
