// How long to wait, and what to tell the user when Python cannot go on.
import { say } from "../say.js";

/** A download that gives no byte for this long has stalled. */
export const STALL_SECONDS = 30;
/** Generous enough for a slow phone. */
export const START_SECONDS = 90;
/** Long work comes back in slices, so no single call should take this long. */
export const CALL_SECONDS = 600;

export const FAULTS = {
  tooOld: () =>
    say(
      "This browser is too old to run Python, or has WebAssembly turned off. Open this page in a current version of Chrome, Edge, Firefox or Safari.",
    ),
  outOfMemory: () =>
    say("Python ran out of memory. Use fewer rows, columns or features, or close other tabs."),
  stalledStart: () => say("Python took too long to start. Close other tabs and try again."),
  noPandas: () =>
    say("This site was built without pandas, so it cannot open Stata files. Save yours as CSV."),
  noMatplotlib: () =>
    say(
      "This site was built without Matplotlib, which could not be downloaded at the time, so it cannot draw figures. Whoever hosts it can build it again to add them.",
    ),
  noAnswer: () => say("Python stopped answering."),
  died: () => say("Python stopped unexpectedly, perhaps for lack of memory."),
};
/** @typedef {keyof typeof FAULTS} Fault */

/**
 * The host was reached, so the visitor's connection is not to blame.
 * @param {string} file
 * @param {number} status
 */
export function refusal(file, status) {
  if (status >= 500 || status === 408 || status === 429) {
    return say("The host could not send {file}: the server answered {status}. Try again later.", {
      file,
      status,
    });
  }
  return say(
    "The host refused {file}: the server answered {status}. If reloading does not help, whoever runs the site should check that the file is there, and that the host serves {ending} files.",
    { file, status, ending: file.slice(file.lastIndexOf(".")) },
  );
}

/** A call needed this module, whose download failed. Python is unharmed. */
export class Unfetched extends Error {
  /** @param {string} module @param {string} message */
  constructor(module, message) {
    super(message);
    this.module = module;
  }
}

/**
 * An error that Python cannot outlive. Its name and message survive the trip from the worker, and
 * the page words it.
 */
export class Fatal extends Error {
  name = "Fatal";

  /** @param {Fault} fault */
  constructor(fault) {
    super();
    this.message = fault;
  }
}
