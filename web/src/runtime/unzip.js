// Unpacks the site's wheels with the browser's own inflater, while the worker is busy starting
// Python. It reads only what linclass/site/packages.py writes: deflated files, sizes up front.
import { readInto } from "./download.js";

/** @typedef {{name: string, bytes: Uint8Array<ArrayBuffer>}} WheelFile */

const LOCAL_FILE_HEADER = 0x04034b50;

/**
 * @param {Uint8Array<ArrayBuffer>} archive
 * @returns {Promise<WheelFile[]>}
 */
export async function unzip(archive) {
  const view = new DataView(archive.buffer);
  const files = [];
  for (let header = 0; view.getUint32(header, true) === LOCAL_FILE_HEADER; ) {
    const nameEnd = header + 30 + view.getUint16(header + 26, true);
    const start = nameEnd + view.getUint16(header + 28, true);
    const end = start + view.getUint32(header + 18, true);
    const name = new TextDecoder().decode(archive.subarray(header + 30, nameEnd));
    const bytes = new Uint8Array(view.getUint32(header + 22, true));
    await inflate(archive.subarray(start, end), bytes);
    files.push({ name, bytes });
    header = end;
  }
  return files;
}

/**
 * @param {Uint8Array<ArrayBuffer>} deflated
 * @param {Uint8Array} bytes
 */
function inflate(deflated, bytes) {
  const { readable, writable } = new DecompressionStream("deflate-raw");
  const writer = writable.getWriter();
  const reading = readInto(bytes, readable.getReader());
  return Promise.all([reading, writer.write(deflated), writer.close()]);
}
