import { say } from "../../say.js";
import { controls } from "../../state/catalogue.js";
import { changeForThisTable } from "../../state/changes.js";
import { panelIsWide, settings } from "../../state/store.js";
import { CheckField, TextField } from "../../views/fields.jsx";
import { Setting } from "../../views/Setting.jsx";
import { Answer, Card } from "./Answer.jsx";

const MOST_STEPS_SHOWN = 4;

/**
 * The results table, as a journal prints it, with the choices that shape it.
 * @param {{results: import("../../bridge.js").Answer, columns: string[], current: boolean}} props
 */
export function OddsRatios({ results, columns, current }) {
  const fields = columns.map((column) => <Step key={column} column={column} />);
  const caption = typeof results.items[0] === "string" ? results.items[0] : null;
  return (
    <Card title={caption ?? say("Odds ratios")} isBroad>
      <Answer
        answer={{ ...results, items: results.items.slice(caption ? 1 : 0) }}
        current={current}
      />
      <div class="steps">
        {columns.length > MOST_STEPS_SHOWN ? (
          <details>
            <summary>{controls.per.label}</summary>
            {fields}
          </details>
        ) : (
          fields
        )}
        <Setting name="intervals" />
        <CheckField
          label={controls.crude.label}
          hint={controls.crude.help}
          checked={settings.value.crude}
          onToggle={showCrude}
        />
      </div>
    </Card>
  );
}

/** Beside the plot there is no room for both kinds of ratio. @param {boolean} crude */
function showCrude(crude) {
  changeForThisTable({ crude });
  if (crude) panelIsWide.value = true;
}

/** @param {{column: string}} props */
function Step({ column }) {
  const others = Object.entries(settings.value.per).filter(([name]) => name !== column);
  const set = (/** @type {string} */ step) =>
    changeForThisTable({ per: Object.fromEntries(step ? [...others, [column, step]] : others) });
  return (
    <TextField
      label={say("Step of {column}", { column })}
      value={Object.hasOwn(settings.value.per, column) ? settings.value.per[column] : ""}
      placeholder={say("1, or such as 10 or sd")}
      onType={(text, finished) => finished && set(text.trim())}
    />
  );
}
