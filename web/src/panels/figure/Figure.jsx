import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Unfetched } from "../../runtime/faults.js";
import { say } from "../../say.js";
import { catalogue } from "../../state/catalogue.js";
import { makeDownload } from "../../state/downloads.js";
import { ask } from "../../state/python.js";
import { Question } from "../../state/questions.js";
import { settled, shown } from "../../state/store.js";
import { NumberField, SelectField } from "../../views/fields.jsx";
import { Results } from "../../views/Results.jsx";
import { WhichModel } from "../../views/WhichModel.jsx";
import { pngFromSvg } from "./png.js";

const usual = catalogue.figure;
const size = signal(usual.size);

/**
 * A choice of plot, and Python's drawing of it.
 * @param {{panel: string, first: string, ofStatistics: boolean, subject: () => unknown,
 *   isReady: () => boolean}} about A change in `subject` makes the drawing stale.
 */
export function drawing({ panel, first, ofStatistics, subject, isReady }) {
  const plot = signal(first);
  /** @param {string} format */
  const wish = (format) => ({
    plot: plot.value,
    size: size.value,
    format,
    of_statistics: ofStatistics,
  });
  const question = new Question({
    ask: (job) => ask("figure", wish("svg"), job),
    dependsOn: () => [subject(), plot.value, size.value],
    isReady,
    stage: () => say("Drawing with Matplotlib"),
  });
  /** @param {string} format */
  const save = (format) => makeDownload(panel, (job) => figureFile(wish(format), job));
  return { plot, question, save, ofStatistics };
}

/**
 * The browser draws a PNG whose letters Python has no font for, or none that it can fetch.
 * @param {import("../../bridge.js").Methods["figure_file"]["arguments"]} wish
 * @param {import("../../state/python.js").JobControl} job
 */
async function figureFile(wish, job) {
  const { plot, file, is_for_browser } = await ask("figure_file", wish, job).catch(
    async (error) => {
      if (!(error instanceof Unfetched && error.module === "chinese_font")) throw error;
      if (wish.format !== "png") {
        throw new Error(
          say(
            "A PDF needs the Chinese font, which is not saved here yet. {cause} PNG and SVG work without it.",
            { cause: error.message },
          ),
        );
      }
      return {
        ...(await ask("figure_file", { ...wish, format: "svg" }, job)),
        is_for_browser: true,
      };
    },
  );
  if (!is_for_browser) return file;
  return { ...file, name: `${plot}.png`, content: await pngFromSvg(file.content, wish.size) };
}

/** @param {{of: ReturnType<typeof drawing>}} props */
export function Figure({ of: { plot, question, save, ofStatistics } }) {
  const drawn = question.answer.value;
  const address = useMemo(
    () =>
      drawn ? URL.createObjectURL(new Blob([drawn.file.content], { type: "image/svg+xml" })) : "",
    [drawn],
  );
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return (
    <div class="cards wide-last">
      <div class="card">
        {drawn && (
          <SelectField
            label={say("Plot")}
            value={plot.value in drawn.plots ? plot.value : drawn.plot}
            choices={Object.entries(drawn.plots)}
            onChoose={(chosen) => (plot.value = chosen)}
          />
        )}
        <div class="figure-choices">
          {Object.entries(usual.size_limits).map(([name, { label, low, high, expected }]) => (
            <NumberField
              key={name}
              label={label}
              value={String(size.value[name])}
              expected={expected}
              accepts={(typed) => typed >= low && typed <= high}
              onNumber={(typed) => (size.value = { ...size.value, [name]: typed })}
            />
          ))}
          {usual.formats.map((format) => (
            <button key={format} type="button" onClick={() => save(format)}>
              {say("Download {format}", { format: format.toUpperCase() })}
            </button>
          ))}
        </div>
      </div>
      <Results current={question.isCurrent.value} class="card">
        {drawn && (
          <img
            class="figure"
            alt={say("Figure")}
            aria-describedby={ofStatistics ? undefined : "plot-caption"}
            src={address}
          />
        )}
      </Results>
    </div>
  );
}

const ofRun = drawing({
  panel: "figure",
  first: usual.plot,
  ofStatistics: false,
  subject: () => settled.value && shown.value.frame,
  isReady: () => settled.value,
});

/** @type {import("../registry.js").Panel} */
export const figurePanel = {
  id: "figure",
  title: () => say("Figure"),
  waits: () => say("The figures wait for your answer"),
  question: ofRun.question,
  View: () => (
    <>
      <Figure of={ofRun} />
      <WhichModel besideStatistics={["forest", "effect"].includes(ofRun.plot.value)} />
    </>
  ),
};
