/** @import {Failure, Fixes, Note} from "../types.js" */
import { change } from "../state/changes.js";

/** @typedef {(patch: import("../types.js").Settings) => void} OnFix */

/** @param {{notes: Note[], onFix?: OnFix}} props */
export function Notes({ notes, onFix = change }) {
  if (!notes.length) return null;
  const warningsFirst = notes.toSorted((a, b) => Number(b.warning) - Number(a.warning));
  return (
    <ul class="notes">
      {warningsFirst.map((note) => (
        <li key={note.message} class={note.warning ? "note warning" : "note"}>
          {note.message} <FixButtons fixes={note.fixes} onFix={onFix} />
        </li>
      ))}
    </ul>
  );
}

/** @param {{failure: Failure | null, onFix?: OnFix, children?: import("preact").ComponentChildren}} props */
export function Alert({ failure, onFix = change, children }) {
  if (!failure) return null;
  return (
    <div role="alert" class="note error">
      {failure.message} <FixButtons fixes={failure.fixes} onFix={onFix} /> {children}
    </div>
  );
}

/** @param {{fixes: Fixes, onFix: OnFix}} props */
function FixButtons({ fixes, onFix }) {
  return (
    <>
      {Object.entries(fixes).map(([label, patch]) => (
        <button key={label} type="button" class="link" onClick={() => onFix(patch)}>
          {label}
        </button>
      ))}
    </>
  );
}
