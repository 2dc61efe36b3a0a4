/** The way to keep what was decided about the columns, and to use it on another table. */

import { say } from "../say.js";
import { isProvisional } from "../state/answers.js";
import { changeForThisTable } from "../state/changes.js";
import { makeDownload } from "../state/downloads.js";
import { openCodebook } from "../state/files.js";
import { ask } from "../state/python.js";
import { actionFailure, settings } from "../state/store.js";
import { DownloadStatus } from "./Asked.jsx";
import { FileButton } from "./fields.jsx";

export function Codebook() {
  const isInUse = Boolean(settings.value.codebook);
  /** @param {File} file */
  const open = (file) => {
    actionFailure.value = null;
    openCodebook(file);
  };
  return (
    <details>
      <summary>{isInUse ? say("Codebook: in use") : say("Codebook")}</summary>
      <p class="quiet">
        {say(
          "It says what each column is, so that another table is read alike. Opening one replaces your choices for the columns.",
        )}
      </p>
      <div class="buttons">
        <button
          type="button"
          disabled={isProvisional.value}
          onClick={() => makeDownload("codebook", (job) => ask("codebook_file", {}, job))}
        >
          {say("Download codebook")}
        </button>
        <FileButton label={say("Open a codebook")} onFile={open} />
        {isInUse && (
          <button type="button" onClick={() => changeForThisTable({ codebook: null })}>
            {say("Do without the codebook")}
          </button>
        )}
      </div>
      {isProvisional.value && <p class="quiet">{say("The download waits for your answer")}</p>}
      <DownloadStatus panel="codebook" />
    </details>
  );
}
