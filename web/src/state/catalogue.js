/** What Python worked out when the site was built: the settings, examples and first picture. */

/** @import {PageCatalogue, Settings} from "../bridge.js" */
/** @import {SettingName} from "../types.js" */
import { translation } from "./language.js";
import { fromBase64, unpack } from "./wire.js";

const built = JSON.parse(document.getElementById("first-screen")?.textContent ?? "");

export const catalogue = /** @type {PageCatalogue} */ (
  unpack(built.answer, fromBase64(built.data)).value
);
followLanguage(catalogue, () => translation.value?.firstScreen);
export const { controls, defaults, examples } = catalogue;
export const [firstExample] = examples;

/**
 * Makes each text read as its twin in the translation does, so that whatever shows one is redrawn
 * with the language, and every object stays the one it was. Settings hold no words.
 * @param {object} part @param {() => any} twin
 */
function followLanguage(part, twin) {
  for (const [key, english] of Object.entries(part)) {
    if (typeof english === "string") {
      Object.defineProperty(part, key, { get: () => twin()?.[key] ?? english });
    } else if (key !== "settings" && key !== "defaults" && isContainer(english)) {
      followLanguage(english, () => twin()?.[key]);
    }
  }
}

/** @param {unknown} value */
function isContainer(value) {
  return typeof value === "object" && value !== null && !ArrayBuffer.isView(value);
}

/** @param {string} id */
export function findExample(id) {
  return examples.find((example) => example.id === id);
}

/** @param {string} name @returns {name is SettingName} */
export function isSetting(name) {
  return Object.hasOwn(controls, name);
}

/** @param {Settings} settings */
export function entriesOf(settings) {
  return /** @type {[SettingName, unknown][]} */ (Object.entries(settings));
}

/** Whether the conditions that Python declares hold. @param {SettingName} name @param {Settings} settings */
export function applies(name, settings) {
  const isAutomatic = settings.solver === "auto";
  const solver = isAutomatic ? catalogue.automatic_descent[settings.model] : settings.solver;
  const inEffect = { ...settings, solver };
  return controls[name].when.every(
    ({ other, values }) => isSetting(other) && values.includes(inEffect[other]),
  );
}
