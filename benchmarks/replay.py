"""A cluster that is not there: real tasks, run one by one, on the clock of many threads.

The real scheduler hands out the work, and hears of each result when a thread that began the task
at that moment would have finished it. Each machine has a memo of its own. Left out are the network,
and each machine's building of its table of answers.
"""

from collections.abc import Collection
from concurrent.futures import Future
from typing import NamedTuple

import pegwise
from pegwise._model.limits import Limits
from pegwise._positions.listed import Listed
from pegwise._search.executors import Executor, Worker
from pegwise._search.root_search import RootSearch
from pegwise._search.tables import Tables, searchable
from pegwise._search.tasks import EXACT, SearchTask, TaskOutcome

MEMORY = 100_000_000
"""For each thread."""


class Replayed(NamedTuple):
    total: int
    seconds: float
    """On the cluster's clock."""
    work: float
    """The seconds of all tasks together."""


class Replay(Executor):
    size = 0

    def __init__(self, tables: Tables, machines: int, threads: int) -> None:
        self.size, self.clock, self.work = machines * threads, 0.0, 0.0
        self._idle = [Worker(tables, MEMORY, threads) for _ in range(machines)] * threads
        self._running: dict[Future[TaskOutcome], tuple[float, Worker]] = {}

    def submit(self, task: SearchTask, position: Listed, seconds: float) -> Future[TaskOutcome]:
        worker, future = self._idle.pop(), Future[TaskOutcome]()
        future.set_result(outcome := worker.perform(task, position, seconds))
        self._running[future] = self.clock + outcome.seconds, worker
        self.work += outcome.seconds
        return future

    def finished(self, running: Collection[Future[TaskOutcome]]) -> list[Future[TaskOutcome]]:
        first = sorted(running, key=lambda future: self._running[future][0])[:1]
        for future in first:
            self.clock, worker = self._running.pop(future)
            self._idle.insert(0, worker)
        return first


def replayed(board: str, machines: int, threads: int) -> Replayed:
    tables = Tables(searchable(pegwise.possible(board)), False, Limits())
    search, cluster = RootSearch(tables, None, EXACT, 0), Replay(tables, machines, threads)
    search.run(cluster, bool)
    return Replayed(search.bounds.lower, cluster.clock, cluster.work)
