/**
 * Files and pastes wait here until Python has said what they are. So a file that cannot be read
 * replaces nothing, and a paste joins the open table only if it is more of the same.
 */

import { batch, effect, signal } from "@preact/signals";
import { say } from "../say.js";
import { editText, localeFor, ownDocument } from "./changes.js";
import { currentDocument, turnTo, undos, versionOf } from "./documents.js";
/** @import {Arrival, FileArrival, Paste, Patch} from "../types.js" */
import { runJob } from "./jobs.js";
import { ask, ticketOf } from "./python.js";
import { isWorthKeeping, shelf, shelve } from "./shelf.js";
import { withPlainLineEnds } from "./sources.js";
import * as store from "./store.js";
import { asFailure } from "./wire.js";

/** As many as Python consults. */
const CHARACTERS_SENT = 100_000;

/** The ids of the documents that last went straight to the shelf. */
export const setAside = signal(/** @type {string[]} */ ([]));
let isJudging = false;

/** @param {Arrival} arrival */
export function receive(arrival) {
  store.arrivals.value = [...store.arrivals.value, arrival];
}

export function startArrivals() {
  effect(() => {
    if (store.arrivals.value.length && !store.loading.value) queueMicrotask(judgeAll);
  });
}

async function judgeAll() {
  if (isJudging) return;
  isJudging = true;
  while (store.arrivals.value.length && !store.loading.value && !store.fatal.value) {
    const [arrival] = store.arrivals.value;
    const { source } = store.inputs.value;
    const act = await (arrival.kind === "file" ? judgeFile(arrival) : judgePaste(arrival));
    const isOutdated = arrival.kind === "paste" && source !== store.source.value;
    if (arrival !== store.arrivals.value[0] || isOutdated) continue;
    batch(() => {
      store.arrivals.value = store.arrivals.value.slice(1);
      act();
    });
  }
  isJudging = false;
}

/** @param {import("./documents.js").Document} document @param {Arrival} arrival */
function admit(document, { isOvertaken }) {
  if (!isOvertaken) return turnTo(document);
  shelve(document);
  setAside.value = [...setAside.value, document.id];
}

/** @param {FileArrival} arrival @returns {Promise<() => void>} What to do about it. */
async function judgeFile(arrival) {
  const { source, reading } = arrival;
  const settings = { ...localeFor(source), ...reading };
  const before = store.wanted.value;
  // A stopped file holds up all else, and so gives way as soon as the user wants something else.
  const isWanted = () =>
    !store.fitJob.value?.stopped.value ||
    (before === store.wanted.value && store.arrivals.value.length === 1);
  const about = { owner: "fit", stage: say("Reading the table"), isWanted };
  const tried = await runJob(about, (job) =>
    ask("try_file", { settings, ticket: ticketOf(source.bytes) }, { ...job, bytes: source.bytes }),
  ).catch((error) => {
    // A lost download may go well next time.
    const failure = { ...asFailure(error), offers: [{ label: say("Try again"), settings: {} }] };
    return { rows: null, failure, can_be_mended: false };
  });
  const { rows, failure } = tried;
  if (!failure) return () => admit({ ...ownDocument(source, reading), rows }, arrival);

  const byHand = { label: say("Choose how it is read"), settings: {} };
  const onFix = (/** @type {Patch} */ patch) => {
    store.actionFailure.value = null;
    if (patch === byHand.settings) turnTo(ownDocument(source, reading));
    else receive({ kind: "file", source, reading: { ...reading, ...patch } });
  };
  const offers = tried.can_be_mended ? [...failure.offers, byHand] : failure.offers;
  return () => refuse(source.name, { text: failure.text, offers, onFix });
}

/** @param {string} name @param {NonNullable<typeof store.actionFailure.value>} failure */
export function refuse(name, failure) {
  const text = say("“{name}” was not opened. {reason}", { name, reason: failure.text });
  const first = store.actionFailure.value?.text;
  store.actionFailure.value = {
    ...failure,
    text: first ? say("{first} {second}", { first, second: text }) : text,
  };
}

/** @param {Paste} paste @returns {Promise<() => void>} What to do about it. */
async function judgePaste(paste) {
  const source = /** @type {const} */ ({ kind: "text", text: paste.text });
  const open = currentDocument();
  // People often empty the box first, and then paste the corrected table.
  const wasEmptied = open.source.kind === "text" && !isWorthKeeping(open);
  const earlier = wasEmptied && paste.replaces ? (shelf.value[0] ?? open) : open;
  const present = textOf(earlier.source);
  const replaces = paste.replaces || paste.isOvertaken || !present;

  const verdict = await ask(
    "judge_paste",
    {
      present: present.slice(0, CHARACTERS_SENT),
      settings: earlier.settings,
      replaces,
      is_example: earlier.origin !== null,
    },
    {
      bytes: new TextEncoder().encode(replaces ? paste.text.slice(0, CHARACTERS_SENT) : paste.text),
    },
  ).catch(() => null);
  // If Python cannot say, keeping both tables loses nothing.
  if (!verdict || verdict.kind === "table" || paste.isOvertaken) {
    return () => admit({ ...ownDocument(source), rows: verdict?.rows ?? null }, paste);
  }
  if (verdict.kind === "version") {
    const isUnchanged = paste.text === present;
    return () =>
      turnTo(isUnchanged ? earlier : { ...versionOf(earlier, source), rows: verdict.rows });
  }
  return () => {
    const history = [...undos.value, store.inputs.value];
    const [start, end] =
      paste.into === present ? paste.selection : [present.length, present.length];
    const insert = verdict.kind === "rows" ? withRows : withPiece;
    editText(insert(present, start, end, verdict.text), present);
    undos.value = history;
  };
}

/** @param {string} text @param {number} start @param {number} end @param {string} piece */
function withPiece(text, start, end, piece) {
  return text.slice(0, start) + piece + text.slice(end);
}

/** Rows take the place of selected lines, and otherwise go last. @type {typeof withPiece} */
function withRows(text, start, end, rows) {
  const endsLine = (/** @type {number} */ at) => (text[at] ?? "\n") === "\n";
  if (start < end && endsLine(start - 1) && (endsLine(end - 1) || endsLine(end))) {
    return withPiece(text, start, end, endsLine(end - 1) ? rows : rows.slice(0, -1));
  }
  return `${text.replace(/\n+$/, "")}\n${rows}`;
}

/** What the Data box holds for a source. @param {import("../types.js").Source} source */
export function textOf(source) {
  if (source.kind === "text") return withPlainLineEnds(source.text);
  const { inputs, example_text } = store.setup.value;
  const read = inputs.source;
  const isRead = source.kind === "example" && read.kind === "example" && read.id === source.id;
  return (isRead && example_text) || "";
}
