/** @import {RowPrediction} from "../../bridge.js" */
/** @import {Patch} from "../../types.js" */
import { signal } from "@preact/signals";
import { say, sayAround } from "../../say.js";
import { localeFor } from "../../state/changes.js";
import { savedModel } from "../../state/documents.js";
import { download, newRows, openModel, openRowsToPredict } from "../../state/files.js";
import { asBytes, ask } from "../../state/python.js";
import { Question } from "../../state/questions.js";
import { actionFailure, decimals, settled, shown } from "../../state/store.js";
import { asFailure } from "../../state/wire.js";
import { QuestionStatus } from "../../views/Asked.jsx";
import { asChoices, FileButton, SelectField, TextField } from "../../views/fields.jsx";
import { useWatched } from "../../views/hooks.js";
import { Notes } from "../../views/Notes.jsx";
import { Waiting } from "../../views/OpenQuestion.jsx";
import { ClassName } from "../../views/plot/Legend.jsx";
import { Results } from "../../views/Results.jsx";
import { ResultTable } from "../../views/ResultTable.jsx";
import { TableBox } from "../../views/TableBox.jsx";
import { WhichModel } from "../../views/WhichModel.jsx";

const MOST_FIELDS = 60;
const typed = signal(/** @type {Map<string, string>} */ (new Map()));

/** @param {unknown} error */
const report = (error) => (actionFailure.value = asFailure(error));

/** The saved model if one is open, and otherwise the one on the page. */
const model = () => savedModel.value ?? shown.value.frame;
const hasModel = () => Boolean(savedModel.value) || settled.value;

const oneRow = new Question({
  ask: () =>
    ask("predict_row", {
      model: savedModel.value?.text,
      typed: [...typed.value],
      decimals: decimals.value,
    }),
  dependsOn: () => [model(), hasModel(), typed.value, decimals.value],
  isReady: hasModel,
});

const manyRows = new Question({
  async ask(job) {
    const rows = newRows.value;
    if (!rows) return null;
    const settings = { ...localeFor(rows), ...rows.reading };
    const asked = { model: savedModel.value?.text, kind: rows.kind, settings };
    return ask("predict_table", asked, { ...job, bytes: asBytes(rows) });
  },
  dependsOn: () => [model(), hasModel(), newRows.value],
  isReady: hasModel,
  stage: () => say("Predicting"),
});

function Predict() {
  const saved = savedModel.value;
  const row = oneRow.answer.value;
  return (
    <>
      <div class="inline">
        <span>
          {saved
            ? sayAround("Predicting with {name}.", { name: <b>{saved.name}</b> })
            : say("Predicting with the model on show.")}{" "}
          {saved && (
            <button type="button" class="link" onClick={() => (savedModel.value = null)}>
              {say("Use the model on show")}
            </button>
          )}
        </span>
        <FileButton
          label={say("Use a saved model")}
          onFile={(file) => openModel(file).catch(report)}
        />
      </div>
      {!saved && <WhichModel />}
      <div class="cards wide-last">
        <div class="card">
          <h3>{say("One row")}</h3>
          {row && !oneRow.failure.value && <OneRow answer={row} current={oneRow.isCurrent.value} />}
        </div>
        <div class="card">
          <h3>{say("Many rows")}</h3>
          <ManyRows />
        </div>
      </div>
    </>
  );
}

/** @param {{answer: RowPrediction, current: boolean}} props */
function OneRow({ answer, current }) {
  const { columns, classes } = answer;
  if (columns.length > MOST_FIELDS) {
    return (
      <p class="quiet">
        {say("This model has {count:,} columns: paste or open the rows.", {
          count: columns.length,
        })}
      </p>
    );
  }
  return (
    <>
      {columns.map(({ name, levels, short_levels }, index) => {
        const value = (levels.length ? null : typed.value.get(name)) ?? answer.cells[index];
        const set = (/** @type {string} */ text) => {
          typed.value = new Map(typed.value).set(name, text);
        };
        return levels.length ? (
          <SelectField
            key={name}
            label={name}
            value={value}
            choices={asChoices(levels, short_levels)}
            onChoose={set}
          />
        ) : (
          <TextField key={name} label={name} value={value} onType={set} />
        );
      })}
      <Results current={current}>
        <p class="verdict" role="status">
          {sayAround("Predicted: {name}", {
            name: <ClassName style={classes[answer.predicted]} />,
          })}
        </p>
        <ResultTable table={answer.table} classes={classes} />
        <Notes notes={answer.notes} />
      </Results>
    </>
  );
}

function ManyRows() {
  const rows = newRows.value;
  useWatched(manyRows);
  const [value, current] = [manyRows.answer.value, manyRows.isCurrent.value];
  const csv = value?.csv;
  const reread = (/** @type {Patch} */ patch) => {
    newRows.value = rows && { ...rows, reading: { ...rows.reading, ...patch } };
  };
  return (
    <>
      <TableBox
        label={say("Rows to predict")}
        rows={4}
        text={rows?.kind === "text" ? rows.text : ""}
        placeholder={rows?.name ?? say("Paste rows with a header. Columns are matched by name.")}
        onText={(text) => (newRows.value = text ? { kind: "text", text } : null)}
        onFiles={openRowsToPredict}
      />
      <div class="buttons">
        <FileButton label={say("Open new rows")} onFile={(file) => openRowsToPredict([file])} />
        {rows && csv && current && (
          <button type="button" class="primary" onClick={() => download("predictions.csv", csv)}>
            {say("Download predictions")}
          </button>
        )}
      </div>
      {value && !csv && <Waiting>{say("The download waits for your answer")}</Waiting>}
      <QuestionStatus question={manyRows} onFix={reread} />
      {rows && value && !manyRows.failure.value && (
        <Results current={current}>
          <Notes notes={value.notes} onFix={reread} />
          <ResultTable table={value.table} class="tall" />
          <p class="quiet">{value.size}</p>
        </Results>
      )}
    </>
  );
}

/** @type {import("../registry.js").Panel} */
export const predictPanel = {
  id: "predict",
  title: () => say("Predict"),
  question: oneRow,
  View: Predict,
};
