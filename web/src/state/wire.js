/** Replies from Python: JSON, with large arrays in a binary block beside it. */

const ARRAYS = { uint8: Uint8Array, uint32: Uint32Array, float64: Float64Array };

/** Python refused the input, and said why. */
export class Refusal extends Error {
  /** @param {import("../types.js").Failure} failure */
  constructor({ message, fixes }) {
    super(message);
    this.fixes = fixes;
  }
}

/** @param {unknown} error @returns {import("../types.js").Failure} */
export function asFailure(error) {
  const message = error instanceof Error ? error.message : String(error);
  return { message, fixes: error instanceof Refusal ? error.fixes : {} };
}

/** @param {any} reply @param {Uint8Array} data @returns {any} */
export function unpack(reply, data) {
  if (reply.error) throw new Refusal(reply.error);
  for (const { path, type, start, end } of reply.arrays ?? []) {
    /** @type {(string | number)[]} */
    const keys = ["value", ...path];
    const parent = keys.slice(0, -1).reduce((node, key) => node[key], reply);
    const Typed = ARRAYS[/** @type {keyof typeof ARRAYS} */ (type)];
    parent[keys[keys.length - 1] ?? ""] = new Typed(data.slice(start, end).buffer);
  }
  return reply.value;
}

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** The variant that is safe in an address. @param {Uint8Array} bytes */
export function toBase64(bytes) {
  let binary = "";
  for (let start = 0; start < bytes.length; start += 8192) {
    binary += String.fromCharCode(...bytes.subarray(start, start + 8192));
  }
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
