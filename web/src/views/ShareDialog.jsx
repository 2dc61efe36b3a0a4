import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { plural, say } from "../say.js";
import { isProvisional } from "../state/answers.js";
import { copyFrom } from "../state/clipboard.js";
import { download } from "../state/files.js";
import { LONGEST_NOTE, lessonFragment, lessonToSend } from "../state/lesson.js";
import { pause } from "../state/playback.js";
import { contentsOf } from "../state/steps.js";
import {
  arrivals,
  guide,
  lessonNote,
  mode,
  position,
  setup,
  source,
  testTable,
} from "../state/store.js";
import { asFailure } from "../state/wire.js";
import { useModal } from "./hooks.js";
import { Alert } from "./Notes.jsx";
import { Waiting } from "./OpenQuestion.jsx";

/** @param {{onClose: () => void}} props */
export function ShareDialog({ onClose }) {
  const { dialog, close } = useModal();
  const embed = useSignal(false);
  const withSteps = useSignal(true);
  const stepCount = guide.value ? contentsOf(guide.value).steps.length : 0;
  const copied = useSignal("");
  /** Undefined until it is made; null if the table is too large. */
  const fragment = useSignal(/** @type {string | null | undefined} */ (undefined));
  const refusal = useSignal(/** @type {import("../bridge.js").Failure | null} */ (null));
  const refuse = (/** @type {unknown} */ error) => (refusal.value = asFailure(error));
  useLayoutEffect(() => {
    // What is sent is what stays in view behind the dialog.
    if (mode.value === "play") pause();
  }, []);
  useEffect(() => {
    let latest = true;
    refusal.value = null;
    if (isProvisional.value) fragment.value = undefined;
    if (arrivals.value.length || isProvisional.value) return;
    lessonFragment(withSteps.value).then((made) => {
      if (latest) fragment.value = made;
    }, refuse);
    return () => {
      latest = false;
    };
  }, [lessonNote.value, setup.value, position.value, arrivals.value, withSteps.value]);

  const link = `${location.href.split("#")[0]}#${fragment.value}${embed.value ? "&embed=1" : ""}`;
  /** @param {HTMLElement} button */
  async function copy(button) {
    copyFrom(button, { text: link });
    copied.value = link;
  }
  return (
    <dialog ref={dialog} aria-labelledby="share-title" tabIndex={-1} onClose={onClose}>
      <h2 id="share-title">{say("Send this lesson")}</h2>
      <label for="lesson-note">{say("Note for the reader")}</label>
      <textarea
        id="lesson-note"
        rows={3}
        maxLength={LONGEST_NOTE}
        placeholder={say("What to look at, what to try")}
        value={lessonNote.value}
        onInput={(event) => (lessonNote.value = event.currentTarget.value)}
      />
      {stepCount > 0 && (
        <label class="check">
          <input
            type="checkbox"
            checked={withSteps.value}
            onChange={(event) => (withSteps.value = event.currentTarget.checked)}
          />
          {plural(
            "Send the {count} step",
            "Send the {count} steps, starting at the first",
            stepCount,
          )}
        </label>
      )}
      {isProvisional.value && <Waiting>{say("The link waits for your answer")}</Waiting>}
      <Alert failure={refusal.value} />
      {testTable.value && (
        <p class="note">{say("The test table is not sent, so the reader's scores will differ.")}</p>
      )}
      {fragment.value === null && (
        <p class="note warning">
          {stepCount > 0 && withSteps.value
            ? say(
                "This table and its steps are too large for a link. Send the lesson as a file instead; the reader drops it on this page. The data is inside the file.",
              )
            : say(
                "This table is too large for a link. Send the lesson as a file instead; the reader drops it on this page. The data is inside the file.",
              )}
        </p>
      )}
      {fragment.value && (
        <>
          <label for="link">{say("Link")}</label>
          <input id="link" readOnly value={link} onFocus={(e) => e.currentTarget.select()} />
          <p class={source.value.kind === "example" ? "quiet" : "note warning"}>
            {source.value.kind === "example"
              ? say("The example, your settings, pinned runs and note are inside the link.")
              : say(
                  "Your data is inside the link, with your settings and note. Anyone who has the link can read the whole table, ignored columns too.",
                )}
          </p>
          <label class="check">
            <input
              type="checkbox"
              checked={embed.value}
              onChange={(event) => (embed.value = event.currentTarget.checked)}
            />
            {say("Embed: hide the side panels, for a frame in a course page")}
          </label>
        </>
      )}
      <div class="buttons">
        {fragment.value && (
          <button
            type="button"
            class="primary"
            onClick={(event) => copy(event.currentTarget).catch(refuse)}
          >
            {copied.value === link ? say("Copied") : say("Copy")}
          </button>
        )}
        <button
          type="button"
          disabled={arrivals.value.length > 0 || isProvisional.value}
          onClick={() =>
            lessonToSend(withSteps.value).then(
              (lesson) => download("lesson.json", JSON.stringify(lesson)),
              refuse,
            )
          }
        >
          {say("Save as a file")}
        </button>
        <button type="button" onClick={close}>
          {say("Close")}
        </button>
      </div>
    </dialog>
  );
}
