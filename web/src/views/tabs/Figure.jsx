import { signal, useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { download } from "../../state/files.js";
import { ask } from "../../state/python.js";
import { failure, settled, shown } from "../../state/store.js";
import { asFailure } from "../../state/wire.js";
import { parseNumber, SelectField, TextField } from "../fields.jsx";
import { useAnswer } from "../hooks.js";
import { Alert } from "../Notes.jsx";
import { Results } from "../Results.jsx";

const FORMATS = ["svg", "png", "pdf"];
const SIZES = /** @type {const} */ ([
  ["width", "Width (inches)"],
  ["height", "Height (inches)"],
  ["dpi", "Dots per inch"],
]);
const choice = signal({ plot: "regions", width: 7, height: 5, dpi: 200 });

export function Figure() {
  const frame = settled.value && shown.value.frame;
  const refusal = useSignal(/** @type {import("../../types.js").Failure | null} */ (null));
  const draw = (/** @type {string} */ format) => ask("figure", { ...choice.value, format });
  const { value, error, current } = useAnswer(frame ? () => draw("svg") : null, [
    frame,
    choice.value,
  ]);
  const address = useMemo(
    () => value && URL.createObjectURL(new Blob([value.file], { type: "image/svg+xml" })),
    [value],
  );
  useEffect(() => {
    refusal.value = null;
    return () => URL.revokeObjectURL(address);
  }, [address]);

  const save = (/** @type {string} */ format) =>
    draw(format).then(
      ({ file, plot }) => {
        refusal.value = null;
        download(`${plot}.${format}`, file);
      },
      (reason) => (refusal.value = asFailure(reason)),
    );
  return (
    <div class="cards wide-last">
      <div class="card">
        {value && (
          <SelectField
            label="Plot"
            value={choice.value.plot in value.plots ? choice.value.plot : value.plot}
            choices={Object.entries(value.plots)}
            onChoose={(plot) => (choice.value = { ...choice.value, plot })}
          />
        )}
        {SIZES.map(([name, label]) => (
          <TextField
            key={name}
            label={label}
            numeric
            value={String(choice.value[name])}
            onType={(text, finished) => {
              const size = parseNumber(text);
              if (finished && size > 0) choice.value = { ...choice.value, [name]: size };
            }}
          />
        ))}
        <div class="buttons">
          {FORMATS.map((format) => (
            <button
              key={format}
              type="button"
              disabled={!value || !current}
              onClick={() => save(format)}
            >
              Download {format.toUpperCase()}
            </button>
          ))}
        </div>
        <Alert failure={error ?? refusal.value}>
          {error && choice.value.plot !== "regions" && (
            <button
              type="button"
              class="link"
              onClick={() => (choice.value = { ...choice.value, plot: "regions" })}
            >
              Draw the decision regions
            </button>
          )}
        </Alert>
        <p class="quiet" role="status">
          {!current && !failure.value && "Drawing with Matplotlib…"}
        </p>
      </div>
      <Results current={current} class="card">
        {value && <img class="figure" alt="Figure" aria-describedby="plot-caption" src={address} />}
      </Results>
    </div>
  );
}
