import { computed, signal } from "@preact/signals";
import { say, sentenceGap } from "../say.js";
import { openFiles } from "../state/files.js";
import * as store from "../state/store.js";
import { Codebook } from "./Codebook.jsx";
import { Columns, LabelChoice } from "./Columns.jsx";
import { DataBox } from "./DataBox.jsx";
import { FileButton, WidthToggle } from "./fields.jsx";
import { Notes } from "./Notes.jsx";
import { Answers, WayToQuestion } from "./OpenQuestion.jsx";
import { Reading, SheetChoice } from "./Reading.jsx";
import { ResultTable } from "./ResultTable.jsx";
import { SettingSlider } from "./Setting.jsx";
import { TermsBox } from "./TermsBox.jsx";

/** The Label and Positive class selects already say these. */
const SAID_BY_CONTROLS = ["label-guess", "positive-class"];

const widthChosen = signal(/** @type {boolean | null} */ (null));
/** Moving an example's points does not make it the user's own, so the plot keeps its size. */
export const railIsWide = computed(() => widthChosen.value ?? !store.origin.value);

export function DataPanel() {
  const source = store.source.value;
  const { table, form } = store.setup.value;
  const example = source.kind === "example" ? store.example.value : undefined;
  const fileName = source.kind === "file" ? source.name : example?.served_file;
  return (
    <section class="rail" aria-labelledby="data-title">
      <div class="rail-head">
        <h2 id="data-title">{say("Table")}</h2>
        <FileButton label={say("Open a file")} onFile={(file) => openFiles([file])} />
        <WidthToggle
          label={say("Widen the table")}
          grows="right"
          isWide={railIsWide.value}
          onToggle={(wide) => (widthChosen.value = wide === !store.origin.value ? null : wide)}
        />
      </div>
      <DataBox rows={6} />
      <WayToQuestion />
      {table && (
        <p class="quiet">
          {table.size}
          {sentenceGap()}
          {example && say("Paste your own over it.")}
        </p>
      )}
      {example?.generated && (
        <>
          <SettingSlider name="size" step={10} max={1000} />
          <SettingSlider name="noise" step={0.05} />
          <SettingSlider name="seed" step={1} max={50} />
        </>
      )}
      <SheetChoice form={form ?? undefined} />
      {table && <LabelChoice table={table} />}
      <Answers />
      <Remarks />
      {table && <TermsBox columns={table.columns} />}
      {table && <Columns table={table} />}
      {table && (
        <details open={Boolean(fileName) && !example}>
          <summary>{say("Preview")}</summary>
          <ResultTable table={table.preview} class="preview" />
        </details>
      )}
      <Reading
        form={form ?? undefined}
        hasDates={table?.columns.some(({ kind }) => kind === "date")}
      />
      <Codebook />
      {example?.credit && <p class="quiet">{example.credit}</p>}
    </section>
  );
}

/** Warnings stand under the plot instead. */
function Remarks() {
  const { table, prepared, form } = store.setup.value;
  // The Sheet select says which was read. Only a note on two joined sheets adds to that.
  const said = form?.label_sheet ? SAID_BY_CONTROLS : [...SAID_BY_CONTROLS, "sheet"];
  const onFit = store.stale.value ? [] : store.shown.value.frame.notes;
  const notes = [...(table?.notes ?? []), ...(prepared?.notes ?? []), ...onFit];
  return (
    <Notes
      shown={railIsWide.value ? 2 : 0}
      notes={notes.filter(({ kind, warning }) => !warning && !said.includes(kind))}
    />
  );
}
