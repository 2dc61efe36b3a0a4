/** The control for one setting, made from what Python says about it. */

import { number } from "../format.js";
import { applies, defaults, optionFor } from "../state/catalogue.js";
import { change } from "../state/changes.js";
import { settings } from "../state/store.js";
import { CheckField, parseNumber, SelectField, SliderField, TextField } from "./fields.jsx";

/** @param {{name: string}} props */
export function Setting({ name }) {
  if (!applies(name, settings.value)) return null;
  const { kind, label, help, choices, low, high } = optionFor(name);
  const value = settings.value[name];
  const set = (/** @type {unknown} */ next) => next !== value && change({ [name]: next });
  if (kind === "flag") {
    return <CheckField label={label} hint={help} checked={value === true} onToggle={set} />;
  }
  if (kind === "choice") {
    const listed = Object.entries(choices);
    return <SelectField label={label} hint={help} value={value} choices={listed} onChoose={set} />;
  }
  return (
    <TextField
      label={label}
      hint={help}
      numeric={low >= 0}
      value={String(value ?? "")}
      placeholder={String(defaults[name] ?? "automatic")}
      onType={(text, finished) => {
        const typed = parseNumber(text);
        if (typed >= low && typed <= high && Number.isFinite(typed)) set(typed);
        // Half-typed text is let be. Once it is finished, Python says what is wrong with it.
        else if (finished) set(text.trim() || defaults[name]);
      }}
    />
  );
}

/**
 * @param {{name: string, step: number, min?: number, max?: number,
 *   format?: (value: number) => string}} props
 */
export function SettingSlider({ name, step, min, max, format = number }) {
  const { label, help, low, high } = optionFor(name);
  const value = Number(settings.value[name]);
  return (
    <SliderField
      label={label}
      hint={help}
      value={value}
      text={format(value)}
      min={min ?? low}
      max={max ?? high}
      step={step}
      onSlide={(next) => change({ [name]: next })}
    />
  );
}
