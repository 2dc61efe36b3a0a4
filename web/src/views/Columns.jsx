/** @import {Column, Table} from "../types.js" */
import { useSignal } from "@preact/signals";
import { change } from "../state/changes.js";
import { settings, setup } from "../state/store.js";
import { asChoices, CheckField, SelectField } from "./fields.jsx";

const LINES_PER_PAGE = 30;
/** The setting that lists the columns of each kind. */
const KINDS = { number: "numeric", category: "categorical", date: "dates" };
const ROLES = ["feature", "label", "ignored", "weight"];

/** A patch that puts the column in one of these lists, or none, and takes it out of the others. */
function listed(/** @type {string} */ name, /** @type {string[]} */ lists, chosen = "") {
  return Object.fromEntries(
    lists.map((list) => {
      const others = settings.value[list].filter((/** @type {string} */ other) => other !== name);
      return [list, list === chosen ? [...others, name] : others];
    }),
  );
}

/** @param {Table} table @param {string} name @param {string} role */
function setRole(table, name, role) {
  const { weight_column, features, class_weight } = settings.value;
  const list = { feature: "include", ignored: "ignore" }[role];
  const others = features?.filter((/** @type {string} */ other) => other !== name);
  const label = role === "label" ? name : table.label === name ? null : table.label;
  const relabelled = label !== table.label && {
    positive: null,
    threshold: 0.5,
    class_weight: class_weight === "balanced" ? class_weight : null,
    reference: {},
  };
  change({
    ...listed(name, ["include", "ignore"], list),
    ...relabelled,
    label,
    features: others ? [...others, ...(role === "feature" ? [name] : [])] : null,
    weight_column: role === "weight" ? name : weight_column === name ? null : weight_column,
  });
}

/** @param {{table: Table}} props */
export function LabelChoice({ table }) {
  const classes = setup.value.problem?.classes.map(({ name }) => name) ?? [];
  const guessed = settings.value.label !== table.label;
  /** @type {[string, string][]} */
  const choices = table.columns.map(({ name }) => [
    name,
    guessed && name === table.label ? `${name} (a guess)` : name,
  ]);
  return (
    <>
      <SelectField
        label="Label"
        hint="The column to predict"
        value={table.label ?? ""}
        choices={table.label === null ? [["", "Choose a column"], ...choices] : choices}
        onChoose={(name) => setRole(table, name, "label")}
      />
      {classes.length === 2 && (
        <SelectField
          label="Positive class"
          value={classes[1]}
          choices={asChoices(classes)}
          onChoose={(positive) => change({ positive })}
        />
      )}
    </>
  );
}

/** @param {{table: Table}} props */
export function Columns({ table }) {
  const pages = useSignal(1);
  const shown = table.columns.slice(0, pages.value * LINES_PER_PAGE);
  return (
    <>
      <ul aria-label="Columns">
        {shown.map((column) => (
          <ColumnLine key={column.name} table={table} column={column} />
        ))}
      </ul>
      {shown.length < table.columns.length && (
        <button type="button" onClick={() => pages.value++}>
          Show more of the {table.columns.length} columns
        </button>
      )}
    </>
  );
}

/** @param {{table: Table, column: Column}} props */
function ColumnLine({ table, column: { name, kind, role, missing, summary } }) {
  const literal = settings.value.literal.includes(name);
  const setKind = (/** @type {string} */ chosen) =>
    change(listed(name, Object.values(KINDS), KINDS[/** @type {keyof typeof KINDS} */ (chosen)]));
  return (
    <li class={`column ${role}`}>
      <b class="clipped" title={name}>
        {name}
      </b>
      <select
        class="plain"
        aria-label={`Kind of ${name}`}
        value={kind}
        onChange={(event) => setKind(event.currentTarget.value)}
      >
        {[...new Set([...Object.keys(KINDS), kind])].map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
      <select
        class="plain"
        aria-label={`Role of ${name}`}
        value={role}
        onChange={(event) => setRole(table, name, event.currentTarget.value)}
      >
        {ROLES.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
      <p class="quiet clipped" title={summary}>
        {summary}
      </p>
      {(literal || (missing > 0 && kind === "category" && hasMarkers(table, name))) && (
        <CheckField
          label="NA and the like are levels"
          checked={literal}
          onToggle={(on) => change(listed(name, ["literal"], on ? "literal" : ""))}
        />
      )}
    </li>
  );
}

/** @param {Table} table @param {string} name */
function hasMarkers(table, name) {
  return table.notes.some((note) => note.column === name && note.kind === "missing-marker");
}
