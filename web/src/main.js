import { h, options, render } from "preact";
import { calculatorLink } from "./state/calculator.js";
import { startEngine } from "./state/engine.js";
import { startMemory } from "./state/memory.js";
import { startOffline } from "./state/offline.js";
import { currentWorker, restartPython } from "./state/python.js";
import { wanted } from "./state/store.js";
import { App } from "./views/App.jsx";
import { Calculator } from "./views/Calculator.jsx";
import { waitForInputMethods } from "./views/composing.js";
import { drawSteadily, watchFieldInUse } from "./views/steady.js";

// While the picture moves, draw once a frame, so that Python can work on the next one meanwhile.
options.debounceRendering = (draw) =>
  (wanted.peek().rough ? requestAnimationFrame : queueMicrotask)(() => drawSteadily(draw));

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
/** A visitor who came for a calculator never starts it, so their stored tables lie untouched. */
let playground = /** @type {Promise<void> | undefined} */ (undefined);

async function startPlayground() {
  await startMemory();
  startEngine();
  startOffline();
}

let isDrawn = false;
async function show() {
  if (calculatorLink.value === null) {
    playground ??= startPlayground();
    await playground;
  }
  if (!isDrawn) root.replaceChildren();
  isDrawn = true;
  render(h(calculatorLink.value === null ? App : Calculator, null), root);
}

restartPython();
waitForInputMethods();
watchFieldInUse();
calculatorLink.subscribe(show);

Object.assign(globalThis, { linclassHeapBytes: () => currentWorker()?.heapBytes() });
