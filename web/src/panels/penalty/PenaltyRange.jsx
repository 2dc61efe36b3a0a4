/** The weights and the losses, from a weak penalty to a strong one. */

/** @import {Curve, PenaltyPath} from "../../bridge.js" */
import { say, sentenceGap } from "../../say.js";
import { controls, entriesOf } from "../../state/catalogue.js";
import { ask } from "../../state/python.js";
import { Question } from "../../state/questions.js";
import { mode, settings, settled, source, testTable, usedC } from "../../state/store.js";
import { asLines, spanOf } from "../../views/curves.js";
import { Keys, LineChart } from "../../views/LineChart.jsx";
import { Results } from "../../views/Results.jsx";

const SWEPT = ["C", "choose_C", "l1_ratio"];
const TAME_LOG_LAMBDA = -1;

const question = new Question({
  ask: (job) => ask("penalties", {}, job),
  // Sliding the penalty only moves the mark.
  dependsOn: () => [
    source.value,
    testTable.value,
    JSON.stringify(
      entriesOf(settings.value).filter(([it]) => controls[it].needs_refit && !SWEPT.includes(it)),
    ),
  ],
  isReady: () => settled.value && mode.value !== "play",
  stage: () => say("Fitting each penalty"),
});

function PenaltyRange() {
  const range = question.answer.value;
  if (!range) return null;
  const { paths, caption, weights_label } = range;
  const [first] = paths;
  const weights = spanOfWeights(paths.flatMap((it) => it.weights));
  // A weak penalty's validation loss may soar, and must not flatten the rest.
  const losses = [0, 1.5 * first.losses[0].y[0] || 1];
  return (
    <Results current={question.isCurrent.value} class="lecture">
      <div class="pair">
        {paths.map((path) => (
          <div key={path.title}>
            <h3>{path.title}</h3>
            <Chart
              label={say("{title}: weights", { title: path.title })}
              path={path}
              curves={path.weights}
              span={weights}
              yLabel={weights_label}
            />
          </div>
        ))}
      </div>
      <Keys lines={asLines(first.weights)} />
      <h3>{say("Loss")}</h3>
      <div class="pair">
        {paths.map((path) => (
          <Chart
            key={path.title}
            label={say("{title}: losses", { title: path.title })}
            path={path}
            curves={path.losses}
            span={losses}
          />
        ))}
      </div>
      <Keys lines={asLines(first.losses)} />
      <p class="quiet">
        {caption}
        {sentenceGap()}
        {say("The upright line is the penalty in use.")}
      </p>
    </Results>
  );
}

/** Under the weakest penalties weights may soar, and must not flatten the rest. @param {Curve[]} curves */
function spanOfWeights(curves) {
  const whole = spanOf(...curves.map(({ y }) => y), [0]);
  const tame = spanOf(...curves.map(({ x, y }) => y.filter((_, at) => x[at] >= TAME_LOG_LAMBDA)));
  const most = 1.5 * Math.max(...tame.map(Math.abs)) || Infinity;
  return whole.map((end) => Math.max(-most, Math.min(most, end)));
}

/** @param {{label: string, path: PenaltyPath, curves: Curve[], span: number[], yLabel?: string}} props */
function Chart({ label, path, curves, span, yLabel }) {
  const domain = spanOf(curves[0].x);
  const now = -Math.log10(usedC.value ?? Infinity);
  const isInUse = path.l1_ratio === settings.value.l1_ratio && now >= domain[0] && now <= domain[1];
  return (
    <LineChart
      label={label}
      lines={asLines(curves)}
      xDomain={domain}
      yDomain={span}
      xLabel={say("log₁₀ λ")}
      yLabel={yLabel}
      wholeX
    >
      {(x, y) => isInUse && <path class="in-use" d={`M${x(now)} ${y.range().join("V")}`} />}
    </LineChart>
  );
}

/** @type {import("../registry.js").Panel} */
export const penaltyPanel = {
  id: "penalty",
  under: "surface",
  title: () => say("Penalties"),
  question,
  View: PenaltyRange,
};
