import { inputs, panel, TABS, tab } from "../state/store.js";
import { Arithmetic } from "./tabs/Arithmetic.jsx";
import { Export } from "./tabs/Export.jsx";
import { Figure } from "./tabs/Figure.jsx";
import { Predict } from "./tabs/Predict.jsx";
import { Scores } from "./tabs/Scores.jsx";
import { Statistics } from "./tabs/Statistics.jsx";
import { Weights } from "./tabs/Weights.jsx";

/** @type {Record<string, (props: {content: any, current: boolean}) => any>} */
const VIEWS = { Scores, Weights, Arithmetic, Statistics, Predict, Figure, Export };

export function Tabs() {
  const View = VIEWS[tab.value];
  const content = panel.value.tab === tab.value ? panel.value.content : null;
  return (
    <section class="tabs" aria-label="Results">
      <div role="tablist" aria-label="Results" onKeyDown={moveByKey}>
        {TABS.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            id={`tab-${name}`}
            aria-selected={name === tab.value}
            aria-controls="tab-panel"
            tabIndex={name === tab.value ? 0 : -1}
            onClick={() => open(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div role="tabpanel" id="tab-panel" aria-labelledby={`tab-${tab.value}`}>
        <View content={content} current={panel.value.inputs === inputs.value} />
      </div>
    </section>
  );
}

/** The tabs start at the foot of the screen, so choosing one brings some of its panel up. */
function open(/** @type {string} */ name) {
  tab.value = name;
  const top = document.getElementById("tab-panel")?.getBoundingClientRect().top ?? 0;
  const hidden = top + 300 - innerHeight;
  if (hidden > 0) scrollBy({ top: hidden });
}

/** @param {KeyboardEvent} event */
function moveByKey(event) {
  const at = TABS.indexOf(tab.value);
  const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[
    event.key
  ];
  if (next === undefined) return;
  event.preventDefault();
  open(TABS.at(next) ?? "");
  document.getElementById(`tab-${tab.value}`)?.focus();
}
