import { computed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { PANELS } from "../panels/registry.js";
import { say } from "../say.js";
import { isProvisional } from "../state/answers.js";
import { jobs, panelIsWide, tab } from "../state/store.js";
import { DownloadStatus, QuestionStatus } from "./Asked.jsx";
import { WidthToggle } from "./fields.jsx";
import { useWatched } from "./hooks.js";
import { Waiting } from "./OpenQuestion.jsx";

/** A lesson may name a panel that there is not. */
const openPanel = () => PANELS.find(({ id }) => id === tab.value) ?? PANELS[0];
const TABS = PANELS.filter(({ under }) => !under);
const openTab = () => TABS.find(({ id }) => id === openPanel().under) ?? openPanel();
const isAwaitingAnswer = computed(() => jobs.value.some((job) => job.owner !== "fit"));

export function Tabs() {
  const { id: openId, question: asked, View } = openPanel();
  const waits = isProvisional.value && openTab().waits;
  const question = waits ? undefined : asked;
  const tabId = openTab().id;
  const body = useRef(/** @type {HTMLDivElement | null} */ (null));
  useWatched(question);
  useLayoutEffect(() => body.current?.scrollTo(0, 0), [openId]);
  return (
    <section class="panels" aria-label={say("Results")}>
      <div class="tab-row">
        <div role="tablist" aria-label={say("Results")} onKeyDown={moveByKey}>
          {TABS.map(({ id, title }) => (
            <button
              key={id}
              type="button"
              role="tab"
              id={`tab-${id}`}
              aria-selected={id === tabId}
              aria-controls="tab-panel"
              tabIndex={id === tabId ? 0 : -1}
              onClick={() => (tab.value = id)}
            >
              {title()}
            </button>
          ))}
        </div>
        <WidthToggle
          label={say("Widen the panel")}
          grows="left"
          isWide={panelIsWide.value}
          onToggle={(wide) => (panelIsWide.value = wide)}
        />
      </div>
      <div
        ref={body}
        role="tabpanel"
        id="tab-panel"
        class={question?.failure.value ? "failed" : undefined}
        aria-labelledby={`tab-${tabId}`}
        aria-busy={isAwaitingAnswer}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must take the keyboard
        tabIndex={0}
      >
        <Subpanels />
        {question && <QuestionStatus question={question} />}
        <DownloadStatus panel={openId} />
        {waits ? <Waiting>{waits()}</Waiting> : <View />}
      </div>
    </section>
  );
}

function Subpanels() {
  const parent = openTab();
  const panels = PANELS.filter((panel) => panel === parent || panel.under === parent.id);
  if (panels.length < 2) return null;
  return (
    <div class="subpanels">
      {panels.map(({ id, title, subtitle = title, usualTerm }) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === openPanel().id}
          aria-describedby={usualTerm && `usual-term-${id}`}
          onClick={() => (tab.value = id)}
        >
          {subtitle()}
          {usualTerm && (
            <small id={`usual-term-${id}`} aria-hidden="true">
              {usualTerm()}
            </small>
          )}
        </button>
      ))}
    </div>
  );
}

/** @param {KeyboardEvent} event */
function moveByKey(event) {
  const at = TABS.indexOf(openTab());
  const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[
    event.key
  ];
  if (next === undefined) return;
  event.preventDefault();
  tab.value = (TABS.at(next) ?? TABS[0]).id;
  document.getElementById(`tab-${tab.value}`)?.focus();
}
