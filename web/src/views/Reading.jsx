/** How the table was read. Each choice shows what was worked out, and can overrule it. */

import { optionFor } from "../state/catalogue.js";
import { change } from "../state/changes.js";
import { settings, source } from "../state/store.js";
import { asChoices, SelectField, TextField } from "./fields.jsx";

/** @type {[unknown, string][]} */
const SEPARATORS = [
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Pipe"],
  [" ", "Spaces"],
  ["  ", "Two or more spaces"],
];
/** @type {[unknown, string][]} */
const HEADERS = [
  [true, "Names in the first row"],
  [false, "No names"],
];
const ENCODINGS = "utf-8 utf-16 cp1252 gb18030 big5 cp932 euc-kr cp1250 cp1251 mac-roman".split(
  " ",
);

/** @param {{form?: Record<string, any>, hasDates?: boolean}} props no form if reading failed */
export function Reading({ form, hasDates }) {
  /** @type {string[]} */
  const sheets = form?.sheets ?? [];
  const isWorkbook = form?.format === "workbook";
  /** @param {string} name @param {[unknown, string][]} choices */
  const choice = (name, choices) => <Overrule name={name} choices={choices} found={form?.[name]} />;
  return (
    <details open={!form || sheets.length > 1}>
      <summary>How it is read</summary>
      {isWorkbook && choice("sheet", asChoices(sheets))}
      {sheets.length > 1 && choice("label_sheet", [["", "None"], ...asChoices(sheets)])}
      {!isWorkbook && choice("separator", SEPARATORS)}
      {choice("decimal", Object.entries(optionFor("decimal").choices))}
      {hasDates && choice("date_order", Object.entries(optionFor("date_order").choices))}
      {choice("header", HEADERS)}
      {source.value.kind === "file" && !isWorkbook && (
        <>
          <TextField
            label="Encoding"
            hint={optionFor("encoding").help}
            list="encodings"
            value={settings.value.encoding ?? ""}
            placeholder={form?.encoding ? `Automatic: ${form.encoding}` : "Automatic"}
            onType={(text, finished) => {
              if (finished || ENCODINGS.includes(text)) change({ encoding: text.trim() || null });
            }}
          />
          <datalist id="encodings">
            {ENCODINGS.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </>
      )}
    </details>
  );
}

/** @param {{name: string, choices: [unknown, string][], found: unknown}} props */
function Overrule({ name, choices, found }) {
  const chosen = settings.value[name];
  const worked = chosen === null && choices.find(([value]) => value === found)?.[1];
  /** @type {[unknown, string][]} */
  const all = [[null, worked ? `Automatic: ${worked}` : "Automatic"], ...choices];
  return (
    <SelectField
      label={optionFor(name).label}
      hint={optionFor(name).help}
      value={JSON.stringify(chosen)}
      choices={all.map(([value, words]) => [JSON.stringify(value), words])}
      onChoose={(value) => change({ [name]: JSON.parse(value) })}
    />
  );
}
