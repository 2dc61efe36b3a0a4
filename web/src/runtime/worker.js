// Runs Python. The page hands over every file, already checked: this worker fetches nothing.
import { expose, transfer } from "comlink";
import { loadPyodide } from "pyodide";
// @ts-expect-error Pyodide ships no types for its Emscripten half.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import stockLock from "pyodide/pyodide-lock.json";
import { Fatal } from "./faults.js";
import { gunzip, unzip } from "./unzip.js";

/**
 * @import {WheelFile} from "./unzip.js"
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 */

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {import("pyodide/ffi").PyCallable} */
let bridgeCall;
/** Copies an array into Python once, where toPy() and tobytes() would twice. @type {typeof bridgeCall} */
let toBytes;
/** The modules that memory_importer.py serves. @type {Map<string, Bytes>} */
const bytecode = new Map();
/** The files of the standard library that come on demand. @type {Set<string>} */
let awaited;

const interpreter = {
  /** Tells the page that this worker is running. */
  answer() {},

  /**
   * Resolves once this worker holds the lock, which it then keeps for life.
   * @param {string} name
   * @returns {Promise<void>}
   */
  holdLock: (name) =>
    new Promise((held, refused) => {
      navigator.locks.request(name, () => new Promise(() => held())).catch(refused);
    }),

  /** @param {Bytes[]} files */
  async boot([wasm, standardLibrary]) {
    // loadPyodide() can only fetch these two files, and never settles if the first fails to
    // compile. So while it runs, stand in for the two functions that it would use.
    const { fetch } = globalThis;
    const { instantiateStreaming } = WebAssembly;
    try {
      pyodide = await new Promise((resolve, reject) => {
        const response = { ok: true, arrayBuffer: () => openStandardLibrary(standardLibrary) };
        globalThis.fetch = async () => /** @type {Response} */ (response);
        WebAssembly.instantiateStreaming = (_response, imports) => {
          const instantiating = WebAssembly.instantiate(wasm, imports);
          instantiating.catch(reject);
          return instantiating;
        };
        loadPyodide({
          indexURL: `${location.origin}/`,
          lockFileContents: JSON.stringify({ info: stockLock.info, packages: {} }),
          createPyodideModule,
          // The libraries were compiled without docstrings, and must not look for them.
          env: { PYTHONOPTIMIZE: "2" },
        }).then(resolve, reject);
      });
    } catch (error) {
      throw error instanceof WebAssembly.CompileError ? new Fatal("tooOld") : explained(error);
    } finally {
      globalThis.fetch = fetch;
      WebAssembly.instantiateStreaming = instantiateStreaming;
    }
  },

  /** @param {Bytes[]} archives */
  install(archives) {
    const files = archives.flatMap(unzip);
    guarded(() => store(files, (name) => awaited.has(name)));
  },

  /** @param {Bytes[]} archives */
  openBridge(archives) {
    guarded(() => {
      store(archives.flatMap(unzip), (name) => name.endsWith(".pyc"));
      pyodide
        .pyimport("memory_importer")
        .install(sitePackages(), bytecode, [...awaited].join("\n"));
      toBytes = pyodide.pyimport("operator").methodcaller("to_bytes");
      const gc = pyodide.pyimport("gc");
      bridgeCall = pyodide.pyimport("linclass.bridge").call;
      gc.freeze(); // Modules live for ever, so no collection need look through them.
      gc.enable(); // sitecustomize.py turned it off.
    });
  },

  /**
   * @param {string} method
   * @param {string} argumentsJson
   * @param {Uint8Array} data
   * @returns {{json: string, data: Bytes}}
   */
  call(method, argumentsJson, data) {
    return guarded(() => {
      const bytes = toBytes(data);
      try {
        const result = bridgeCall(method, argumentsJson, bytes);
        const [json, answer] = result.toJs(); // A copy: never a view of Python's heap.
        result.destroy();
        return transfer({ json, data: answer }, [answer.buffer]);
      } catch (error) {
        if (/** @type {any} */ (error).type !== "NotFetchedError") throw error;
        forgetLastException();
        const json = JSON.stringify({ needs: "standard_library", arrays: [] });
        return { json, data: new Uint8Array() };
      } finally {
        bytes.destroy();
      }
    });
  },

  /** @returns {number} The most that has ever been in use. The memory around it grows in leaps. */
  heapBytes: () => /** @type {any} */ (pyodide)._module._sbrk(0),
};

/**
 * One of its files is for this worker. linclass/site/first_files.py adds it.
 * @param {Bytes} packed
 */
async function openStandardLibrary(packed) {
  const archive = await gunzip(packed);
  const list = unzip(archive).find(({ name }) => name === "rest.txt");
  awaited = new Set(new TextDecoder().decode(list?.bytes).split("\n"));
  return archive.buffer;
}

/**
 * Unlike loadPackage(), this leaves each compiled extension alone until it is imported.
 * @param {WheelFile[]} files
 * @param {(name: string) => boolean} staysInMemory
 */
function store(files, staysInMemory) {
  const root = sitePackages();
  const folders = new Set();
  for (const { name, bytes } of files) {
    if (staysInMemory(name)) {
      bytecode.set(name, bytes);
      continue;
    }
    const folder = name.replace(/[^/]*$/, "");
    if (!folders.has(folder)) pyodide.FS.mkdirTree(`${root}/${folder}`);
    folders.add(folder);
    pyodide.FS.writeFile(`${root}/${name}`, bytes, { canOwn: true });
  }
  // importlib.invalidate_caches() would also have the standard library's index read again.
  pyodide.pyimport("sys").path_importer_cache.clear();
}

/** Python keeps its last exception, and with it every array in the traceback. */
function forgetLastException() {
  const sys = pyodide.pyimport("sys");
  sys.last_exc = sys.last_value = sys.last_traceback = undefined;
  sys.destroy();
}

/** @returns {string} */
const sitePackages = () => pyodide.pyimport("site").getsitepackages()[0];

/**
 * @template T
 * @param {() => T} work
 */
function guarded(work) {
  try {
    return work();
  } catch (error) {
    throw explained(error);
  }
}

/**
 * Any Python exception but MemoryError costs one call. Anything else has broken the interpreter.
 * @param {any} error
 */
function explained(error) {
  // NumPy's is a subclass, _ArrayMemoryError. The heap never shrinks, so only a restart helps.
  if (error.type?.endsWith("MemoryError") || /memory|allocat/i.test(error.type ? "" : error)) {
    return new Fatal("outOfMemory");
  }
  console.error(String(error));
  if (!error.type || error.pyodide_fatal_error) return new Fatal("died");
  forgetLastException();
  const summary = error.message.slice(error.message.lastIndexOf(error.type)).split("\n")[0];
  return new Error(summary);
}

/** @typedef {typeof interpreter} Interpreter */
expose(interpreter);
