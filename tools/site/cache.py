"""What the builder has made before, in build/site/."""

import hashlib
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

CACHE = Path(__file__).parents[2] / "build" / "site"


def cached(name: str, sources: Iterable[Path], build: Callable[[Path], None]) -> Path:
    """A folder that `build` has filled since any of the sources last changed."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources)))
    folder = CACHE / f"{name}-{digest.hexdigest()[:12]}"
    if not folder.exists():
        print(f"Building the {name}.", flush=True)
        for outdated in set(CACHE.glob(f"{name}-*")) - {folder}:
            shutil.rmtree(outdated, ignore_errors=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as scratch:
            unfinished = Path(scratch, name)
            unfinished.mkdir()
            build(unfinished)
            if not folder.exists():  # Tests in another process may have built it meanwhile.
                unfinished.rename(folder)
    return folder
