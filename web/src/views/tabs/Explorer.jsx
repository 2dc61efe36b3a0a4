/** Three scores, and what softmax and the sigmoid make of them. */

/** @import {ClassStyle} from "../../types.js" */
import { signal } from "@preact/signals";
import { number } from "../../format.js";
import { ask } from "../../state/python.js";
import { SliderField } from "../fields.jsx";
import { Grid } from "../Grid.jsx";
import { useAnswer } from "../hooks.js";
import { LineChart } from "../LineChart.jsx";
import { ClassName } from "../plot/Legend.jsx";
import { asWeight } from "./Weights.jsx";

const SCALES = /** @type {const} */ ([
  [0.01, "× 1/100"],
  [1, "× 1"],
  [100, "× 100"],
]);
const scores = signal([2, 1, 0.1]);
const scale = signal(1);

export function Explorer() {
  const asked = { scores: scores.value, scale: scale.value };
  const { value } = useAnswer(() => ask("explore", asked), [asked.scores, asked.scale]);
  if (!value) return null;
  /** @type {ClassStyle[]} */
  const classes = value.classes;
  const span = [value.sweep[0], value.sweep.at(-1)];
  /** @param {string} title @param {number[][]} curves @param {number[]} now */
  const chart = (title, curves, now) => (
    <div class="card">
      <h4>{title}</h4>
      <LineChart
        label={title}
        lines={curves.map((y, index) => ({ ...classes[index], x: value.sweep, y }))}
        dots={curves.map((_, index) => ({ ...classes[index], x: asked.scores[0], y: now[index] }))}
        xDomain={span}
        yDomain={[0, 1]}
        xLabel="Score A, before scaling"
      />
    </div>
  );
  return (
    <section class="explorer" aria-labelledby="explorer-title">
      <h3 id="explorer-title">Softmax and sigmoid explorer</h3>
      <div class="cards">
        <div class="card">
          {classes.map(({ name }, index) => (
            <SliderField
              key={name}
              label={`Score ${name}`}
              min={span[0]}
              max={span[1]}
              step={0.1}
              value={asked.scores[index]}
              text={number(asked.scores[index])}
              onSlide={(next) => (scores.value = scores.value.with(index, next))}
            />
          ))}
          <fieldset class="segments" aria-label="Scale the scores">
            {SCALES.map(([factor, words]) => (
              <button
                key={factor}
                type="button"
                aria-pressed={factor === scale.value}
                onClick={() => (scale.value = factor)}
              >
                {words}
              </button>
            ))}
          </fieldset>
          <Grid
            label="Explorer outputs"
            head={["Class", "Score", "Softmax", "Sigmoid"]}
            rows={classes.map((style, index) => [
              <ClassName key={index} style={style} />,
              number(value.scaled[index]),
              asWeight(value.softmax[index]),
              asWeight(value.sigmoid[index]),
            ])}
          />
        </div>
        {chart("Softmax: the three share a total of 1", value.softmax_curves, value.softmax)}
        {chart("Sigmoid: A's output ignores the others", [value.sigmoid_curve], value.sigmoid)}
      </div>
    </section>
  );
}
