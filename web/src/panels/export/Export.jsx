import { say, sentenceGap } from "../../say.js";
import { changeForThisTable } from "../../state/changes.js";
import { makeDownload } from "../../state/downloads.js";
import { ask } from "../../state/python.js";
import { accuracy, pageState, settings, shown, stale, testTable } from "../../state/store.js";
import { Results } from "../../views/Results.jsx";
import { WhichModel } from "../../views/WhichModel.jsx";

const downloads = () =>
  /** @type {const} */ ([
    {
      what: "report",
      button: say("Download report"),
      about: say(
        "One HTML file with the notes on the table, the method, scores, statistics and figures.",
      ),
    },
    {
      what: "model",
      button: say("Download model"),
      about: settings.value.reported
        ? say(
            "Readable JSON with the estimates and their covariance, so that predictions get intervals.",
          )
        : say(
            "Readable JSON with the preprocessing, classes and threshold. Predict, linclass predict and linclass.load all open it.",
          ),
    },
    {
      what: "script",
      button: say("Download script"),
      about: say(
        "A few lines of Python that repeat this run. A pasted table is inside the script.",
      ),
    },
  ]);

function Export() {
  const { status } = shown.value.frame;
  const { training_rows: trained, holdout_rows: held } = accuracy.value;
  return (
    <>
      <WhichModel />
      <Results current={!stale.value}>
        <p>
          {say("The model shown is the model saved.")}
          {sentenceGap()}
          {held
            ? say("It learned from {trained:,} rows, with {held:,} held out.", { trained, held })
            : say("It learned from {trained:,} rows.", { trained })}{" "}
          {held > 0 && !testTable.value && !settings.value.test_where && (
            <button
              type="button"
              title={say("The hold-out scores go, so download the report first")}
              onClick={() => changeForThisTable({ holdout: 0 })}
            >
              {say("Refit on all rows")}
            </button>
          )}
        </p>
      </Results>
      {["paused", "ready"].includes(pageState.value) && (
        <p class="note warning">
          {say("{status}: these are not the weights that the fit ends with.", { status })}
        </p>
      )}
      <div class="cards explored">
        {downloads().map(({ what, button, about }) => (
          <div key={what} class="card">
            <button
              type="button"
              onClick={() => makeDownload("export", (job) => ask("export", { what }, job))}
            >
              {button}
            </button>
            <p class="quiet">{about}</p>
          </div>
        ))}
      </div>
    </>
  );
}

/** @type {import("../registry.js").Panel} */
export const exportPanel = {
  id: "export",
  title: () => say("Export"),
  waits: () => say("The downloads wait for your answer"),
  View: Export,
};
