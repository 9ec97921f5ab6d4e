"""The search with weights, against the reference search, which `tests/proofs` holds to a search
that prunes nothing."""

import random

import pytest

import pegwise
from pegwise._model.limits import Limits
from pegwise._model.variant import weighted
from pegwise._model.weights import Weights
from pegwise._native.search.counting import UNLIMITED
from pegwise._search import root_search
from pegwise._search.reference import Reference
from pegwise._search.searcher import searchers
from pegwise._search.shortcuts import Shortcuts
from pegwise._search.solver import Solver
from pegwise._search.tables import Tables
from pegwise._search.tasks import SearchParams, SearchTask

ALWAYS = Shortcuts(subtable_cost=0, memo_effort=0)
SWITCHED = [
    Shortcuts(),
    ALWAYS,
    ALWAYS._replace(duplicates=False, memo_share=0.0005),
    ALWAYS._replace(subtables=False, symmetry=False, memo_share=0),
]
WORDS = "bad bat bed bet bid bit bud but cab cat cot cub cut dab dad did dot dub tab tad tat tot"
LONG = "stone shore spoke stove store snore stoke smoke spore score scone shone stole those"
POSITIONS = {
    "3x3": (pegwise.board("3x3"), []),
    "3x5": (pegwise.board("3x5"), ["aab=0,1"]),
    "no repeats": (pegwise.board("3x5", no_repeat=True), ["abc=0,2"]),
    "fit only": (pegwise.board("2x4", fit_only=True), []),
    "either-or": (pegwise.board("2x4", either_or=True), []),
    "hard": (pegwise.board(words=WORDS.split(), hard=True), []),
    "many responses": (pegwise.board(words=LONG.split()), []),
}
KINDS = {
    "equal": lambda code, chance: 7,
    "symmetric": lambda code, chance: 5 ** len(set(code)),
    "a favourite colour": lambda code, chance: 3 ** code.count("c"),
    "a favourite slot": lambda code, chance: 1 + 4 * (code[0] == code[1]) + 9 * (code[0] == "c"),
    "two sets of colours": lambda code, chance: 4 ** sum(map(code.count, "ac")),
    "skewed": lambda code, chance: int(1 / (chance.random() + 0.01)),
    "zeros": lambda code, chance: chance.choice([0, 0, 1, 3]),
    "past 32 bits": lambda code, chance: 10**11 * chance.randint(1, 3) + chance.randrange(9),
}


def weighed(rules, kind, turns=()):
    chance = random.Random(5)
    weights = Weights.of({code: KINDS[kind](code, chance) for code in rules.secrets()})
    return pegwise.possible(weighted(rules, weights), turns)


def replayed(solution):
    """The total, by the rules alone."""
    rules, total = solution.position.rules, 0
    for secret in solution.position:
        node, guesses = solution.tree.root, 1
        while node.guess != secret:
            node, guesses = node.next[rules.respond(secret, node.guess)], guesses + 1
        total += guesses * rules.weight_of(secret)
    return total


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("rules", "turns"), POSITIONS.values(), ids=POSITIONS)
def test_no_shortcut_changes_a_weighted_total(monkeypatch, rules, turns, kind):
    position = weighed(rules, kind, turns)
    for left, only_possible in ((UNLIMITED, False), (4, False), (UNLIMITED, True)):
        expected, _ = Reference(only_possible).best(position, SearchParams(left))
        searcher_of = searchers(Tables(position, only_possible, Limits()))
        for shortcuts in SWITCHED:
            monkeypatch.setattr("pegwise._search.shortcuts.CHOSEN", shortcuts)
            found = searcher_of(10**6).search(SearchTask(SearchParams(left)), position, bool)
            assert found.lower == expected, (left, only_possible, shortcuts)


@pytest.mark.parametrize("kind", KINDS)
def test_trees_reach_their_totals_and_shortcuts_agree_on_a_deeper_board(monkeypatch, kind):
    position = weighed(pegwise.board("3x5"), kind)
    best = pegwise.solve(position, threads=1)
    assert best.total == best.lower == replayed(best)
    assert best.mean == best.total / sum(map(position.rules.weight_of, position))
    for options in ({"width": 2}, {"max_guesses": 5}, {"goal": "worst"}, {"time_limit": 0}):
        other = pegwise.solve(position, threads=1, **options)
        assert replayed(other) == other.total >= best.total
        assert other.lower <= best.total or other.proven
    for shortcuts in SWITCHED[1::2]:
        monkeypatch.setattr("pegwise._search.shortcuts.CHOSEN", shortcuts)
        assert pegwise.solve(position, threads=1).tree == best.tree


def test_the_classic_board_without_secrets_of_one_colour():
    weights = {code: int(len(set(code)) > 1) for code in pegwise.board().secrets()}
    solution = pegwise.solve(pegwise.possible(pegwise.board(weights=weights)), threads=1)
    assert (solution.total, solution.proven, solution.mean) == (5600, True, 5600 / 1290)
    assert sum(solution.histogram.values()) == 1296


def test_threads_and_checkpoints_keep_the_tree(tmp_path, monkeypatch):
    position = weighed(pegwise.board("3x5"), "past 32 bits")
    alone, path = pegwise.solve(position, threads=1), tmp_path / "search"
    monkeypatch.setattr(root_search, "LONGEST_SLICE", 0)
    monkeypatch.setattr("pegwise._search.shortcuts.CHOSEN", Shortcuts(slice_effort=50_000))
    pegwise.solve(position, checkpoint=path, time_limit=0.02)
    assert pegwise.solve(position, checkpoint=path, threads=3).tree == alone.tree
    with pytest.raises(pegwise.InputError, match="other rules"):
        pegwise.solve(weighed(pegwise.board("3x5"), "skewed"), checkpoint=path)


def test_weights_that_favour_a_colour_and_a_slot_keep_the_other_symmetries(monkeypatch):
    position = weighed(pegwise.board("4x4"), "a favourite slot")
    quick = pegwise.solve(position, threads=1)
    monkeypatch.setattr("pegwise._search.shortcuts.CHOSEN", Shortcuts(symmetry=False))
    slow = pegwise.solve(position, threads=1)
    assert (quick.total, quick.nodes < slow.nodes) == (slow.total, True)


def test_where_no_secret_has_a_chance():
    position = pegwise.possible(pegwise.board("3x4", weights={"aaa": 1}), ["aaa=0,0"])
    solution = pegwise.solve(position)
    assert (solution.total, solution.mean, solution.proven) == (0, None, True)
    assert sum(solution.histogram.values()) == 27
    assert Solver(position).total(position) == 73  # Advice takes them to be as likely.


def test_the_solver_ranks_by_weight():
    position = weighed(pegwise.board("3x3"), "zeros")
    solver, reference = Solver(position), Reference()
    for guess, total in solver.best(position, top=5):
        assert total == solver.total_after(position, guess)
        assert total == reference.after(position, guess, SearchParams(), total + 1, 9)
    assert solver.best(position)[0][1] == reference.best(position)[0]
