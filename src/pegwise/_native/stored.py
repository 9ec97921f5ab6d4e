"""Machine code on disk: a file for each unit and target, in the package or in the user's cache."""

import hashlib
import os
import pkgutil
from contextlib import suppress
from pathlib import Path

from pegwise._files.files import replacing
from pegwise._native.targets import WASM, Target

SOURCE = Path(__file__).parent
BUILT = SOURCE / "built"
UNITS = [module.name for module in pkgutil.iter_modules([str(SOURCE)]) if module.ispkg]
"""The folders of kernels. Each is compiled by itself."""

_CHECKSUM_BYTES = 32


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("pegwise", appauthor=False))


def sources(unit: str) -> list[Path]:
    return sorted([*SOURCE.glob("*.py"), *(SOURCE / unit).glob("*.py")])


def file_name(unit: str, target: Target) -> str:
    """It changes with the source. A browser has no source to compare, and compiles nothing."""
    if target == WASM:
        return f"{unit}.wasm"
    digest = hashlib.sha256(target.triple.encode())
    for path in sources(unit):
        digest.update(path.read_bytes())
    return f"{unit}-{target.name}-{digest.hexdigest()[:16]}.code"


def find(unit: str, target: Target) -> bytes | None:
    """The code in the package, or else in the cache. A damaged file counts as missing."""
    name = file_name(unit, target)
    return read(BUILT / name) or read(cache_folder() / name)


def read(path: Path) -> bytes | None:
    with suppress(OSError):
        return checked(path.read_bytes())
    return None


def write(path: Path, code: bytes) -> None:
    """Raises `InputError` if the file cannot be written."""
    with replacing(path) as file:
        file.write(with_checksum(code))


def with_checksum(code: bytes) -> bytes:
    return hashlib.sha256(code).digest() + code


def checked(content: bytes) -> bytes | None:
    code = content[_CHECKSUM_BYTES:]
    return code if content == with_checksum(code) else None
