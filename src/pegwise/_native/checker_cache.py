"""Keeping the checker's compiled kernels on disk. A cache that fails costs time and no more."""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock as lock
from numba.core.dispatcher import Dispatcher

if hasattr(os, "register_at_fork"):  # A fork must wait for the compiler, or its child would hang.
    os.register_at_fork(
        before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
    )


class _HealingCache(FunctionCache):  # type: ignore[misc]
    """Numba's own cache lets every error through, and leaves a damaged file in place."""

    def __init__(self, function: Any, digest: str) -> None:
        super().__init__(function)
        # Numba looks only at a kernel's own file, though it holds code from the others.
        self._cache_file._source_stamp = digest

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            self._forget()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception:  # The index is written first, and may now name a file of older code.
            self._forget()

    def _forget(self) -> None:
        with suppress(OSError):
            Path(self._cache_file._index_path).unlink()


def cache_kernels(package: ModuleType) -> None:
    """For every kernel in the modules of the package that have been imported."""
    sources = sorted(Path(package.__path__[0]).rglob("*.py"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    modules = [each for name, each in [*sys.modules.items()] if name.startswith(package.__name__)]
    members = [member for module in modules for member in vars(module).values()]
    for kernel in {member for member in members if isinstance(member, Dispatcher)}:
        with suppress(RuntimeError, OSError):  # Nowhere is writable.
            kernel._cache = _HealingCache(kernel.py_func, digest)
