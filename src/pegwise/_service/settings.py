"""What a back end allows: to each request, and to all of them at once."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import BoundedSemaphore
from typing import TYPE_CHECKING, TypeVar

import pegwise

if TYPE_CHECKING:
    from concurrent.futures import Executor

Result = TypeVar("Result")

MAX_BODY_BYTES = 256 * 1024
MAX_SECONDS = 10.0
MAX_TURNS = 200
MAX_SLOTS = 20
MAX_COLOURS = 26
MAX_CODES = 2500
QUICK_BOARD = 100_000
"""On a board with no more secrets than this, a move's figures take no time to speak of."""


class BusyError(pegwise.Error):
    """The same request may succeed in a moment."""


class Lane:
    """Room for a few long questions, so that moves never wait. With none, all are refused."""

    def __init__(self, name: str, room: int) -> None:
        self.name = name
        self.room = room
        self._free = BoundedSemaphore(room)

    def __enter__(self) -> None:
        if not self._free.acquire(blocking=False):
            raise BusyError(f"{self.room} {self.name} are running. Ask again in a moment.")

    def __exit__(self, *_: object) -> None:
        self._free.release()


@dataclass(frozen=True)
class Settings:
    rules: pegwise.Rules | None = None
    """A board for the page to start with, such as one with a user's word list."""
    threads: int | None = None
    """For each request. The default is every core."""
    memory: int | None = None
    """The bytes that an exact search may remember."""
    address: str | None = None
    """Where other machines reach the page. Its links then carry this address."""
    slow: Lane = field(default_factory=lambda: Lane("slow requests", 8))
    searches: Lane = field(default_factory=lambda: Lane("searches", 2))
    """Smaller, because the table of one search can take 2 GB."""
    advisers: "Executor | None" = None
    """A few threads, for which the adviser's work waits. A thread keeps the memory that its search
    took, so a server must not let all its threads search."""

    def advising(self, work: Callable[[], Result]) -> Result:
        return self.advisers.submit(work).result() if self.advisers else work()
