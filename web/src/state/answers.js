/** The user's answers to questions about the table. Each is settings, and can be taken back. */

/** @import {Fix, Note} from "../bridge.js" */
/** @import {Answer, Patch} from "../types.js" */
import { batch, computed } from "@preact/signals";
import { defaults } from "./catalogue.js";
import { changeForThisTable } from "./changes.js";
import { answers } from "./documents.js";
import { answerInSteps } from "./steps.js";
import { settings, setup } from "./store.js";

export const openQuestions = computed(() => setup.value.questions);
/** While it is, the model follows the first answers, and gives no statistics and no files. */
export const isProvisional = computed(() => openQuestions.value.length > 0);
/** Those that no later choice has overruled. */
export const standingAnswers = computed(() =>
  answers.value.filter(({ added }) => without(added, settings.value) === undefined),
);

/** @param {Note} question @param {Fix} chosen */
export function answer(question, chosen) {
  const added = without(chosen.settings, settings.value) ?? {};
  batch(() => {
    const others = answers.value.filter((it) => it.question !== question.text);
    answers.value = [...others, { question: question.text, label: chosen.label, added }];
    apply(chosen.settings);
  });
}

/** Its question is then open again, and the other answers stand. @param {Answer} given */
export function takeBack(given) {
  const rest = { ...defaults, ...without(settings.value, given.added) };
  batch(() => {
    answers.value = answers.value.filter((it) => it !== given);
    apply(Object.fromEntries(Object.keys(given.added).map((it) => [it, rest[it]])));
  });
}

/** @param {Patch} patch */
function apply(patch) {
  answerInSteps(patch);
  changeForThisTable(patch);
}

/** What `whole` holds beyond `part`, however deep, or else undefined. @type {(whole: any, part: any) => any} */
function without(whole, part) {
  if (!whole || !part || typeof whole !== "object") return whole === part ? undefined : whole;
  if (Array.isArray(whole)) {
    const rest = whole.filter((item) => !part.includes(item));
    return rest.length ? rest : undefined;
  }
  const rest = Object.entries(whole)
    .map(([key, value]) => [key, Object.hasOwn(part, key) ? without(value, part[key]) : value])
    .filter(([, value]) => value !== undefined);
  return rest.length ? Object.fromEntries(rest) : undefined;
}
