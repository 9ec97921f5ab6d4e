"""Where tasks run: on this thread, or on several. `cluster` has the other machines."""

import threading
from collections.abc import Collection, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Protocol

from pegwise._model.limits import Limits, now
from pegwise._positions.listed import Listed
from pegwise._search.scheduler import BRIEF
from pegwise._search.searcher import Searcher, searchers
from pegwise._search.tables import Tables
from pegwise._search.tasks import SearchTask, Stop, TaskOutcome


class Worker:
    """Performs tasks on as many threads as call it. Each gets a searcher with its own memory."""

    def __init__(self, tables: Tables, memory: int, threads: int) -> None:
        self.tables = tables
        self._memory = memory
        self._new_searcher = searchers(tables, threads)
        self._searchers: list[Searcher] = []
        self._idle: list[Searcher] = []
        self._threads = threads
        self._lock = threading.Lock()

    def perform(
        self, task: SearchTask, position: Listed, seconds: float, stop: Stop = bool
    ) -> TaskOutcome:
        """Work for one time slice. A plan takes as long as it needs: half of one is no use."""
        with self._lock:  # At best, the searcher that is still in the middle of this task.
            ready = any(idle.paused in (task, None) for idle in self._idle)
            if not self._idle or (not ready and len(self._searchers) < self._threads):
                self._searchers.append(self._new_searcher(self._memory))
                self._idle.append(self._searchers[-1])
            self._idle.sort(key=lambda idle: (idle.paused == task, idle.paused is None))
            searcher = self._idle.pop()
        time_slice = Limits().at_most(seconds)
        nodes = searcher.nodes
        started = now()
        if task.plan_for is None:
            outcome = searcher.search(task, position, lambda: stop() or time_slice.expired)
        else:
            outcome = searcher.plan(task, position, stop)
        outcome = outcome._replace(nodes=searcher.nodes - nodes, seconds=now() - started)
        with self._lock:
            self._idle.append(searcher)
        return outcome

    def take_claims(self) -> bytes:
        """Those of all threads, since through the memo a task may rest on any of them."""
        with self._lock:
            return b"".join(each.take_claims() for each in self._searchers)


class Executor(Protocol):
    @property
    def size(self) -> int:
        """How many tasks can run at once."""

    def submit(self, task: SearchTask, position: Listed, seconds: float) -> Future[TaskOutcome]: ...

    def finished(self, running: Collection[Future[TaskOutcome]]) -> Iterable[Future[TaskOutcome]]:
        """It waits a moment for the first."""
        return [each for each in running if each.done()] or wait(
            running, BRIEF, FIRST_COMPLETED
        ).done

    def outcome(self, future: Future[TaskOutcome]) -> TaskOutcome:
        """With every claim that it may rest on, and that no earlier one brought."""
        return future.result()

    def close(self) -> None:
        """Stop all work. Tasks that can, come back with their stacks."""


class Threads(Executor):
    """One thread is the caller's own, so `stop` is called from within its tasks."""

    size = 1

    def __init__(self, tables: Tables, memory: int, size: int, stop: Stop) -> None:
        self.size = size
        self._worker = Worker(tables, memory // size, size)
        self._pool = ThreadPoolExecutor(size) if size > 1 else None
        self._closed = threading.Event()
        self._stop = stop

    def submit(self, task: SearchTask, position: Listed, seconds: float) -> Future[TaskOutcome]:
        if self._pool:
            return self._pool.submit(
                self._worker.perform, task, position, seconds, self._closed.is_set
            )
        future: Future[TaskOutcome] = Future()
        future.set_result(self._worker.perform(task, position, seconds, self._stop))
        return future

    def outcome(self, future: Future[TaskOutcome]) -> TaskOutcome:
        return future.result()._replace(claims=self._worker.take_claims())

    def close(self) -> None:
        self._closed.set()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
