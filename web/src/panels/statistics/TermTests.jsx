/** @import {Pin} from "../../types.js" */
import { say } from "../../say.js";
import { changeForThisTable } from "../../state/changes.js";
import { ask } from "../../state/python.js";
import { inputs, pins, settings } from "../../state/store.js";
import { Answer, Card, Others, report } from "./Answer.jsx";
import { onTheFit } from "./asking.js";
import { EnteredText } from "./EnteredText.jsx";

const question = onTheFit(
  (job) => ask("term_tests", {}, job),
  () => say("Testing the terms"),
);

function TermTests() {
  const found = question.answer.value;
  const current = question.isCurrent.value;
  if (!found) return null;
  const { tests, comparison, ...others } = found.answers;
  const { against } = settings.value;
  // A pin that came in a link has no terms, since they name the table's columns.
  const withTerms = pins.value.filter((pin) => "terms" in pin.settings);
  return (
    <div class="cards">
      <Card title={say("Tests of whole terms")}>
        <Answer answer={tests} current={current} />
      </Card>
      <Others answers={others} current={current} />
      <Card title={say("Is another model better?")}>
        <p class="quiet">
          {say("Pin this model and then change the terms, or type the other model's terms.")}
        </p>
        <EnteredText name="against" placeholder={say("Its terms, then Enter")} />
        <div class="buttons">
          <button
            type="button"
            disabled={!current || against === found.formula}
            onClick={() => changeForThisTable({ against: found.formula })}
          >
            {say("Pin this model")}
          </button>
          {withTerms.map((pin) => (
            <button key={pin.label} type="button" onClick={() => compareWith(pin).catch(report)}>
              {say("Compare with {run}", { run: pin.label })}
            </button>
          ))}
          {against && (
            <button type="button" onClick={() => changeForThisTable({ against: null })}>
              {say("End the comparison")}
            </button>
          )}
        </div>
        <Answer answer={comparison} current={current} />
      </Card>
    </div>
  );
}

/** @param {Pin} pin */
async function compareWith({ settings: pinned }) {
  const asked = inputs.value;
  const against = pinned.terms ?? (await ask("pinned_terms", { settings: pinned }));
  if (asked === inputs.value) changeForThisTable({ against });
}

/** @type {import("../registry.js").Panel} */
export const termTestsPanel = {
  id: "matter",
  under: "statistics",
  title: () => say("Does it matter?"),
  usualTerm: () => say("term tests"),
  question,
  View: TermTests,
};
