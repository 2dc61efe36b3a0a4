/** Files that Python makes. A click is never lost: it waits for the fit that it was meant for. */

/** @import {Download, Failure} from "../bridge.js" */
/** @import {JobControl} from "./python.js" */
import { signal } from "@preact/signals";
import { say } from "../say.js";
import { download } from "./files.js";
import { runJob } from "./jobs.js";
import { Abandoned } from "./python.js";
import { failure, fatal, inputs, mode, settled } from "./store.js";
import { asFailure, Refusal } from "./wire.js";

/** The latest download, while it is being made, or if it failed or lacks something. A later one takes its place. */
export const making = signal(
  /** @type {{panel: string, failure?: Failure, retry?: () => void} | null} */ (null),
);

/** @param {string} panel @param {(job: JobControl) => Promise<Download>} make */
export async function makeDownload(panel, make) {
  const [mine, asked] = [{ panel }, inputs.value];
  making.value = mine;
  // What is saved is what is on show.
  if (mode.value === "play") mode.value = "hold";
  const about = {
    owner: making,
    stage: say("Preparing the file"),
    isWanted: () => making.value === mine && asked === inputs.value,
    hasItsTurn: () => settled.value || Boolean(failure.value),
  };
  try {
    const { name, content, note } = await runJob(about, make);
    download(name, content);
    if (making.value === mine) making.value = note ? { panel, failure: note } : null;
  } catch (error) {
    if (making.value !== mine) return;
    const text = fatal.value ?? say("The table or a setting changed, so the download was stopped.");
    making.value = {
      panel,
      failure: error instanceof Abandoned ? { text, offers: [] } : asFailure(error),
      retry: error instanceof Refusal ? undefined : () => makeDownload(panel, make),
    };
  }
}
