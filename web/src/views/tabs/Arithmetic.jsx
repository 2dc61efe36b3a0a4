import { back, step } from "../../state/playback.js";
import { Grid } from "../Grid.jsx";
import { Results } from "../Results.jsx";
import { Explorer } from "./Explorer.jsx";
import { asWeight, DecimalsChoice } from "./Weights.jsx";

/**
 * @typedef {{title: string, formula: string, columns: string[], rows: string[],
 *   values: (number | null)[][]}} Block
 * @param {{content: {summary: string, blocks: Block[]} | null, current: boolean}} props
 */
export function Arithmetic({ content, current }) {
  return (
    <>
      {content && (
        <Results current={current}>
          <p>{content.summary}</p>
          <div class="inline">
            <div class="buttons">
              <button type="button" onClick={back}>
                Previous
              </button>
              <button type="button" onClick={step}>
                Next
              </button>
            </div>
            <DecimalsChoice />
          </div>
          <ol class="blocks">
            {content.blocks.map(({ title, formula, columns, rows, values }) => (
              <li key={title}>
                <h3>{title}</h3>
                <p class="formula">{formula}</p>
                <Grid
                  label={title}
                  head={["", ...columns]}
                  rows={rows.map((name, row) => [name, ...asText(values, row)])}
                />
              </li>
            ))}
          </ol>
        </Results>
      )}
      <Explorer />
    </>
  );
}

/** A column of whole numbers, such as X's ones, needs no decimals. */
function asText(/** @type {Block["values"]} */ values, /** @type {number} */ row) {
  return values[row].map((value, column) =>
    values.every((other) => Number.isSafeInteger(other[column])) ? String(value) : asWeight(value),
  );
}
