"""Where tasks run: on this thread, or on several. `cluster` has the other machines."""

import threading
from collections.abc import Collection, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Protocol

from pegwise._core.limits import Limits, now
from pegwise._core.splitting.listed import Listed
from pegwise._search.scheduler import BRIEF
from pegwise._search.searcher import Searcher, searchers
from pegwise._search.tables import Tables
from pegwise._search.tasks import Outcome, Stop, Task


class Worker:
    """Performs tasks on as many threads as call it. Each gets a searcher with its own memory."""

    def __init__(self, tables: Tables, memory: int, threads: int) -> None:
        self.tables, self._memory, self._new_searcher = tables, memory, searchers(tables, threads)
        self._searchers: list[Searcher] = []
        self._idle: list[Searcher] = []
        self._threads = threads
        self._lock = threading.Lock()

    def perform(self, task: Task, position: Listed, seconds: float, stop: Stop = bool) -> Outcome:
        """Work for one time slice. A plan takes as long as it needs: half of one is no use."""
        with self._lock:  # At best, the searcher that is still in the middle of this task.
            ready = any(idle.paused in (task, None) for idle in self._idle)
            if not self._idle or (not ready and len(self._searchers) < self._threads):
                self._searchers.append(self._new_searcher(self._memory))
                self._idle.append(self._searchers[-1])
            self._idle.sort(key=lambda idle: (idle.paused == task, idle.paused is None))
            searcher = self._idle.pop()
        time_slice, nodes, started = Limits().at_most(seconds), searcher.nodes, now()
        if task.plan_for is None:
            outcome = searcher.search(task, position, lambda: stop() or time_slice.expired)
        else:
            outcome = searcher.plan(task, position, stop)
        outcome = outcome._replace(nodes=searcher.nodes - nodes, seconds=now() - started)
        with self._lock:  # Through the memo, the outcome may rest on any thread's claims.
            self._idle.append(searcher)
            claims = b"".join(each.take_claims() for each in self._searchers)
        return outcome._replace(claims=claims)


class Executor(Protocol):
    @property
    def size(self) -> int:
        """How many tasks can run at once."""

    def submit(self, task: Task, position: Listed, seconds: float) -> Future[Outcome]: ...

    def finished(self, running: Collection[Future[Outcome]]) -> Iterable[Future[Outcome]]:
        """It waits a moment for the first."""
        return [each for each in running if each.done()] or wait(
            running, BRIEF, FIRST_COMPLETED
        ).done

    def outcome(self, future: Future[Outcome]) -> Outcome:
        return future.result()

    def close(self) -> None:
        """Stop all work. Tasks that can, come back with their stacks."""


class Threads(Executor):
    """One thread is the caller's own, so `stop` is called from within its tasks."""

    size = 1

    def __init__(self, tables: Tables, memory: int, size: int, stop: Stop) -> None:
        self.size, self._worker = size, Worker(tables, memory // size, size)
        self._pool = ThreadPoolExecutor(size) if size > 1 else None
        self._closed, self._stop = threading.Event(), stop

    def submit(self, task: Task, position: Listed, seconds: float) -> Future[Outcome]:
        if self._pool:
            return self._pool.submit(
                self._worker.perform, task, position, seconds, self._closed.is_set
            )
        future: Future[Outcome] = Future()
        future.set_result(self._worker.perform(task, position, seconds, self._stop))
        return future

    def close(self) -> None:
        self._closed.set()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
