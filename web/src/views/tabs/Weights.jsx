import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { decimals } from "../../format.js";
import { runToEnd, typeWeight } from "../../state/playback.js";
import { eightDecimals, shown, typedWeights } from "../../state/store.js";
import { CheckField, parseNumber } from "../fields.jsx";
import { Grid } from "../Grid.jsx";
import { paintImage } from "../plot/paint.js";
import { Results } from "../Results.jsx";

const CELLS_PER_PAGE = 400;

/** @param {number | null} value */
export const asWeight = (value) => decimals(value, eightDecimals.value ? 8 : 4);

export function DecimalsChoice() {
  return (
    <CheckField
      label="Eight decimals"
      checked={eightDecimals.value}
      onToggle={(on) => (eightDecimals.value = on)}
    />
  );
}

/** @param {{content: any, current: boolean}} props */
export function Weights({ content, current }) {
  const pages = useSignal(1);
  if (!content) return null;
  /** @type {{terms: string[], outputs: string[], values: Float64Array}} */
  const { terms, outputs, values } = content;
  const listed = terms.slice(0, pages.value * Math.ceil(CELLS_PER_PAGE / outputs.length));
  return (
    <Results current={current}>
      {content.pictures && <Pictures pictures={content.pictures} outputs={outputs} />}
      <p>
        {shown.value.frame.method} {content.units}
      </p>
      <div class="inline">
        <DecimalsChoice />
        <span class="quiet">Click a weight to type over it.</span>
        {typedWeights.value.length > 0 && (
          <button type="button" class="link" onClick={runToEnd}>
            Restore the fitted weights
          </button>
        )}
      </div>
      <Grid
        label="Weights"
        class="weights"
        head={["Term", ...outputs]}
        rows={listed.map((name, term) => [
          name,
          ...outputs.map((outputName, output) => (
            <Weight
              key={output}
              label={`${name} for ${outputName}`}
              value={values[term * outputs.length + output]}
              onType={(value) => typeWeight({ output, term, value })}
            />
          )),
        ])}
      />
      {listed.length < terms.length && (
        <button type="button" onClick={() => pages.value++}>
          Show more of the {terms.length} terms
        </button>
      )}
    </Results>
  );
}

/** @param {{label: string, value: number, onType: (value: number) => void}} props */
function Weight({ label, value, onType }) {
  const draft = useSignal(/** @type {string | null} */ (null));
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  const button = useRef(/** @type {HTMLButtonElement | null} */ (null));
  const leftByKey = useRef(false);
  const editing = draft.value !== null;
  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.select();
    if (leftByKey.current) button.current?.focus();
    leftByKey.current = false;
  }, [editing]);
  if (!editing) {
    return (
      <button
        ref={button}
        type="button"
        class={value === 0 ? "weight quiet" : "weight"}
        title={`Change ${label}`}
        onClick={() => (draft.value = asWeight(value))}
      >
        {value === 0 ? "0" : asWeight(value)}
      </button>
    );
  }
  return (
    <input
      ref={box}
      class="weight"
      aria-label={label}
      value={draft.value ?? ""}
      onInput={({ currentTarget: { value: text } }) => {
        draft.value = text;
        if (Number.isFinite(parseNumber(text))) onType(parseNumber(text));
      }}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== "Escape") return;
        event.preventDefault();
        leftByKey.current = true;
        draft.value = null;
      }}
      onBlur={() => (draft.value = null)}
    />
  );
}

/** @param {{pictures: any, outputs: string[]}} props */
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
      <h3>What each class looks for</h3>
      <p class="quiet">Ink on a blue pixel counts for the class; on a red one, against it.</p>
      {gallery(weights, outputs)}
      <h3>Misread</h3>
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
      <figcaption class="clipped">{name}</figcaption>
    </figure>
  );
}
