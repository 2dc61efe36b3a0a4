/** The one Python worker, and its replacement when it dies. */

import { batch } from "@preact/signals";
import { startPython } from "../runtime/index.js";
import { fatal, loading } from "./store.js";
import { unpack } from "./wire.js";

/** @type {ReturnType<typeof startPython> | undefined} */
let worker;

export function currentWorker() {
  return worker;
}

export function restartPython() {
  worker?.stop();
  const started = startPython({
    onProgress(stage) {
      if (worker === started && loading.value) loading.value = stage;
    },
    onFatal(error) {
      if (worker === started) fatal.value = error.message;
    },
  });
  worker = started;
  batch(() => {
    fatal.value = null;
    loading.value = { stage: "Starting", fraction: 0 };
  });
  started.ready.then(
    () => {
      if (worker === started) loading.value = null;
    },
    // onFatal has reported it.
    () => {},
  );
}

/** @param {string} method @param {object} args @param {Uint8Array} [bytes] */
export async function ask(method, args = {}, bytes = undefined) {
  if (!worker) throw new Error("Python has not been started.");
  const { reply, data } = await worker.call(method, args, bytes);
  return unpack(reply, data);
}

/** A table as the arguments and bytes of a call. @param {import("../types.js").Source} source */
export function asBytes(source) {
  if (source.kind === "text") return new TextEncoder().encode(source.text);
  return source.kind === "file" ? source.bytes : undefined;
}
