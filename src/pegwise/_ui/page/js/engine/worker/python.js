// Starts Pyodide with the service in it: afresh, or from a copy of its memory.

import { filesOf } from "./archives.js";
import { copyMemory, PAGE, restoreMemory } from "./memory.js";

/** @import { Bytes } from "./archives.js" */

const ROOT = "/python";

/** Past this, Python gets a MemoryError. Without it, a phone would close the whole tab. */
const MOST_MEMORY = 512 * 2 ** 20;

/** The least zip file. Pyodide wants its library as one, but the library is among the archives. */
const EMPTY_ZIP = "data:application/zip;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";

/** The libraries that a snapshot may use: those that `import numpy` loads, and the kernels. */
const LINKED = /\/(_multiarray_umath|_umath_linalg)\..*\.so$|\.wasm$/;

const { grow } = WebAssembly.Memory.prototype;
/** @type {(this: WebAssembly.Memory, pages: number) => number} */
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * PAGE > MOST_MEMORY) throw new RangeError("Out of memory");
  return grow.call(this, pages);
};

/** @param {Bytes} text */
const scriptOf = (text) =>
  import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));

/**
 * An archive's files, and the libraries among them, compiled.
 * @param {Promise<Bytes>} archive
 */
async function open(archive) {
  const files = filesOf(await archive).map(([path, content]) => ({
    path: `${ROOT}/${path}`,
    content,
  }));
  const compiling = files
    .filter(({ path }) => LINKED.test(path))
    .map(async ({ path, content }) => ({ path, module: await WebAssembly.compile(content) }));
  return { files, libraries: await Promise.all(compiling) };
}

/**
 * Put the files on Python's path, and link the libraries.
 * @param {any} runtime Emscripten's
 * @param {Awaited<ReturnType<typeof open>>[]} archives
 */
function install(runtime, archives) {
  const { FS, preloadedWasm } = runtime;
  const made = new Set();
  for (const { path, content } of archives.flatMap(({ files }) => files)) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(folder)) FS.mkdirTree(folder);
    made.add(folder);
    Object.assign(FS.create(path), { contents: content, usedBytes: content.length });
  }
  // Undefined symbols are sought once for all, as that is slow.
  for (const { path, module } of archives.flatMap(({ libraries }) => libraries))
    preloadedWasm[path] = runtime.loadWebAssemblyModule(module, { allowUndefined: true }, path, {});
  runtime.reportUndefinedSymbols();
}

/** @type {(module: WebAssembly.Module, imports: any) => WebAssembly.Instance} */
function instantiate(module, imports) {
  // Emscripten would compile a wrapper for each function of OpenGL, which nothing here calls.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    if (from === "GOT.func" && name.startsWith("emscripten_gl")) imports[from][name].value = 0;
  }
  return new WebAssembly.Instance(module, imports);
}

/**
 * Work on each part begins as it arrives.
 * @param {Record<string, Promise<Bytes>>} parts
 * @param {Promise<import("./memory.js").Memory>} [copy]
 */
export async function startPython(parts, copy) {
  const [compiled, { loadPyodide }, glue, lock, memory, ...archives] = await Promise.all([
    parts.python.then((bytes) => WebAssembly.compile(bytes)),
    parts.loader.then(scriptOf),
    parts.glue.then(scriptOf),
    parts.lock,
    copy,
    ...[parts.library, parts.wheels, parts.pegwise].map(open),
  ]);
  // Pyodide has no option to take a module that is already compiled.
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: compiled,
    instance: instantiate(compiled, imports),
  });
  /** @type {any} */
  let runtime;
  const pyodide = await loadPyodide({
    indexURL: "data:,/",
    stdLibURL: EMPTY_ZIP,
    stderr: console.error,
    env: { PYTHONPATH: ROOT },
    lockFileContents: new TextDecoder().decode(lock),
    _makeSnapshot: !memory,
    _loadSnapshot: memory && new Uint8Array(),
    async createPyodideModule(/** @type {any} */ settings) {
      settings.preRun.push(() => install(settings, archives));
      runtime = await glue.default(settings);
      if (memory) {
        restoreMemory(runtime, memory);
        memory.content = new Uint8Array(); // Pyodide holds on to this function, and all that it sees.
      }
      return runtime;
    },
  });
  const functions = runtime.wasmTable.length;
  if (memory && memory.layout.functions !== functions)
    throw new Error("The snapshot does not fit.");
  // Secrets and seeds come from the system. But nothing else may repeat from visit to visit, either.
  pyodide.pyimport("random").seed();
  const service = pyodide.pyimport("pegwise._ui.browser");
  return {
    /** @type {(call: string, route: string, body: string) => string} */
    call: (call, route, body) => service[call](route, body),
    /** @returns {number} */
    size: () => runtime.HEAP8.length,
    memory: () => copyMemory(runtime, functions),
  };
}
