/** @import {ReferenceChoice as Reference} from "../../bridge.js" */
import { say } from "../../say.js";
import { change, changeForThisTable } from "../../state/changes.js";
import { ask } from "../../state/python.js";
import { settings, setup } from "../../state/store.js";
import { choosePositive } from "../../views/Columns.jsx";
import { Explained } from "../../views/Explained.jsx";
import { asChoices, SelectField } from "../../views/fields.jsx";
import { Notes } from "../../views/Notes.jsx";
import { Results } from "../../views/Results.jsx";
import { ResultTable } from "../../views/ResultTable.jsx";
import { Setting } from "../../views/Setting.jsx";
import { WhichModel } from "../../views/WhichModel.jsx";
import { TakeAway } from "./Answer.jsx";
import { onTheFit } from "./asking.js";
import { Forest } from "./Forest.jsx";

const question = onTheFit(
  (job) => ask("statistics", {}, job),
  () => say("Fitting the statistics"),
);

function Statistics() {
  const found = question.answer.value;
  const current = question.isCurrent.value;
  return (
    <>
      <WhichModel besideStatistics />
      {found && (
        <Results current={current}>
          {/* Each table's heading says which class is modelled. */}
          <Notes notes={found.notes.filter(({ kind }) => kind !== "modelled-class")} />
          {found.comparisons.map(({ title, table, forest }) => (
            <div key={title} class="cards wide-first">
              <div class="card">
                <h3>
                  <Explained>{title}</Explained>
                </h3>
                <div>
                  <ResultTable table={table} class="full" explains={["header"]} />
                  <TakeAway table={table} footnotes={[found.method]} file="estimates" />
                </div>
              </div>
              <Forest title={title} lines={forest} />
            </div>
          ))}
          <p class="quiet">{found.method}</p>
        </Results>
      )}
      <div class="cards">
        <div class="card">
          <h3>
            <Explained>{say("Reference levels and method")}</Explained>
          </h3>
          {found && found.models.length > 1 && (
            <SelectField
              label={say("Statistical model")}
              value={found.model}
              choices={found.models}
              onChoose={(model) => changeForThisTable({ model })}
            />
          )}
          {found?.references.map((reference) => (
            <ReferenceChoice key={reference.column} reference={reference} />
          ))}
          <Setting name="intervals" />
          {(found?.allows_firth || settings.value.firth) && <Setting name="firth" />}
        </div>
        {found && (
          <Results current={current}>
            <ResultTable table={found.fit} class="full" explains={["rows"]} />
          </Results>
        )}
      </div>
    </>
  );
}

/** @param {{reference: Reference}} props */
function ReferenceChoice({ reference: { column, level, levels, short_levels } }) {
  const decidesPositive = column === setup.value.table?.label && levels.length === 2;
  return (
    <SelectField
      label={say("Reference for {column}", { column })}
      value={level}
      choices={asChoices(levels, short_levels)}
      onChoose={(chosen) =>
        decidesPositive
          ? choosePositive(levels[1 - levels.indexOf(chosen)])
          : change({ reference: { ...settings.value.reference, [column]: chosen } })
      }
    />
  );
}

/** @type {import("../registry.js").Panel} */
export const statisticsPanel = {
  id: "statistics",
  title: () => say("Statistics"),
  subtitle: () => say("Results"),
  waits: () => say("The statistics wait for your answer"),
  question,
  View: Statistics,
};
