/** A table that is wider than its box never shows half of a number. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { drawSteadily } from "./steady.js";

/**
 * A ref for the box. Spare columns go first, unless `showsAll`. Then, if `stacks`, each row folds
 * onto several lines. Otherwise the table scrolls, and a column is hidden until all of it is in view.
 * @param {import("../bridge.js").ResultTable} table @param {boolean} stacks @param {boolean} showsAll
 */
export function useTableFit(table, stacks, showsAll) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const box = /** @type {HTMLElement} */ (ref.current);
    const onScroll = () => stacks || hideCutColumns(box);
    function fit() {
      delete box.dataset.stacked;
      if (table.spare.length) hideSpareColumns(box, table.spare, showsAll);
      (stacks ? stackIfWide : hideCutColumns)(box);
    }
    let fitted = -1;
    // An observer reports once as it starts, when the page is laid out anyway.
    const observer = new ResizeObserver(() => {
      if (fitted === box.clientWidth) return;
      fitted = box.clientWidth;
      // These change the box's height, which an observer may not do to its own element.
      if (stacks || table.spare.length) requestAnimationFrame(() => drawSteadily(fit));
      else hideCutColumns(box);
    });
    observer.observe(box);
    box.addEventListener("scroll", onScroll, { passive: true });
    if (stacks) box.style.removeProperty("--whole");
    box.toggleAttribute(stacks ? "data-more" : "data-stacked", false);
    return () => {
      observer.disconnect();
      box.removeEventListener("scroll", onScroll);
    };
  }, [table, stacks, showsAll]);
  return ref;
}

const isWide = (/** @type {HTMLElement} */ box) => box.scrollWidth > box.clientWidth;
const shownHeadings = (/** @type {HTMLElement} */ box) =>
  [...(box.querySelector("tr")?.cells ?? [])].filter((cell) => !cell.hidden);

/**
 * Hides as few as give each row's numbers one line. If that fails, intervals may break.
 * @param {HTMLElement} box @param {readonly (readonly number[])[]} spare @param {boolean} showsAll
 */
function hideSpareColumns(box, spare, showsAll) {
  const hide = (/** @type {number} */ sets) => {
    const columns = spare.slice(0, sets).flat();
    for (const row of box.querySelectorAll("tr")) {
      for (const [column, cell] of [...row.cells].entries()) cell.hidden = columns.includes(column);
    }
  };
  let sets = 0;
  box.dataset.unbroken = "";
  hide(0);
  while (isWide(box) && sets < spare.length) hide(++sets);
  box.toggleAttribute("data-spared", sets > 0);
  if (showsAll) hide(0);
  box.toggleAttribute("data-unbroken", !isWide(box));
}

/** @param {HTMLElement} box */
function stackIfWide(box) {
  if (!isWide(box)) return;
  const [, ...cells] = shownHeadings(box);
  const widest = Math.max(...cells.map((cell) => cell.offsetWidth + 1));
  const lines = Math.ceil(cells.length / Math.max(1, Math.floor(box.clientWidth / widest)));
  box.style.setProperty("--across", String(Math.ceil(cells.length / lines)));
  box.dataset.stacked = "";
}

/** @param {HTMLElement} box */
function hideCutColumns(box) {
  const cells = shownHeadings(box);
  const [from, to] = [box.scrollLeft, box.scrollLeft + box.clientWidth];
  const whole = cells.filter(
    ({ offsetLeft: left, offsetWidth: width }) => left >= from - 2 && left + width <= to + 2,
  );
  const last = whole.at(-1);
  const [left, right] = last
    ? [whole[0].offsetLeft, last.offsetLeft + last.offsetWidth]
    : [from, to];
  box.style.setProperty("--whole", `inset(0 calc(100% - ${right}px) 0 ${left}px)`);
  box.toggleAttribute("data-more", to < box.scrollWidth - 2);
}
