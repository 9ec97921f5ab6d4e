"""The compiled search as a `Searcher`: set up its stack, run it in time slices, and save it."""

import bisect
import ctypes
import threading
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

from pegwise._model.errors import LimitError
from pegwise._native.arrays import Int32s
from pegwise._native.search import steps
from pegwise._native.search.claims import RING
from pegwise._native.search.counting import IMPOSSIBLE, UNLIMITED, weighted_bound
from pegwise._native.search.memo import Memo, new_memo
from pegwise._native.search.state import NONE
from pegwise._positions.listed import Listed
from pegwise._search import shortcuts
from pegwise._search.kernel_tables import MAX_DEPTH, KernelTables, Subproblem
from pegwise._search.tables import Tables, aligned
from pegwise._search.tasks import (
    Found,
    Plan,
    RankedTotals,
    SavedStack,
    SearchParams,
    SearchTask,
    Stop,
    TaskOutcome,
)

_SAVED = ("budget", "lower", "refuted", "best", "choice", "order", "step")


@cache
def _structure(record: np.dtype[np.void]) -> Any:
    """NumPy's own conversion of a record sets `_pack_`, which Python 3.14 deprecates."""
    fields = [(name, np.ctypeslib.as_ctypes_type(record[name])) for name in record.names or ()]
    return type("Record", (ctypes.Structure,), {"_fields_": fields})


def _records(array: np.ndarray) -> Any:
    """The same memory, with fields as attributes: many times quicker than NumPy's records."""
    return (_structure(array.dtype) * array.size).from_address(array.ctypes.data)


def compiled_searchers(tables: Tables, threads: int) -> "Callable[[int], CompiledSearcher]":
    def memo_for(memory: int) -> Memo:
        left = memory // 2 if kernel_tables.uses_subtables else memory
        return new_memo(int(threads * left * chosen.memo_share), threads, chosen.memo_effort)

    chosen = shortcuts.CHOSEN
    kernel_tables = KernelTables(tables, chosen)
    memo = cache(memo_for) if threads > 1 else memo_for
    return lambda memory: CompiledSearcher(kernel_tables, memory, memo(memory))


