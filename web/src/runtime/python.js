// Starts Python in a worker and talks to it. Every wait ends: in an answer, or in a sentence.
import { transfer, wrap } from "comlink";
import { say } from "../say.js";
import { download } from "./download.js";
import { CALL_SECONDS, FAULTS, START_SECONDS, Unfetched } from "./faults.js";
import { manifest } from "./manifest.js";
import { fetchAssets } from "./offline.js";
import { gunzip } from "./unzip.js";

/**
 * @import {Remote} from "comlink"
 * @import {Fault} from "./faults.js"
 * @import {Interpreter} from "./worker.js"
 * @typedef {{stage: string, fraction: number}} Progress
 * @typedef {{answer: import("../state/wire.js").Answer, data: Uint8Array<ArrayBuffer>}} Packed
 * @typedef {object} Python
 * @property {Promise<void>} ready
 * @property {(method: string, args?: object, data?: Uint8Array) => Promise<Packed>} call
 *   Calls run one at a time, in order. `data` is copied, so the page keeps it.
 * @property {() => Promise<number>} heapBytes
 * @property {() => void} stop Ends the worker and rejects what is pending, without `onFatal`.
 */

/**
 * @param {{onProgress: (progress: Progress) => void, onFatal: (error: Error) => void}} listeners
 * @returns {Python}
 */
export function startPython({ onProgress, onFatal }) {
  const life = new AbortController();
  const { signal } = life;

  /** @param {Error} error */
  function die(error) {
    if (signal.aborted) return;
    life.abort(error);
    onFatal(error);
  }

  /** @type {Watch} */
  function watch(work, seconds, fault) {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const timer = setTimeout(() => die(new Error(FAULTS[fault]())), seconds * 1000);
      const onEnd = () => reject(signal.reason);
      signal.addEventListener("abort", onEnd);
      work
        .then(resolve, ({ name, message }) => {
          if (name === "Fatal") die(new Error(FAULTS[/** @type {Fault} */ (message)]()));
          else reject(new Error(say("linclass met an error of its own ({message}).", { message })));
        })
        .finally(() => {
          clearTimeout(timer);
          signal.removeEventListener("abort", onEnd);
        });
    });
  }

  const started = start({ onProgress, die, watch, signal }).catch((error) => {
    die(error);
    throw signal.reason;
  });
  const ready = started.then(() => {});
  /** Some files serve several modules. */
  const fetched = new Set();
  let queue = ready.catch(() => {});

  /**
   * @template T
   * @param {(interpreter: Remote<Interpreter>) => Promise<T>} task
   */
  function inTurn(task) {
    const result = queue.then(() => started).then(({ interpreter }) => task(interpreter));
    queue = Promise.allSettled([result]).then(() => {});
    return result;
  }

  /**
   * @param {Remote<Interpreter>} interpreter
   * @param {string} module
   */
  async function install(interpreter, module) {
    if (!manifest.onDemand[module]) {
      throw new Error(module === "pandas" ? FAULTS.noPandas() : FAULTS.noMatplotlib());
    }
    // A failure here leaves Python as it was, so only the call is lost, and it can be repeated.
    const lacking = manifest.onDemand[module].filter(({ url }) => !fetched.has(url));
    const wheels = await unpack(fetchAssets(lacking, signal)).catch(({ message }) => {
      throw new Unfetched(module, message);
    });
    await watch(interpreter.install(wheels), CALL_SECONDS, "noAnswer");
    for (const { url } of lacking) fetched.add(url);
  }

  /** @type {Python["call"]} */
  function call(method, args = {}, data = new Uint8Array()) {
    const argumentsJson = JSON.stringify(args);
    /** @param {Remote<Interpreter>} interpreter */
    async function answering(interpreter) {
      const installed = new Set();
      for (;;) {
        const asking = interpreter.call(method, argumentsJson, data);
        const { json, data: arrays } = await watch(asking, CALL_SECONDS, "noAnswer");
        /** @type {Packed["answer"]} */
        const answer = JSON.parse(json);
        const { needs } = answer;
        if (!needs) return { answer, data: arrays };
        if (installed.has(needs)) throw new Error(say("Python could not load {needs}.", { needs }));
        await install(interpreter, needs);
        installed.add(needs);
      }
    }
    if (method !== "open") return inTurn(answering);
    // It never needs a module, so the next call can follow it while this thread draws the table.
    return inTurn(async (interpreter) => [answering(interpreter)]).then(([answer]) => answer);
  }

  return {
    ready,
    call,
    heapBytes: () =>
      inTurn((interpreter) => watch(interpreter.heapBytes(), CALL_SECONDS, "noAnswer")),
    stop: () => life.abort(new Error(say("Python was stopped."))),
  };
}

