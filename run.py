"""Set pegwise up in .venv, once, and run it. This needs only Python.

python run.py               play in the terminal
python run.py WORDS         any command of pegwise, such as `web` or `solve --board 4x7`
python run.py test [WORDS]  run the quick tests, with any options for pytest, such as `-m slow`
python run.py develop       only install the tools for development
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"pegwise needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
RUNS, DEVELOPS = VENV / ".runs", VENV / ".develops"
"""Each holds the `recipe` from which that much was installed."""

PYTEST = ["-m", "pytest", "--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal"]
QUICK = ["-m", "not slow"]
PINNED = ["--constraint", "requirements.lock"]


def recipe() -> str:
    """It changes with the dependencies, and when the folder moves."""
    files = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.lock")]
    return hashlib.sha256(b"".join([bytes(ROOT), *files])).hexdigest()


def is_current(stamp: Path) -> bool:
    return PYTHON.exists() and stamp.exists() and stamp.read_text("ascii") == recipe()


def succeeds(*command: str | Path, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr
    done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    return done.returncode == 0


def make_environment() -> None:
    """Nothing is left of one that failed, or that another Python or system made."""
    made = False
    try:
        made = succeeds(sys.executable, "-m", "venv", "--clear", VENV)
    finally:
        if not made:
            shutil.rmtree(VENV, ignore_errors=True)
    if not made:
        sys.exit(f"Python could not make {VENV}, for the reason above.")


def install(what: str, options: list[str], uv_options: list[str]) -> None:
    print(f"Installing {what} in .venv, this once. It takes a minute or two.", file=sys.stderr)
    if not PYTHON.exists():
        make_environment()
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    uv = [str(PYTHON), "-m", "uv", "pip", "install", "--python", str(PYTHON), *uv_options]
    packages = [*options, "--editable", "."]
    # uv is several times as fast. pip is for where uv cannot be had, or lacks pip's settings.
    if succeeds(*pip, *PINNED, "uv", quietly=True) and succeeds(*uv, *packages, quietly=True):
        return
    if not succeeds(*pip, *packages):
        sys.exit("pegwise was not installed, for the reason above.")


def set_up_to_run() -> None:
    if not is_current(RUNS):
        install("pegwise", PINNED, ["--compile-bytecode"])
        RUNS.write_text(recipe(), "ascii")


def set_up_to_develop() -> None:
    if not is_current(DEVELOPS):
        install("pegwise and its development tools", ["--requirement", "requirements.lock"], [])
        for stamp in (RUNS, DEVELOPS):
            stamp.write_text(recipe(), "ascii")


def hand_over(*command: str | Path) -> int:
    if os.name != "nt":
        os.execv(command[0], list(command))
    # On Windows, `execv` would give the console back to the shell while the command runs.
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the command too, which decides.
    return subprocess.run(command).returncode


def main(words: list[str]) -> int:
    if words == ["develop"]:
        set_up_to_develop()
        return 0
    if words[:1] == ["test"]:
        set_up_to_develop()
        os.chdir(ROOT)
        if os.name == "nt":
            os.environ["PYTHONUTF8"] = "1"  # The tests' own files are UTF-8, as on other systems.
        return hand_over(PYTHON, *PYTEST, *QUICK, *words[1:])
    set_up_to_run()
    return hand_over(BIN / "pegwise", *words)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except OSError as error:
        sys.exit(f"pegwise could not be set up: {error}. Delete .venv, and try again.")
