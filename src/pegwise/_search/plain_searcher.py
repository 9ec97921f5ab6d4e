"""The reference search as a `Searcher`, for where there is no compiled one."""

from collections import ChainMap, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from pegwise._model.limits import NO_LIMITS
from pegwise._native.search.counting import IMPOSSIBLE, UNLIMITED
from pegwise._positions.listed import Listed
from pegwise._positions.measure import Numbers
from pegwise._search.claim_log import claim_bytes
from pegwise._search.plans import parts_after
from pegwise._search.reference import Reference, Result
from pegwise._search.survey import Survey
from pegwise._search.tables import Tables
from pegwise._search.tasks import (
    Found,
    Plan,
    RankedTotals,
    SearchParams,
    SearchTask,
    Stop,
    TaskOutcome,
)

NODE_EFFORT = 200_000
BYTES_AN_ENTRY = 1000


class _StoppedError(Exception):
    pass


class PlainSearcher:
    """It searches every shard of a task, and saves no stack: the memo holds its progress."""

    paused: SearchTask | None = None
    nodes = effort = 0

    def __init__(self, tables: Tables, memory: int) -> None:
        self._tables = tables
        self._entries = memory // BYTES_AN_ENTRY
        self._reference = Reference(tables.only_possible, on_node=self._open, on_bound=self._log)
        self._stop: Stop = bool
        self._task = SearchTask()
        self._played = 0
        """How many turns led to the task's position."""
        self._steps: list[tuple[int, int]] = []
        """From there to the position at work."""
        self._claims: deque[bytes] = deque()
        self._proof = 0
        self._logged: dict[object, Result] = {}
        self._unlogged: dict[object, Result] = {}

    def _begin(self, task: SearchTask, position: Listed, stop: Stop) -> None:
        """A proof can use only what has been logged for it, so the memo has two halves."""
        self._task = task
        self._played = len(position.turns)
        self._stop = stop
        if not task.proof:
            self._reference.memo = ChainMap(self._unlogged, self._logged)
            return
        if task.proof != self._proof:
            self._proof = task.proof
            self._logged.clear()
        self._reference.memo = self._logged

    def _open(self, position: Listed) -> None:
        self.nodes += 1
        self.effort += NODE_EFFORT
        if len(self._logged) + len(self._unlogged) > self._entries:
            self._logged.clear()
            self._unlogged.clear()
        if self._stop():
            raise _StoppedError
        depth = len(position.turns) - self._played
        if self._task.proof and depth:
            column = self._tables.column(position.turns[-1].guess)
            self._steps[depth - 1 :] = [(column, int(self._tables.rows(position)[0]))]

    def _log(self, position: Listed, lower: int) -> None:
        task = self._task
        if task.proof and (lower >= IMPOSSIBLE or not task.params.any_strategy):
            steps = self._steps[: len(position.turns) - self._played]
            self._claims.append(claim_bytes(task.problem, lower, steps))

    def _after(self, position: Listed, column: int, params: SearchParams, budget: int) -> int:
        tables = self._tables
        return self._reference.after(
            position, tables.code(column), params, budget, tables.branching
        )

    def search(self, task: SearchTask, position: Listed, stop: Stop) -> TaskOutcome:
        self._begin(task, position, stop)
        with suppress(_StoppedError):
            total, guess = self._reference.best(position, task.params, task.budget)
            found = None if guess is None else Found(total, 0, self._tables.column(guess))
            return TaskOutcome(True, task.lower if task.params.width else total, found)
        return TaskOutcome(False)

    def plan(self, task: SearchTask, position: Listed, stop: Stop) -> TaskOutcome:
        def write(position: Listed, column: int, params: SearchParams) -> None:
            plan[int(tables.rows(position)[0]), len(position.codes)] = column
            for part in parts_after(position, tables.code(column)).values():
                below = params.below(len(part.codes))
                write(part, tables.column(self._reference.best(part, below)[1] or ""), below)

        assert task.plan_for is not None
        plan: Plan = {}
        tables = self._tables
        self._begin(task, position, stop)
        with suppress(_StoppedError):
            if self._after(position, task.plan_for, task.params, task.budget) < task.budget:
                write(position, task.plan_for, task.params)
            return TaskOutcome(True, plan=plan or None)
        return TaskOutcome(False)

    def take_claims(self) -> bytes:
        return b"".join([self._claims.popleft() for _ in range(len(self._claims))])

    def rank(
        self, position: Listed, params: SearchParams, ranks: Numbers, top: int, check: Stop
    ) -> Iterator[RankedTotals]:
        self._begin(SearchTask(params), position, check)
        ranked: RankedTotals = []
        guesses = Survey(position, NO_LIMITS, self._tables.only_possible).promising(UNLIMITED)
        for guess, bound in islice(guesses, params.width or None):
            budget = ranked[-1][0] + 1 if len(ranked) == top else IMPOSSIBLE
            if bound >= budget or check():
                break
            column = self._tables.column(guess)
            if (total := self._after(position, column, params, budget)) < budget:
                ranked = sorted([*ranked, (total, int(ranks[column]), column)])[:top]
                yield ranked
