import { back, goTo, pause, reset, SPEEDS, speed, step, train } from "../state/playback.js";
import * as store from "../state/store.js";

export function Transport() {
  const { iteration, last } = store.shown.value.frame;
  const mode = store.mode.value;
  const fitting = mode === "run" && store.progress.value?.slow && !store.failure.value;
  const running = mode === "play" || fitting;
  const at = Math.min(store.position.value?.iteration ?? iteration, last);
  return (
    <div class="transport">
      <div class="buttons">
        <button type="button" onClick={reset}>
          Reset
        </button>
        <button type="button" onClick={back}>
          Back
        </button>
        <button type="button" class="primary" onClick={running ? pause : train}>
          {running ? "Pause" : "Train"}
        </button>
        <button type="button" onClick={step}>
          Step
        </button>
      </div>
      <input
        type="range"
        aria-label="Iteration"
        min={0}
        max={last}
        value={at}
        onInput={({ currentTarget: { valueAsNumber } }) => goTo(valueAsNumber, valueAsNumber > at)}
      />
      <div class="inline spread quiet">
        <span class={store.stale.value ? "counter stale" : "counter"}>
          Iteration {iteration.toLocaleString("en")} of {last.toLocaleString("en")}
        </span>
        <select
          aria-label="Speed"
          class="plain"
          value={speed.value}
          onChange={(e) =>
            (speed.value = /** @type {keyof typeof SPEEDS} */ (e.currentTarget.value))
          }
        >
          {Object.keys(SPEEDS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
    </div>
  );
}
