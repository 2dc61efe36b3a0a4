import { useRef } from "preact/hooks";
import { count } from "../format.js";
import { typeText } from "../state/changes.js";
import { openFile } from "../state/files.js";
import { keptForReload } from "../state/memory.js";
import * as store from "../state/store.js";
import { Columns, LabelChoice } from "./Columns.jsx";
import { FileButton } from "./fields.jsx";
import { Grid } from "./Grid.jsx";
import { Notes } from "./Notes.jsx";
import { Reading } from "./Reading.jsx";
import { SettingSlider } from "./Setting.jsx";
import { TableBox } from "./TableBox.jsx";

/** The Label and Positive class selects already say these. */
const SAID_BY_CONTROLS = ["label-guess", "positive-class"];

export function DataPanel() {
  const source = store.source.value;
  const { table, example_text, inputs } = store.setup.value;
  const example = source.kind === "example" ? store.example.value : undefined;
  const latest = source.kind === "text" ? source.text : inputs.source === source && example_text;
  // Laying out hundreds of lines would slow a drag, so the box follows once the point is dropped.
  const boxed = useRef(latest);
  if (!store.dragging.value) boxed.current = latest;
  const text = boxed.current;
  const fileName = source.kind === "file" ? source.name : example?.served_file;
  return (
    <section class="side left" aria-labelledby="data-title">
      <div class="scrolls">
        <div class="inline spread">
          <h2 id="data-title">Your table</h2>
          <FileButton label="Open a file" onFile={openFile} />
        </div>
        <TableBox
          label="Data"
          rows={fileName ? 2 : 7}
          text={text || ""}
          isSample={source.kind === "example"}
          placeholder={
            fileName
              ? `${fileName}\nPaste here to replace it.`
              : "Paste rows from a spreadsheet, a CSV\nor a Python list, or drop a file."
          }
          onText={(typed) => typeText(typed, text || "")}
        />
        {table && (
          <p class="quiet">
            {count(table.rows, "row")}, {count(table.columns.length, "column")}.{" "}
            {example ? "Paste your own over it. " : ""}
            {keptForReload.value ? "" : "This table is too large to keep through a reload."}
          </p>
        )}
        {example?.generated && (
          <>
            <SettingSlider name="size" step={10} max={1000} />
            <SettingSlider name="noise" step={0.05} />
            <SettingSlider name="seed" step={1} max={50} />
          </>
        )}
        {table && <LabelChoice table={table} />}
        <Remarks />
        {table && <Columns table={table} />}
        {table && (
          <details open={Boolean(fileName) && !example}>
            <summary>Preview</summary>
            <Grid label="Preview" class="preview" head={table.names} rows={table.preview} />
          </details>
        )}
        <Reading form={table?.form} hasDates={table?.columns.some(({ kind }) => kind === "date")} />
        {example?.credit && <p class="quiet">{example.credit}</p>}
      </div>
    </section>
  );
}

/** Warnings stand under the plot instead. */
function Remarks() {
  const { table, problem } = store.setup.value;
  const onFit = store.stale.value ? [] : store.shown.value.frame.notes;
  const notes = [...(table?.notes ?? []), ...(problem?.notes ?? []), ...onFit];
  return (
    <Notes
      notes={notes.filter(({ kind, warning }) => !warning && !SAID_BY_CONTROLS.includes(kind))}
    />
  );
}
