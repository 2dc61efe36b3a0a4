/** Labelled form controls. */

import { useId, useState } from "preact/hooks";
import { expectFile } from "../state/files.js";

/**
 * @param {{label: string, hint?: string, value: string, choices: [string, string][],
 *   onChoose: (value: string) => void}} props
 */
export function SelectField({ label, hint, value, choices, onChoose }) {
  const id = useId();
  return (
    <div class="field" title={hint}>
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
        {choices.map(([choice, words]) => (
          <option key={choice} value={choice}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

/** @param {string[]} values @returns {[string, string][]} */
export const asChoices = (values) => values.map((value) => [value, value]);

/**
 * Acts on every keystroke, but leaves the text as typed: "0." must not turn into "0".
 * @param {{label: string, hint?: string, value: string, placeholder?: string, numeric?: boolean,
 *   list?: string, onType: (text: string, finished: boolean) => void}} props
 */
export function TextField({ label, hint, value, placeholder, numeric, list, onType }) {
  const id = useId();
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  return (
    <div class="field" title={hint}>
      <label for={id}>{label}</label>
      <input
        id={id}
        value={draft ?? value}
        placeholder={placeholder}
        list={list}
        inputMode={numeric ? "decimal" : "text"}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => {
          setDraft(event.currentTarget.value);
          onType(event.currentTarget.value, false);
        }}
        onChange={(event) => {
          setDraft(null);
          onType(event.currentTarget.value, true);
        }}
        onBlur={() => setDraft(null)}
      />
    </div>
  );
}

/**
 * @param {{label: string, hint?: string, value: number, text: string, min: number, max: number,
 *   step: number | "any", onSlide: (value: number) => void}} props
 */
export function SliderField({ label, hint, value, text, min, max, step, onSlide }) {
  const id = useId();
  return (
    <div class="field slider" title={hint}>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="range"
        min={min}
        max={max}
        step={step}
        value={value}
        aria-valuetext={text}
        onInput={(event) => onSlide(event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden="true">{text}</span>
    </div>
  );
}

/** @param {{label: string, hint?: string, checked: boolean, onToggle: (on: boolean) => void}} props */
export function CheckField({ label, hint, checked, onToggle }) {
  return (
    <label class="check" title={hint}>
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onToggle(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** @param {{label: string, onFile: (file: File) => void}} props */
export function FileButton({ label, onFile }) {
  return (
    <label class="button">
      {label}
      <input
        type="file"
        class="unseen"
        onClick={expectFile}
        onChange={({ currentTarget: input }) => {
          if (input.files?.[0]) onFile(input.files[0]);
          // Otherwise the same file, saved again, could not be opened again.
          input.value = "";
        }}
      />
    </label>
  );
}

/** A typed number, with either decimal mark; NaN if it is none. @param {string} text */
export function parseNumber(text) {
  // 1,000 could be either, and is more likely a thousand than a one.
  if (!text.trim() || /^\s*-?[1-9]\d{0,2},\d{3}\s*$/.test(text)) return Number.NaN;
  return Number(text.replace("−", "-").replace(",", "."));
}
