/** The middle of the page: the lesson, the plot, and the controls that play it. */

import { say } from "../say.js";
import { applies } from "../state/catalogue.js";
import { restartPython } from "../state/python.js";
import { canRestore, restoreSettings } from "../state/restore.js";
import { isGuided } from "../state/steps.js";
import * as store from "../state/store.js";
import { Accuracy } from "./Accuracy.jsx";
import { LossCurve } from "./LossCurve.jsx";
import { Alert, Notes } from "./Notes.jsx";
import { Asking } from "./OpenQuestion.jsx";
import { Legend } from "./plot/Legend.jsx";
import { Plot } from "./plot/Plot.jsx";
import { Tools } from "./plot/Tools.jsx";
import { ViewChoice } from "./plot/ViewChoice.jsx";
import { Results } from "./Results.jsx";
import { Transport } from "./Transport.jsx";

export function Stage() {
  const { scene, notes } = store.shown.value.frame;
  const current = !store.stale.value;
  const { table, prepared } = store.setup.value;
  const warnings = [...(prepared?.notes ?? []), ...(table?.notes ?? []), ...notes];
  const iterates = !store.settings.value.reported && applies("solver", store.settings.value);
  const broken = !current && store.failure.value;
  return (
    <section class="stage" aria-label={say("Plot")}>
      <Lesson />
      <Trouble />
      <Asking />
      <div class="picture">
        <Legend />
        <div class="plot-holder">
          <Plot />
          {broken && <p class="veil">{say("No current result")}</p>}
        </div>
      </div>
      <div class="under-plot">
        <Results current={current} class="caption">
          {scene.equation && <p class="equation">{scene.equation}</p>}
          <p id="plot-caption" class="quiet">
            {scene.caption}
          </p>
        </Results>
        <Tools />
        <ViewChoice />
      </div>
      <Results current={current} class="warnings">
        <Notes notes={warnings.filter((note) => note.warning)} shown={1} />
      </Results>
      <div class="player">
        {iterates && <Transport />}
        {iterates && <LossCurve />}
        <Accuracy />
      </div>
    </section>
  );
}

function Lesson() {
  const note = store.lessonNote.value;
  const example = store.example.value;
  if (note) {
    return (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a long note scrolls, by keyboard too
      <section class="lesson from-teacher" aria-label={say("Note")} tabIndex={0}>
        {note}
      </section>
    );
  }
  return example && !isGuided.value ? <p class="lesson">{example.about}</p> : null;
}

function Trouble() {
  if (store.fatal.value) {
    return (
      <Alert failure={{ text: store.fatal.value, offers: [] }}>
        <button type="button" onClick={restartPython}>
          {say("Restart Python")}
        </button>
      </Alert>
    );
  }
  if (store.actionFailure.value) {
    return (
      <Alert failure={store.actionFailure.value} onFix={store.actionFailure.value.onFix}>
        <button type="button" class="link" onClick={() => (store.actionFailure.value = null)}>
          {say("Dismiss")}
        </button>
      </Alert>
    );
  }
  return (
    <Alert failure={store.failure.value}>
      {canRestore.value && (
        <button type="button" class="link" onClick={restoreSettings}>
          {say("Restore the settings")}
        </button>
      )}
    </Alert>
  );
}
