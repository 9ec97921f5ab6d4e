"""What the builder needs, at pinned versions and hashes, through the user's own npm and pip."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
WHEELS = Path(__file__).with_name("wheels.txt")


class BuildError(Exception):
    """The message gives the cause and the fix."""


def run(program: str, *arguments: object) -> None:
    path = shutil.which(program)
    if path is None:
        raise BuildError(f"The site needs `{program}` on PATH. Install Node.js 20 or newer.")
    command = [path, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise BuildError(f"`{' '.join(command)}` failed:\n{done.stderr[-3000:]}")


@dataclass(frozen=True)
class NpmPackage:
    name: str
    version: str
    sha256: str

    def fetch(self, folder: Path) -> None:
        run("npm", "pack", f"{self.name}@{self.version}", "--pack-destination", folder)
        self.unpack(folder / f"{self.name}-{self.version}.tgz", folder)

    def unpack(self, package: Path, folder: Path) -> None:
        digest = hashlib.sha256(package.read_bytes()).hexdigest()
        if digest != self.sha256:
            raise BuildError(
                f"{package.name} has the SHA-256 {digest}, not the one in tools/site/fetch.py. "
                "If you changed the version, change the hash too."
            )
        with tarfile.open(package) as archive:
            for member in archive:
                if content := archive.extractfile(member):
                    path = folder / Path(member.name).relative_to("package")
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content.read())


PYODIDE = NpmPackage(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
ESBUILD = NpmPackage(
    "esbuild-wasm", "0.28.2", "61594de12ce998652be2aa0ab72dda54bfa49407fb37ee3464468a2aac306baa"
)


def wheels(folder: Path) -> None:
    pinned = ["--require-hashes", "--no-deps", "--requirement", WHEELS]
    target = ["--only-binary=:all:", "--python-version", PYTHON, "--platform", PLATFORM]
    run(sys.executable, "-m", "pip", "download", *pinned, *target, "--dest", folder)
