import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import { say } from "../../say.js";
import { copyFrom } from "../../state/clipboard.js";
import { ask } from "../../state/python.js";
import { QuestionStatus } from "../../views/Asked.jsx";
import { useWatched } from "../../views/hooks.js";
import { Results } from "../../views/Results.jsx";
import { report } from "./Answer.jsx";
import { onTheFit } from "./asking.js";

const question = onTheFit(
  (job) => ask("calculator_link", {}, job),
  () => say("Making the link"),
);

export function CalculatorLink() {
  useWatched(question);
  const id = useId();
  const copied = useSignal("");
  const made = question.failure.value ? null : question.answer.value;
  const link = `${location.href.split("#")[0]}${made?.fragment}`;
  /** @param {HTMLElement} button */
  async function copy(button) {
    copyFrom(button, { text: link });
    copied.value = link;
  }
  return (
    <>
      <QuestionStatus question={question} />
      {made && (
        <Results current={question.isCurrent.value}>
          <label for={id}>{say("Calculator link")}</label>
          <input id={id} readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
          <p class="quiet">{made.contents}</p>
          <div class="buttons">
            <button
              type="button"
              class="primary"
              onClick={(event) => copy(event.currentTarget).catch(report)}
            >
              {copied.value === link ? say("Copied") : say("Copy the link")}
            </button>
            <a class="button" href={link} target="_blank" rel="noopener">
              {say("Open the calculator")}
            </a>
          </div>
        </Results>
      )}
    </>
  );
}
