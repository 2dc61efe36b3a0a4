import { count, percent } from "../format.js";
import { shown, stale } from "../state/store.js";
import { Results } from "./Results.jsx";

export function Accuracy() {
  const { training, holdout, low, high, baseline, holdout_rows } = shown.value.frame.accuracy;
  const tested = holdout !== null;
  return (
    <section class="accuracy" aria-label="Accuracy">
      <Results current={!stale.value}>
        <p>
          {tested ? "Hold-out accuracy" : "Training accuracy"}{" "}
          <strong>{percent(tested ? holdout : training)}</strong>
        </p>
        <p class="quiet">
          {tested
            ? `95% interval ${percent(low, 0)}–${percent(high, 0)}, ${count(holdout_rows, "row")}`
            : "No rows are held out, so expect less on new ones."}
        </p>
        <dl>
          {tested && (
            <div>
              <dt>Training accuracy</dt>
              <dd>{percent(training)}</dd>
            </div>
          )}
          <div>
            <dt>Always the commonest class</dt>
            <dd>{percent(baseline)}</dd>
          </div>
        </dl>
      </Results>
    </section>
  );
}
