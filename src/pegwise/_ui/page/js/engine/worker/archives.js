// Unpacks the engine's parts, which are gzip files. Those that hold Python are tar archives inside.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const TAR_BLOCK = 512;

/**
 * Into one buffer of the size that ends a gzip file. `arrayBuffer` would need twice the memory.
 * @param {Blob} part
 */
async function unzip(part) {
  const bytes = new Uint8Array(new DataView(await part.slice(-4).arrayBuffer()).getUint32(0, true));
  let filled = 0;
  const write = (/** @type {Uint8Array} */ chunk) => {
    bytes.set(chunk, filled);
    filled += chunk.length;
  };
  const unzipped = part.stream().pipeThrough(new DecompressionStream("gzip"));
  await unzipped.pipeTo(new WritableStream({ write }));
  return bytes;
}

/** @param {Record<string, Blob>} parts */
export const unzipAll = (parts) =>
  Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, unzip(part)]));

/**
 * The files of an archive, which has only plain ones. Nothing is copied.
 * @param {Bytes} archive
 */
export function filesOf(archive) {
  const decoder = new TextDecoder();
  /** @type {(start: number, length: number) => string} */
  const text = (start, length) =>
    decoder.decode(archive.subarray(start, start + length)).split("\0", 1)[0] ?? "";
  /** @type {[path: string, content: Bytes][]} */
  const files = [];
  for (let header = 0; archive[header]; ) {
    const path = [text(header + 345, 155), text(header, 100)].filter(Boolean).join("/");
    const start = header + TAR_BLOCK;
    const size = Number.parseInt(text(header + 124, 12), 8);
    files.push([path, archive.subarray(start, start + size)]);
    header = start + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
  return files;
}
