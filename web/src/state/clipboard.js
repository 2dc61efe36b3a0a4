/** Copying, in every browser and on a host without https. */

import { say } from "../say.js";

/**
 * Call it during the click. navigator.clipboard would parse the HTML, whose styles the page's
 * policy forbids.
 * @param {HTMLElement} button
 * @param {{text: string, html?: string}} forms
 */
export function copyFrom(button, { text, html }) {
  /** @param {ClipboardEvent} event */
  function fill(event) {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    if (html) event.clipboardData?.setData("text/html", html);
  }
  // Safari before 18.4 copies only if something is selected. Beside the button, no dialog bars that.
  const standIn = Object.assign(document.createElement("span"), { className: "unseen" });
  standIn.textContent = text;
  button.after(standIn);
  getSelection()?.selectAllChildren(standIn);
  addEventListener("copy", fill);
  const isDone = document.execCommand("copy");
  removeEventListener("copy", fill);
  getSelection()?.removeAllRanges();
  standIn.remove();
  button.focus({ preventScroll: true });
  if (!isDone) throw new Error(say("Nothing was copied. Try it again."));
}
