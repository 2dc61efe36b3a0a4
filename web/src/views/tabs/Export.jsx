import { useSignal } from "@preact/signals";
import { count } from "../../format.js";
import { change } from "../../state/changes.js";
import { download } from "../../state/files.js";
import { ask } from "../../state/python.js";
import { pageState, settled, shown, stale } from "../../state/store.js";
import { asFailure } from "../../state/wire.js";
import { Alert } from "../Notes.jsx";
import { Results } from "../Results.jsx";

const EXPORTS = [
  {
    what: "report",
    button: "Download report",
    about: "One HTML file with the notes on the table, the method, scores, statistics and figures.",
  },
  {
    what: "model",
    button: "Download model",
    about:
      "Readable JSON with the preprocessing, classes and threshold. Predict, linclass predict and linclass.load all open it.",
  },
  {
    what: "script",
    button: "Download script",
    about: "A few lines of Python that repeat this run. A pasted table is inside the script.",
  },
];

export function Export() {
  const busy = useSignal("");
  const refusal = useSignal(/** @type {import("../../types.js").Failure | null} */ (null));
  const { accuracy, status } = shown.value.frame;
  const save = async (/** @type {string} */ what) => {
    busy.value = what;
    refusal.value = null;
    try {
      const { name, file } = await ask("export", { what });
      download(name, file);
    } catch (error) {
      refusal.value = asFailure(error);
    }
    busy.value = "";
  };
  return (
    <>
      <Results current={!stale.value}>
        <p>
          The model shown is the model saved. It learned from {count(accuracy.training_rows, "row")}
          {accuracy.holdout_rows > 0 && `, with ${accuracy.holdout_rows} held out`}.{" "}
          {accuracy.holdout_rows > 0 && (
            <button
              type="button"
              title="The hold-out scores go, so download the report first"
              onClick={() => change({ holdout: 0 })}
            >
              Refit on all rows
            </button>
          )}
        </p>
      </Results>
      {["paused", "ready"].includes(pageState.value) && (
        <p class="note warning">{status}: these are not the weights that the fit ends with.</p>
      )}
      <Alert failure={refusal.value} />
      <div class="cards">
        {EXPORTS.map(({ what, button, about }) => (
          <div key={what} class="card">
            <button
              type="button"
              disabled={!settled.value || busy.value !== ""}
              onClick={() => save(what)}
            >
              {button}
            </button>
            <p class="quiet" aria-live="polite">
              {busy.value === what ? "Preparing…" : about}
            </p>
          </div>
        ))}
      </div>
    </>
  );
}
