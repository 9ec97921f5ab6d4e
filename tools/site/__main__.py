"""Build the static site."""

import argparse
import shutil
import sys
from pathlib import Path

from tools.site import engine
from tools.site.fetch import BuildError
from tools.site.page import page_files
from tools.site.release import Files, release


def write(files: Files, folder: Path) -> None:
    """Replace an earlier site, and nothing else."""
    is_site = (folder / "service-worker.js").exists() and (folder / "engine").exists()
    if folder.exists() and any(folder.iterdir()) and not is_site:
        raise BuildError(f"{folder} holds other files. Name a new or an empty folder.")
    unfinished = folder.with_name(f"{folder.name}.unfinished")
    shutil.rmtree(unfinished, ignore_errors=True)
    for path, content in files.items():
        (unfinished / path).parent.mkdir(parents=True, exist_ok=True)
        (unfinished / path).write_bytes(content)
    shutil.rmtree(folder, ignore_errors=True)
    unfinished.rename(folder)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default="site")
    folder = parser.parse_args().folder
    try:
        files = release(page_files(), engine.parts())
        write(files, folder.resolve())
    except (BuildError, OSError) as error:
        sys.exit(str(error))
    size = sum(map(len, files.values())) / 1e6
    print(f"The site is in {folder}: {size:.1f} MB. Try it: python3 -m http.server -d {folder}")


if __name__ == "__main__":
    main()
