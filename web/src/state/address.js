/** The address bar: the example or built-in lesson, and those settings that name nothing from the user's table. */

import { batch } from "@preact/signals";
import { usualLanguage } from "../runtime/languages.js";
import { controls, defaults, entriesOf, findExample, firstExample } from "./catalogue.js";
import { change, openExample } from "./changes.js";
import { startLesson } from "./guide.js";
import { language } from "./language.js";
import { openLessonFragment } from "./lesson.js";
import { isRetired, withoutRetired } from "./older-lessons.js";
import { stepOnShow } from "./steps.js";
import * as store from "./store.js";

const WORDS = /** @type {Record<string, unknown>} */ ({ true: true, false: false, none: null });

function currentFragment() {
  const source = store.source.value;
  const example = source.kind === "example" ? findExample(source.id) : undefined;
  const { id: guide, at } = store.guide.value ?? {};
  const usual = {
    ...(example?.settings ?? defaults),
    ...(guide ? stepOnShow.value?.settings : {}),
  };
  const fields = new URLSearchParams(guide ? { guide, step: String((at ?? 0) + 1) } : {});
  for (const [name, value] of entriesOf(store.settings.value)) {
    const namesNothing = controls[name]?.public && (value === null || typeof value !== "object");
    if (namesNothing && value !== usual[name]) fields.set(name, String(value ?? "none"));
  }
  const named = example && !guide && (example !== firstExample || fields.size);
  return [
    named && `example=${example.id}`,
    fields.toString(),
    store.embedded.value && "embed=1",
    language.value !== usualLanguage() && `lang=${language.value}`,
  ]
    .filter(Boolean)
    .join("&");
}

/** A lesson's table must not linger in the address bar, to be copied on unawares. */
export function currentAddress() {
  // A frame has no address bar, and often no storage, so its link is all that Back can reopen.
  if (window !== parent && location.hash.includes("lesson=")) return location.href;
  const [page] = location.href.split("#");
  const fragment = currentFragment();
  return fragment ? `${page}#${fragment}` : page;
}

export async function openAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const lesson = fields.get("lesson");
  if (lesson !== null) return openLessonFragment(lesson);
  const [guide, example] = [fields.get("guide"), fields.get("example")];
  if (guide !== null) startLesson(guide, Number(fields.get("step") ?? 1) - 1);
  else if (example !== null) openExample(example);
  applyAddress();
}

/** Takes the address's settings for the open table. */
export function applyAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const given = [...fields].filter(([name]) => controls[name]?.public || isRetired(name));
  if (!given.length) return;
  const patch = withoutRetired(
    Object.fromEntries(given.map(([name, text]) => [name, parse(text)])),
  );
  batch(() => {
    change(patch);
    if (patch.older_rules) store.settingsVersion.value = Math.min(store.settingsVersion.value, 2);
  });
}

/** @param {string} text */
function parse(text) {
  if (Object.hasOwn(WORDS, text)) return WORDS[text];
  return text && Number.isFinite(Number(text)) ? Number(text) : text;
}
