"""`solve`: one run of the search, with its clock, Ctrl-C, progress and checkpoint."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from itertools import count
from typing import get_args

from pegwise._files.checkpoints import next_save
from pegwise._files.files import MEGABYTE, FilePath
from pegwise._games.tree import Tree
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, LimitError, unknown
from pegwise._model.limits import Limits, Progress, now
from pegwise._model.tree import Node
from pegwise._native.search.counting import IMPOSSIBLE
from pegwise._positions.position import Position, require_position
from pegwise._search.checkpoint import Checkpoint
from pegwise._search.claim_log import Certificate
from pegwise._search.executors import Executor, Threads
from pegwise._search.lies import solve_with_lies
from pegwise._search.plans import quick_tree
from pegwise._search.root_search import RootSearch
from pegwise._search.scheduler import BRIEF, MAX_WIDTH
from pegwise._search.solution import Goal, Solution, SolveQuestion
from pegwise._search.survey import Survey, plain_bound
from pegwise._search.tables import Tables, is_slow_to_build, searchable, without_weights
from pegwise._search.tasks import SearchParams, guesses_left
from pegwise._search.ties import require_ties, with_fewest_longest
from pegwise._search.value import game_value

MEMORY = 1000 * MEGABYTE
MAX_MEMORY = 1_000_000 * MEGABYTE
GRACE_SECONDS = 0.25
"""After the time limit, for a simple strategy and a bound if the search has found none."""


def solve(
    position: Position,
    *,
    goal: Goal = "average",
    max_guesses: int | None = None,
    only_possible: bool = False,
    opening: str | None = None,
    width: int | None = None,
    fewest_longest: bool = False,
    at_least: int | None = None,
    checkpoint: FilePath | None = None,
    scheduler: str | None = None,
    memory: int = MEMORY,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Find the strategy with the fewest guesses on average, or in the worst case.

    For the goal `value` the codemaker chooses the odds, and the result is a `GameValue`.

    At the time limit, or at Ctrl-C, it returns the best so far. A search that finishes gives the
    same tree for any number of threads or workers. With `width` it tries only so many guesses in
    each position, which is much quicker and proves nothing. `memory` is in bytes. With
    `fewest_longest`, ties between optimal trees go to the one with the fewest longest games. With
    `at_least`, it goes straight for that lower bound on the total, and stops there; if some
    strategy does better, it finds the best.

    Raises `LimitError` at once if the position is out of reach, and `ContradictionError` if no
    code is possible.
    """
    require_position(position)
    if goal not in get_args(Goal):
        raise unknown("goal", str(goal), get_args(Goal))
    if max_guesses is not None and max_guesses < 1:
        raise InputError("The most guesses allowed must be 1 or more.")
    if width is not None and not 1 <= width <= MAX_WIDTH:
        raise InputError(f"The width must be from 1 to {MAX_WIDTH:,}.")
    if at_least is not None and at_least < 1:
        raise InputError("The bound to prove must be 1 or more.")
    if at_least and (goal != "average" or width or fewest_longest or position.rules.lies):
        raise InputError(
            "A bound to prove is for the goal average, with no width, lies or fewest longest games."
        )
    if not MEGABYTE <= memory <= MAX_MEMORY:
        raise InputError(
            f"The memory limit is {memory:,} bytes. It must be from {MEGABYTE:,} bytes (1 MB) to "
            f"{MAX_MEMORY // MEGABYTE:,} MB."
        )
    limits = Limits.within(threads, time_limit, progress, int(memory))
    if opening is not None:
        opening = position.rules.read_guess(opening)
        position.rules.check_guess(opening, position.turns)
    question = SolveQuestion(position, goal, max_guesses, only_possible, opening, width)
    if fewest_longest:
        require_ties(question)
    if position.rules.lies:
        return solve_with_lies(question, checkpoint or scheduler, limits)

    def search(asked: SolveQuestion, allowed: Limits) -> Solution:
        return SolveRun(asked, checkpoint, allowed, at_least or IMPOSSIBLE).run(scheduler)

    if goal == "value" and (opening or width or checkpoint):
        raise InputError("The value takes no opening, width or checkpoint. Leave them out.")
    if goal == "value":
        return game_value(question, limits, search)
    solution = search(question, limits)
    return with_fewest_longest(solution, limits) if fewest_longest else solution


def certificate_for(solution: Solution, goal: Goal, lower: int, limits: Limits) -> Certificate:
    """What shows the lower bound of a solution, or as much of it as time allows.

    That is the log of its search. If it has none, the search runs again until it reaches the bound.
    """
    logged = solution.certificate
    if logged and (logged.goal, logged.lower) == (goal, lower):
        return logged
    max_guesses = lower - 1 if goal == "worst" else solution.max_guesses
    question = SolveQuestion(
        position=solution.position,
        goal=goal,
        max_guesses=max_guesses,
        only_possible=solution.only_possible,
        forced_opening=solution.forced_opening,
        width=None,
    )
    again = SolveRun(question, None, limits, enough=lower).run(None)
    if again.interrupted:
        raise KeyboardInterrupt
    reached = again.worst if goal == "worst" else again.total
    if reached is not None and reached < lower:
        raise InputError(f"The lower bound {lower} is false: a strategy does better.")
    logged = again.certificate
    if logged and logged.goal == goal:
        return logged
    raise InputError("No strategy keeps within the guesses allowed. Solve again, to prove that.")


