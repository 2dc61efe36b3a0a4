/** @import {ColumnLine, TableSummary} from "../bridge.js" */

import { useSignal } from "@preact/signals";
import { say } from "../say.js";
import { isProvisional } from "../state/answers.js";
import { catalogue, controls, defaults } from "../state/catalogue.js";
import { change } from "../state/changes.js";
import { settings, setup } from "../state/store.js";
import { proposeForColumn } from "../state/terms.js";
import { ColumnOrder, withoutColumn } from "./ColumnOrder.jsx";
import { ColumnShape } from "./ColumnShape.jsx";
import { asChoices, CheckField, SelectField, shortOf } from "./fields.jsx";

const LINES_PER_PAGE = 30;
/** The setting that lists the columns of each kind. */
const KINDS = /** @type {Record<string, ColumnList>} */ ({
  number: "numeric",
  category: "categorical",
  date: "dates",
});
const COUNTS = ["weight", "trials", "failures"];
/** @typedef {"numeric" | "categorical" | "dates" | "include" | "ignore" | "literal" | "ticks" | "per_group"} ColumnList */

/** A patch that puts the column in one of these lists, or none, and takes it out of the others. */
function listed(/** @type {string} */ name, /** @type {ColumnList[]} */ lists, chosen = "") {
  return Object.fromEntries(
    lists.map((list) => {
      const others = settings.value[list].filter((other) => other !== name);
      return [list, list === chosen ? [...others, name] : others];
    }),
  );
}

/** @param {TableSummary} table @param {string} name @param {string} role */
function setRole(table, name, role) {
  const { features, class_weight } = settings.value;
  const list = { feature: "include", ignored: "ignore", ticks: "ticks" }[role];
  const others = features?.filter((other) => other !== name);
  const label = role === "label" ? name : table.label === name ? null : table.label;
  const relabelled = label !== table.label && {
    positive: null,
    threshold: defaults.threshold,
    class_weight: class_weight === "balanced" ? class_weight : null,
    reference: {},
    trials: null,
    failures: null,
  };
  const had = table.columns.find((column) => column.name === name)?.role;
  // An empty name keeps a guess from coming back. Of the roles that count cases, only one can hold.
  const holders = Object.entries(catalogue.role_settings).flatMap(([single, setting]) => {
    if (role === single) return [[setting, name]];
    const isRival = COUNTS.includes(role) && COUNTS.includes(single);
    return had === single || isRival ? [[setting, ""]] : [];
  });
  const changes = {
    ...listed(name, ["include", "ignore", "ticks"], list),
    // Unless it is made a plain category, its cells are split into options again.
    ...(had === "ticks" && role === "feature" && listed(name, ["categorical"], "categorical")),
    ...((COUNTS.includes(role) || role === "ticks") && {
      ...listed(name, Object.values(KINDS)),
      levels: withoutColumn(settings.value.levels, name),
    }),
    ...relabelled,
    ...Object.fromEntries(holders),
    ...(had === "group" && { group_within: null, per_group: [] }),
    // A label that is still in question is not chosen by a choice for another column.
    label: isProvisional.value && role !== "label" && !relabelled ? settings.value.label : label,
    features: others ? [...others, ...(["feature", "ticks"].includes(role) ? [name] : [])] : null,
  };
  if (role === "feature" && settings.value.terms) proposeForColumn(name, { changes });
  else change(changes);
}

/** Of two classes, the other is the statistics' reference: the two are one choice. @param {string} positive */
export function choosePositive(positive) {
  const label = setup.value.table?.label ?? "";
  change({ positive, reference: withoutColumn(settings.value.reference, label) });
}

/** @param {{table: TableSummary}} props */
export function LabelChoice({ table }) {
  const classes = setup.value.prepared?.classes.map(({ name }) => name) ?? [];
  const guessed = settings.value.label !== table.label;
  /** @type {[string, string][]} */
  const choices = ownColumns(table).map((column) => {
    const name = shortOf(table.short_names, column.name);
    return [
      column.name,
      guessed && column.name === table.label ? say("{name} (a guess)", { name }) : name,
    ];
  });
  return (
    <>
      <SelectField
        label={controls.label.label}
        hint={controls.label.help}
        value={table.label ?? ""}
        choices={table.label === null ? [["", say("Choose a column")], ...choices] : choices}
        onChoose={(name) => setRole(table, name, "label")}
      />
      {classes.length === 2 && (
        <SelectField
          label={controls.positive.label}
          hint={controls.positive.help}
          value={classes[1]}
          choices={asChoices(classes, setup.value.prepared?.short_classes)}
          onChoose={choosePositive}
        />
      )}
    </>
  );
}

