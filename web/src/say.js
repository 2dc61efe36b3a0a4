/**
 * Every text that a user reads passes through here, as a whole sentence's template and its values.
 * Templates are literals, spelled as in linclass/core/messages.py, so that a tool can extract them;
 * tsc refuses any other. Word them when they are shown, never as a module loads.
 */

/**
 * @template {string} T
 * @typedef {T extends `${string}{${infer Field}}${infer Rest}`
 *   ? (Field extends `${infer Name}:,` ? Name : Field) | Names<Rest> : never} Names
 */
/**
 * @template {string} T
 * @typedef {Record<never, 1> extends Record<T, 1> ? never : T} Literal
 */
/**
 * @template {string} Name
 * @template Value
 * @typedef {[Name] extends [never] ? [] : [Record<Name, Value>]} Values
 */

/**
 * A language's catalogue: `Translation` in linclass/locale/__init__.py.
 * @typedef {{code: string, templates: Record<string, string[]>, forms: number[]}} Words
 */

/** @type {() => Words | undefined} */
let currentWords = () => undefined;

/** It is asked at every sentence, so a signal in it redraws them all. @param {typeof currentWords} source */
export function takeWordsFrom(source) {
  currentWords = source;
}

/** @param {string} template */
function translated(template, count = 1) {
  const words = currentWords();
  const forms = words?.templates[template];
  if (!words || !forms) return undefined;
  const cycle = words.forms.length / 2;
  return forms[words.forms[Math.min(count, cycle + (count % cycle))]] ?? forms[0];
}

/**
 * `say("Iteration {at:,} of {last:,}", { at, last })`. The `:,` groups a number's thousands.
 * @template {string} T
 * @param {Literal<T>} template
 * @param {Values<Names<T>, string | number>} values
 */
export function say(template, ...values) {
  return filled(translated(template) ?? template, ...values).join("");
}

/**
 * `plural("{count:,} row", "{count:,} rows", 3)`.
 * @template {string} One
 * @template {string} Many
 * @param {Literal<One>} one
 * @param {Literal<Many>} many
 * @param {number} count
 * @param {Values<Exclude<Names<One | Many>, "count">, string | number>} values
 */
export function plural(one, many, count, ...values) {
  const template = translated(one, count) ?? (count === 1 ? one : many);
  return filled(template, { ...values.at(0), count }).join("");
}

/**
 * As `say`, for a sentence with elements among its values.
 * @template {string} T
 * @param {Literal<T>} template
 * @param {Record<Names<T>, import("preact").ComponentChild>} values
 */
export function sayAround(template, values) {
  return filled(translated(template) ?? template, values);
}

/** What stands between two sentences: in Chinese, nothing. */
export function sentenceGap() {
  return say("{first} {second}", { first: "", second: "" });
}

/** The items, with commas between them. @param {string[]} items */
export function series(items) {
  return items.join(say("{first}, {second}", { first: "", second: "" }));
}

/** @param {string} template @param {Record<string, import("preact").ComponentChild>} [values] */
function filled(template, values = {}) {
  return template.split(/\{(.+?)\}/).map((part, index) => {
    if (index % 2 === 0) return part;
    const [name, grouped] = part.split(":");
    // toLocaleString would hold up the first picture while the browser loads its locales.
    return grouped ? String(values[name]).replace(/\B(?=(\d{3})+$)/g, ",") : values[name];
  });
}
