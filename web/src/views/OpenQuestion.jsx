/** Questions about the table: the one that is open, what waits for it, and those answered. */

import { useId } from "preact/hooks";
import { plural, say, sentenceGap } from "../say.js";
import {
  answer,
  isProvisional,
  openQuestions,
  standingAnswers,
  takeBack,
} from "../state/answers.js";
import { inputs, setup } from "../state/store.js";

const goToQuestion = () => document.getElementById("asking")?.focus();

/** One at a time, since an answer may close the others. @param {{hint: string}} props */
export function OpenQuestion({ hint }) {
  const id = useId();
  const [question, ...others] = openQuestions.value;
  if (!question) return null;
  const isStale = setup.value.inputs !== inputs.value;
  return (
    <fieldset class={isStale ? "question stale" : "question"} aria-labelledby={id}>
      <p id={id}>{question.text}</p>
      <div class="buttons">
        {question.offers.map((offer) => (
          <button
            key={offer.label}
            type="button"
            aria-disabled={isStale}
            onClick={({ currentTarget, detail: clicks }) => {
              // A double click must not answer the next question too.
              if (isStale || clicks > 1) return;
              // The button is about to go, and the keyboard's place would go with it.
              /** @type {HTMLElement} */ (currentTarget.closest("[tabindex]"))?.focus();
              answer(question, offer);
            }}
          >
            {offer.label}
          </button>
        ))}
      </div>
      <p class="quiet">
        {hint}
        {others.length > 0 && sentenceGap()}
        {others.length > 0 &&
          plural("{count} more question follows.", "{count} more questions follow.", others.length)}
      </p>
    </fieldset>
  );
}

/** Always there, so that a screen reader announces a question when it arrives. */
export function Asking() {
  return (
    <div id="asking" class="asking" aria-live="polite" tabIndex={-1}>
      <OpenQuestion hint={say("Until you choose, the results follow the first answer.")} />
    </div>
  );
}

/** For the legend. On a phone that stays in view when the question has scrolled away. */
export function ProvisionalMark() {
  if (!isProvisional.value) return null;
  return (
    <li class="provisional">
      <button type="button" title={say("Go to the question")} onClick={goToQuestion}>
        {say("Provisional")}
      </button>
    </li>
  );
}

/** For a phone, whose Data box is a long way from the picture. */
export function WayToQuestion() {
  if (!isProvisional.value) return null;
  return (
    <button type="button" class="primary to-question" onClick={goToQuestion}>
      {say("Answer a question about this table")}
    </button>
  );
}

/** @param {{children: string}} props What waits, as a sentence. */
export function Waiting({ children }) {
  return (
    <div class="waiting">
      <h3>{children}</h3>
      <OpenQuestion hint={say("You can change your answer later.")} />
    </div>
  );
}

export function Answers() {
  const count = standingAnswers.value.length;
  if (!count) return null;
  return (
    <details class="folded">
      <summary>{plural("{count} answered question", "{count} answered questions", count)}</summary>
      <ul class="notes">
        {standingAnswers.value.map((given) => (
          <li key={given.question} class="note">
            <span class="quiet">{given.question}</span> <b>{given.label}</b>{" "}
            <button
              type="button"
              class="link"
              aria-label={say("Change the answer: {answer}", { answer: given.label })}
              onClick={() => {
                takeBack(given);
                goToQuestion();
              }}
            >
              {say("Change")}
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}
