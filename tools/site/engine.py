"""The engine's parts: Pyodide, and three archives of compiled Python for its file system.

Each part is gzipped here, so that its size does not depend on what a host compresses.
"""

import gzip
import io
import shutil
import sys
import tarfile
import zipfile
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.site import fetch
from tools.site.cache import cached

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1] / "src" / "pegwise"
RECIPE = [Path(__file__), HERE / "fetch.py", HERE / "precompile.mjs", fetch.WHEELS]
PYODIDE_FILES = {
    "loader": "pyodide.mjs",
    "glue": "pyodide.asm.mjs",
    "lock": "pyodide-lock.json",
    "python": "pyodide.asm.wasm",
}

# What the engine never imports, as patterns of paths.
UNUSED_LIBRARY = """
    _pyrepl/* _pyio.py _pydatetime.py _pydecimal.py bdb.py cgi* cmd.py configparser.py curses/*
    dbm/* doctest.py email/* encodings/cp[0-35-9]* encodings/cp424.py encodings/euc* encodings/iso*
    encodings/koi* encodings/mac* ftplib.py http/* imaplib.py mailbox.py multiprocessing/*
    optparse.py pdb.py pickletools.py plistlib.py poplib.py pydoc* smtplib.py socketserver.py
    sqlite3/* tarfile.py tomllib/* trace.py unittest/* urllib/request.py wave.py wsgiref/* xml*
    argparse.py cProfile.py compileall.py mimetypes.py modulefinder.py profile.py pstats.py
    symtable.py zoneinfo/*
""".split()  # noqa: SIM905
UNUSED_IN_WHEELS = """
    */tests/* */include/* *.pyi *.pxd *.a *.dist-info/RECORD *.dist-info/METADATA *_tests.*
    */lapack_lite.* numpy/_pyinstaller/* numpy/f2py/* numpy/fft/* numpy/polynomial/*
    numpy/conftest.py numpy/random/_examples/* numpy/testing/*
    wcwidth/table_grapheme_overrides/_known*
""".split()  # noqa: SIM905
UNUSED_IN_PEGWISE = """
    *__pycache__* _bots/* _native/built/* _ui/cli/* _ui/page/* _ui/terminal/* _ui/web/*
""".split()  # noqa: SIM905


def parts() -> dict[str, bytes]:
    """By the names that the page's worker knows them by."""
    runtime = cached("runtime", RECIPE, _build_runtime)
    pegwise = cached("package", [*RECIPE, *_package_files()], _build_pegwise)
    paths = [*runtime.glob("*.gz"), *pegwise.glob("*.gz")]
    return dict(sorted((path.stem, path.read_bytes()) for path in paths))


def pyodide_folder() -> Path:
    """Pyodide as it is published."""
    return cached("runtime", RECIPE, _build_runtime) / "pyodide"


def _build_runtime(folder: Path) -> None:
    pyodide = folder / "pyodide"
    pyodide.mkdir()
    fetch.PYODIDE.fetch(pyodide)
    fetch.wheels(folder)
    for name, file in PYODIDE_FILES.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress((pyodide / file).read_bytes(), mtime=0))
    for name, zips, unused in [
        ("library", [pyodide / "python_stdlib.zip"], UNUSED_LIBRARY),
        ("wheels", folder.glob("*.whl"), UNUSED_IN_WHEELS),
    ]:
        with TemporaryDirectory() as scratch:
            for path in zips:
                with zipfile.ZipFile(path) as archive:
                    used = [file for file in archive.namelist() if not _matches(file, unused)]
                    archive.extractall(scratch, used)
            packed = _compiled_archive(Path(scratch), pyodide, docstrings=False)
        (folder / f"{name}.gz").write_bytes(packed)


def _matches(path: str | Path, patterns: list[str]) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns)


def _build_kernels(folder: Path) -> None:
    fetch.run(sys.executable, "-m", "pegwise._native.build", "wasm", folder)


def _package_files() -> list[Path]:
    files = (path for path in PACKAGE.rglob("*") if path.is_file())
    return [path for path in files if not _matches(path.relative_to(PACKAGE), UNUSED_IN_PEGWISE)]


def _build_pegwise(folder: Path) -> None:
    root = folder / "files"
    for path in _package_files():
        copy = root / path.relative_to(PACKAGE.parent)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    kernels = cached("kernels", PACKAGE.glob("_native/**/*.py"), _build_kernels)
    shutil.copytree(kernels, root / "pegwise" / "_native" / "built")
    (folder / "pegwise.gz").write_bytes(_compiled_archive(root, pyodide_folder(), docstrings=True))


def _compiled_archive(folder: Path, pyodide: Path, *, docstrings: bool) -> bytes:
    """A gzipped tar of the folder, with bytecode in place of source. Equal files give equal
    bytes, so that a browser keeps the parts that a release did not change."""
    fetch.run("node", HERE / "precompile.mjs", pyodide, folder, 0 if docstrings else 2)
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".py":
                member = tarfile.TarInfo(path.relative_to(folder).as_posix())
                member.size = path.stat().st_size
                archive.addfile(member, io.BytesIO(path.read_bytes()))
    return gzip.compress(packed.getvalue(), mtime=0)
