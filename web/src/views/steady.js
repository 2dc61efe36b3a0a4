const FIELD = "main :is(input, select, textarea):not(dialog *)";

/**
 * Draws, and scrolls so that the field in use stays where it was on the screen. On a phone, what is
 * typed can reorder the page above it. Scroll anchoring is not in every browser, and the others
 * give it up when a margin or a padding changes too.
 * @param {() => void} draw
 */
export function drawSteadily(draw) {
  const field = document.activeElement;
  const before = field?.matches(FIELD) && field.getBoundingClientRect();
  draw();
  if (!before || before.bottom <= 0 || before.top >= innerHeight) return;
  const after = field?.getClientRects()[0];
  if (after && Math.abs(after.top - before.top) >= 1) scrollBy(0, after.top - before.top);
}
