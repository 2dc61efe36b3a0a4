/** Lessons before format version 3 had five more settings. Python's migrations take them from here. */

/** Each with the value that is now the only behaviour. @type {Record<string, unknown>} */
const RETIRED = {
  choose_by: "capped",
  headline: "auto",
  raw_cells: false,
  split_counts: true,
  unseen: "average",
};

/** @param {string} name */
export const isRetired = (name) => Object.hasOwn(RETIRED, name);

/**
 * Without the retired settings. Those that had another value are named in `older_rules`.
 * @param {any} settings @param {any} [shared] The settings that these differ from.
 */
export function withoutRetired(settings, shared = settings) {
  const entries = Object.entries(settings);
  const retired = entries.filter(([name]) => isRetired(name));
  if (!retired.length) return settings;
  const rules = new Set(shared.older_rules?.split(" "));
  for (const [name, value] of retired) {
    if (value === RETIRED[name]) rules.delete(name);
    else rules.add(name);
  }
  const others = Object.fromEntries(entries.filter(([name]) => !isRetired(name)));
  return { ...others, older_rules: [...rules].join(" ") || null };
}
