"""Each shortcut of the compiled search, forced always on or off, against the reference search."""

import random
from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest

import pegwise
from pegwise._model.limits import Limits
from pegwise._model.variant import weighted
from pegwise._model.weights import Weights
from pegwise._native.search import memo
from pegwise._native.search.counting import UNLIMITED
from pegwise._positions.listed import Listed
from pegwise._positions.plain import PlainSplitter
from pegwise._search.reference import Reference
from pegwise._search.searcher import searchers
from pegwise._search.shortcuts import Shortcuts
from pegwise._search.tables import Tables
from pegwise._search.tasks import SearchParams, SearchTask

MEMORY = 4_000_000
ALWAYS = Shortcuts(subtable_cost=0, memo_effort=0)
SWITCHES = {name: False for name, on in Shortcuts()._asdict().items() if on is True}
SWITCHES["memo_share"] = 0
STRAINS = {"memo_share": 0.0005, "slice_effort": 0}


def switched(names):
    return ALWAYS._replace(**{name: SWITCHES[name] for name in names})


def seeded_combinations(seed, count):
    """Each has a few shortcuts off. Half have no families, and so use subtables."""
    chance = random.Random(seed)
    for number in range(count):
        strains = {name: value for name, value in STRAINS.items() if chance.random() < 0.3}
        shortcuts = switched(chance.sample(sorted(SWITCHES), number // 2 % 4))
        yield shortcuts._replace(families=number % 2 == 0, **strains)


WORDS = "bad bat bed bet bid bit bud but cab cat cot cub cut dab dad did dot dub tab tad tat tot"
BOARDS = {
    "3x5": pegwise.board("3x5"),
    "4x4": pegwise.board("4x4"),
    "2x9": pegwise.board("2x9"),
    "no repeats": pegwise.board("3x7", no_repeat=True),
    "fit only": pegwise.board("3x4", fit_only=True),
    "either-or": pegwise.board("2x6", either_or=True),
    "hard": pegwise.board(words=WORDS.split(), hard=True),
}
DEEPER = {
    "3x8": pegwise.board("3x8"),
    "4x5": pegwise.board("4x5"),
    "no repeats": pegwise.board("3x9", no_repeat=True),
    "either-or": pegwise.board("3x4", either_or=True),
    "fit only": pegwise.board("3x4", fit_only=True),
}
"""Too deep for the reference to solve whole, and deep enough for subtables within subtables."""


@pytest.fixture
def searched(monkeypatch):
    def searched(position, shortcuts, params=SearchParams(), only_possible=False):  # noqa: B008
        """The total, and the searcher that found it."""
        monkeypatch.setattr("pegwise._search.shortcuts.CHOSEN", shortcuts)
        searcher = searchers(Tables(position, only_possible, Limits()))(MEMORY)
        outcome = searcher.search(SearchTask(params), position, bool)
        return outcome.lower, searcher

    return searched


def seeded_position(rules, seed, largest=24):
    chance = random.Random(seed)
    while True:
        position, secret = pegwise.possible(rules), rules.draw(chance.randrange(10**6))
        while position.count.value > largest:
            guess = rules.draw(chance.randrange(10**6))
            position = position.after(pegwise.Turn(guess, rules.respond(secret, guess)))
        if position.count.value > largest // 3:
            return position


def entries(searcher, position):
    """Each set in the memo, by the numbers of its codes; its bound; and whether that is exact."""
    words, usage = searcher.state.memo.words[0], searcher.state.memo.usage[0]
    colours, slots = searcher.state.renaming.colours, searcher.state.renaming.pegs.shape[1]
    numbers = position.codes
    if slots:  # The codes are renamed, and their colours are the digits.
        splitter = position.splitter
        pegs = np.log2(splitter.colour_sets(splitter.secrets)).astype(int)
        numbers = np.zeros(colours**slots, np.int32)
        numbers[pegs @ colours ** np.arange(slots)] = splitter.secrets
    start = 1
    while start < usage[memo._USED]:
        entry = words[start : start + words[start + memo._LENGTH]]
        value = memo.value_at(entry, 0)
        yield tuple(sorted(numbers[entry[memo._KEY :]].tolist())), value >> 1, value & 1
        start += len(entry)


@pytest.mark.parametrize("weights", [False, True])
def test_every_combination_gives_the_total_of_the_reference(searched, weights):
    """Gains take the place of scores where there are weights, and those have no families."""
    rules = pegwise.board("4x4")
    if weights:
        rules = weighted(rules, Weights.of({code: 1 + code.count("c") for code in rules.secrets()}))
    position, params = pegwise.possible(rules, ["aabc=0,3"]), SearchParams(4)
    expected, _ = Reference().best(position, params)
    names = sorted(SWITCHES.keys() - ({"scores", "families", "classes"} if weights else {"gains"}))
    for count in range(len(names) + 1):
        for off in combinations(names, count):
            assert searched(position, switched(off), params)[0] == expected, off


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", BOARDS.values(), ids=BOARDS)
def test_no_combination_changes_a_total(searched, rules, seed):
    position = seeded_position(rules, seed)
    for left, only_possible in ((UNLIMITED, False), (4, False), (UNLIMITED, True)):
        expected, _ = Reference(only_possible).best(position, SearchParams(left))
        for shortcuts in seeded_combinations(seed + left, 16):
            total, _ = searched(position, shortcuts, SearchParams(left), only_possible)
            assert total == expected, (left, only_possible, shortcuts)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", DEEPER.values(), ids=DEEPER)
def test_no_combination_puts_a_wrong_entry_in_the_memo(searched, rules, seed):
    position, claims = seeded_position(rules, seed, largest=130), defaultdict(set)
    for shortcuts in seeded_combinations(seed, 12):
        total, searcher = searched(position, shortcuts._replace(order=True, scores=True))
        claims[tuple(position.codes.tolist())].add((total, True))
        for codes, bound, exact in entries(searcher, position):
            claims[codes].add((bound, exact))
    for said in claims.values():  # A total, once known, is the highest bound that may be given.
        assert {bound for bound, exact in said if exact} <= {max(said)[0]}

    # A set of codes is not what some turns leave, so the reference may assume no symmetry of it.
    splitter, reference = PlainSplitter(position.rules), Reference()
    small = sorted(claims, key=lambda rows: (len(rows), rows))[:12]
    assert len(small) == 12
    for rows in small:
        total, _ = reference.best(Listed(splitter.rules, splitter, (), np.array(rows, np.int32)))
        assert all(bound == total if exact else bound <= total for bound, exact in claims[rows])


def test_the_pigeonhole_saves_nodes_and_changes_no_verdict(searched):
    nodes = {True: 0, False: 0}
    for turn in ("aabb=0,0", "aabb=1,0", "aabc=0,1", "abcd=0,2", "abcd=1,1"):
        position, params = pegwise.possible("4x7", [turn]), SearchParams(4)
        totals = set()
        for switch in nodes:
            total, searcher = searched(position, Shortcuts(pigeonhole=switch), params)
            nodes[switch] += searcher.nodes
            totals.add(total)
        assert len(totals) == 1
    assert nodes[True] < nodes[False]


@pytest.mark.parametrize("name", sorted(SWITCHES.keys() - {"pigeonhole"}))
def test_a_switch_switches(searched, name):
    rules = pegwise.board("4x7")
    if name == "gains":
        rules = weighted(rules, Weights.of({code: len(set(code)) for code in rules.secrets()}))
    position = pegwise.possible(rules, ["abcd=0,0" if name == "duplicates" else "abcd=0,1"])
    besides = ["families"] if name in ("subtables", "duplicates") else []
    (total, on), (same, off) = (searched(position, switched(besides + n)) for n in ([], [name]))
    assert total == same
    assert on.effort != off.effort


@pytest.mark.parametrize("rules", DEEPER.values(), ids=DEEPER)
def test_every_subtable_has_the_lowest_guess_of_each_split(rules, monkeypatch):
    def look():
        stack, depth = searcher.state.stack, searcher.state.control["depth"][0]
        node = stack.nodes[depth]
        rows = tuple(stack.codes[depth, : node["size"]])
        if node["subtable"] == depth and rows not in depths:
            depths[rows] = depth
            answers = tables.answers[list(rows), : len(tables.guesses)]
            splits, lowest = np.unique(answers, axis=1, return_index=True)
            useful = lowest[(splits != splits[0]).any(axis=0)]
            assert set(searcher.state.subtables.guesses[depth, : node["columns"]]) == set(useful)

    monkeypatch.setattr(
        "pegwise._search.shortcuts.CHOSEN", ALWAYS._replace(families=False, slice_effort=0)
    )
    tables, depths = Tables(pegwise.possible(rules), False, Limits()), {}
    searcher = searchers(tables)(MEMORY)
    searcher.search(SearchTask(), tables.position, look)
    assert {0, 1} <= set(depths.values())


def test_subtables_and_symmetry_together_lose_no_guess(searched):
    position = pegwise.possible(pegwise.board("3x10", no_repeat=True), ["abc=0,0"])
    assert searched(position, ALWAYS)[0] == 836

    start = pegwise.possible(pegwise.board("4x7"))
    total, searcher = searched(
        start, ALWAYS._replace(families=False, memo_share=20, canonical=False)
    )
    f_and_g = [row for row, code in enumerate(start) if set(code) <= set("fg")]
    known = [bound for rows, bound, _ in entries(searcher, start) if list(rows) == f_and_g]
    assert total == 11228
    assert max(known) <= 40
