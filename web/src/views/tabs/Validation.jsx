import { useSignal } from "@preact/signals";
import { number, percent } from "../../format.js";
import { change } from "../../state/changes.js";
import { ask } from "../../state/python.js";
import { inputs, settings, settled, stale } from "../../state/store.js";
import { asChoices, SelectField } from "../fields.jsx";
import { useAnswer } from "../hooks.js";
import { LineChart } from "../LineChart.jsx";
import { Alert, Notes } from "../Notes.jsx";

export function CrossValidation() {
  const fraction = useSignal(0);
  const folds = settings.value.cv;
  const asked = inputs.value;
  const run = async () => {
    fraction.value = 0;
    while (inputs.value === asked) {
      const reply = await ask("cross_validate");
      if (reply?.result) return reply.result;
      fraction.value = reply?.fraction ?? 0;
    }
  };
  const { value, error, current } = useAnswer(folds && settled.value ? run : null, [asked]);
  if (!folds) {
    return (
      <button type="button" onClick={() => change({ cv: 5 })}>
        Cross-validate
      </button>
    );
  }
  return (
    <div class="validation">
      <div class="inline">
        <SelectField
          label="Folds"
          value={String(folds)}
          choices={asChoices([...new Set([3, 5, 10, 20, folds])].map(String))}
          onChoose={(choice) => change({ cv: Number(choice) })}
        />
        <button type="button" onClick={() => change({ cv: null })}>
          Stop cross-validating
        </button>
      </div>
      <Alert failure={error} />
      {!current && !stale.value && (
        <progress aria-label="Cross-validation" value={fraction.value} />
      )}
      <div role="status">
        {current && value && (
          <p>
            Cross-validated accuracy <b>{percent(value.scores.accuracy, 2)}</b>, from{" "}
            {percent(Math.min(...value.fold_accuracies))} to{" "}
            {percent(Math.max(...value.fold_accuracies))} in single folds. Balanced accuracy{" "}
            {percent(value.scores.balanced_accuracy)}, log loss {number(value.scores.log_loss)}.
          </p>
        )}
      </div>
      {current && value && <Notes notes={value.notes} />}
    </div>
  );
}

/** @param {{choice: {C: number, candidates: number[], losses: number[]}}} props */
export function ChoiceOfC({ choice: { C, candidates, losses } }) {
  const x = candidates.map(Math.log10);
  return (
    <>
      <h3>How C was chosen</h3>
      <LineChart
        label={`Cross-validated loss for each C; it is lowest at C = ${number(C)}`}
        lines={[{ name: "loss", x, y: losses, colour: "var(--accent)" }]}
        dots={[{ x: Math.log10(C), y: Math.min(...losses), colour: "var(--accent)" }]}
        xDomain={[Math.min(...x), Math.max(...x)]}
        yDomain={[0, Math.max(...losses)]}
        xLabel="log₁₀ C"
        yLabel="Cross-validated loss"
      />
      <p class="quiet">C = {number(C)} did best on folds of the training rows.</p>
    </>
  );
}
