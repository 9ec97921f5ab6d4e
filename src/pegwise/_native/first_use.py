"""Compiling a unit whose code is missing. A failure is told once, and is not tried again."""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

from pegwise._files.files import write_text
from pegwise._model.errors import InputError
from pegwise._model.limits import announce
from pegwise._native import stored
from pegwise._native.targets import Target

_STOPPED_FROM_OUTSIDE = (-2, -9, -15, 0xC000013A)
"""The exit statuses after SIGINT, SIGKILL and SIGTERM, and after Ctrl-C on Windows."""


def compiled(unit: str, target: Target) -> bytes | None:
    """The code comes through a pipe, so that a full disk does not matter."""
    import subprocess

    report = _report_path(unit, target)
    with suppress(OSError):
        if report.exists():
            return None
    announce("Compiling the engine, on the first run only")
    python = [sys.executable, "-P", "-W", "ignore"]
    command = [*python, "-m", f"{__package__}.build", "unit", unit, target.name]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        compiler = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, env=environment
        )
    except OSError as error:
        _tell(f"The compiler did not start: {error}")
        return None
    if code := stored.checked(compiler.stdout):
        return code
    if compiler.returncode in _STOPPED_FROM_OUTSIDE:
        _tell("The compiler was stopped. The next run tries again.")
    else:
        said = compiler.stderr.decode(errors="replace").strip()
        _report(said or f"The compiler ended with status {compiler.returncode}.", report)
    return None


def _report_path(unit: str, target: Target) -> Path:
    """Another source, Python or release of the compiler's packages gets another try."""
    from importlib.metadata import distributions

    releases = [
        found.version
        for name in ("llvmlite", "numba", "numpy")
        for found in distributions(name=name)
    ]
    attempt = [stored.file_name(unit, target), sys.prefix, sys.version, releases]
    digest = hashlib.sha256(repr(attempt).encode()).hexdigest()
    return stored.cache_folder() / f"failed-{digest[:16]}.txt"


def _report(reason: str, path: Path) -> None:
    try:
        write_text(path, f"{reason}\n")
    except InputError:
        _tell(reason)
    else:
        _tell(
            f"{reason.splitlines()[0]}\nInstalling pegwise again may mend this. It is said only "
            f"once: to see the whole error or to try again, read or delete {path}"
        )


def _tell(reason: str) -> None:
    import logging

    logger = logging.getLogger("pegwise")
    logger.warning("pegwise: The engine did not compile, so it runs slowly. %s", reason)
