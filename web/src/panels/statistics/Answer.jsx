/** Python's sentences and tables, with the ways to take each table into a manuscript. */

/** @import {Answer as Answered, CopiedTable, ResultTable as Table} from "../../bridge.js" */
/** @import {ComponentChildren} from "preact" */
import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { say } from "../../say.js";
import { copyFrom } from "../../state/clipboard.js";
import { download } from "../../state/files.js";
import { ask } from "../../state/python.js";
import { actionFailure } from "../../state/store.js";
import { asFailure } from "../../state/wire.js";
import { Explained } from "../../views/Explained.jsx";
import { Notes } from "../../views/Notes.jsx";
import { Results } from "../../views/Results.jsx";
import { ResultTable } from "../../views/ResultTable.jsx";

/** @param {unknown} error */
export const report = (error) => (actionFailure.value = asFailure(error));

/** @param {{title: string, isBroad?: boolean, children: ComponentChildren}} props */
export function Card({ title, isBroad, children }) {
  return (
    <div class={isBroad ? "card broad" : "card"}>
      <h3>
        <Explained>{title}</Explained>
      </h3>
      {children}
    </div>
  );
}

/**
 * @param {object} props
 * @param {Answered} props.answer
 * @param {boolean} props.current
 * @param {boolean} [props.namesScores] Whether its rows are headed by Python's words.
 * @param {(text: string, row: number) => ComponentChildren} [props.lastHeading] For the last table's rows.
 */
export function Answer({ answer: { name, items, footnotes }, current, namesScores, lastHeading }) {
  const first = items.findIndex((item) => typeof item !== "string" && "header" in item);
  return (
    <Results current={current}>
      {items.map((item, index) => {
        if (typeof item === "string") {
          return (
            <p key={index} class="quiet">
              <Explained>{item}</Explained>
            </p>
          );
        }
        if (!("header" in item)) return <Notes key={index} notes={[item]} />;
        const isMatrix = item.shades.length > 0;
        return (
          <div key={index}>
            <ResultTable
              table={item}
              class={isMatrix ? "confusion full" : "full printable"}
              explains={isMatrix ? [] : namesScores && index === first ? ["rows"] : ["header"]}
              rowHeading={index === items.length - 1 ? lastHeading : undefined}
            />
            <TakeAway
              table={item}
              footnotes={index === first ? footnotes : []}
              file={index === first ? name : `${name}-${index}`}
            />
          </div>
        );
      })}
    </Results>
  );
}

/** Any further analyses that Python has for a panel. @param {{answers: Record<string, Answered>, current: boolean}} props */
export function Others({ answers, current }) {
  return Object.values(answers)
    .filter(({ items }) => items.length > 0)
    .map((answer) => (
      <Card key={answer.name} title={answer.title}>
        <Answer answer={answer} current={current} />
      </Card>
    ));
}

/** @param {{table: Table, footnotes?: string[], file: string}} props */
export function TakeAway({ table, footnotes = [], file }) {
  const copied = useSignal(/** @type {Table | null} */ (null));
  const made = useMemo(() => ({ forms: /** @type {CopiedTable | null} */ (null) }), [table]);
  const make = async () => (made.forms = await ask("copy_table", { table, footnotes }));
  // Safari forgets a click while Python answers, so the forms are made ahead of it.
  useEffect(() => {
    make().catch(() => {}); // The click asks again, and reports the fault.
  }, [made]);
  /** @param {HTMLElement} button */
  async function copy(button) {
    copyFrom(button, made.forms ?? (await make()));
    copied.value = table;
  }
  const save = (/** @type {"csv" | "tex"} */ format) =>
    ask("table_file", { table, footnotes, format }).then(
      (text) => download(`${file}.${format}`, text),
      report,
    );
  return (
    <fieldset class="take-away" aria-label={say("Copy or download: {name}", { name: table.name })}>
      <button
        type="button"
        class="link"
        title={say("Pastes into Word or a spreadsheet as a table")}
        onClick={(event) => copy(event.currentTarget).catch(report)}
      >
        {copied.value === table ? say("Copied") : say("Copy table")}
      </button>
      <button type="button" class="link" onClick={() => save("csv")}>
        {say("CSV")}
      </button>
      <button type="button" class="link" onClick={() => save("tex")}>
        {say("LaTeX")}
      </button>
    </fieldset>
  );
}
