/** @import {Answer as Answered, BandChart as Chart, LinkedRow} from "../../bridge.js" */
import { say } from "../../say.js";
import { ask } from "../../state/python.js";
import { classes } from "../../state/store.js";
import { pointedRow } from "../../views/plot/linked.js";
import { Results } from "../../views/Results.jsx";
import { SettingSlider } from "../../views/Setting.jsx";
import { WhichModel } from "../../views/WhichModel.jsx";
import { Answer, Card, Others } from "./Answer.jsx";
import { onTheFit } from "./asking.js";
import { BandChart } from "./BandChart.jsx";

const question = onTheFit(
  (job) => ask("fit", {}, job),
  () => say("Examining the fit"),
);

function Fit() {
  const found = question.answer.value;
  const current = question.isCurrent.value;
  if (!found) return null;
  const { fit, checks, ...others } = found.answers;
  return (
    <>
      <WhichModel besideStatistics />
      <div class="cards">
        <Scored scores={fit} calibration={found.calibration} current={current} />
        <Checks checks={checks} rows={found.rows} current={current} />
        <Others answers={others} current={current} />
      </div>
    </>
  );
}

/** @param {{scores: Answered, calibration: Chart | null, current: boolean}} props */
export function Scored({ scores, calibration, current }) {
  return (
    <>
      <Card title={say("Scores")}>
        <Answer answer={scores} current={current} namesScores />
        {classes.value.length === 2 && (
          <SettingSlider name="threshold" step={0.01} min={0.01} max={0.99} />
        )}
      </Card>
      {calibration && (
        <Card title={say("Calibration")}>
          <Results current={current}>
            <BandChart chart={calibration} title={say("Calibration plot")} isCalibration />
          </Results>
        </Card>
      )}
    </>
  );
}

/** A row's number rings it in the plot, and shows its cells. @param {{checks: Answered, rows: LinkedRow[], current: boolean}} props */
function Checks({ checks, rows, current }) {
  const pointed = rows.find(({ index }) => index === pointedRow.value);
  return (
    <Card title={checks.title}>
      <Answer
        answer={checks}
        current={current}
        lastHeading={(text, place) => (
          <button
            type="button"
            class="link"
            aria-label={rows[place].title}
            aria-expanded={rows[place] === pointed}
            onClick={() => (pointedRow.value = rows[place] === pointed ? null : rows[place].index)}
          >
            {text}
          </button>
        )}
      />
      {pointed && current && (
        <section
          key={pointed.index}
          class="linked-row"
          aria-label={pointed.title}
          ref={scrollIntoView}
        >
          <h4>{pointed.title}</h4>
          <dl>
            {pointed.cells.map(([name, cell]) => (
              <div key={name}>
                <dt class="name">{name}</dt>
                <dd class="name">{cell}</dd>
              </div>
            ))}
          </dl>
        </section>
      )}
    </Card>
  );
}

/** @param {HTMLElement | null} element */
function scrollIntoView(element) {
  element?.scrollIntoView({ block: "nearest" });
}

/** @type {import("../registry.js").Panel} */
export const fitPanel = {
  id: "fit",
  under: "statistics",
  title: () => say("Does it fit?"),
  usualTerm: () => say("goodness of fit"),
  question,
  View: Fit,
};
