"""Build wheels in dist/, for all platforms unless some are named.

python -m tools.wheels.build [PLATFORM...]
"""

import os
import subprocess
import sys
from pathlib import Path

import pegwise
from hatch_build import ANY, TRIPLES

ROOT = Path(__file__).parents[2]
DIST = ROOT / "dist"


def build(platform: str) -> Path:
    command = [sys.executable, "-m", "uv", "build", "--quiet", "--wheel", "--out-dir", str(DIST)]
    options = ["--python", sys.executable, "--build-constraints", "requirements.lock"]
    environment = {**os.environ, "PEGWISE_PLATFORM": platform, "PEGWISE_PLAIN": ""}
    if subprocess.run([*command, *options], cwd=ROOT, env=environment).returncode:
        sys.exit(f"The wheel for {platform} was not built, for the reason above.")
    return DIST / f"pegwise-{pegwise.__version__}-py3-none-{platform}.whl"


if __name__ == "__main__":
    platforms = [*TRIPLES, ANY]
    if not set(sys.argv[1:]) <= set(platforms):
        sys.exit(f"{__doc__}\nThe platforms are {', '.join(platforms)}.")
    for platform in sys.argv[1:] or platforms:
        print(build(platform), flush=True)
