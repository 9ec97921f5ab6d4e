"""The compiler: `python -m pegwise._native.build`.

    for TRIPLE FOLDER  code for every processor of a system, as in a wheel: `for arm64-darwin`
    native FOLDER      the same for this machine's system
    host FOLDER        code for this processor only
    wasm FOLDER        WebAssembly for Pyodide. It needs the linker in the package `ziglang`
    unit UNIT TARGET   one unit, to the standard output and the user's cache

Code is used if it lies in the package's `_native/built`. With `python -X dev`, an error has its
traceback.
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from llvmlite import binding

from pegwise._model.errors import InputError
from pegwise._native import stored, targets
from pegwise._native.targets import WASM, Target


class Translation(NamedTuple):
    """A unit in LLVM's language, for some targets of one architecture."""

    symbols: list[str]
    bitcode: bytes
    instructions: dict[Target, str]
    vectorise: bool
    """Whether LLVM may widen loops. Those of the search are short, and only get slower."""


def translate(unit: str, wanted: list[Target]) -> Translation:
    front_end, machine = _front_end(), targets.machine(wanted[0])
    symbols, texts = front_end.translate(unit, 32 if WASM in wanted else 64)
    module = _parsed("", machine)
    for text in texts:
        module.link_in(_parsed(text, machine))
    _hide_all_but(symbols, module)
    passes = binding.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_sroa_pass()
    passes.add_instruction_combine_pass()
    passes.add_simplify_cfg_pass()
    passes.run(module, binding.create_pass_builder(machine, binding.PipelineTuningOptions()))
    instructions = {target: front_end.instructions(target.features.split()) for target in wanted}
    return Translation(symbols, module.as_bitcode(), instructions, unit != "search")


def assemble(translation: Translation, target: Target) -> bytes:
    """An object file."""
    machine = targets.machine(target)
    module = binding.parse_bitcode(translation.bitcode)
    module.link_in(_parsed(translation.instructions[target], machine))
    _hide_all_but(translation.symbols, module)
    tuning = binding.PipelineTuningOptions(speed_level=3)
    tuning.loop_vectorization, tuning.slp_vectorization = translation.vectorise, False
    optimiser = binding.create_pass_builder(machine, tuning)
    optimiser.getModulePassManager().run(module, optimiser)
    for function in module.functions:
        if function.is_declaration and not function.name.startswith(("llvm.", "Py")):
            raise TypeError(f"A kernel calls {function.name}. It may not allocate or use Python.")
    if target == WASM and re.search(r"bitcast <(32|64) x i1>", str(module)):
        raise TypeError("LLVM 22 turns a wide comparison into wrong WebAssembly bits. Avoid it.")
    return bytes(machine.emit_object(module))


def _front_end() -> Any:
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]  # A user's settings are not for code that others may load.
    from pegwise._native import front_end

    return front_end


def _parsed(text: str, machine: Any) -> Any:
    lines = [line for line in text.splitlines() if not line.startswith("target ")]
    layout = f'target triple = "{machine.triple}"\ntarget datalayout = "{machine.target_data}"'
    return binding.parse_assembly("\n".join([layout, *lines]))


def _hide_all_but(symbols: list[str], module: Any) -> None:
    for value in [*module.functions, *module.global_variables]:
        if not value.is_declaration and value.name not in symbols:
            value.linkage = "internal"


def side_module(code: bytes, symbols: list[str]) -> bytes:
    """Link WebAssembly as Emscripten's kind of shared library."""
    with TemporaryDirectory() as folder:
        Path(folder, "unit.o").write_bytes(code)
        options = "-shared --experimental-pic --unresolved-symbols=import-dynamic --strip-all"
        exports = [f"--export={symbol}" for symbol in symbols]
        linker = [sys.executable, "-m", "ziglang", "wasm-ld", *options.split(), *exports]
        subprocess.run([*linker, "unit.o", "-o", "unit.wasm"], cwd=folder, check=True)
        return Path(folder, "unit.wasm").read_bytes()


def write(translation: Translation, target: Target, path: Path) -> None:
    code = assemble(translation, target)
    if target == WASM:
        path.write_bytes(side_module(code, translation.symbols))
    else:
        stored.write(path, code)


def build(wanted: list[Target], folder: Path) -> None:
    """Translate each unit once, and assemble it for each target, on every core."""
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        units = {pool.submit(translate, unit, wanted): unit for unit in reversed(stored.UNITS)}
        jobs = [
            pool.submit(
                write, done.result(), target, folder / stored.file_name(units[done], target)
            )
            for done in as_completed(units)
            for target in wanted
        ]
        for job in jobs:
            job.result()


def cached(unit: str, target: Target) -> bytes:
    """One process compiles a unit while the others wait. The cache need not be writable."""
    from filelock import FileLock

    path = stored.cache_folder() / stored.file_name(unit, target)
    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(path.with_suffix(".lock")))
        if not (code := stored.read(path)):
            code = assemble(translate(unit, [target]), target)
            with suppress(InputError):
                stored.write(path, code)
        return code


def main(arguments: list[str]) -> None:
    match arguments:
        case ["for", triple, folder]:
            build(targets.of_system(triple), Path(folder))
        case ["native", folder]:
            build(targets.native(), Path(folder))
        case ["host", folder]:
            build([targets.chosen()], Path(folder))
        case ["wasm", folder]:
            build([WASM], Path(folder))
        case ["unit", unit, name]:
            (target,) = (target for target in targets.native() if target.name == name)
            sys.stdout.buffer.write(stored.with_checksum(cached(unit, target)))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        sys.exit(f"{type(error).__name__}: {error}")