/** @param {{table: TableSummary}} props */
export function Columns({ table }) {
  const pages = useSignal(1);
  const shown = table.columns.slice(0, pages.value * LINES_PER_PAGE);
  return (
    <>
      <ul aria-label={say("Columns")}>
        {shown.map((column) => (
          <Line key={column.name} table={table} column={column} />
        ))}
      </ul>
      {shown.length < table.columns.length && (
        <button type="button" onClick={() => pages.value++}>
          {say("Show more of the {count:,} columns", { count: table.columns.length })}
        </button>
      )}
    </>
  );
}

/** @param {{table: TableSummary, column: ColumnLine}} props */
function Line({ table, column }) {
  const { name, kind, role, missing, summary } = column;
  const literal = settings.value.literal.includes(name);
  const setKind = (/** @type {string} */ chosen) =>
    change({
      ...listed(name, [...Object.values(KINDS), "ticks"], KINDS[chosen]),
      zero: withoutColumn(settings.value.zero, name),
      levels: withoutColumn(settings.value.levels, name),
    });
  return (
    <li class={`column ${role}`}>
      <span class="name">{name}</span>
      {column.title && <p class="name">{column.title}</p>}
      <p class="quiet name">{summary}</p>
      <select
        class="plain kind"
        aria-label={say("Kind of {name}", { name })}
        value={kind}
        disabled={column.is_option}
        onChange={(event) => setKind(event.currentTarget.value)}
      >
        {[...new Set([...Object.keys(KINDS), kind])].map((choice) => (
          <option key={choice} value={choice}>
            {catalogue.kinds[choice]}
          </option>
        ))}
      </select>
      <select
        class="plain"
        aria-label={say("Role of {name}", { name })}
        value={role}
        onChange={(event) => setRole(table, name, event.currentTarget.value)}
      >
        {rolesFor(column).map((choice) => (
          <option key={choice} value={choice}>
            {catalogue.roles[choice]}
          </option>
        ))}
      </select>
      <ColumnShape name={name} />
      <ColumnOrder column={column} />
      {role === "group" && <GroupWithin table={table} group={name} />}
      {mayBeWrittenOnce(table, column) && (
        <CheckField
          label={say("Written once for each group")}
          checked={column.per_group}
          onToggle={(on) => change(listed(name, ["per_group"], on ? "per_group" : ""))}
        />
      )}
      {(literal || (missing > 0 && kind === "category" && hasMarkers(table, name))) && (
        <CheckField
          label={kind === "category" ? say("NA and the like are levels") : say("Taken as written")}
          checked={literal}
          onToggle={(on) => change(listed(name, ["literal"], on ? "literal" : ""))}
        />
      )}
    </li>
  );
}

/** @param {TableSummary} table @param {string} name */
function hasMarkers(table, name) {
  return table.notes.some((note) => note.column === name && note.kind === "missing-marker");
}

/** @param {TableSummary} table */
function ownColumns(table) {
  return table.columns.filter(({ is_option }) => !is_option);
}

/** Only a condition makes a column the split. @param {ColumnLine} column */
function rolesFor({ kind, role, is_option }) {
  if (is_option) return ["feature", "ignored"];
  const hasWords = kind === "category" || kind === "text";
  return Object.keys(catalogue.roles).filter(
    (it) => it === role || (it !== "split" && (it !== "ticks" || hasWords)),
  );
}

/** One that was found to be so has its note instead. @param {TableSummary} table @param {ColumnLine} column */
function mayBeWrittenOnce({ columns }, { name, role, missing, per_group, is_option }) {
  if (settings.value.per_group.includes(name)) return true;
  const couldBe = missing > 0 && !per_group && !is_option && role !== "group";
  return couldBe && columns.some((it) => it.role === "group");
}

/** @param {{table: TableSummary, group: string}} props */
function GroupWithin({ table, group }) {
  // Groups are always numbered within the strata.
  if (!table.group_within && table.columns.some(({ role }) => role === "strata")) return null;
  const others = ownColumns(table).filter(({ name, role }) => name !== group && role !== "label");
  const names = others.map(({ name }) => name);
  return (
    <SelectField
      label={controls.group_within.label}
      hint={controls.group_within.help}
      value={table.group_within ?? ""}
      choices={[["", say("The whole table")], ...asChoices(names, table.short_names)]}
      onChoose={(outer) => change({ group_within: outer })}
    />
  );
}
