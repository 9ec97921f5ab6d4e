// Copies the state of a running Python, and puts it into a runtime where Python has not started.
//
// Pyodide's own snapshots copy all of the memory, though most of it is empty, and know nothing of
// compiled libraries, whose code lies outside it. So every start links the same libraries in the
// same order before Python runs. They then have the same addresses, and a copy's pointers hold.

/**
 * @typedef {object} Layout
 * @property {number} size Of the whole memory, in bytes.
 * @property {number[]} pages Which of its pages are not empty.
 * @property {[handle: string, library: string][]} handles By which Python knows its libraries.
 * @property {number} functions How many there were when Python had just started.
 * @property {unknown} objects Pyodide's account of the JavaScript objects that Python holds.
 */

/** @typedef {{layout: Layout, content: import("./archives.js").Bytes}} Memory */

export const PAGE = 65536;

/** @type {(bytes: Uint8Array, page: number) => Uint8Array} */
const pageOf = (bytes, page) => bytes.subarray(page * PAGE, (page + 1) * PAGE);

/** @type {(runtime: any, page: number) => boolean} */
function isEmpty({ HEAP32 }, page) {
  const words = PAGE / HEAP32.BYTES_PER_ELEMENT;
  for (let at = page * words; at < (page + 1) * words; at++) if (HEAP32[at]) return false;
  return true;
}

/**
 * @param {any} runtime Emscripten's
 * @param {number} functions
 * @returns {Memory}
 */
export function copyMemory(runtime, functions) {
  const { API, HEAPU8, LDSO, wasmTable } = runtime;
  for (let added = functions; added < wasmTable.length; added++) {
    if (wasmTable.get(added)) throw new Error("No snapshot is made, as a library was linked late.");
  }
  const size = HEAPU8.length;
  const pages = [...Array(size / PAGE).keys()].filter((page) => !isEmpty(runtime, page));
  const content = new Uint8Array(pages.length * PAGE);
  for (const [index, page] of pages.entries()) content.set(pageOf(HEAPU8, page), index * PAGE);
  /** @type {Layout["handles"]} */
  const handles = Object.entries(LDSO.loadedLibsByHandle).map(([key, { name }]) => [key, name]);
  const objects = API.serializeHiwireState();
  return { layout: { size, pages, handles, functions, objects }, content };
}

/**
 * @param {any} runtime
 * @param {Memory} memory
 */
export function restoreMemory(runtime, { layout, content }) {
  const { size, pages, handles, objects } = layout;
  for (const [handle, name] of handles) runtime.loadDynamicLibrary(name, {}, {}, Number(handle));
  // The stack is large, and holds nothing between calls.
  runtime.HEAPU8.fill(0, 0, runtime._emscripten_stack_get_end());
  runtime.HEAPU8.fill(0, runtime._emscripten_stack_get_base(), runtime._sbrk(0));
  runtime.growMemory(size);
  for (const [index, page] of pages.entries())
    runtime.HEAPU8.set(pageOf(content, index), page * PAGE);
  runtime.API.restoreSnapshot = () => objects;
}
