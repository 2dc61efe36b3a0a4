import { say } from "../../say.js";
import { applies } from "../../state/catalogue.js";
import { back, step } from "../../state/playback.js";
import { ask } from "../../state/python.js";
import { Question } from "../../state/questions.js";
import { decimals, inputs, settings, stale } from "../../state/store.js";
import { Explained } from "../../views/Explained.jsx";
import { Results } from "../../views/Results.jsx";
import { ResultTable } from "../../views/ResultTable.jsx";
import { TextbookSwitch } from "../../views/Textbook.jsx";
import { DecimalsChoice } from "../weights/Weights.jsx";
import { Explorer } from "./Explorer.jsx";

const question = new Question({
  ask: () => ask("arithmetic", { decimals: decimals.value }),
  dependsOn: () => [inputs.value, decimals.value],
  isReady: () => !stale.value,
  movesWithPlot: true,
});

function Arithmetic() {
  const arithmetic = question.answer.value;
  return (
    <>
      {arithmetic && (
        <>
          <Results current={question.isCurrent.value}>
            <p>{arithmetic.summary}</p>
          </Results>
          <div class="inline">
            {applies("solver", settings.value) && (
              <div class="buttons">
                <button type="button" onClick={back}>
                  {say("Previous")}
                </button>
                <button type="button" onClick={step}>
                  {say("Next")}
                </button>
              </div>
            )}
            <DecimalsChoice />
            <TextbookSwitch />
          </div>
          <Results current={question.isCurrent.value}>
            <ol class="quantities">
              {arithmetic.quantities.map(({ formula, table }) => (
                <li key={table.name}>
                  <h3>
                    <Explained>{table.name}</Explained>
                  </h3>
                  <p class="formula">{formula}</p>
                  <ResultTable table={table} />
                </li>
              ))}
            </ol>
          </Results>
        </>
      )}
      <Explorer />
    </>
  );
}

/** @type {import("../registry.js").Panel} */
export const arithmeticPanel = {
  id: "arithmetic",
  title: () => say("Arithmetic"),
  question,
  View: Arithmetic,
};
