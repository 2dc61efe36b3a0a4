/** @import {Note} from "../../types.js" */
import { count, NOTHING, number } from "../../format.js";
import { change } from "../../state/changes.js";
import { ask } from "../../state/python.js";
import { failure, inputs, settings, settled, setup } from "../../state/store.js";
import { asChoices, SelectField } from "../fields.jsx";
import { Grid } from "../Grid.jsx";
import { useAnswer } from "../hooks.js";
import { Alert, Notes } from "../Notes.jsx";
import { Results } from "../Results.jsx";
import { Setting } from "../Setting.jsx";
import { Forest } from "./Forest.jsx";

const HEAD = ["Term", "Estimate", "Std. error", "z", "p", "Odds ratio", "95% interval"];

export function Statistics() {
  const { table } = setup.value;
  const possible = table && (settled.value || failure.value);
  const { value, error, current } = useAnswer(possible ? () => ask("statistics") : null, [
    inputs.value,
  ]);
  return (
    <>
      <p class="quiet">
        What does each column do? This is a fit of its own: maximum likelihood on all complete rows,
        in the data's units, with no penalty.
      </p>
      <Alert failure={error} />
      {possible && !current && <p role="status">Fitting…</p>}
      {(value?.classes.length === 2 || settings.value.firth) && <Setting name="firth" />}
      {value && (
        <>
          <References value={value} />
          <Results current={current}>
            <Notes notes={ownNotes(value.notes, table?.notes ?? [])} />
            {value.modelled_classes.map((/** @type {string} */ name) => (
              <Estimates key={name} value={value} name={name} />
            ))}
            <Fit {...value} />
          </Results>
        </>
      )}
    </>
  );
}

/** The table's notes are beside the table already. @param {Note[]} notes @param {Note[]} shown */
function ownNotes(notes, shown) {
  return notes.filter((note) => !shown.some(({ message }) => message === note.message));
}

/** @param {{value: any}} props */
function References({ value: { label, classes, reference_class, references } }) {
  const all = [{ column: label, level: reference_class, levels: classes }, ...references];
  return (
    <div class="inline">
      {all.map(({ column, level, levels }) => (
        <SelectField
          key={column}
          label={`Reference for ${column}`}
          value={level}
          choices={asChoices(levels)}
          onChoose={(chosen) =>
            change({ reference: { ...settings.value.reference, [column]: chosen } })
          }
        />
      ))}
    </div>
  );
}

/** @param {{value: any, name: string}} props */
function Estimates({ value, name }) {
  /** @type {any[]} */
  const estimates = value.estimates.filter((/** @type {any} */ one) => one.class === name);
  const title = `${value.label}: ${name} against ${value.reference_class}`;
  return (
    <div class="cards wide-first">
      <div class="card">
        <h3>{title}</h3>
        <Grid
          label={`Estimates for ${title}`}
          head={HEAD}
          rows={estimates.map((one) => [
            one.term,
            one.status === "estimated" ? number(one.estimate, 7) : one.status,
            number(one.std_error, 7),
            one.z?.toFixed(2) ?? NOTHING,
            pValue(one.p_value),
            ratio(one.odds_ratio, one.estimate),
            one.estimate === null
              ? NOTHING
              : `${ratio(one.ci_low, one.estimate_low)} to ${ratio(one.ci_high, one.estimate_high)}`,
          ])}
        />
      </div>
      <Forest title={title} estimates={estimates.slice(1)} />
    </div>
  );
}

/** @param {number | null} p */
function pValue(p) {
  return p === 0 ? "< 1e-300" : number(p, 3);
}

/** @param {number | null} value @param {number | null} logarithm */
function ratio(value, logarithm) {
  if (value === null && logarithm !== null) return `exp(${number(logarithm)})`;
  // For a column in small units, all the news is in how far the ratio is from 1.
  const closeness = value && value !== 1 ? -Math.floor(Math.log10(Math.abs(value - 1))) : 0;
  return number(value, Math.min(15, Math.max(4, closeness + 3)));
}

/** @param {any} props */
function Fit({
  rows_used,
  rows_left_out,
  log_likelihood,
  deviance,
  likelihood_ratio,
  aic,
  mcfadden_r2,
}) {
  const { statistic, df, p_value } = likelihood_ratio;
  return (
    <Grid
      label="The fit as a whole"
      head={["The fit as a whole", ""]}
      rows={[
        [
          "Rows used",
          `${rows_used.toLocaleString("en")} (${count(rows_left_out, "row")} left out)`,
        ],
        ["Log-likelihood", number(log_likelihood, 8)],
        ["Deviance", number(deviance, 8)],
        [
          "Likelihood-ratio test",
          `χ² = ${number(statistic, 6)}, df = ${df}, p ${p_value === 0 ? "" : "= "}${pValue(p_value)}`,
        ],
        ["AIC", number(aic, 8)],
        ["McFadden's R²", number(mcfadden_r2)],
      ]}
    />
  );
}
