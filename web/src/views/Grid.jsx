/**
 * A table that scrolls inside its own box. The first cell of each row heads it.
 * @typedef {import("preact").ComponentChildren} Cell
 * @param {{label: string, head: Cell[], rows: Cell[][], class?: string}} props
 */
export function Grid({ label, head, rows, class: extra = "" }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must take the keyboard
    <section class={`grid ${extra}`} tabIndex={0} aria-label={label}>
      <table>
        <thead>
          <tr>
            {head.map((cell, column) =>
              cell === "" ? (
                <td key={column} />
              ) : (
                <th key={column} scope="col">
                  {cell}
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map(([first, ...rest], row) => (
            <tr key={row}>
              <th scope="row">{first}</th>
              {rest.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
