// Keeps a snapshot in the browser's cache: the engine's parts, unpacked, and Python's memory. It only
// saves time. One that another release or another browser made counts as none.
//
// Its body is a row of pieces, and a header lists the name, length and checksum of each.

/** @import { Bytes } from "./archives.js" */
/** @import { Memory } from "./memory.js" */

/** @typedef {{cache: string, url: string}} Place The query of the URL names the release. */

/**
 * SHA-256 would take as long as all the rest of a start.
 * @param {Bytes} bytes A whole buffer.
 */
function checksum(bytes) {
  const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
  let sum = bytes.subarray(words.byteLength).reduce((last, byte) => (last << 8) | byte, 0);
  let sumOfSums = 0;
  for (let at = 0; at < words.length; at++) {
    sum = (sum + words[at]) | 0;
    sumOfSums = (((sumOfSums << 1) | (sumOfSums >>> 31)) + sum) | 0;
  }
  return `${bytes.length} ${sum} ${sumOfSums}`;
}

/** @type {(piece: Blob, sum: string) => Promise<Bytes>} */
async function read(piece, sum) {
  const bytes = new Uint8Array(await piece.arrayBuffer());
  if (checksum(bytes) !== sum) throw new Error("The snapshot is damaged.");
  return bytes;
}

/**
 * Its pieces are still on their way. A damaged one fails the start, and the next is made afresh.
 * @param {Place} place
 * @returns {Promise<{parts: Record<string, Promise<Bytes>>, memory: Promise<Memory>} | undefined>}
 */
export async function findSnapshot({ cache, url }) {
  // Plain HTTP has no cache, and a private window may refuse it.
  const kept = await globalThis.caches?.match(url, { cacheName: cache }).catch(() => undefined);
  if (kept?.headers.get("Browser") !== navigator.userAgent) return undefined;
  const body = await kept.blob();
  /** @type {Record<string, Promise<Bytes>>} */
  const pieces = {};
  let start = 0;
  for (const [name, length, sum] of JSON.parse(kept.headers.get("Pieces") ?? "")) {
    pieces[name] = read(body.slice(start, start + length), sum);
    start += length;
  }
  const { layout, content, ...parts } = pieces;
  const memory = Promise.all([layout, content]).then(([text, content]) => ({
    layout: JSON.parse(new TextDecoder().decode(text)),
    content,
  }));
  return { parts, memory };
}

/**
 * The memory is copied at once. The snapshot then takes the place of any other.
 * @param {Place} place
 * @param {Record<string, Promise<Bytes>>} parts
 * @param {() => Memory} copyMemory
 */
export async function keepSnapshot({ cache, url }, parts, copyMemory) {
  const { layout, content } = copyMemory();
  /** @type {Record<string, Bytes>} */
  const pieces = {};
  for (const [name, part] of Object.entries(parts)) pieces[name] = await part;
  pieces.layout = new TextEncoder().encode(JSON.stringify(layout));
  pieces.content = content;
  const listed = Object.entries(pieces).map(([name, bytes]) => [
    name,
    bytes.length,
    checksum(bytes),
  ]);
  const headers = { Pieces: JSON.stringify(listed), Browser: navigator.userAgent };
  const snapshot = new Response(new Blob(Object.values(pieces)), { headers });
  const opened = await caches.open(cache);
  await opened.delete(url, { ignoreSearch: true });
  await opened.put(url, snapshot);
}
