import os
import signal
from collections import Counter

import pytest

import pegwise
from pegwise._search import root_search, scheduler
from pegwise._search.shortcuts import Shortcuts

OPTIMA = {
    **{f"2x{c}": t for c, t in enumerate([8, 21, 45, 81, 132, 198, 284, 388, 517], 2)},
    **{f"3x{c}": t for c, t in enumerate([18, 73, 206, 451, 854], 2)},
    "4x2": 44,
    "4x3": 246,
    "4x4": 905,
    "5x2": 97,
    "5x3": 816,
    "6x2": 224,
    "4x6": 5625,
    "4x7": 11228,
}
WORST = {
    **{f"2x{colours}": colours // 2 + 2 for colours in range(2, 11)},
    "3x2": 3,
    "3x3": 4,
    "3x4": 4,
    "3x5": 5,
    "3x6": 5,
    "4x6": 5,
}


def start(board, *turns, **options):
    return pegwise.possible(pegwise.board(board, **options), turns)


def replayed(solution):
    """Play the tree against every secret, by the rules alone."""
    rules, lengths = solution.position.rules, Counter()
    for secret in solution.position:
        node, guesses = solution.tree.root, 1
        while node.guess != secret:
            node, guesses = node.next[rules.respond(secret, node.guess)], guesses + 1
        lengths[guesses] += 1
    return dict(lengths)


@pytest.mark.parametrize(("board", "total"), OPTIMA.items())
def test_published_optima(board, total):
    solution = pegwise.solve(start(board), threads=1)
    assert (solution.total, solution.lower, solution.proven) == (total, total, True)
    assert replayed(solution) == solution.histogram


@pytest.mark.parametrize(("colours", "total"), [(6, 1446), (7, 3639), (8, 7817)])
def test_published_optima_without_repeats(colours, total):
    assert pegwise.solve(start(f"4x{colours}", no_repeat=True), threads=1).total == total


@pytest.mark.parametrize(("board", "worst"), WORST.items())
def test_published_worst_cases(board, worst):
    solution = pegwise.solve(start(board), goal="worst", threads=1)
    assert (solution.worst, solution.lower, solution.proven) == (worst, worst, True)
    assert replayed(solution) == solution.histogram


def test_constraints():
    classic = start("4x6")
    within_five = pegwise.solve(classic, max_guesses=5)
    assert (within_five.total, within_five.worst, within_five.proven) == (5626, 5, True)
    assert pegwise.solve(classic, only_possible=True).total == 5660
    forced = pegwise.solve(classic, opening="1122")
    assert (forced.opening, forced.proven) == ("aabb", True)
    assert 5625 < forced.total < 5801


@pytest.mark.parametrize("goal", ["average", "worst"])
@pytest.mark.parametrize("limit", [1, 4])
def test_too_few_guesses(goal, limit):
    solution = pegwise.solve(start("4x6"), goal=goal, max_guesses=limit)
    assert (solution.feasible, solution.proven, solution.tree) == (False, True, None)


@pytest.mark.parametrize("goal", ["average", "worst"])
@pytest.mark.parametrize(("turns", "total"), [(["ab=2,0"], 1), (["ab=1,0", "ab=1,0"], 3)])
def test_one_or_two_codes(goal, turns, total):
    solution = pegwise.solve(start("2x2", *turns), goal=goal)
    assert (solution.total, solution.proven) == (total, True)


def test_an_opening_that_tells_nothing_costs_a_guess():
    position = start("3x4", "aaa=0,0")
    assert pegwise.solve(position, opening="aaa").total == 73 + 27


@pytest.mark.parametrize("goal", ["average", "worst"])
@pytest.mark.parametrize("turns", [[], ["abcd=0,2"]])
def test_the_tree_depends_on_neither_threads_nor_schedule(goal, turns, monkeypatch):
    position = start("4x6", *turns)
    alone = pegwise.solve(position, goal=goal, threads=1)
    monkeypatch.setattr(scheduler, "BRIEF", 1e-4)
    monkeypatch.setattr(root_search, "LONGEST_SLICE", 0)
    monkeypatch.setattr("pegwise._search.shortcuts.CHOSEN", Shortcuts(slice_effort=100_000))
    assert pegwise.solve(position, goal=goal, threads=3, memory=10**6).tree == alone.tree


def test_a_narrow_search_proves_nothing():
    narrow, wider = (pegwise.solve(start("4x6"), width=width) for width in (1, 4))
    assert wider.lower < 5625 <= wider.total < narrow.total
    assert not wider.proven
    assert replayed(wider) == wider.histogram


def test_a_narrow_search_tries_a_guess_of_few_but_even_parts():
    """The optimal guess here has 15 parts, where others have up to 19."""
    position = pegwise.possible(pegwise.board("5x8"), ["aabbc=2,1"])
    assert pegwise.solve(position, width=16).opening == "adaef"


@pytest.mark.parametrize("turns", [[], ["aabb=1,0"]])
def test_no_time_still_gives_a_strategy_and_a_bound(turns):
    solution = pegwise.solve(start("4x7", *turns), time_limit=0)
    assert pegwise.bound(solution.position).lower <= solution.lower < solution.total
    assert not solution.proven
    assert replayed(solution) == solution.histogram


@pytest.fixture
def interruptible():
    """A process started in the background ignores Ctrl-C."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_gives_the_best_so_far(interruptible):
    def interrupt(task, done, total):
        if task.startswith("Total") and not seen:
            seen.append(task)
            os.kill(os.getpid(), signal.SIGINT)

    seen = []
    solution = pegwise.solve(start("4x7"), progress=interrupt)
    assert solution.interrupted
    assert solution.lower <= 11228 < solution.total
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize("board", ["6x7", "8x12", "20x26"])
def test_a_large_board_is_refused(board):
    with pytest.raises(pegwise.LimitError, match=r"out of reach.*pegwise bound"):
        pegwise.solve(start(board))


@pytest.mark.parametrize(
    "option", [{"goal": "best"}, {"max_guesses": 0}, {"width": 0}, {"memory": 9}, {"opening": "z"}]
)
def test_bad_options(option):
    with pytest.raises(pegwise.InputError):
        pegwise.solve(start("2x2"), **option)


def test_the_memory_limit_names_its_unit():
    with pytest.raises(pegwise.InputError, match="1,000 bytes"):
        pegwise.solve(start("2x2"), memory=1000)


def test_with_no_time_at_all_the_lowest_codes_are_played(clock):
    clock.step = 10
    solution = pegwise.solve(start("4x6"), time_limit=1)
    assert (solution.total, solution.proven) == (7471, False)
    assert replayed(solution) == solution.histogram


def test_a_large_board_gets_its_simple_strategy_before_the_time_is_up(clock):
    def tabulating_takes_long(task, done, total):
        clock.step = 10 * task.startswith("Tabulating")

    solution = pegwise.solve(start("5x6"), time_limit=1, progress=tabulating_takes_long)
    assert solution.total == pegwise.evaluate("5x6", "parts").total


def test_the_command(run, tmp_path):
    tree = tmp_path / "tree.json"
    found = run("solve", "--board", "3x4", "--tree", tree, "--json").json
    assert (found["total"], found["lower"], found["proven"]) == (206, 206, True)
    assert tree.read_text().startswith('{"format":"pegwise-tree"')
    assert "Proven optimal" in run("solve", "--board", "3x4", "--goal", "worst").out
    stopped = run("solve", "--time-limit", 0)
    assert (stopped.status, "Not proven" in stopped.out) == (0, True)
    none = run("solve", "--board", "3x4", "--max-guesses", 3, "--json")
    assert (none.status, none.json["total"]) == (1, None)
    assert run("solve", "aaaa=3,0", "aaaa=0,0", "--json").status == 1
    assert run("solve", "--tree", tree, "--checkpoint", tree).status == 2


@pytest.mark.parametrize("turns", [[], ["abcd=0,2"]])
def test_a_bound_to_prove_is_gone_for_at_once(turns, tmp_path):
    position = pegwise.possible("4x6", turns)
    whole = pegwise.solve(position, threads=1)
    options = {"threads": 1, "checkpoint": tmp_path / "search"}
    partly = pegwise.solve(position, at_least=whole.total - 30, **options)
    assert whole.total - 30 <= partly.lower < whole.total <= partly.total
    assert pegwise.prove(partly, tmp_path / "proof.json") == partly.lower
    assert pegwise.verify(tmp_path / "proof.json").valid
    assert pegwise.solve(position, at_least=whole.total - 5, **options).lower >= whole.total - 5
    assert pegwise.solve(position, **options).proven
    beaten = pegwise.solve(position, at_least=whole.total + 1)
    assert (beaten.total, beaten.proven) == (whole.total, True)


@pytest.mark.parametrize("options", [{"goal": "worst"}, {"width": 3}, {"at_least": 0}])
def test_a_bound_to_prove_needs_a_full_search_of_the_total(options):
    with pytest.raises(pegwise.InputError, match="bound to prove"):
        pegwise.solve(pegwise.possible("3x3"), **{"at_least": 70} | options)
