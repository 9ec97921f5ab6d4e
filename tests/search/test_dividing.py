"""Dividing a task that has begun, and dividing a bound among the parts of an opening."""

import random
from itertools import chain
from types import SimpleNamespace

import pytest

import pegwise
from pegwise._model.limits import Limits
from pegwise._native.search.counting import IMPOSSIBLE
from pegwise._search import executors, root_search
from pegwise._search.root_bounds import RootBounds
from pegwise._search.scheduler import Scheduler, _raise_line
from pegwise._search.searcher import searchers
from pegwise._search.shortcuts import Shortcuts
from pegwise._search.slack import PartBounds, bounds_to_ask
from pegwise._search.tables import Tables
from pegwise._search.tasks import EXACT, Batch, Found, SearchParams, SearchTask


@pytest.mark.parametrize("params", [EXACT, SearchParams(4), SearchParams(width=6)])
@pytest.mark.parametrize("margin", [None, 1, 0, -2])
def test_shards_of_a_paused_task_find_what_it_would(params, margin, monkeypatch):
    """With a margin, the budget falls to so much above the optimum as the task is divided."""
    position = pegwise.possible("4x6", ["abcd=0,2"])
    new_searcher = searchers(Tables(position, False, Limits()))
    whole = new_searcher(10**6)
    expected = whole.search(SearchTask(params), position, bool)
    budget = SearchTask().budget if margin is None else expected.found.total + margin

    monkeypatch.setattr(
        "pegwise._search.shortcuts.CHOSEN", Shortcuts(slice_effort=whole.effort // 12)
    )
    new_searcher = searchers(Tables(position, False, Limits()))
    searcher, task, earlier, pauses = new_searcher(10**6), SearchTask(params), [], 0
    while not (paused := searcher.search(task, position, lambda: True)).done:
        task, earlier, pauses = task._replace(stack=paused.stack), [*earlier, paused], pauses + 1
        batch = Batch([task._replace(budget=budget)])
        assert len(batch.divide([0], 2, 3)) == 2
        shards = [new_searcher(10**6).search(shard, position, bool) for shard in batch.tasks]
        found = [each.found for each in earlier + shards if each.found]
        best = min((each for each in found if each.total < budget), default=None)
        assert best == (expected.found if expected.found.total < budget else None)
        if not params.width:
            assert min(budget, expected.lower) <= min(s.lower for s in shards) <= expected.lower
    assert pauses > 5


@pytest.mark.parametrize(("board", "turn"), [("4x6", "abcd=0,2"), ("bulls", "0123=1,1")])
def test_each_shard_queues_only_its_own_guesses(board, turn, monkeypatch):
    monkeypatch.setattr("pegwise._search.shortcuts.CHOSEN", Shortcuts(slice_effort=0))
    position = pegwise.possible(board, [turn])
    new_searcher = searchers(Tables(position, False, Limits()))

    def queued(shard, shards):
        searcher = new_searcher(10**7)
        searcher.search(SearchTask(shard=shard, shards=shards), position, lambda: True)
        stack = searcher.state.stack
        return stack.queue[0, : stack.nodes[0]["queued"]].tolist()

    shares = [queued(shard, 3) for shard in range(3)]
    assert all(shares)
    assert sorted(chain(*shares)) == sorted(queued(0, 1))


def test_only_the_first_shard_scans_for_the_finest_split(monkeypatch):
    monkeypatch.setattr("pegwise._search.shortcuts.CHOSEN", Shortcuts(slice_effort=0))
    position = pegwise.possible("5x7", ["aabbc=0,1"])
    new_searcher = searchers(Tables(position, False, Limits()))
    stack = new_searcher(10**7).search(SearchTask(), position, lambda: True).stack
    first, second = new_searcher(10**7), new_searcher(10**7)
    shard = SearchTask(shards=64, stack=stack)
    outcomes = [each.search(shard, position, lambda: True) for each in (first, second)]
    assert outcomes[0] == outcomes[1]
    assert second.effort < first.effort


def test_idle_threads_go_one_round_ahead_of_a_slow_task_and_no_further():
    tables = Tables(pegwise.possible("4x6"), False, Limits())
    search = root_search.RootSearch(tables, None, EXACT, 0)
    worker = executors.Worker(tables, 10**7, 1)
    search.scheduler.widening = 1.0  # So that the bound is raised in several rounds.

    def finish(places):
        for place in places:
            task = search.batch.tasks[place]
            position = search.bounds.problems[task.problem].position
            assert search._take_in(place, worker.perform(task, position, 60))

    finish(search._more_tasks(keeping=False))
    slow, *others = search._more_tasks(keeping=False)
    finish(others)
    while places := search._more_tasks(keeping=False):
        finish(places)
    assert search.scheduler.round == 1
    finish([slow])
    while places := search._more_tasks(keeping=False):
        finish(places)
    assert search.scheduler.round > 1
    assert search.bounds.lower == 5625


def test_a_bound_waits_for_every_shard():
    batch = Batch(
        [SearchTask(lower=7, problem=1, stack=[[]]), SearchTask(problem=2, stack=[[[0]]])]
    )
    assert batch.divide([0], 2, 4) == [3, 2]
    assert batch.divide([2], 1, 4) == [4]
    shards = [task for task in batch.tasks if task.problem == 1]
    for number in range(12):
        assert sum(number % task.shards == task.shard for task in shards) == 1
    batch.lowers = {0: 12, 2: 9, 3: 10}
    assert batch.lower_of(shards[0]) is None
    batch.lowers[4] = 11
    assert batch.lower_of(shards[0]) == 9


@pytest.mark.parametrize("options", [{}, {"max_guesses": 5}, {"goal": "worst"}])
def test_a_search_that_is_divided_again_and_again(options, tmp_path, monkeypatch):
    start, shards = pegwise.possible("4x6"), set()
    alone, perform = pegwise.solve(start, threads=1, **options), executors.Worker.perform

    def noting(worker, task, *rest):
        shards.add(task.shards)
        return perform(worker, task, *rest)

    monkeypatch.setattr(executors.Worker, "perform", noting)
    monkeypatch.setattr(root_search, "LONGEST_SLICE", 0)
    monkeypatch.setattr("pegwise._search.shortcuts.CHOSEN", Shortcuts(slice_effort=20_000))
    divided = pegwise.solve(start, threads=16, **options)
    assert (divided.tree, max(shards) > 1) == (alone.tree, True)
    assert divided.certificate
    pegwise.prove(divided, tmp_path / "proof.json")
    assert pegwise.verify(tmp_path / "proof.json").lower == alone.lower


def test_a_part_that_was_spared_before_is_not_spared_more_for_it():
    line = RootBounds(
        Tables(pegwise.possible("4x6"), False, Limits()), "aabc", EXACT, IMPOSSIBLE
    ).lines[0]
    for problem in line.problems:
        problem.best = Found(4 * problem.size, 0, 0)
        problem.lower = problem.upper
    first, second, *_ = line.problems
    first.lower, second.lower = first.upper - 200, second.upper - 30
    budgets = {task.problem: task.budget for task in _raise_line(line, line.upper - 40)}
    spared = first.upper - budgets[first.number], second.upper - budgets[second.number]
    assert sum(spared) == 40
    assert spared[0] / first.size > spared[1] / second.size > 0


@pytest.mark.parametrize("seed", range(20))
def test_the_bounds_asked_for_can_be_true_and_reach_the_target(seed):
    chance = random.Random(seed)
    sizes = [chance.randrange(1, 8000) for _ in range(chance.randrange(1, 20))]
    parts = [PartBounds(n, 4 * n - chance.choice([0, chance.randrange(n)]), 4 * n) for n in sizes]
    slack = chance.randint(0, sum(part.upper - part.lower for part in parts))
    asked = bounds_to_ask(parts, slack)
    assert sum(asked) == 4 * sum(sizes) - slack
    assert all(part.lower <= bound <= part.upper for part, bound in zip(parts, asked, strict=True))


@pytest.mark.parametrize(("seconds", "halved"), [(1, False), (100, True)])
def test_after_a_long_round_the_next_only_halves_the_gap(seconds, halved):
    bounds = SimpleNamespace(lower=9000, best=SimpleNamespace(upper=10_000))
    scheduler = Scheduler(stride=900, raising=seconds, raising_before=seconds / 4)
    scheduler._aim_higher(bounds)
    assert (scheduler.target == 9500) == halved