/**
 * Waits for the worker's answer, unless the worker dies or the time runs out.
 * @typedef {<T>(work: Promise<T>, seconds: number, fault: Fault) => Promise<T>} Watch
 */

/**
 * @param {object} options
 * @param {(progress: Progress) => void} options.onProgress
 * @param {(error: Error) => void} options.die
 * @param {Watch} options.watch
 * @param {AbortSignal} options.signal
 */
async function start({ onProgress, die, watch, signal }) {
  // Bytes fill most of the bar and the steps that follow them fill the rest.
  const steps = [say("Starting Python"), say("Loading NumPy"), say("Ready")];
  let downloaded = 0;
  let stepsDone = 0;
  function report() {
    const stage = downloaded < 1 ? say("Downloading Python") : steps[stepsDone];
    if (!signal.aborted) onProgress({ stage, fraction: (6 * downloaded + stepsDone) / 8 });
  }
  /** @param {Promise<void>} work */
  async function step(work) {
    await watch(work, START_SECONDS, "stalledStart");
    stepsDone += 1;
    report();
  }

  const assets = [manifest.worker, manifest.wasm, manifest.standardLibrary, ...manifest.wheels];
  const downloads = download(assets, {
    signal,
    onProgress(fraction) {
      downloaded = fraction;
      report();
    },
  });
  const [script, packedWasm, standardLibrary, ...wheels] = downloads;
  const wasm = packedWasm.then(gunzip);
  Promise.all([...downloads, wasm]).catch(die);

  const interpreter = spawn(await script, () => die(new Error(FAULTS.died())), signal);
  const running = interpreter.answer();
  const core = await Promise.all([wasm, standardLibrary]);
  const booting = step(interpreter.boot(transfer(core, [core[0].buffer, core[1].buffer])));
  // A worker needs this thread to get going. Then Python starts while the wheels are unpacked.
  await Promise.race([running, booting]);
  const [archives] = await Promise.all([unpack(wheels), booting]);
  await step(interpreter.openBridge(archives));
  return { interpreter };
}

/**
 * @param {Uint8Array<ArrayBuffer>} script
 * @param {() => void} onDeath
 * @param {AbortSignal} signal
 * @returns {Remote<Interpreter>}
 */
function spawn(script, onDeath, signal) {
  signal.throwIfAborted();
  // Only a worker made from a blob inherits the page's Content-Security-Policy.
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(url, { type: "module" });
  signal.addEventListener("abort", () => {
    worker.terminate();
    URL.revokeObjectURL(url);
  });
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    onDeath();
  });
  /** @type {Remote<Interpreter>} */
  const interpreter = wrap(worker);
  // A worker that is killed fires no event, but the lock that it held comes free.
  interpreter
    .holdLock(url)
    .then(() => navigator.locks.request(url, { signal }, onDeath))
    .catch(() => {}); // Plain HTTP has no locks; the time limits remain.
  return interpreter;
}

/**
 * The wheels as plain zips, marked to move to the worker without a copy.
 * @param {Promise<Uint8Array<ArrayBuffer>>[]} wheels
 */
async function unpack(wheels) {
  const archives = await Promise.all(wheels.map((wheel) => wheel.then(gunzip)));
  const buffers = archives.map((archive) => archive.buffer);
  return transfer(archives, buffers);
}