class SolveRun:
    def __init__(
        self,
        question: SolveQuestion,
        path: FilePath | None,
        limits: Limits,
        enough: int = IMPOSSIBLE,
    ) -> None:
        """It stops early once its lower bound is `enough`."""
        self._question = question
        self._limits = limits
        self._enough = enough
        self._position = searchable(question.position, question.only_possible)
        if question.goal == "worst":  # Weights would only cost time.
            self._position = without_weights(self._position)
        self._checkpoint = None if path is None else Checkpoint(path, question)
        self._search: RootSearch | None = None
        self._simple: Node | None = None
        self._interrupted = False
        self._next_report = self._next_save = 0.0

    def run(self, scheduler: str | None) -> Solution:
        memory = self._limits.memory or MEMORY
        try:
            with ExitStack() as stack:
                executor: Executor
                if scheduler is None:
                    self._search = search = self._prepare()
                    executor = Threads(search.tables, memory, self._limits.threads, self._stop)
                else:
                    from pegwise._search.cluster import Cluster, connect

                    client = stack.enter_context(connect(scheduler))
                    self._search = search = self._prepare()
                    executor = Cluster(client, search.tables, memory)
                stack.callback(self._save)
                with self._catching_interrupts(), closing(executor):
                    search.run(executor, self._stop)
        except KeyboardInterrupt:
            self._interrupted = True
        except LimitError:
            if not self._limits.expired:
                raise
        return self._solution()

    def _prepare(self) -> RootSearch:
        question, limits = self._question, self._limits
        if self._checkpoint and self._checkpoint.saved:  # Its strategy needs the tables.
            limits = Limits(limits.threads, progress=limits.progress)
        elif limits.timed and is_slow_to_build(self._position) and not limits.expired:
            # The grace would be too short for it.
            self._simple = self._quick_tree(limits.share(0.5))
        tables = Tables(self._position, question.only_possible, limits)
        left = guesses_left(question.max_guesses)
        params = SearchParams(left, any_strategy=question.goal == "worst")
        total = IMPOSSIBLE if params.any_strategy else min(self._enough, IMPOSSIBLE)
        search = RootSearch(tables, question.forced_opening, params, question.width or 0, total)
        if self._checkpoint:
            self._checkpoint.restore(search)
        return search

    @contextmanager
    def _catching_interrupts(self) -> Iterator[None]:
        """The first Ctrl-C lets each task say where it stands. A second one does not wait."""

        def interrupt(*_: object) -> None:
            self._interrupted = True
            signal.signal(signal.SIGINT, signal.default_int_handler)

        with ExitStack() as stack:
            main = threading.current_thread() is threading.main_thread()
            if main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                stack.callback(
                    signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupt)
                )
            yield

    def _stop(self) -> bool:
        if self._search and self._limits.progress and now() >= self._next_report:
            self._next_report = now() + BRIEF
            self._report(self._search)
        if now() >= self._next_save:
            self._next_save = next_save()
            self._save()
        if (
            self._question.goal == "worst"
            and self._enough < IMPOSSIBLE
            and self._lower() >= self._enough
        ):
            return True
        return self._interrupted or self._limits.expired

    def _save(self) -> None:
        if self._checkpoint and self._search:
            self._checkpoint.save(self._search)

    def _report(self, search: RootSearch) -> None:
        params, name, upper = search.bounds.params, "Total", search.bounds.best.upper
        if params.any_strategy:
            name = "Worst case"
            upper = params.left + 1 if search.incumbent else IMPOSSIBLE
        found = f"at most {upper:,}" if upper < IMPOSSIBLE else "no strategy yet"
        task = f"{name}: at least {self._lower():,}, {found}"
        self._limits.report(task, len(search.batch.lowers), len(search.batch.tasks))

    def _lower(self) -> int:
        bounds = self._search and self._search.bounds
        position = self._position
        proved = bounds.lower if bounds else 0
        if self._question.goal == "worst":
            if bounds and proved == IMPOSSIBLE:
                return bounds.params.left + 1
            return next(
                n for n in count(1) if plain_bound(position, self._branching, n) < IMPOSSIBLE
            )
        if bounds and proved == bounds.best.upper < IMPOSSIBLE:
            return proved
        return max(plain_bound(position, self._branching), proved if proved < IMPOSSIBLE else 0)

    @cached_property
    def _grace(self) -> Limits:
        deadline = max(self._limits.deadline, now()) + GRACE_SECONDS
        return replace(self._limits, deadline=deadline, progress=None)

    @cached_property
    def _branching(self) -> int:
        with suppress(LimitError):
            return Survey(self._position, self._grace).branching
        return self._position.rules.most_parts

    def _quick_tree(self, limits: Limits) -> Node:
        opening, only_possible = self._question.forced_opening, self._question.only_possible
        return quick_tree(self._position, opening, only_possible, limits)

    def certificate(self, lower: int) -> Certificate | None:
        search, position = self._search, self._position
        if search and search.bounds.lower == IMPOSSIBLE:
            # The checker takes a worst case without weights, and must rename sets as we did.
            alike = (
                without_weights(position).splitter.slot_by_slot == position.splitter.slot_by_slot
            )
            return search.certificate() if alike else None
        if self._question.goal == "worst":
            return Certificate("worst", lower)
        if search and search.bounds.lower == lower:
            return search.certificate()
        return Certificate("average", lower)

    def _solution(self) -> Solution:
        question, search, position = self._question, self._search, self._question.position
        root = search and search.tree()
        lower = self._lower()
        feasible = bool(root) or not search or search.bounds.lower < IMPOSSIBLE
        if not root and feasible:
            root = self._simple or self._quick_tree(self._grace)
            if max(root.histogram()) > (question.max_guesses or IMPOSSIBLE):
                root = None
        return Solution(
            **vars(question),
            tree=Tree(position.rules, root, position.turns) if root else None,
            lower=lower,
            feasible=feasible,
            interrupted=self._interrupted,
            nodes=search.nodes if search else 0,
            certificate=self.certificate(lower),
        )
