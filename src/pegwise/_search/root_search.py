"""Running a search to its end: hand out the scheduler's tasks, and keep the best strategy."""

from collections.abc import Iterator
from concurrent.futures import Future
from typing import NamedTuple

from pegwise._model.limits import now
from pegwise._model.tree import Node
from pegwise._model.vocabulary import Code
from pegwise._native.search.counting import IMPOSSIBLE
from pegwise._search.claim_log import Certificate, ClaimLog, LoggedClaim
from pegwise._search.executors import Executor
from pegwise._search.plans import planned_tree
from pegwise._search.root_bounds import NOT_FOUND, OpeningBounds, RootBounds
from pegwise._search.scheduler import BRIEF, Scheduler
from pegwise._search.survey import heaviest_first
from pegwise._search.tables import Tables
from pegwise._search.tasks import Batch, Plan, SearchParams, SearchTask, Stop, TaskOutcome

SHORTEST_SLICE, LONGEST_SLICE = 0.03, 5.0
"""The seconds that a task runs before it reports back, and may be divided among idle threads. The
longest is the most that a lost worker costs."""


class Incumbent(NamedTuple):
    """The best strategy that has been written out."""

    total: int
    opening: Code | None
    plan: Plan


class RootSearch:
    def __init__(
        self,
        tables: Tables,
        opening: Code | None,
        params: SearchParams,
        widest: int,
        enough: int = IMPOSSIBLE,
    ) -> None:
        self.tables = tables
        self._opening = opening
        self._widest = widest
        self._enough = enough
        self.incumbent: Incumbent | None = None
        self.nodes = 0
        self.begin(params)

    def begin(self, params: SearchParams) -> None:
        self.bounds = RootBounds(self.tables, self._opening, params, self._enough)
        self.scheduler = Scheduler(self._widest)
        self.batch = Batch()
        self.log: ClaimLog | None = ClaimLog()
        """None if some bounds came from a checkpoint that has no claims for them."""

    def certificate(self) -> Certificate | None:
        """Of the lower bound so far."""
        if self.log is None:
            return None
        tables, bounds = self.tables, self.bounds
        lost = bounds.lower == IMPOSSIBLE
        return Certificate(
            goal="worst" if lost else "average",
            lower=bounds.params.left + 1 if lost else bounds.lower,
            problems=[claim for line in bounds.lines for claim in self._claims(line)],
            log=self.log,
            guesses=tables.guesses,
            codes=tables.codes,
        )

    def _claims(self, line: OpeningBounds) -> Iterator[LoggedClaim]:
        guess = None if line.opening is None else self.tables.splitter.number(line.opening)
        for problem in line.problems:
            witness = int(heaviest_first(problem.position)[0][0])
            path = () if guess is None else ((guess, witness),)
            yield LoggedClaim(path, problem.lower, symmetric=True)

    def tree(self) -> Node | None:
        kept = self.incumbent
        return kept and planned_tree(self.tables, kept.opening, kept.plan)

    def run(self, executor: Executor, stop: Stop) -> None:
        """For the worst case, each strategy found is followed by a search for a shorter one."""
        while self.settle(executor, stop) and self.bounds.params.any_strategy:
            tree = self.tree()
            if tree is None or self.bounds.best.upper == IMPOSSIBLE:
                return
            self.begin(self.bounds.params._replace(left=max(tree.histogram()) - 1))
        if self._enough <= self.bounds.lower < self.bounds.best.upper:
            self.scheduler.over = False  # Its checkpoint may be asked for more.

    def settle(self, executor: Executor, stop: Stop) -> bool:
        """Keep every thread at work. Returns whether the search is over."""
        # Where weights break the symmetry, a quick beam is no sign of a quick full search.
        keep_from = now() if self.tables.splitter.landmarks else now() + BRIEF
        waiting = self.batch.unfinished()
        running: dict[Future[TaskOutcome], int] = {}
        paused: list[int] = []
        try:
            while not self.scheduler.over and not stop():
                threads = executor.size
                waiting += paused
                while len(running) + len(waiting) < threads and (
                    more := self._more_tasks(now() >= keep_from)
                ):
                    waiting[:0] = more
                if (idle := threads - len(running) - len(waiting)) > 0:
                    waiting[:0] = self.batch.divide(paused, idle, threads)
                while waiting and len(running) < threads:
                    running[self._submit(executor, waiting[-1])] = waiting[-1]
                    waiting.pop()
                self.scheduler.over = not running
                paused = []
                at_work = len(running)
                for future in executor.finished(running):
                    place = running.pop(future)
                    outcome = executor.outcome(future)
                    self.scheduler.spend(self.batch.tasks[place], outcome.seconds / at_work)
                    if not self._take_in(place, outcome):
                        paused.append(place)
        finally:
            if running:
                executor.close()
            for future, place in running.items():
                if future.done() and not future.cancelled() and not future.exception():
                    self._take_in(place, executor.outcome(future))
        return self.scheduler.over

    def _more_tasks(self, keeping: bool) -> list[int]:
        """Add to the batch, and return the new places."""
        running = self.batch.unfinished()
        best = self.bounds.best
        batch = self.batch = self.batch if running else Batch()
        busy = {batch.tasks[place].problem for place in running}
        start = len(batch.tasks)
        any_strategy = self.bounds.params.any_strategy
        tasks = []
        kept = self.incumbent.total if self.incumbent and not any_strategy else IMPOSSIBLE
        if keeping and best.upper < kept and not any_strategy:
            tasks = [task for task in self._keep(best) if task.problem not in busy]
        if not tasks:
            # Shards repeat much of each other's work, so it is better to go one round ahead.
            ahead = all(place >= batch.round_start for place in running)
            before = self.scheduler.round
            tasks = self.scheduler.next_tasks(self.bounds, busy, ahead)
            batch.round_start = batch.round_start if self.scheduler.round == before else start
        if not (tasks or busy) and best.upper <= kept and best.upper < IMPOSSIBLE:
            tasks = self._keep(best)
        batch.tasks += sorted(tasks, key=self._effort, reverse=True)
        return batch.unfinished(start)

    def _keep(self, line: OpeningBounds) -> list[SearchTask]:
        """Keep the line's strategy, or else say what plans it still lacks."""
        missing = [
            SearchTask(
                each.params,
                IMPOSSIBLE if each.params.any_strategy else each.upper + 1,
                problem=each.number,
                plan_for=each.best.guess,
            )
            for each in line.problems
            if each.plan is None
        ]
        if not missing:
            plans = (problem.plan or {} for problem in line.problems)
            plan = {key: guess for plan in plans for key, guess in plan.items()}
            self.incumbent = Incumbent(line.upper, line.opening, plan)
        return missing

    def _effort(self, task: SearchTask) -> int:
        """An estimate, by which the hardest tasks go first."""
        size = self.bounds.problems[task.problem].size
        gap = task.budget - task.lower if task.plan_for is None else 0
        return size * size * (min(gap, size) if gap > 0 else size)

    def _submit(self, executor: Executor, place: int) -> Future[TaskOutcome]:
        """A shard need only match the best that the others have found."""
        task = self.batch.tasks[place]
        spent = self.scheduler.widening + self.scheduler.raising
        problem = self.bounds.problems[task.problem]
        if task.shards > 1 and not task.params.any_strategy:
            budget = min(task.budget, problem.upper + 1)
            task = self.batch.tasks[place] = task._replace(budget=budget)
        if self.log and not task.params.width and task.plan_for is None:
            task = task._replace(proof=1 + self.bounds.params.left)
        seconds = min(SHORTEST_SLICE + spent / 100, LONGEST_SLICE)
        return executor.submit(task, problem.position, seconds)

    def _take_in(self, place: int, outcome: TaskOutcome) -> bool:
        """Returns whether the task is done."""
        batch = self.batch
        task = self.batch.tasks[place]
        problem = self.bounds.problems[task.problem]
        batch.tasks[place] = task._replace(stack=outcome.stack)
        self.nodes += outcome.nodes
        if self.log:
            self.log.add(outcome.claims)
        if outcome.found:
            problem.offer(outcome.found, task.params)
        if not outcome.done:
            return False
        batch.lowers[place] = outcome.lower
        lower = outcome.lower if task.shards == 1 else batch.lower_of(task)
        if task.plan_for is not None:
            problem.plan = outcome.plan
            if outcome.plan is None:  # The beam of another release or engine found the guess.
                problem.best = NOT_FOUND
                problem.widened = 0
        elif lower is not None:
            problem.widened = max(problem.widened, task.params.width)
            problem.lower = max(problem.lower, lower)
        return True
