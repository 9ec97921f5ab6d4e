"""The reference search as a `Searcher`, for where there is no compiled one."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from pegwise._core.limits import NO_LIMITS
from pegwise._core.splitting.listed import Listed
from pegwise._core.splitting.measure import Numbers
from pegwise._native.search.counting import IMPOSSIBLE, UNLIMITED
from pegwise._search.plans import parts_after
from pegwise._search.reference import Reference
from pegwise._search.survey import Survey
from pegwise._search.tables import Tables
from pegwise._search.tasks import Found, Outcome, Plan, Ranked, SearchParams, Stop, Task

NODE_EFFORT = 200_000
BYTES_AN_ENTRY = 1000


class _StoppedError(Exception):
    pass


class PlainSearcher:
    """It searches every shard of a task, and saves no stack: the memo holds its progress."""

    paused: Task | None = None
    nodes = effort = 0

    def __init__(self, tables: Tables, memory: int) -> None:
        self._tables, self._entries = tables, memory // BYTES_AN_ENTRY
        self._reference = Reference(tables.only_possible, on_node=self._count)
        self._stop: Stop = bool

    def _count(self) -> None:
        self.nodes += 1
        self.effort += NODE_EFFORT
        if len(self._reference.memo) > self._entries:
            self._reference.memo.clear()
        if self._stop():
            raise _StoppedError

    def _after(self, position: Listed, column: int, params: SearchParams, budget: int) -> int:
        tables = self._tables
        return self._reference.after(
            position, tables.code(column), params, budget, tables.branching
        )

    def search(self, task: Task, position: Listed, stop: Stop) -> Outcome:
        self._stop = stop
        with suppress(_StoppedError):
            total, guess = self._reference.best(position, task.params, task.budget)
            found = None if guess is None else Found(total, 0, self._tables.column(guess))
            return Outcome(True, task.lower if task.params.width else total, found)
        return Outcome(False)

    def plan(self, task: Task, position: Listed, stop: Stop) -> Outcome:
        def write(position: Listed, column: int, params: SearchParams) -> None:
            plan[int(tables.rows(position)[0]), len(position.codes)] = column
            for part in parts_after(position, tables.code(column)).values():
                below = params.below(len(part.codes))
                write(part, tables.column(self._reference.best(part, below)[1] or ""), below)

        assert task.plan_for is not None
        plan: Plan = {}
        tables, self._stop = self._tables, stop
        with suppress(_StoppedError):
            if self._after(position, task.plan_for, task.params, task.budget) < task.budget:
                write(position, task.plan_for, task.params)
            return Outcome(True, plan=plan or None)
        return Outcome(False)

    def take_claims(self) -> bytes:
        return b""

    def rank(
        self, position: Listed, params: SearchParams, ranks: Numbers, top: int, check: Stop
    ) -> Iterator[Ranked]:
        self._stop = check
        ranked: Ranked = []
        guesses = Survey(position, NO_LIMITS, self._tables.only_possible).promising(UNLIMITED)
        for guess, bound in islice(guesses, params.width or None):
            budget = ranked[-1][0] + 1 if len(ranked) == top else IMPOSSIBLE
            if bound >= budget or check():
                break
            column = self._tables.column(guess)
            if (total := self._after(position, column, params, budget)) < budget:
                ranked = sorted([*ranked, (total, int(ranks[column]), column)])[:top]
                yield ranked
