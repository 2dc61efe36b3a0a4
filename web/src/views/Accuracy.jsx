import { say, sentenceGap } from "../say.js";
import { isProvisional } from "../state/answers.js";
import { headline } from "../state/validation.js";
import { Explained } from "./Explained.jsx";
import { Results } from "./Results.jsx";

export function Accuracy() {
  const { name, value, caveat, baseline, current } = headline.value;
  return (
    <section class="accuracy" aria-label={say("Accuracy")}>
      <Results current={current}>
        <p class="score">
          <span>
            <Explained>{name}</Explained>
          </span>{" "}
          <strong>{value}</strong>
        </p>
        <p class="quiet">
          {isProvisional.value && say("Provisional.") + sentenceGap()}
          {caveat}
          {sentenceGap()}
          <Explained>{say("Baseline {baseline}.", { baseline })}</Explained>
        </p>
      </Results>
    </section>
  );
}
