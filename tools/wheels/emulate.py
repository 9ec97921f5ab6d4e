"""Build the wheel for another platform, and play and solve from it on this x86-64 Linux.

python -m tools.wheels.emulate wine   Windows on x86-64. It needs Wine
python -m tools.wheels.emulate qemu   Linux on ARM. It needs qemu-user

Both need micromamba, which brings that platform's Python from conda-forge.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.wheels.build import ROOT, build
from tools.wheels.trial import Python, Trial

VERSION = "3.14"


def run(*command: str | Path) -> None:
    if subprocess.run(command).returncode:
        sys.exit(f"This failed, for the reason above: {' '.join(map(str, command))}")


def install_python(folder: Path, platform: str, *packages: str) -> None:
    options = ["--quiet", "--yes", "--channel", "conda-forge", "--platform", platform]
    run("micromamba", "create", *options, "--prefix", folder, f"python={VERSION}", *packages)


def install_wheel(wheel: Path, folder: Path, platform: str) -> None:
    uv = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--only-binary", ":all:"]
    guest = ["--target", str(folder), "--python-platform", platform, "--python-version", VERSION]
    run(*uv, *guest, "--constraint", ROOT / "requirements.lock", wheel)


@contextmanager
def under_qemu(wheel: Path, folder: Path) -> Iterator[Python]:
    install_python(folder, "linux-aarch64", "sysroot_linux-aarch64>=2.28", "libstdcxx")
    install_wheel(wheel, folder / f"lib/python{VERSION}/site-packages", "aarch64-manylinux_2_28")
    libraries = folder / "aarch64-conda-linux-gnu" / "sysroot"
    emulator = ["qemu-aarch64", "-cpu", "cortex-a72", "-L", str(libraries)]
    # The checker runs as plain Python, since compiling it under qemu takes minutes.
    environment = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
    yield Python([*emulator, str(folder / "bin" / "python")], environment)


@contextmanager
def under_wine(wheel: Path, folder: Path) -> Iterator[Python]:
    install_python(folder, "win-64")
    install_wheel(wheel, folder / "Lib" / "site-packages", "x86_64-pc-windows-msvc")
    add_random_numbers(folder)
    environment = {
        **os.environ,
        "WINEPREFIX": str(folder / "wine"),
        "WINEPATH": str(folder / "Library" / "bin"),
        "WINEDEBUG": "-all",
        # Wine 8 lacks complex functions that NumPy calls, and Python's `platform` crashes its WMI.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;wbemprox,mscoree,mshtml,winemenubuilder.exe=",
    }
    try:
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=environment, capture_output=True)
        yield Python(["wine", str(folder / "python.exe")], environment)
    finally:
        subprocess.run(["wineserver", "--wait"], env=environment)


def add_random_numbers(folder: Path) -> None:
    """Pydantic needs a library that Wine 8 lacks. This one forwards to an older function."""
    zig, empty = [sys.executable, "-m", "ziglang"], folder / "empty.obj"
    run(*zig, "cc", "-target", "x86_64-windows-gnu", "-x", "c", "-c", os.devnull, "-o", empty)
    options = ["-dll", "-noentry", "-export:ProcessPrng=advapi32.SystemFunction036"]
    run(*zig, "lld-link", *options, empty, f"-out:{folder / 'bcryptprimitives.dll'}")


EMULATORS = {
    "wine": ("wine", "win_amd64", under_wine),
    "qemu": ("qemu-aarch64", "manylinux_2_27_aarch64", under_qemu),
}


def emulate(name: str) -> None:
    program, platform, installed = EMULATORS[name]
    for needed in ("micromamba", program):
        if not shutil.which(needed):
            sys.exit(f"This needs `{needed}` on PATH. Install it, and try again.")
    wheel = build(platform)
    with (
        TemporaryDirectory() as scratch,
        TemporaryDirectory() as empty,
        installed(wheel, Path(scratch, "python")) as python,
    ):
        Trial(python, Path(empty)).run("kernels")


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in EMULATORS:
        sys.exit(__doc__)
    emulate(sys.argv[1])
