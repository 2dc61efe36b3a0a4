/** @import {ComponentChildren} from "preact" */
import { useSignal } from "@preact/signals";
import { say } from "../../say.js";
import { makeDownload } from "../../state/downloads.js";
import { ask } from "../../state/python.js";
import { inputs } from "../../state/store.js";
import { DownloadStatus, QuestionStatus } from "../../views/Asked.jsx";
import { useWatched } from "../../views/hooks.js";
import { drawing, Figure } from "../figure/Figure.jsx";
import { Answer, Card, Others } from "./Answer.jsx";
import { canFit, onTheFit } from "./asking.js";
import { CalculatorLink } from "./CalculatorLink.jsx";
import { OddsRatios } from "./OddsRatios.jsx";

const question = onTheFit(
  (job) => ask("to_print", {}, job),
  () => say("Making the tables"),
);
const figures = drawing({
  panel: "print-figure",
  first: "forest",
  ofStatistics: true,
  subject: () => inputs.value,
  isReady: canFit,
});

function ToPrint() {
  const found = question.answer.value;
  const current = question.isCurrent.value;
  if (!found) return null;
  const { results, sample, methods, ...others } = found.answers;
  /** @param {"report" | "script" | "model"} what @param {string} words */
  const button = (what, words) => (
    <button
      type="button"
      onClick={() =>
        makeDownload("print-file", (job) => ask("export", { what, of_statistics: true }, job))
      }
    >
      {words}
    </button>
  );
  return (
    <>
      <div class="cards">
        <OddsRatios results={results} columns={found.stepped} current={current} />
        <Card title={sample.title} isBroad>
          <Answer answer={sample} current={current} />
        </Card>
        <Others answers={others} current={current} />
      </div>
      <div>
        <Fold title={methods.title}>
          <Answer answer={methods} current={current} />
        </Fold>
        <Fold title={say("Figures")}>
          <Figures />
        </Fold>
        <Fold title={say("A calculator for readers")}>
          <CalculatorLink />
        </Fold>
      </div>
      <Card title={say("All of it, from this fit")}>
        <DownloadStatus panel="print-file" />
        <div class="buttons">
          {button("report", say("Download report"))}
          {button("script", say("Download script"))}
          {button("model", say("Download model"))}
        </div>
      </Card>
    </>
  );
}

function Figures() {
  useWatched(figures.question);
  return (
    <>
      <QuestionStatus question={figures.question} />
      <DownloadStatus panel="print-figure" />
      <Figure of={figures} />
    </>
  );
}

/** Its contents exist, and ask Python, only while it is open. @param {{title: string, children: ComponentChildren}} props */
function Fold({ title, children }) {
  const isOpen = useSignal(false);
  return (
    <details class="fold" onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
      <summary>{title}</summary>
      <div class="card">{isOpen.value && children}</div>
    </details>
  );
}

/** @type {import("../registry.js").Panel} */
export const printPanel = {
  id: "print",
  under: "statistics",
  title: () => say("To print"),
  question,
  View: ToPrint,
};
