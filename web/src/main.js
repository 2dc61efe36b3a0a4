import { effect } from "@preact/signals";
import { h, render } from "preact";
import { startEngine } from "./state/engine.js";
import { startMemory } from "./state/memory.js";
import { startOffline } from "./state/offline.js";
import { currentWorker, restartPython } from "./state/python.js";
import { pageState } from "./state/store.js";
import { App } from "./views/App.jsx";

restartPython();
startMemory().then(() => {
  startEngine();
  startOffline();
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  root.replaceChildren();
  render(h(App, null), root);
  effect(() => {
    const state = pageState.value;
    // Preact renders in a microtask; the state must not run ahead of what is on screen.
    queueMicrotask(() => queueMicrotask(() => document.body.setAttribute("data-state", state)));
  });
});

Object.assign(globalThis, { linclassHeapBytes: () => currentWorker()?.heapBytes() });
