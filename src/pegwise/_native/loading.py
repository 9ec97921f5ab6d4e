"""Bringing the kernels' machine code into this process, once."""

import ctypes
import os
import sys
import threading
from collections.abc import Callable
from functools import cache

from pegwise._native import first_use, stored, targets

Library = Callable[[str], int]
"""The address of a symbol, or 0."""

_Entry = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_int32, ctypes.py_object, ctypes.py_object)

_lock = threading.RLock()
if hasattr(os, "register_at_fork"):  # A fork must wait for the loading, or its child would hang.
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def library() -> Library | None:
    with _lock:
        return _library()


def entry(symbol: str) -> Callable[..., int]:
    """A kernel's way in: see the module `entry`."""
    with _lock:
        address_of = _library()
        if not (address := address_of and address_of(symbol)):
            raise RuntimeError(f"There is no machine code for {symbol}.")
        return _Entry(address)


@cache
def _library() -> Library | None:
    return _side_modules() if sys.platform == "emscripten" else _object_files()


def _side_modules() -> Library | None:
    paths = [stored.BUILT / stored.file_name(unit, targets.WASM) for unit in stored.UNITS]
    try:
        modules = [ctypes.PyDLL(str(path)) for path in paths]
    except OSError:  # They were not built, or this browser has no SIMD.
        return None

    def address_of(symbol: str) -> int:
        found = [module[symbol] for module in modules if hasattr(module, symbol)]
        return ctypes.cast(found[0], ctypes.c_void_p).value or 0 if found else 0

    return address_of


def _object_files() -> Library | None:
    try:
        from llvmlite import binding

        binding.check_jit_execution()
    except (ImportError, OSError):
        return None
    target = targets.chosen()
    machine = targets.machine(target)
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    for unit in stored.UNITS:
        if not (code := stored.find(unit, target) or first_use.compiled(unit, target)):
            return None
        engine.add_object_file(binding.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return lambda symbol: int(engine.get_function_address(symbol))
