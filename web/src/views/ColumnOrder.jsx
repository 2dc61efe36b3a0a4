/** The order of a category's levels, set by moving them up and down. */

/** @import {ColumnLine} from "../bridge.js" */
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { say } from "../say.js";
import { change } from "../state/changes.js";
import { settings } from "../state/store.js";
import { CheckField } from "./fields.jsx";

/** @template T @param {Record<string, T>} byColumn @param {string} name */
export const withoutColumn = (byColumn, name) =>
  Object.fromEntries(Object.entries(byColumn).filter(([column]) => column !== name));

/** @param {{column: ColumnLine}} props */
export function ColumnOrder({ column }) {
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  const isDeclared = Object.hasOwn(settings.value.levels, column.name);
  const isUsed = column.role === "label" || column.role === "feature";
  // Two levels are ordered by the choice of the positive class, or of the reference.
  if (!isUsed || column.levels.length < (isDeclared ? 1 : 3)) return null;
  return (
    <>
      <button
        type="button"
        class="link order"
        aria-label={say("Order of {name}", { name: column.name })}
        aria-expanded={isOpen}
        aria-controls={isOpen ? id : undefined}
        onClick={() => setOpen(!isOpen)}
      >
        {say("Order")}
      </button>
      {isOpen && <Levels id={id} column={column} isDeclared={isDeclared} />}
    </>
  );
}

/** @param {{id: string, column: ColumnLine, isDeclared: boolean}} props */
function Levels({ id, column: { name, role, levels: read }, isDeclared }) {
  // The setting is ahead of Python's answer, so that quick presses add up.
  const declared = isDeclared ? settings.value.levels[name] : [];
  const listed = declared.filter((level) => read.includes(level));
  const levels = listed.length === read.length ? listed : read;

  // A row that is moved in the document loses the focus.
  const pressed = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    pressed.current?.focus();
    pressed.current = null;
  });

  const list = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    list.current?.scrollIntoView({ block: "nearest" });
  }, []);

  const declare = (/** @type {string[] | null} */ order) => {
    const others = withoutColumn(settings.value.levels, name);
    change({
      levels: order ? { ...others, [name]: order } : others,
      reference: withoutColumn(settings.value.reference, name),
      ...(role === "label" && { label: name, positive: null }),
    });
  };

  /** @param {number} from @param {number} to @param {string} label */
  const mover = (from, to, label) => {
    const isStuck = to < 0 || to >= levels.length;
    return (
      <button
        type="button"
        aria-label={label}
        aria-disabled={isStuck}
        onClick={({ currentTarget }) => {
          if (isStuck) return;
          const order = [...levels];
          [order[from], order[to]] = [order[to], order[from]];
          pressed.current = currentTarget;
          declare(order);
        }}
      >
        <svg class="icon" viewBox="0 0 12 12" aria-hidden="true">
          <path d={to < from ? "m2 8 4-4 4 4" : "m2 4 4 4 4-4"} />
        </svg>
      </button>
    );
  };

  return (
    <div id={id} class="levels" ref={list}>
      <ol aria-label={say("Levels of {name}", { name })}>
        {levels.map((level, at) => (
          <li key={level}>
            <span class="quiet">{at + 1}</span>
            <span class="name">{level}</span>
            {mover(at, at - 1, say("Move {level} up", { level }))}
            {mover(at, at + 1, say("Move {level} down", { level }))}
          </li>
        ))}
      </ol>
      <CheckField
        label={say("In order, from lowest to highest")}
        checked={isDeclared}
        onToggle={(on) => declare(on ? [...levels] : null)}
      />
    </div>
  );
}
