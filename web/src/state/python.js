/** The one Python worker, and its replacement when it dies. */

/** @import {Methods, Working} from "../bridge.js" */
import { batch } from "@preact/signals";
import { startPython } from "../runtime/index.js";
import { ENGLISH } from "../runtime/languages.js";
import { say } from "../say.js";
import { translation } from "./language.js";
import { fatal, loading } from "./store.js";
import { unpack } from "./wire.js";

/** @type {ReturnType<typeof startPython> | undefined} */
let worker;
/** The calls that await an answer. Python is at work on the first. @type {{isToBlame: boolean}[]} */
let calls = [];
/** The catalogue that the worker was last given. @type {import("../say.js").Words | undefined} */
let spoken;

export function currentWorker() {
  return worker;
}

export function restartPython() {
  worker?.stop();
  const started = startPython({
    onProgress(stage) {
      if (worker === started && loading.value) loading.value = stage;
    },
    onFatal(error) {
      if (worker !== started) return;
      if (calls.length && !loading.value) calls[0].isToBlame = true;
      fatal.value = error.message;
    },
  });
  worker = started;
  spoken = undefined;
  batch(() => {
    fatal.value = null;
    loading.value = { stage: say("Starting"), fraction: 0 };
  });
  started.ready.then(
    () => {
      if (worker === started) loading.value = null;
    },
    // onFatal has reported it.
    () => {},
  );
}

/** Nobody wanted the job's result any more. */
export class Abandoned extends Error {
  constructor(message = say("The work was stopped.")) {
    super(message);
  }
}

/** Python died of this call, so it is made again only if the user asks. */
export class Deadly extends Error {
  constructor() {
    super(
      say(
        "Python stopped while it was doing this, so it has not been tried again. Fewer rows, columns or terms may help.",
      ),
    );
  }
}

/**
 * How the caller follows a long job, which Python runs a slice at a time.
 * @typedef {object} JobControl
 * @property {(progress: Working) => unknown} [onProgress] The next slice waits for its promise.
 * @property {() => boolean} [isWanted] Asked between slices. If not, `ask` throws Abandoned.
 */

/**
 * @template {keyof Methods} M
 * @param {M} method
 * @param {Methods[M]["arguments"]} args
 * @param {JobControl & {bytes?: Uint8Array}} [more]
 * @returns {Promise<Methods[M]["reply"]>}
 */
export async function ask(method, args, { bytes, onProgress, isWanted = () => true } = {}) {
  const asked = worker;
  if (!asked) throw new Error(say("Python has not been started."));
  shareLanguage(asked);
  /** @param {object} what @param {Uint8Array} [data] */
  const send = (what, data) => answerTo(asked.call(method, what, data));
  let call = send(args, bytes);
  for (;;) {
    const { answer, data } = await call;
    const { value, working, dropped } = unpack(answer, data);
    if (!working && !dropped) return /** @type {Methods[M]["reply"]} */ (value);
    if (working && isWanted()) await onProgress?.(working);
    if (!isWanted()) throw new Abandoned();
    call = working ? send({ job: working.job }) : send(args, bytes);
  }
}

/** Calls run in order, so the next one is answered in this language. @param {NonNullable<typeof worker>} asked */
function shareLanguage(asked) {
  const words = translation.peek()?.words;
  if (words === spoken) return;
  spoken = words;
  /** @type {Methods["speak"]["arguments"]} */
  const catalogue = words ?? { code: ENGLISH, templates: {}, forms: [] };
  asked.call("speak", catalogue).catch(() => {}); // The next call meets the same fault.
}

/** @template T @param {Promise<T>} call */
async function answerTo(call) {
  const own = { isToBlame: false };
  calls.push(own);
  try {
    return await call;
  } catch (error) {
    if (own.isToBlame) throw new Deadly();
    throw fatal.value ? new Abandoned(fatal.value) : error;
  } finally {
    calls = calls.filter((other) => other !== own);
  }
}

/** A table as the bytes of a call. @param {import("../types.js").Source} source */
export function asBytes(source) {
  if (source.kind === "text") return new TextEncoder().encode(source.text);
  return source.kind === "file" ? source.bytes : undefined;
}

/** @type {WeakMap<Uint8Array, number>} */
const tickets = new WeakMap();
let lastTicket = 0;

/** A number by which Python can tell a file that it already has. @param {Uint8Array} bytes */
export function ticketOf(bytes) {
  const ticket = tickets.get(bytes) ?? ++lastTicket;
  tickets.set(bytes, ticket);
  return ticket;
}
