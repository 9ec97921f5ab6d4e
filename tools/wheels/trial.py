"""Use the pegwise that is installed for this Python, from an empty folder, with an empty cache.

python tools/wheels/trial.py kernels   its wheel must bring the kernels
python tools/wheels/trial.py plain     it must run without them

This file needs only the standard library. A warning is a failure, unless Python's -W allows it.
"""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.request import ProxyHandler, Request, build_opener

STEPS = [
    ("play --secret abcd", "aabb\n:hint\nabcd\n", "Solved in 2"),
    ("best --strategy minimax --top 1", "", "aabb"),
    ("best --board 10x10 aabbccddee=2,2 --json", "", '"count": 466841200'),
    ("solve --json", "", '"total": 5625'),
    ("solve --board 4x4 --proof proof.json.gz", "", "Proven optimal"),
    ("verify proof.json.gz", "", "at least 905 guesses"),
]
"""A command, what is typed into it, and what it must say."""

ABOUT = (
    "import platform, sys, pegwise._native as native; "
    "print(sys.platform, platform.machine(), platform.python_version(), "
    "'kernels' if native.available() else 'plain')"
)
SECONDS_TO_SERVE = 300


class Python(NamedTuple):
    """How to start it, under an emulator if need be."""

    command: list[str]
    environment: dict[str, str]


class Trial:
    def __init__(self, python: Python, folder: Path) -> None:
        warnings = [f"-W{option}" for option in ("error", *sys.warnoptions)]
        self._python = [*python.command, "-I", *warnings]
        self._environment = {**python.environment, "NUMBA_CACHE_DIR": "cache"}
        self._folder = folder

    def run(self, engine: str) -> None:
        about = self._expect(["-c", ABOUT], "", engine)
        for command, typed, wanted in STEPS:
            self._expect(["-m", "pegwise", *command.split()], typed, wanted)
            print(f"pegwise {command}: {wanted}", flush=True)
        self._ask_the_server()
        if any(self._folder.glob("cache/*.code")):
            sys.exit("The wheel's kernels were compiled again.")
        print(f"pegwise plays and solves on: {about.strip()}", flush=True)

    def _expect(self, arguments: list[str], typed: str, wanted: str) -> str:
        done = subprocess.run(
            [*self._python, *arguments],
            cwd=self._folder,
            env=self._environment,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode or done.stderr or wanted not in done.stdout:
            sys.exit(
                f"`python {' '.join(arguments)}` was to say {wanted!r}, and to warn of nothing. It "
                f"ended with status {done.returncode}, and said:\n{done.stdout}{done.stderr}"
            )
        return done.stdout

    def _ask_the_server(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        command = [*self._python, "-m", "pegwise", "web", "--port", str(port), "--no-browser"]
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(
            command, cwd=self._folder, env=self._environment, **streams
        ) as server:
            try:
                answer = _best_guesses(server, port)
            finally:
                server.kill()
            said = server.communicate()[0].decode(errors="replace")
        if "aabb" not in answer:
            sys.exit(
                f"`pegwise web` was to advise aabb, but answered {answer!r}, and said:\n{said}"
            )
        print("pegwise web: aabb", flush=True)


def _best_guesses(server: subprocess.Popen[bytes], port: int) -> str:
    request = Request(
        f"http://127.0.0.1:{port}/api/v1/best",
        data=b'{"strategy": "minimax"}',
        headers={"Content-Type": "application/json"},
    )
    without_proxy = build_opener(ProxyHandler({}))
    deadline = time.monotonic() + SECONDS_TO_SERVE
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), without_proxy.open(request, timeout=SECONDS_TO_SERVE) as answer:
            return str(answer.read().decode())
        time.sleep(0.5)
    return ""


if __name__ == "__main__":
    if sys.argv[1:] not in (["kernels"], ["plain"]):
        sys.exit(__doc__)
    # On Windows, a server that was just stopped may still be in the folder.
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        Trial(Python([sys.executable], dict(os.environ)), Path(scratch)).run(sys.argv[1])
