/** Pinned loss curves. Each keeps its colour, and its label says how it differs from its twins. */

/** @import {Pin} from "../types.js" */
import { say, series } from "../say.js";
import { controls, entriesOf, isSetting } from "./catalogue.js";
import * as store from "./store.js";

export const MOST_PINS = 4;
const LONGEST_VALUE = 24;

export function pinRun() {
  const { frame, detours } = store.shown.value;
  const { curve, pin_label: run } = frame;
  // A run that has blown up may end in losses that are no numbers.
  const count = curve.training.findLastIndex(Number.isFinite) + 1;
  // Pins travel in links, which every digit lengthens.
  const loss = curve.training.slice(0, count).map((value) => Number(Number(value).toPrecision(3)));
  const pins = store.pins.value;
  const isPinned = pins.some((pin) => pin.run === run && String(pin.loss) === String(loss));
  if (isPinned || pins.length >= MOST_PINS) return;
  let colour = 0;
  while (pins.some((pin) => pin.colour === colour)) colour++;
  const settings = settingsOfFit(store.settings.value);
  const iterations = curve.iterations.slice(0, count);
  store.pins.value = labelled(
    [
      ...pins,
      { label: run, run, settings, colour, iterations, loss, ...(detours.length && { detours }) },
    ],
    run,
  );
}

/** @param {import("../bridge.js").Settings} settings */
export function settingsOfFit(settings) {
  return Object.fromEntries(entriesOf(settings).filter(([name]) => controls[name].needs_refit));
}

/** @param {Pin} pin */
export function unpin(pin) {
  store.pins.value = store.pins.value.filter((other) => other !== pin);
}

/** Tells apart the pins that Python calls `run`. @param {Pin[]} pins @param {string} run */
function labelled(pins, run) {
  const twins = pins.filter((pin) => pin.run === run);
  const valuesOf = (/** @type {string} */ name) =>
    twins.filter((pin) => name in pin.settings).map((pin) => JSON.stringify(pin.settings[name]));
  const differing = Object.keys(controls).filter((name) => new Set(valuesOf(name)).size > 1);
  const taken = new Set();
  return pins.map((pin) => {
    if (pin.run !== run) return pin;
    const own = differing.filter((name) => name in pin.settings);
    const bySettings = series([run, ...own.map((name) => stated(name, pin.settings[name]))]);
    let label = bySettings;
    // With the same settings, only the typed weights or the table can have changed.
    for (let number = 2; taken.has(label); number++) {
      label = pin.detours?.length
        ? say("{label}, run {number}", { label: bySettings, number })
        : say("{label}, table {number}", { label: bySettings, number });
    }
    taken.add(label);
    return { ...pin, label };
  });
}

/** @param {string} name @param {unknown} value */
function stated(name, value) {
  const words = worded(value, controls[name].choices);
  return say("{setting}: {value}", {
    setting: controls[name].label,
    value: words.length > LONGEST_VALUE ? `${words.slice(0, LONGEST_VALUE - 1)}…` : words,
  });
}

/** @param {unknown} value @param {Record<string, string>} choices */
function worded(value, choices) {
  if (value === null) return say("automatic");
  if (typeof value === "boolean") return value ? say("on") : say("off");
  if (typeof value !== "object") return choices[String(value)] ?? String(value);
  const items = Array.isArray(value) ? value : Object.entries(value).map((pair) => pair.join("="));
  return series(items) || say("none");
}

/** Without the settings that may name columns of another sheet or an earlier text. @param {Pin} pin */
export function pinToSend(pin) {
  const plain = Object.entries(pin.settings).filter(
    ([name, value]) => controls[name].public && (value === null || typeof value !== "object"),
  );
  return { ...pin, settings: Object.fromEntries(plain) };
}

/** A lesson's pin needs only its label and curve. @param {Pin} pin @param {number} index @returns {Pin} */
export function pinReceived({ label, run, settings, colour, iterations, loss, detours }, index) {
  const given = Object.entries(settings ?? {}).filter(([name]) => isSetting(name));
  return {
    label,
    run: typeof run === "string" ? run : label,
    settings: Object.fromEntries(given),
    colour: Number.isInteger(colour) && colour >= 0 ? colour : index,
    iterations,
    loss,
    detours,
  };
}
