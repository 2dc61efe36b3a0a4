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
  const show = (/** @type {number | null} */ value) =>
    Number.isInteger(value) && Math.abs(value ?? 0) < 1e9 ? String(value) : asWeight(value);
  return (
    <>
      {content && (
        <Results current={current}>
          <p>{content.summary}</p>
          <DecimalsChoice />
          <ol class="blocks">
            {content.blocks.map(({ title, formula, columns, rows, values }) => (
              <li key={title}>
                <h3>{title}</h3>
                <p class="formula">{formula}</p>
                <Grid
                  label={title}
                  head={["", ...columns]}
                  rows={rows.map((name, row) => [name, ...values[row].map(show)])}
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
