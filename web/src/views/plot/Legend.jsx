/** @import {StyledClass} from "../../bridge.js" */

import { say } from "../../say.js";
import { accuracy, setup, shown, stale, testTable } from "../../state/store.js";
import { Explained } from "../Explained.jsx";
import { shortOf } from "../fields.jsx";
import { ProvisionalMark } from "../OpenQuestion.jsx";

const MOST_LISTED = 16;

export function Legend() {
  const { frame, classes } = shown.value;
  return (
    <ul
      class={`inline legend${stale.value ? " stale" : ""}`}
      tabIndex={classes.length > 3 ? 0 : undefined}
      aria-label={say("Legend")}
    >
      <ProvisionalMark />
      <li class="key quiet">
        {say("{label}:", { label: shortOf(setup.value.table?.short_names ?? {}, frame.label) })}
      </li>
      {classes.slice(0, MOST_LISTED).map((style) => (
        <li key={style.name}>
          <ClassName style={style} />
        </li>
      ))}
      {classes.length > MOST_LISTED && (
        <li>{say("and {count:,} more", { count: classes.length - MOST_LISTED })}</li>
      )}
      {accuracy.value.holdout_rows > 0 && !testTable.value && (
        <li class="key quiet">
          <svg viewBox="-2 -2 4 4" aria-hidden="true" class="marker">
            <circle r={1} fill="none" stroke="currentColor" stroke-width={0.4} />
          </svg>
          <Explained>{say("held out")}</Explained>
        </li>
      )}
      <li class="key quiet">
        <svg viewBox="-2 -2 4 4" aria-hidden="true" class="marker">
          <circle r={0.8} fill="currentColor" />
          <circle r={1.75} fill="none" stroke="currentColor" stroke-width={0.28} />
        </svg>
        {say("misclassified")}
      </li>
    </ul>
  );
}

/** @param {{style: StyledClass}} props */
export function ClassName({ style: { name, colour, outline } }) {
  return (
    <span class="key">
      <svg viewBox="-1.6 -1.6 3.2 3.2" aria-hidden="true" class="marker">
        <polygon points={outline.map(([x, y]) => `${x},${-y}`).join(" ")} fill={colour} />
      </svg>
      <span class="name">{name}</span>
    </span>
  );
}
