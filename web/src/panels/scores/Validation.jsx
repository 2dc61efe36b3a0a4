/** @import {Choice} from "../../bridge.js" */
import { say } from "../../say.js";
import { controls } from "../../state/catalogue.js";
import { change } from "../../state/changes.js";
import { accuracy, inputs, settings, setup } from "../../state/store.js";
import { validation } from "../../state/validation.js";
import { QuestionStatus } from "../../views/Asked.jsx";
import { asChoices, SelectField } from "../../views/fields.jsx";
import { LineChart } from "../../views/LineChart.jsx";
import { SectionItems } from "../../views/ResultTable.jsx";

export function CrossValidation() {
  const folds = setup.value.prepared?.folds ?? settings.value.cv;
  const found = validation.answer.value;
  const section = found?.inputs === inputs.value && found.section;
  if (!folds) {
    return (
      <button type="button" onClick={() => change({ cv: 5 })}>
        {say("Cross-validate")}
      </button>
    );
  }
  return (
    <div class="validation">
      <div class="inline">
        <SelectField
          label={controls.cv.label}
          hint={controls.cv.help}
          value={String(folds)}
          choices={asChoices([...new Set([3, 5, 10, 20, folds])].map(String))}
          onChoose={(choice) => change({ cv: Number(choice) })}
        />
        {Boolean(settings.value.cv) && (
          <button type="button" onClick={() => change({ cv: null })}>
            {say("End cross-validation")}
          </button>
        )}
      </div>
      <QuestionStatus question={validation} />
      <div role="status">
        {accuracy.value.is_of_finished_fit ? (
          section && <SectionItems section={section} />
        ) : (
          <p class="quiet">
            {say("Cross-validation scores the finished fit, not the weights on show.")}
          </p>
        )}
      </div>
    </div>
  );
}

/** @param {{choice: Choice, C: string}} props */
export function ChoiceOfC({ choice, C }) {
  const { candidates, losses } = choice;
  const x = candidates.map(Math.log10);
  return (
    <>
      <h3>{say("How C was chosen")}</h3>
      <LineChart
        label={say("Cross-validated loss for each C; it is lowest at C = {C}", { C })}
        lines={[{ x, y: losses, colour: "var(--accent)" }]}
        dots={[{ x: Math.log10(choice.C), y: Math.min(...losses), colour: "var(--accent)" }]}
        xDomain={[Math.min(...x), Math.max(...x)]}
        yDomain={[0, Math.max(...losses)]}
        xLabel="log₁₀ C"
        yLabel={say("Cross-validated loss")}
      />
      <p class="quiet">{say("C = {C} did best on folds of the training rows.", { C })}</p>
    </>
  );
}
