import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { say } from "../../say.js";
import { applies } from "../../state/catalogue.js";
import { runToEnd, typeWeight, wayBackToNow } from "../../state/playback.js";
import { ask } from "../../state/python.js";
import { Question } from "../../state/questions.js";
import {
  decimals,
  detours,
  eightDecimals,
  inputs,
  settings,
  stale,
  typedWeights,
  weightPages,
} from "../../state/store.js";
import { CheckField } from "../../views/fields.jsx";
import { NumberBox } from "../../views/NumberBox.jsx";
import { paintImage } from "../../views/plot/paint.js";
import { Results } from "../../views/Results.jsx";
import { ResultTable } from "../../views/ResultTable.jsx";

const question = new Question({
  ask: () => ask("weights", { decimals: decimals.value, pages: weightPages.value }),
  dependsOn: () => [inputs.value, decimals.value, weightPages.value],
  isReady: () => !stale.value,
  movesWithPlot: true,
});

export function DecimalsChoice() {
  return (
    <CheckField
      label={say("Eight decimals")}
      checked={eightDecimals.value}
      onToggle={(on) => (eightDecimals.value = on)}
    />
  );
}

function Weights() {
  const weights = question.answer.value;
  if (!weights) return null;
  const { caption, table, intercept_rows, total_rows, pictures } = weights;
  const [, ...outputs] = table.header;
  // Outputs that share their slopes have one column, with a row for each intercept.
  const weightAt = (/** @type {number} */ row, /** @type {number} */ column) =>
    row < intercept_rows
      ? { output: row + column, term: 0 }
      : { output: column, term: row - intercept_rows + 1 };
  return (
    <>
      <Results current={question.isCurrent.value}>
        {pictures && <Pictures pictures={pictures} outputs={outputs} />}
        <p>{caption}</p>
      </Results>
      <div class="inline">
        <DecimalsChoice />
        <span class="quiet">
          {applies("solver", settings.value)
            ? say("Click a weight to type over it. Step and Train go on from there.")
            : say("Click a weight to type over it.")}
        </span>
        {typedWeights.value.length + detours.value.length > 0 && (
          <button type="button" class="link" onClick={runToEnd}>
            {say("Restore the fitted weights")}
          </button>
        )}
      </div>
      <Results current={question.isCurrent.value}>
        <ResultTable
          table={table}
          class="weights"
          cell={(text, row, column) => (
            <Weight
              names={{ term: table.rows[row][0], output: outputs[column] }}
              text={text}
              onType={(value) => typeWeight({ ...weightAt(row, column), value })}
            />
          )}
        />
      </Results>
      {table.rows.length < total_rows && (
        <button type="button" onClick={() => weightPages.value++}>
          {say("Show more of the {count:,} terms", { count: total_rows })}
        </button>
      )}
    </>
  );
}

/** @param {{names: {term: string, output: string}, text: string, onType: (value: number) => void}} props */
function Weight({ names, text, onType }) {
  const isOpen = useSignal(false);
  const cell = useRef(/** @type {HTMLDivElement | null} */ (null));
  const keepsFocus = useRef(false);
  useLayoutEffect(() => {
    const control = cell.current?.firstElementChild;
    if (keepsFocus.current && control instanceof HTMLElement) control.focus();
    if (control instanceof HTMLInputElement) control.select();
    keepsFocus.current = false;
  }, [isOpen.value]);
  const open = (/** @type {boolean} */ next) => {
    keepsFocus.current = true;
    isOpen.value = next;
  };
  return (
    <div ref={cell} onFocusOut={() => !keepsFocus.current && (isOpen.value = false)}>
      {isOpen.value ? (
        <NumberBox
          class="weight"
          signed
          label={say("{term} for {output}", names)}
          value={text}
          expected={say("a number, such as -0.5 or 1/2")}
          accepts={Number.isFinite}
          onNumber={onType}
          restorer={wayBackToNow}
          onDone={() => open(false)}
        />
      ) : (
        <button
          type="button"
          class={text === "0" ? "weight quiet" : "weight"}
          title={say("Change {term} for {output}", names)}
          onClick={() => open(true)}
        >
          {text}
        </button>
      )}
    </div>
  );
}

/** @param {{pictures: import("../../bridge.js").Pictures, outputs: string[]}} props */
function Pictures({ pictures: { side, weights, misread, captions, summary }, outputs }) {
  const size = side * side * 4;
  const gallery = (/** @type {Uint8Array} */ pixels, /** @type {string[]} */ names) => (
    <div class="gallery">
      {names.map((name, index) => (
        <Picture
          key={index}
          name={name}
          side={side}
          pixels={pixels.subarray(index * size, (index + 1) * size)}
        />
      ))}
    </div>
  );
  return (
    <>
      <h3>{say("What each class looks for")}</h3>
      <p class="quiet">
        {say("Ink on a blue pixel counts for the class; on a red one, against it.")}
      </p>
      {gallery(weights, outputs)}
      <h3>{say("Misread")}</h3>
      <p class="quiet">{summary}</p>
      {gallery(misread, captions)}
    </>
  );
}

/** @param {{name: string, side: number, pixels: Uint8Array}} props */
function Picture({ name, side, pixels }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  useLayoutEffect(() => {
    if (canvas.current) paintImage(canvas.current, pixels, side);
  }, [pixels]);
  return (
    <figure>
      <canvas ref={canvas} />
      <figcaption class="name">{name}</figcaption>
    </figure>
  );
}

/** @type {import("../registry.js").Panel} */
export const weightsPanel = {
  id: "weights",
  title: () => say("Weights"),
  subtitle: () => say("Fitted"),
  question,
  View: Weights,
};
