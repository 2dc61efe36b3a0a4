import { say, sayAround } from "../../say.js";
import { openId } from "../../state/documents.js";
import { unkept } from "../../state/memory.js";
import { ask } from "../../state/python.js";
import { testKey } from "../../state/storage.js";
import { settings, setup, testTable } from "../../state/store.js";
import { openTestTable, testOn } from "../../state/test-table.js";
import { FileButton } from "../../views/fields.jsx";
import { TableBox } from "../../views/TableBox.jsx";
import { WhichModel } from "../../views/WhichModel.jsx";
import { Others } from "./Answer.jsx";
import { onTheFit } from "./asking.js";
import { EnteredText } from "./EnteredText.jsx";
import { Scored } from "./Fit.jsx";

const question = onTheFit(
  (job) => ask("external_validation", {}, job),
  () => say("Scoring"),
);

/** The question is about the model on show, so a condition must not take a column from it. @param {string} condition */
function keeping(condition) {
  const named = (setup.value.table?.columns ?? [])
    .filter(
      (it) => it.role === "feature" && condition.toLowerCase().includes(it.name.toLowerCase()),
    )
    .map((it) => it.name);
  return { include: [...new Set([...settings.value.include, ...named])] };
}

function ExternalValidation() {
  const found = question.answer.value;
  const current = question.isCurrent.value;
  const { elsewhere, ...others } = found?.answers ?? {};
  const test = testTable.value;
  const isChosen = Boolean(test || settings.value.test_where);
  const hasFailed = question.failure.value || !setup.value.table;
  return (
    <>
      {!isChosen && (
        <p class="quiet">
          {say(
            "Score the model on rows that it has not seen: those of this table that meet a condition, or those of a second table.",
          )}
        </p>
      )}
      <div class="card test-rows">
        {!test && (
          <EnteredText name="test_where" placeholder={say("Such as Year>=2005")} also={keeping} />
        )}
        <TestTable />
      </div>
      {isChosen && !hasFailed && found && elsewhere.items.length > 0 && (
        <>
          <WhichModel besideStatistics />
          <div class="cards">
            <Scored scores={elsewhere} calibration={found.calibration} current={current} />
            <Others answers={others} current={current} />
          </div>
        </>
      )}
    </>
  );
}

function TestTable() {
  const test = testTable.value;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: its button does the same by keyboard
    <div
      class="card test-table"
      onDrop={(event) => {
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        openTestTable([...event.dataTransfer.files]);
      }}
    >
      {test?.kind === "file" ? (
        <p class="name">{sayAround("Testing on {name}.", { name: <b>{test.name}</b> })}</p>
      ) : (
        <TableBox
          label={say("Test table")}
          rows={3}
          text={test?.text ?? ""}
          placeholder={say("Drop a test table here, or paste it with its header.")}
          onText={(text) => testOn(text.trim() ? { kind: "text", text } : null)}
        />
      )}
      {unkept.value.has(testKey(openId.value)) && (
        <p class="quiet">{say("The test table is too large to keep through a reload.")}</p>
      )}
      <div class="buttons">
        <FileButton label={say("Open a test table")} onFile={(file) => openTestTable([file])} />
        {test && (
          <button type="button" onClick={() => testOn(null)}>
            {say("Remove the test table")}
          </button>
        )}
      </div>
    </div>
  );
}

/** @type {import("../registry.js").Panel} */
export const externalValidationPanel = {
  id: "elsewhere",
  under: "statistics",
  title: () => say("Does it hold elsewhere?"),
  usualTerm: () => say("external validation"),
  question,
  View: ExternalValidation,
};