class CompiledSearcher:
    paused: SearchTask | None = None

    def __init__(self, tables: KernelTables, memory: int, memo: Memo) -> None:
        self._tables = tables
        self._slice = tables.shortcuts.slice_effort
        self._subtable_room = aligned(memory // 2 if tables.uses_subtables else 0, np.uint8)
        self.state = tables.new_state(memory, self._subtable_room, memo)
        self._nodes = _records(self.state.stack.nodes)
        self._control = _records(self.state.control)[0]
        self._root = self._nodes[0]
        self._root_parts = _records(self.state.stack.parts[0])
        self._kernel = steps.advance.bind(self.state)
        self._claims = bytearray()
        self._copied = 0
        self._copying = threading.Lock()
        self._control.log_limit = RING // 2

    @property
    def nodes(self) -> int:
        return int(self._control.nodes)

    @property
    def effort(self) -> int:
        return int(self._control.effort)

    def search(self, task: SearchTask, position: Listed, stop: Stop) -> TaskOutcome:
        root, found = self._root, None
        if self.paused != task:
            self._resume(task, position)
        self.paused = None
        while (status := self._advance(self._slice)) != steps.DONE:
            if status == steps.FOUND:
                found = Found(root.best, root.order, root.choice)
            if stop():
                self.paused = task._replace(stack=self._saved_stack())
                return TaskOutcome(False, found=found, stack=self.paused.stack)
        if not root.width:
            return TaskOutcome(True, root.lower, found)
        weights = self.state.table.weights
        codes = self.state.stack.codes[0, : root.size]
        counted = weighted_bound(weights, codes, root.branching, root.top_score, root.left)
        return TaskOutcome(True, counted, found)

    def plan(self, task: SearchTask, position: Listed, stop: Stop) -> TaskOutcome:
        """Below the task's guess, each set gets the first guess in the order that will do."""
        plan: Plan = {}
        waiting = [(self._tables.subproblem(position), task)]
        while waiting:
            subproblem, task = waiting.pop()
            self._start(subproblem, task)
            while (status := self._advance(self._slice)) != steps.FOUND:
                if status == steps.DONE or stop():
                    return TaskOutcome(status == steps.DONE)
            plan[int(subproblem.codes[0]), len(subproblem.codes)] = self._root.choice
            waiting += self._parts(subproblem)
            if stop():
                return TaskOutcome(False)
        return TaskOutcome(True, plan=plan)

    def rank(
        self, position: Listed, params: SearchParams, ranks: Int32s, top: int, check: Stop
    ) -> Iterator[RankedTotals]:
        root, control = self._root, self._control
        self._start(self._tables.subproblem(position), SearchTask(params))
        self.state.scratch.ranks[:] = ranks
        control.tie_rank = 1 << 31
        ranked: RankedTotals = []
        while (status := self._advance(self._slice)) != steps.DONE:
            if status == steps.FOUND:
                bisect.insort(ranked, (root.best, int(ranks[root.choice]), root.choice))
                del ranked[top:]
                root.budget = IMPOSSIBLE
                if len(ranked) == top:
                    root.budget = ranked[-1][0] + 1
                    control.tie_rank = ranked[-1][1]
                yield ranked
            check()

    def take_claims(self) -> bytes:
        with self._copying:
            self._copy_log()
            claims = self._claims
            self._claims = bytearray()
        return bytes(claims)

    def _copy_log(self) -> None:
        log = self.state.log
        end = int(log[0])
        if end == self._copied:
            return
        self._claims += log[1:].take(np.arange(self._copied, end) % RING).astype("<i8").tobytes()
        self._copied = end
        self._control.log_limit = end + RING // 2

    def _advance(self, effort: int) -> int:
        self._control.pause_at = self._control.effort + effort
        status = self._kernel()
        if self._control.proof and self.state.log[0] >= self._control.log_limit:
            with self._copying:
                self._copy_log()
        if status == steps.TOO_DEEP:
            raise LimitError(
                f"The search follows games of at most {MAX_DEPTH} guesses, and shorter ones with "
                "little memory."
            )
        return status

    def _start(self, subproblem: Subproblem, task: SearchTask) -> None:
        tables, stack, root, control = self._tables, self.state.stack, self._root, self._control
        limited = task.params.left != UNLIMITED and tables.shortcuts.pigeonhole
        if limited and self.state.table.matches is not tables.matches:
            table = self.state.table._replace(matches=tables.matches)
            self.state = self.state._replace(table=table)
            self._kernel = steps.advance.bind(self.state)
        root.size = size = len(subproblem.codes)
        stack.codes[0, :size], stack.needs[0] = subproblem.codes, subproblem.needs
        stack.rows[0, :size] = tables.addresses.take(subproblem.codes)
        self.state.symmetry.path[: len(subproblem.path)] = subproblem.path
        control.depth = 0
        control.played = len(subproblem.path)
        control.tie_rank = NONE
        control.shard = task.shard
        control.shards = task.shards
        control.proof = task.proof
        control.problem = task.problem
        control.forced = NONE if task.plan_for is None else task.plan_for
        root.left, root.width, root.horizon, root.any_strategy, _ = task.params
        root.budget = min(task.budget, IMPOSSIBLE)
        root.lower = task.lower
        root.branching = tables.tables.branching
        root.top_score = root.branching + 2
        root.scored = False
        root.subtable = len(self._nodes) - 1
        root.used = 0
        root.opened_at = control.effort
        root.refuted = root.best = IMPOSSIBLE
        root.choice = root.symmetries = root.queued = root.order = root.guess = NONE
        self.paused = None

    def _resume(self, task: SearchTask, position: Listed) -> None:
        root, known = self._root, self._tables.finest_splits
        self._start(self._tables.subproblem(position), task)
        if position.turns in known:
            root.branching, root.top_score = known[position.turns]
        self._restore(task.stack or [])
        known[position.turns] = root.branching, root.top_score

    def _parts(self, whole: Subproblem) -> Iterator[tuple[Subproblem, SearchTask]]:
        """Those of the guess just found, but for parts that one of their own codes tells apart."""
        root = self._root
        codes = self.state.stack.part_codes[0, : len(whole.codes)].copy()
        for part in self._root_parts[: root.parts]:
            if not part.told_apart:
                params = SearchParams(part.left, part.width, part.horizon, bool(root.any_strategy))
                members = codes[part.start : part.start + part.size]
                budget = IMPOSSIBLE if root.any_strategy else part.lower + 1
                yield self._tables.after(whole, root.choice, members), SearchTask(params, budget)

    def _saved_stack(self) -> SavedStack:
        saved = []
        for depth, node in enumerate(self._nodes[: self._control.depth + 1]):
            if node.queued != NONE:
                count = 0 if node.guess == NONE else node.parts
                parts = self.state.stack.parts[depth, :count][["lower", "exact"]].tolist()
                saved.append([[getattr(node, name) for name in _SAVED], *map(list, parts)])
        return saved

    def _restore(self, stack: SavedStack) -> None:
        """After `_start`, go straight to where an earlier search of the same task stood."""
        for depth, (fields, *bounds) in enumerate(stack):
            node = self._nodes[depth]
            saved = dict(zip(_SAVED, fields, strict=True))
            if self._control.depth != depth:
                return
            if node.budget < saved["budget"]:  # What was found counts as refuted.
                saved["refuted"] = min(saved["refuted"], saved["best"])
                saved |= {"budget": node.budget, "best": IMPOSSIBLE, "choice": NONE}
            elif node.budget > saved["budget"] and saved["choice"] == NONE:
                return
            self._advance(0)
            node.leaned = True  # The guesses that are skipped may have.
            saved["refuted"] = min(saved["refuted"], node.refuted)
            for name in _SAVED[:-1]:
                setattr(node, name, saved[name])
            while node.guess == NONE and node.queued and node.lower < node.budget:
                self._advance(0)
            same_guess = node.guess != NONE and node.order == saved["order"]
            if not same_guess or not bounds or node.total >= node.limit:
                return
            parts = self.state.stack.parts[depth, : len(bounds)]
            node.total += sum(lower for lower, _ in bounds) - int(parts["lower"].sum())
            parts["lower"], parts["exact"] = zip(*bounds, strict=True)
            node.step = saved["step"]
            if depth + 1 < len(stack):
                self._advance(0)
