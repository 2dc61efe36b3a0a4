/** The model as a sentence, whose words can be changed. */

/** @import {ComponentChildren} from "preact" */
import { number } from "../format.js";
import { say, sayAround } from "../say.js";
import { applies, controls } from "../state/catalogue.js";
import { change, changeForThisTable } from "../state/changes.js";
import { chosenByAuto, settings, tab, testTable } from "../state/store.js";
import { Explained } from "./Explained.jsx";
import { MoreSettings } from "./MoreSettings.jsx";
import { ChooseC, PenaltySlider } from "./Penalty.jsx";
import { Setting, SettingSlider } from "./Setting.jsx";

export function ModelBar() {
  const chosen = settings.value;
  const [model, solver] = [<Method key={0} name="model" />, <Method key={1} name="solver" />];
  const rate = <Setting name="learning_rate" bare />;
  const degree = <SettingSlider name="degree" step={1} bare />;
  const share = <SettingSlider name="holdout" step={0.05} max={0.5} format={shareOfRows} bare />;
  if (chosen.reported) return <ReportedModel />;
  return (
    <section class="model-bar" aria-label={say("Training")}>
      <Clause>
        {applies("solver", chosen) ? sayAround("{model} by {solver}", { model, solver }) : model}
      </Clause>
      {applies("learning_rate", chosen) && <Clause>{sayAround("at rate {rate}", { rate })}</Clause>}
      {applies("choose_C", chosen) && (
        <Clause>
          {sayAround("with penalty {strength}", { strength: <PenaltySlider /> })}
          <ChooseC />
        </Clause>
      )}
      {applies("degree", chosen) && <Clause>{sayAround("degree {degree}", { degree })}</Clause>}
      {applies("holdout", chosen) && !testTable.value && (
        <Clause>{sayAround("holding out {share}", { share })}</Clause>
      )}
      <TestRows />
      <MoreSettings />
    </section>
  );
}

/** No choice for training bears on it. */
function ReportedModel() {
  return (
    <section class="model-bar" aria-label={say("Training")}>
      <p class="quiet">
        <Explained>
          {settings.value.firth
            ? say("The reported model: Firth's correction, on the complete rows")
            : say("The reported model: maximum likelihood with no penalty, on the complete rows")}
        </Explained>
      </p>
      <TestRows />
      <button type="button" class="small" onClick={() => changeForThisTable({ reported: false })}>
        {say("Show the trained model")}
      </button>
    </section>
  );
}

/** In the place of the hold-out, with the way to where they are chosen. */
function TestRows() {
  if (!testTable.value && !settings.value.test_where) return null;
  return (
    <button type="button" class="link" onClick={() => (tab.value = "elsewhere")}>
      {testTable.value ? say("testing on a second table") : say("testing on chosen rows")}
    </button>
  );
}

/** @param {{children: ComponentChildren}} props */
function Clause({ children }) {
  return (
    <div class="clause">
      <Explained>{children}</Explained>
    </div>
  );
}

const shareOfRows = (/** @type {number} */ share) =>
  share ? `${number(100 * share, 2)}%` : say("none");

/** A list whose "Automatic" says what it chose. @param {{name: "model" | "solver"}} props */
function Method({ name }) {
  const { label, help, choices } = controls[name];
  const value = settings.value[name];
  const found = value === "auto" && choices[chosenByAuto[name].value];
  return (
    <select
      class="word"
      aria-label={label}
      title={help}
      value={value}
      onChange={(event) => change({ [name]: event.currentTarget.value })}
    >
      {Object.entries(choices).map(([choice, words]) => (
        <option key={choice} value={choice}>
          {choice === "auto" && found ? say("Automatic: {found}", { found }) : words}
        </option>
      ))}
    </select>
  );
}
