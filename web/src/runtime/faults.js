// How long to wait, and what to tell the user when Python cannot go on.

/** A download that gives no byte for this long has stalled. */
export const STALL_SECONDS = 30;
/** Generous enough for a slow phone. */
export const START_SECONDS = 90;
/** Long work comes back in slices, so no single call should take this long. */
export const CALL_SECONDS = 600;

export const TOO_OLD =
  "This browser is too old to run Python, or has WebAssembly turned off. " +
  "Open this page in a current version of Chrome, Edge, Firefox or Safari.";
export const OUT_OF_MEMORY =
  "Python ran out of memory. Use fewer rows, columns or features, or close other tabs.";
export const STALLED_START = "Python took too long to start. Close other tabs and try again.";
export const NO_ANSWER = "Python stopped answering.";
export const DIED = "Python stopped unexpectedly, perhaps for lack of memory.";

/** Its name survives the trip from the worker, and marks an error that Python cannot outlive. */
export class Fatal extends Error {
  name = "Fatal";
}
