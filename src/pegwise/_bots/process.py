"""Talking to a bot a line at a time, however it misbehaves."""

import os
import selectors
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import IO, Literal, cast

from pegwise._model.errors import InputError, quote
from pegwise._model.limits import Limits

Cause = Literal["crashed", "hung", "flooded", "nonsense", "out of guesses"]

MAX_LINE = 10_000
KEPT_STDERR = 1000
SECONDS_TO_EXIT = 1
POLL_SECONDS = 0.1
CANNOT_RUN = (126, 127)
SUPERVISOR = Path(__file__).with_name("supervisor.py")


class Forfeit(Exception):  # noqa: N818
    """The bot loses the game."""

    def __init__(self, cause: Cause, detail: str) -> None:
        self.cause, self.detail = cause, detail


class Unanswered(Exception):  # noqa: N818
    """The bot says that it could not answer, and why. The game counts neither way."""


class Bot:
    """A program that is started when first asked, and again after it has been stopped."""

    def __init__(self, command: str | Sequence[str], cancelled: Event | None = None) -> None:
        if os.name != "posix":
            raise InputError("Bots need Linux or macOS. On Windows, run pegwise under WSL.")
        words = [command] if isinstance(command, str) else list(map(os.fspath, command))
        self.name = " ".join(words).strip()
        if not self.name or "\0" in self.name:
            raise InputError("The bot must be a command, such as `python bot.py`.")
        self._command = ["/bin/sh", "-c", command] if isinstance(command, str) else words
        self._cancelled = cancelled or Event()
        self._process: _Process | None = None
        self._has_answered = False

    def ask(self, question: str, seconds: float) -> str:
        """Send a line, and return the line that comes back. Raises `Forfeit` if none does,
        and `CancelledError` once another thread sets `cancelled`."""
        self._process = process = self._process or _Process(self._command)
        try:
            answer = process.exchange(question.encode() + b"\n", seconds, self._cancelled)
        except Forfeit:
            self.stop(seconds=0)
            if process.supervisor.returncode in CANNOT_RUN and not self._has_answered:
                raise InputError(
                    f"Cannot run the bot {quote(self.name, 200)}.{process.stderr_note()}"
                ) from None
            raise
        self._has_answered = True
        return answer.decode(errors="replace").strip("\ufeff \t\r")

    def stop(self, seconds: float = SECONDS_TO_EXIT) -> None:
        """End the bot's input, give it some seconds to exit, and kill whatever is left."""
        process, self._process = self._process, None
        if process:
            process.end(seconds)


class _Process:
    def __init__(self, command: Sequence[str]) -> None:
        far_end, self.stop_pipe = os.pipe()
        try:
            self.supervisor = subprocess.Popen(
                [sys.executable, "-P", SUPERVISOR, str(far_end), *command],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[far_end],
                start_new_session=True,  # Ctrl-C must not reach the bot, and count as a crash.
                env={"PYTHONUNBUFFERED": "1", **os.environ},
            )
        finally:
            os.close(far_end)
        pipes = cast(
            list[IO[bytes]], [self.supervisor.stdin, self.supervisor.stdout, self.supervisor.stderr]
        )
        self.stdin, self.stdout, self.stderr = pipes
        for pipe in pipes:
            os.set_blocking(pipe.fileno(), False)
        self.stderr_tail = b""
        self.asked = False

    def exchange(self, question: bytes, seconds: float, cancelled: Event) -> bytes:
        limits = Limits().at_most(seconds)
        if self.asked and (self.stdout.read(MAX_LINE) or b"").strip():
            raise Forfeit("flooded", "It wrote a line that was not asked for.")
        self.asked = True
        heard = b""
        with selectors.DefaultSelector() as selector:
            selector.register(self.stdin, selectors.EVENT_WRITE)
            selector.register(self.stdout, selectors.EVENT_READ)
            selector.register(self.stderr, selectors.EVENT_READ)
            while b"\n" not in heard and len(heard) <= MAX_LINE:
                if cancelled.is_set():
                    raise CancelledError
                if limits.expired:
                    raise Forfeit(
                        "hung",
                        f"It gave no answer in {seconds:g} s. Does it end the line, and flush its "
                        f"output?{self.stderr_note()}",
                    )
                events = selector.select(min(limits.seconds_left, POLL_SECONDS))
                ready = {key.fileobj for key, _ in events}
                if self.stdin in ready and not (question := self._send(question)):
                    selector.unregister(self.stdin)
                if self.stderr in ready and not self._read_stderr():
                    selector.unregister(self.stderr)
                if self.stdout in ready:
                    heard += self.stdout.read(MAX_LINE + 1) or self._raise_crashed()
        answer, _, more = heard.partition(b"\n")
        if len(answer) > MAX_LINE:
            raise Forfeit("flooded", f"It wrote a line of over {MAX_LINE:,} bytes.")
        if more.strip():
            raise Forfeit("flooded", f"It wrote more than one line, first {_shown(answer)}.")
        if question:
            raise Forfeit("flooded", "It answered without reading the question.")
        return answer

    def _send(self, question: bytes) -> bytes:
        """Returns what is left to send."""
        try:
            return question[self.stdin.write(question) or 0 :]
        except BrokenPipeError:
            return b""

    def _read_stderr(self) -> bool:
        """Keep the end of standard error. Returns whether there was any more of it."""
        more = self.stderr.read(1 << 16) or b""
        self.stderr_tail = (self.stderr_tail + more)[-KEPT_STDERR:]
        return bool(more)

    def _raise_crashed(self) -> bytes:
        try:
            what = f"exited with status {self.supervisor.wait(5 * SECONDS_TO_EXIT)}"
        except subprocess.TimeoutExpired:
            what = "closed its output"
        self._read_stderr()
        raise Forfeit("crashed", f"It {what}.{self.stderr_note()}")

    def stderr_note(self) -> str:
        lines = self.stderr_tail.strip().splitlines()
        return f" Its standard error ends with {_shown(lines[-1])}." if lines else ""

    def end(self, seconds: float) -> None:
        try:
            self.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                self.supervisor.wait(seconds)
        finally:
            if self.supervisor.poll() is None:
                with suppress(OSError):
                    os.write(self.stop_pipe, b".")  # A fork of this process may hold it open too.
            os.close(self.stop_pipe)
            self.supervisor.wait()
            self.stdout.close()
            self.stderr.close()


def _shown(output: bytes) -> str:
    return quote(output.decode(errors="replace"), 200)
