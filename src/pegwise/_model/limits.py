"""What a long computation may use: threads, time and memory. And whom it tells of its progress."""

import math
import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Self, TypeVar
from weakref import WeakValueDictionary

from pegwise._model.errors import InputError, LimitError

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[str, float, float], None]
"""Called with what is being done, how much of it is done, and how much there is (0 if unknown)."""

MAX_THREADS = 1024
QUEUED_FOR_A_THREAD = 64
"""Enough items to keep it busy, and few enough to queue in no time."""
REPEAT_SECONDS = 0.5

_watched: "WeakValueDictionary[int, Limits]" = WeakValueDictionary()


def announce(task: str) -> None:
    """Tell all work in progress of something that holds all of it up."""
    for reference in _watched.valuerefs():
        if limits := reference():
            limits.report(task, 0, 0)


def now() -> float:
    """The one clock of the library, in seconds."""
    return time.monotonic()


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass
class _Reporter:
    """Repeats the last report in a long step, so that `progress` can end the work by raising."""

    progress: Progress
    due: float
    last: tuple[str, float, float] = ("Working", 0, 0)

    def __call__(self, task: str, done: float, total: float) -> None:
        self.last = task, done, total
        self.progress(*self.last)

    def repeat_if_due(self, time: float) -> None:
        if time >= self.due:
            self.due = time + REPEAT_SECONDS
            self.progress(*self.last)


@dataclass(frozen=True)
class Limits:
    threads: int = 1
    deadline: float = math.inf
    progress: Progress | None = None
    fills_time: bool = True
    """Whether work that improves with time may go on until the deadline."""
    reporter: _Reporter | None = None
    """Stays with a step that has no `progress` of its own."""
    memory: int | None = None
    """The bytes that a search may remember; None leaves it to the search."""

    @classmethod
    def within(
        cls,
        threads: int | None = None,
        time_limit: float | None = None,
        progress: Progress | None = None,
        memory: int | None = None,
    ) -> Self:
        """Start the clock. The defaults are every core, and no time limit."""
        if threads is not None and not 1 <= threads <= MAX_THREADS:
            raise InputError(f"The number of threads must be from 1 to {MAX_THREADS}.")
        if time_limit is not None and not time_limit >= 0:
            raise InputError("The time limit must be a number of seconds, 0 or more.")
        started = now()
        deadline = math.inf if time_limit is None else started + time_limit
        reporter = _Reporter(progress, started + REPEAT_SECONDS) if progress else None
        threads = threads or available_cores()
        limits = cls(threads, deadline, reporter, reporter=reporter, memory=memory)
        if progress:
            _watched[id(limits)] = limits
        return limits

    def share(self, fraction: float) -> Self:
        """These limits, with a fraction of the time that is left."""
        return self.at_most(fraction * self.seconds_left) if self.timed else self

    def at_most(self, seconds: float) -> Self:
        return replace(self, deadline=min(self.deadline, now() + seconds), fills_time=True)

    def untimed(self) -> Self:
        """For one step of many: it does what it would with no limit, but stops at the deadline."""
        return replace(self, fills_time=False)

    @property
    def timed(self) -> bool:
        """Whether the time decides how much work is done. All work stops at the deadline."""
        return self.fills_time and self.deadline < math.inf

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.deadline - now())

    @property
    def expired(self) -> bool:
        time = now()
        if self.reporter:
            self.reporter.repeat_if_due(time)
        return time >= self.deadline

    def check_time(self) -> None:
        if self.expired:
            raise LimitError("The time limit ran out. Allow more time, or choose a smaller board.")

    def report(self, task: str, done: float, total: float) -> None:
        if self.progress:
            self.progress(task, done, total)

    def in_time(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, until time runs out, and at least one."""
        for item in items:
            yield item
            if self.expired:
                return

    def checking(self, items: Iterable[Item]) -> Iterator[Item]:
        """All the items. Raises `LimitError` if time runs out first."""
        for item in items:
            self.check_time()
            yield item

    def until_expired(
        self, task: str, function: Callable[[Item], Result], items: Sequence[Item]
    ) -> list[Result]:
        """The results, in order, for as many items as time allows, and for at least one."""
        results = []
        with closing(self.map(function, items)) as stream:
            for result in self.in_time(stream):
                results.append(result)
                self.report(task, len(results), len(items))
        return results

    def to_the_end(
        self, task: str, function: Callable[[Item], Result], items: Sequence[Item]
    ) -> list[Result]:
        """All the results, in order. Raises `LimitError` if time runs out first."""
        results = self.until_expired(task, function, items)
        if len(results) < len(items):
            self.check_time()
        return results

    def map(
        self, function: Callable[[Item], Result], items: Sequence[Item]
    ) -> Generator[Result, None, None]:
        """Results in order. Keep each item short: Ctrl-C takes effect between items.

        The pool lives for one call only, so that a forked process inherits no dead threads.
        """
        if self.threads == 1 or len(items) < 2:
            yield from map(function, items)
            return
        from concurrent.futures import Future, ThreadPoolExecutor

        pool = ThreadPoolExecutor(min(self.threads, len(items)))
        queued: deque[Future[Result]] = deque()
        try:
            for item in items:
                queued.append(pool.submit(function, item))
                if len(queued) > QUEUED_FOR_A_THREAD * self.threads:
                    yield queued.popleft().result()
            while queued:
                yield queued.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)


NO_LIMITS = Limits()
