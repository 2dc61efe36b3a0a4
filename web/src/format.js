/** Numbers as text. A plain hyphen is the minus, so that they can be copied into code. */

export const NOTHING = "–";

/** @param {number | null | undefined} value */
export function number(value, digits = 4) {
  if (value === null || value === undefined) return NOTHING;
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) {
    return value.toExponential(digits - 1).replace(/\.?0+e/, "e");
  }
  return size >= 10 ** digits ? value.toFixed(0) : String(Number(value.toPrecision(digits)));
}

/** Aligned decimals, unless they would hide the value. @param {number | null} value */
export function decimals(value, places = 4) {
  if (value === null) return NOTHING;
  const size = Math.abs(value);
  const hidden = size !== 0 && (size < 10 ** (-places / 2 - 1) || size >= 1e9);
  return hidden ? value.toExponential(places > 4 ? places : 2) : value.toFixed(places);
}

/** @param {number | null | undefined} share */
export function percent(share, places = 1) {
  if (share === null || share === undefined) return NOTHING;
  // Rounding must not turn a few mistakes into a perfect score.
  const most = share < 1 ? 100 - 10 ** -places : 100;
  return `${Math.min(100 * share, most).toFixed(places)}%`;
}

/** @param {number} amount @param {string} noun */
export function count(amount, noun) {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}
