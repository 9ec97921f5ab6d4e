// Compiles a folder of Python with Pyodide itself, since bytecode suits one version only.
// Usage: node precompile.mjs PYODIDE_FOLDER FOLDER OPTIMIZE

import { pathToFileURL } from "node:url";

const [pyodideFolder, root, optimize] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`).href);
// The columns that a traceback underlines take a sixth of the download's bytecode.
const pyodide = await loadPyodide({ stdout: console.error, env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/source", root);
const compiled = pyodide.runPython(`
import compileall, py_compile
compileall.compile_dir(
    "/source", ddir="", legacy=True, quiet=1, optimize=${Number(optimize)},
    invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
)`);
process.exit(compiled ? 0 : 1);
