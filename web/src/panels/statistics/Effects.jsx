import { say } from "../../say.js";
import { controls } from "../../state/catalogue.js";
import { changeForThisTable } from "../../state/changes.js";
import { ask } from "../../state/python.js";
import { classes, settings } from "../../state/store.js";
import { asChoices, SelectField } from "../../views/fields.jsx";
import { Notes } from "../../views/Notes.jsx";
import { Results } from "../../views/Results.jsx";
import { Answer, Card, Others } from "./Answer.jsx";
import { onTheFit } from "./asking.js";
import { BandChart } from "./BandChart.jsx";
import { OddsRatios } from "./OddsRatios.jsx";

const question = onTheFit(
  (job) => ask("effects", {}, job),
  () => say("Working out the effects"),
);

function Effects() {
  const found = question.answer.value;
  const current = question.isCurrent.value;
  if (!found) return null;
  const { chart, columns, short_names } = found;
  const { effects, results, ...others } = found.answers;
  const { effect, by: chosenBy } = settings.value;
  // A list keeps the user's choice while Python is still working on it.
  const column = (!current && effect) || found.column;
  const by = (current ? null : chosenBy) ?? found.by;
  const partners = asChoices(columns, short_names).filter(([name]) => name !== column);
  return (
    <div class="cards">
      <Card title={say("Effect plot")}>
        <div class="inline">
          <SelectField
            label={controls.effect.label}
            hint={controls.effect.help}
            value={column}
            choices={asChoices(columns, short_names)}
            onChoose={(effect) => changeForThisTable({ effect, by: null })}
          />
          {partners.length > 0 && (
            <SelectField
              label={controls.by.label}
              hint={say("The plot has a line for each level of this column.")}
              value={by}
              choices={[["", say("none")], ...partners]}
              onChoose={(by) => changeForThisTable({ effect: column, by })}
            />
          )}
        </div>
        <Results current={current}>
          {"bands" in chart ? (
            <BandChart chart={chart} title={say("Effect plot")} />
          ) : (
            <Notes notes={[chart]} />
          )}
        </Results>
      </Card>
      <Card title={say("Average marginal effects")} isBroad={classes.value.length > 2}>
        <Answer answer={effects} current={current} />
      </Card>
      <OddsRatios results={results} columns={found.stepped} current={current} />
      <Others answers={others} current={current} />
    </div>
  );
}

/** @type {import("../registry.js").Panel} */
export const effectsPanel = {
  id: "effects",
  under: "statistics",
  title: () => say("By how much?"),
  usualTerm: () => say("marginal effects"),
  question,
  View: Effects,
};
