/** How the table was read. Each choice shows what was worked out, and can overrule it. */

/** @import {Form} from "../bridge.js" */
/** @import {SettingName} from "../types.js" */
import { say } from "../say.js";
import { controls, defaults } from "../state/catalogue.js";
import { change } from "../state/changes.js";
import { settings, source } from "../state/store.js";
import { asChoices, SelectField, TextField } from "./fields.jsx";

/** @type {() => [unknown, string][]} */
const headers = () => [
  [true, say("Names in the first row")],
  [false, say("No names")],
];
/** Notes and questions offer these, so they need a control only once they are set. */
const WAYS_BACK = /** @type {const} */ ([
  "header_rows",
  "find_summaries",
  "odd_rows",
  "hidden_rows",
  "hidden_columns",
  "uncalculated",
]);

/** @param {{form?: Form, hasDates?: boolean}} props no form if reading failed */
export function Reading({ form, hasDates }) {
  const encodings = controls.encoding.suggestions;
  const isText = !form || ["text", "markdown", "list"].includes(form.format);
  const hasValueLabels = form?.format === "spss" || form?.format === "stata";
  /** @param {SettingName} name @param {[unknown, string][]} choices */
  const choice = (name, choices) => (
    <Overrule name={name} choices={choices} found={form && Reflect.get(form, name)} />
  );
  return (
    <details open={!form}>
      <summary>{say("How it is read")}</summary>
      {isText && choice("separator", Object.entries(controls.separator.suggestions))}
      {choice("decimal", Object.entries(controls.decimal.choices))}
      {hasDates && choice("date_order", Object.entries(controls.date_order.choices))}
      {(isText || form?.format === "workbook") && choice("header", headers())}
      {hasValueLabels && (
        <TextField
          label={controls.codes.label}
          hint={controls.codes.help}
          value={settings.value.codes.join(", ")}
          onType={(text, finished) => {
            if (finished) change({ codes: text.split(/[\s,，]+/).filter(Boolean) });
          }}
        />
      )}
      {WAYS_BACK.filter((name) => settings.value[name] !== defaults[name]).map((name) => (
        <button key={name} type="button" onClick={() => change({ [name]: defaults[name] })}>
          {say("Undo: {setting}", { setting: controls[name].label })}
        </button>
      ))}
      {source.value.kind === "file" && (isText || hasValueLabels) && (
        <>
          <TextField
            label={controls.encoding.label}
            hint={controls.encoding.help}
            list="encodings"
            value={settings.value.encoding ?? ""}
            placeholder={
              form?.encoding
                ? say("Automatic: {found}", { found: form.encoding })
                : say("Automatic")
            }
            onType={(text, finished) => {
              if (finished || Object.hasOwn(encodings, text))
                change({ encoding: text.trim() || null });
            }}
          />
          <datalist id="encodings">
            {Object.entries(encodings).map(([codec, name]) => (
              <option key={codec} value={codec} label={name} />
            ))}
          </datalist>
        </>
      )}
    </details>
  );
}

/** It decides which table there is, so it stands above all the rest. @param {{form?: Form}} props */
export function SheetChoice({ form }) {
  if (!form || form.sheets.length < (settings.value.sheet === null ? 2 : 1)) return null;
  const sheets = asChoices(form.sheets);
  return (
    <>
      <Overrule name="sheet" choices={sheets} found={form.sheet} />
      <Overrule
        name="label_sheet"
        choices={[["", say("None")], ...sheets]}
        found={form.label_sheet}
      />
    </>
  );
}

/** @param {{name: SettingName, choices: [unknown, string][], found: unknown}} props */
function Overrule({ name, choices, found }) {
  const chosen = settings.value[name];
  const worked = chosen === null && choices.find(([value]) => value === found)?.[1];
  /** @type {[unknown, string][]} */
  const all = [
    [null, worked ? say("Automatic: {found}", { found: worked }) : say("Automatic")],
    ...choices,
  ];
  return (
    <SelectField
      label={controls[name].label}
      hint={controls[name].help}
      value={JSON.stringify(chosen)}
      choices={all.map(([value, words]) => [JSON.stringify(value), words])}
      onChoose={(value) => change({ [name]: JSON.parse(value) })}
    />
  );
}
