/** @import {ClassStyle} from "../../types.js" */
import { count, number, percent } from "../../format.js";
import * as store from "../../state/store.js";
import { Grid } from "../Grid.jsx";
import { Key, LineChart } from "../LineChart.jsx";
import { ClassName } from "../plot/Legend.jsx";
import { Results } from "../Results.jsx";
import { SettingSlider } from "../Setting.jsx";
import { ChoiceOfC, CrossValidation } from "./Validation.jsx";

const MOST_CLASSES_IN_MATRIX = 30;

/** @param {{content: any, current: boolean}} props */
export function Scores({ content, current }) {
  if (!content) return null;
  const classes = store.classes.value;
  const { holdout, training, curves } = content;
  const main = holdout ?? training;
  if (main.by_class.length !== classes.length) return null;
  const rows = holdout ? "hold-out rows" : "training rows";
  return (
    <div class="cards fitted">
      <div class="card">
        <h3>How well it predicts</h3>
        <Results current={current}>
          <Summary {...content} />
        </Results>
        <CrossValidation />
      </div>
      <div class="card">
        <h3>Confusion matrix, {rows}</h3>
        {store.hasThreshold.value && (
          <SettingSlider name="threshold" step={0.01} min={0.01} max={0.99} />
        )}
        <Results current={current}>
          {classes.length <= MOST_CLASSES_IN_MATRIX && (
            <Confusion matrix={main.confusion} classes={classes} />
          )}
          <Grid
            label="Scores by class"
            head={["Class", "Precision", "Recall", "F1", "Rows"]}
            rows={main.by_class.map((/** @type {any} */ one, /** @type {number} */ index) => [
              <ClassName key={index} style={classes[index]} />,
              ...[one.precision, one.recall, one.f1].map((share) => percent(share)),
              number(one.support),
            ])}
          />
        </Results>
      </div>
      {curves.length > 0 && (
        <Results current={current} class="card">
          <Curves
            title={`ROC curve, ${rows}`}
            curves={curves}
            keys={["false_positive_rate", "true_positive_rate", "auc"]}
            names={["False positive rate", "True positive rate", "area"]}
          />
        </Results>
      )}
      {curves.length > 0 && (
        <Results current={current} class="card">
          <Curves
            title={`Precision and recall, ${rows}`}
            curves={curves}
            keys={["recall", "precision", "average_precision"]}
            names={["Recall", "Precision", "average"]}
          />
        </Results>
      )}
      {content.choice && (
        <Results current={current} class="card">
          <ChoiceOfC choice={content.choice} />
        </Results>
      )}
    </div>
  );
}

/** @param {any} props */
function Summary({ holdout, training, baseline, baseline_class }) {
  const parts = holdout ? [holdout, training] : [training];
  return (
    <>
      <Grid
        label="Scores"
        head={["", ...(holdout ? ["Hold-out"] : []), "Training"]}
        rows={[
          ["Accuracy", ...parts.map((part) => percent(part.accuracy, 2))],
          ["Balanced accuracy", ...parts.map((part) => percent(part.balanced_accuracy, 2))],
          ["Log loss", ...parts.map((part) => number(part.log_loss))],
          ["Rows", ...parts.map((part) => part.rows.toLocaleString("en"))],
        ]}
      />
      <p class="quiet">
        {holdout
          ? `The 95% interval of the hold-out accuracy is ${percent(holdout.accuracy_low)} to ${percent(holdout.accuracy_high)}. `
          : `The model has seen all ${count(training.rows, "row")}, so these scores flatter it. `}
        Always saying “{baseline_class}” scores {percent(baseline, 2)}.
      </p>
    </>
  );
}

/** @param {{matrix: number[][], classes: ClassStyle[]}} props */
function Confusion({ matrix, classes }) {
  return (
    <Grid
      label="Confusion matrix"
      class="confusion"
      head={["True ↓\nPredicted →", ...classes.map(({ name }) => name)]}
      rows={matrix.map((row, index) => {
        const total = row.reduce((sum, cell) => sum + cell, 0) || 1;
        return [
          <ClassName key={index} style={classes[index]} />,
          ...row.map((cell, column) => (
            <span key={column} style={{ "--share": cell / total }}>
              {number(cell)}
            </span>
          )),
        ];
      })}
    />
  );
}

/** @param {{title: string, curves: any[], keys: string[], names: string[]}} props */
function Curves({ title, curves, keys: [x, y, area], names }) {
  const lines = curves.map((curve) => {
    const { name, colour } = store.classes.value[curve.index];
    return {
      name: `${name}: ${names[2]} ${number(curve[area], 3)}`,
      x: curve[x],
      y: curve[y],
      colour,
    };
  });
  return (
    <>
      <h3>{title}</h3>
      <LineChart
        label={`${title}. ${lines.map(({ name }) => name).join(", ")}`}
        lines={lines}
        xDomain={[0, 1]}
        yDomain={[0, 1]}
        xLabel={names[0]}
        yLabel={names[1]}
      />
      <div class="inline keys">
        {lines.map((line) => (
          <Key key={line.name} line={line} />
        ))}
      </div>
    </>
  );
}
