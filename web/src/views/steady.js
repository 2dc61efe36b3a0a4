const FIELD = "main :is(input, select, textarea):not(dialog *)";

/** A finger changes a slider or a tick box without giving it the focus. @type {Element | null} */
let justChanged = null;

export function watchFieldInUse() {
  addEventListener("input", ({ target }) => (justChanged = /** @type {Element} */ (target)), true);
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, () => (justChanged = null), true);
  }
}

/**
 * Draws, and scrolls so that the field in use stays where it was on the screen, or just above an
 * alert. On a phone, what is typed can reorder the page above it. Scroll anchoring is not in every
 * browser, and the others give it up when a padding changes too.
 * @param {() => void} draw
 */
export function drawSteadily(draw) {
  const field = justChanged ?? document.activeElement;
  const before = field?.matches(FIELD) && field.getBoundingClientRect();
  draw();
  if (!before || before.bottom <= 0 || before.top >= innerHeight) return;
  const after = field?.getClientRects()[0];
  if (!after) return;
  const shift = Math.max(after.top - before.top, after.bottom - topOfFloatingAlert());
  if (Math.abs(shift) >= 1) scrollBy(0, shift);
}

function topOfFloatingAlert() {
  const alert = document.querySelector(".stage > [role=alert]");
  const floats = alert && getComputedStyle(alert).position === "fixed";
  return floats ? alert.getBoundingClientRect().top : Number.POSITIVE_INFINITY;
}
