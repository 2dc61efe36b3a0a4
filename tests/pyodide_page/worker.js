// Pyodide as it comes, for tests/pyodide_harness.py and as the start-up benchmark's yardstick.
import { loadPyodide } from "./pyodide.mjs";

let pyodide;

async function answer({ wheels, project, module, call }) {
  if (wheels) {
    pyodide = await loadPyodide();
    await pyodide.loadPackage(wheels.map((name) => new URL(name, location).href));
  }
  if (project) pyodide.unpackArchive(await (await fetch(project)).arrayBuffer(), "zip");
  if (module) pyodide.pyimport(module);
  if (call) return pyodide.pyimport("inside").answer(call);
}

onmessage = ({ data }) =>
  answer(data).then(
    (value) => postMessage({ value }),
    (error) => postMessage({ error: String(error) }),
  );
