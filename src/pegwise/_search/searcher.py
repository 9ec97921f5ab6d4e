"""One thread's search, compiled or plain, as the rest of the program sees it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from pegwise import _native
from pegwise._positions.listed import Listed
from pegwise._positions.measure import Numbers
from pegwise._search.plain_searcher import PlainSearcher
from pegwise._search.tables import Tables
from pegwise._search.tasks import RankedTotals, SearchParams, SearchTask, Stop, TaskOutcome


class Searcher(Protocol):
    """It keeps what it learns from one question for the next."""

    paused: SearchTask | None
    """The task that it is in the middle of."""

    @property
    def nodes(self) -> int: ...

    @property
    def effort(self) -> int:
        """A measure of time that repeats exactly. A second is about 2e8 of it."""

    def search(self, task: SearchTask, position: Listed, stop: Stop) -> TaskOutcome: ...

    def plan(self, task: SearchTask, position: Listed, stop: Stop) -> TaskOutcome:
        """It is done with no plan if the task's guess does not beat the budget after all."""

    def take_claims(self) -> bytes:
        """What it has logged since the last call. Any thread may ask."""

    def rank(
        self, position: Listed, params: SearchParams, ranks: Numbers, top: int, check: Stop
    ) -> Iterator[RankedTotals]:
        """The best guesses so far, each time that they change. `ranks` has each column's place
        under the tie rule, or -1 to leave it out. To stop the search, `check` must raise."""


def searchers(tables: Tables, threads: int = 1) -> Callable[[int], Searcher]:
    """What makes a searcher of these tables, given its memory in bytes. Those of several threads
    pool theirs."""
    if not _native.available():
        return partial(PlainSearcher, tables)
    from pegwise._search.compiled_searcher import compiled_searchers

    return compiled_searchers(tables, threads)
