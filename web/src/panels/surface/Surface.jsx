/** The objective's contours, with the run's path across them. */

import { batch, computed } from "@preact/signals";
import { say } from "../../say.js";
import { applies } from "../../state/catalogue.js";
import { change, changeForThisTable } from "../../state/changes.js";
import { reset } from "../../state/playback.js";
import { ask } from "../../state/python.js";
import { Question } from "../../state/questions.js";
import * as store from "../../state/store.js";
import { SelectField } from "../../views/fields.jsx";
import { Results } from "../../views/Results.jsx";
import { SurfaceChart, SurfaceKey } from "./SurfaceChart.jsx";

const picked = store.surfaceWeights;

/**
 * Playing asks nothing, as the answer has the whole path. A long path has only some of its steps,
 * so a pause asks for the one on show. A run still training is redrawn as it doubles.
 */
const runDrawn = computed(() => {
  const { frame } = store.shown.value;
  if (frame.is_typed) return frame;
  if (!frame.finished && !store.settled.value) return -Math.ceil(Math.log2(frame.last + 1));
  return store.mode.value === "hold" ? `${frame.iteration}/${frame.last}` : frame.last;
});
const detoursDrawn = computed(() => store.shown.value.detours);

const question = new Question({
  ask(job) {
    const pins = store.pins.value.map(({ settings, detours }) => ({ ...settings, detours }));
    return ask("surface", { picked: picked.value, pins }, job);
  },
  dependsOn: () =>
    [store.inputs, runDrawn, detoursDrawn, picked, store.pins].map(({ value }) => value),
  isReady: () => !store.stale.value && !store.dragging.value,
  stage: () => say("Drawing the surface"),
});

/** @param {number} x @param {number} y */
async function startAt(x, y) {
  const before = store.inputs.value;
  const start_weights = await ask("start_at", { x, y }).catch(() => null);
  if (!start_weights || before !== store.inputs.value) return;
  batch(() => {
    changeForThisTable({ start_weights });
    reset();
  });
}

function Surface() {
  const surface = question.answer.value;
  if (!surface) return null;
  const { standardize, start_weights } = store.settings.value;
  return (
    <>
      <Results current={question.isCurrent.value}>
        <SurfaceChart surface={surface} onPick={startAt} />
        <SurfaceKey surface={surface} />
      </Results>
      <div class="inline spread">
        <button
          type="button"
          class="small"
          aria-pressed={standardize}
          onClick={() => change({ standardize: !standardize })}
        >
          {say("Standardised")}
        </button>
        {start_weights ? (
          <button
            type="button"
            class="link"
            onClick={() => changeForThisTable({ start_weights: null })}
          >
            {say("Use the usual start")}
          </button>
        ) : (
          applies("start_weights", store.settings.value) && (
            <span class="quiet">{say("Click the surface to start from there.")}</span>
          )
        )}
      </div>
      <Results current={question.isCurrent.value}>
        <p id="surface-caption" class="quiet">
          {surface.ground.caption}
        </p>
      </Results>
      {surface.weights.length > 0 && <AxesChoice names={surface.weights} now={surface.picked} />}
    </>
  );
}

/** @param {{names: string[], now: number[]}} props */
function AxesChoice({ names, now }) {
  /** @type {[string, string][]} */
  const choices = names.map((name, index) => [String(index), name]);
  /** @param {number} axis @param {string} choice */
  function pick(axis, choice) {
    if (!choice) return void (picked.value = []);
    const index = Number(choice);
    const other = [now[1 - axis], now[axis], index + 1, 0].find(
      (it) => it !== index && it < names.length,
    );
    picked.value = axis ? [other ?? 0, index] : [index, other ?? 0];
  }
  return (
    <>
      <SelectField
        label={say("Weight across")}
        value={String(now[0] ?? "")}
        choices={[["", say("The path's main directions")], ...choices]}
        onChoose={(choice) => pick(0, choice)}
      />
      {now.length > 0 && (
        <SelectField
          label={say("Weight upwards")}
          value={String(now[1])}
          choices={choices}
          onChoose={(choice) => pick(1, choice)}
        />
      )}
    </>
  );
}

/** @type {import("../registry.js").Panel} */
export const surfacePanel = {
  id: "surface",
  title: () => say("Surface"),
  subtitle: () => say("Contours"),
  question,
  View: Surface,
};
