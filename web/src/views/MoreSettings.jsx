/** The settings that the model's sentence leaves out. They open as a band, and cover no result. */

import { say } from "../say.js";
import { applies, controls } from "../state/catalogue.js";
import { change } from "../state/changes.js";
import { classes, settings, setup } from "../state/store.js";
import { NumberField, SelectField } from "./fields.jsx";
import { useMenu } from "./hooks.js";
import { PenaltyFields } from "./Penalty.jsx";
import { Setting, SettingSlider } from "./Setting.jsx";
import { TextbookSwitch } from "./Textbook.jsx";

const OF_SOLVER = /** @type {const} */ ([
  "batch_size",
  "max_iter",
  "tol",
  "schedule",
  "rate_floor",
  "gradient",
  "start",
  "shuffle",
  "step_unit",
]);
const MOST_CLASSES_TO_WEIGH = 20;

export function MoreSettings() {
  const { C, choose_C, l1_ratio, older_rules, weight_column } = settings.value;
  return (
    <details class="more" ref={useMenu()}>
      <summary>{say("More")}</summary>
      <div class="menu">
        <Group title={say("Penalty")}>
          {applies("choose_C", settings.value) && <PenaltyFields />}
          {(C !== "inf" || choose_C || l1_ratio > 0) && (
            <SettingSlider name="l1_ratio" step={0.05} />
          )}
          <TextbookSwitch />
        </Group>
        <Group title={say("Rows")}>
          <Setting name="standardize" />
          <ClassWeights />
          <Setting name="seed" />
          {weight_column && <Setting name="weights_are" />}
          {older_rules && (
            <button
              type="button"
              title={controls.older_rules.help}
              onClick={() => change({ older_rules: null })}
            >
              {say("Undo: {setting}", { setting: controls.older_rules.label })}
            </button>
          )}
        </Group>
        <Group title={say("Training")}>
          {OF_SOLVER.map((name) => (
            <Setting key={name} name={name} />
          ))}
        </Group>
      </div>
    </details>
  );
}

/** @param {{title: string, children: import("preact").ComponentChildren}} props */
function Group({ title, children }) {
  return (
    <>
      <h2>{title}</h2>
      <div>{children}</div>
    </>
  );
}

function ClassWeights() {
  const weights = settings.value.class_weight;
  const names = (setup.value.prepared?.classes ?? classes.value).map(({ name }) => name);
  const custom = weights !== null && typeof weights === "object";
  /** @type {[string, string][]} */
  const choices = [
    ["", say("Equal for each row")],
    ["balanced", say("Balanced")],
  ];
  if (names.length <= MOST_CLASSES_TO_WEIGH) choices.push(["custom", say("Set by hand")]);
  return (
    <>
      <SelectField
        label={controls.class_weight.label}
        hint={controls.class_weight.help}
        value={custom ? "custom" : (weights ?? "")}
        choices={choices}
        onChoose={(choice) => change({ class_weight: choice === "custom" ? {} : choice || null })}
      />
      {custom &&
        names.map((name) => (
          <NumberField
            key={name}
            label={say("Weight of {name}", { name })}
            value={String(Object.hasOwn(weights, name) ? weights[name] : 1)}
            expected={say("a number above 0")}
            accepts={(weight) => weight > 0 && Number.isFinite(weight)}
            onNumber={(weight) => change({ class_weight: { ...weights, [name]: weight } })}
          />
        ))}
    </>
  );
}
