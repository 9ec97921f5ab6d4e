"""The bit-sliced kernels against the plain rules, and against the same work in NumPy."""

import math
import os
import random
import subprocess
import sys
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

import pegwise
from pegwise._games.pegs.answers import answer_responses, sizes_against
from pegwise._games.pegs.splitter import PegSplitter
from pegwise._games.positions import splitter_for
from pegwise._model.limits import NO_LIMITS
from pegwise._positions.levels import play_all
from pegwise._positions.listed import Listed
from pegwise._positions.measure import ENTROPY, EXPECTED, MINIMAX, PARTS
from pegwise._positions.splitter import Criteria

BOARDS = {
    "1x5": {},
    "3x9": {},
    "4x6": {},
    "5x4": {},
    "6x3": {},
    "7x3": {},
    "9x2": {},
    "17x2": {},
    "2x26": {},
    "4x7": {"no_repeat": True},
    "5x5": {"fit_only": True},
    "10x2": {"fit_only": True},
}
COSTS = {
    "entropy": lambda sizes: round(math.fsum(n * math.log2(n) for n in sizes), 7),
    "minimax": max,
    "parts": lambda sizes: -len(sizes),
    "expected": lambda sizes: sum(n * n for n in sizes),
}


def plain_sizes(rules, guess, codes):
    return Counter(rules.respond(code, guess) for code in codes)


def random_position(rules, dice, at_most):
    position, secret = pegwise.possible(rules), rules.draw(dice.random())
    while position.count.value > at_most:
        guess = rules.draw(dice.random())
        position = position.after(pegwise.Turn(guess, rules.respond(secret, guess)))
    return position


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.parametrize(("guesses", "codes"), [(3, 1100), (600, 1), (600, 9), (520, 700)])
def test_both_ways_of_counting_agree_with_the_rules(name, guesses, codes):
    rules = pegwise.board(name, **BOARDS[name])
    splitter, dice = splitter_for(rules), np.random.default_rng(guesses)
    guesses, codes = (
        np.sort(dice.permutation(splitter.everything)[:size]) for size in (guesses, codes)
    )
    sizes = splitter.sizes(guesses, codes)
    table = splitter.table(guesses, codes)
    assert (sizes == [np.bincount(row, minlength=splitter.answer_count) for row in table]).all()
    spelled = [splitter.code(code) for code in codes]
    for row in (0, -1):
        responses = [rules.respond(code, splitter.code(guesses[row])) for code in spelled]
        assert [splitter.response(answer) for answer in table[row]] == responses


@pytest.mark.parametrize("name", ["3x9", "4x6", "6x3", "9x2", "4x7", "2x26"])
@pytest.mark.parametrize("seed", range(4))
def test_pruning_and_symmetry_keep_the_tie_rule(name, seed):
    rules = pegwise.board(name, **BOARDS[name])
    position = random_position(rules, random.Random(seed), (6, 15, 40, 60)[seed])
    codes = list(position)
    assert codes == [code for code in rules.secrets() if not position.ruled_out_by(code)]
    sizes = {guess: plain_sizes(rules, guess, codes).values() for guess in rules.guesses()}
    for strategy, cost in COSTS.items():
        order = sorted(sizes, key=lambda guess: (cost(sizes[guess]), guess not in codes, guess))
        assert pegwise.best(position, strategy, top=1).guess == order[0]
        possible = pegwise.best(position, strategy, top=1, only_possible=True)
        assert possible.guess == next(guess for guess in order if guess in codes)
        distinct = position.splitter.distinct(position.turns, position.codes)
        shown = {position.splitter.code(number) for number in distinct}
        ranked = [split.guess for split in pegwise.best(position, strategy, top=7).guesses]
        assert ranked == [guess for guess in order if guess in shown][:7]


@pytest.mark.parametrize(
    ("board", "no_repeat", "secret", "guesses"),
    [
        *[("4x5", False, "acbe", [guess]) for guess in ("aabb", "abcd", "aabc")],
        ("4x5", False, "acbe", []),
        ("4x5", False, "acbe", ["abcd", "badc"]),
        ("4x6", False, "acbe", ["abcd"]),
        ("3x7", False, "adg", ["bbc", "ade"]),
        ("3x7", False, "adg", ["bbc", "abd"]),
        ("3x8", True, "adg", ["bce", "adf"]),
        ("3x8", True, "adg", ["bce", "abc"]),
    ],
)
def test_one_guess_stands_for_each_class_of_symmetric_guesses(board, no_repeat, secret, guesses):
    rules = pegwise.board(board, no_repeat=no_repeat)
    position = pegwise.possible(rules, [(g, rules.respond(secret, g)) for g in guesses])
    present = sorted(set("".join(position)))

    def moved(code, slots, colours):
        names = dict(zip(present, colours, strict=True))
        return "".join(names.get(code[slot], "?") for slot in slots)

    symmetries = [
        (slots, colours)
        for slots in permutations(range(rules.slots))
        for colours in permutations(present)
        if all(moved(g, slots, colours) == moved(g, sorted(slots), present) for g in guesses)
    ]
    lowest, seen = [], set()
    for code in rules.secrets():
        if moved(code, *symmetries[0]) not in seen:
            lowest.append(code)
            seen |= {moved(code, *symmetry) for symmetry in symmetries}
    distinct = position.splitter.distinct(position.turns, position.codes)
    assert [position.splitter.code(number) for number in distinct] == lowest


@pytest.mark.parametrize(
    ("name", "guess", "worst"),
    [("5x8", "11223", 7105), ("5x8", "11234", 7051), ("6x9", "112233", 93312)],
)
def test_published_largest_parts(name, guess, worst):
    rules = pegwise.board(name)
    position = pegwise.possible(rules)
    number = position.splitter.number(rules.read_guess(guess))
    assert position.splits(np.array([number], np.int32))[0].worst == worst


def test_the_published_largest_part_of_a_board_too_large_to_list():
    rules = pegwise.board("7x10")
    turns = [("1122345", response) for response in rules.responses("aabbcde")]
    counts = [pegwise.possible(rules, [turn]).count for turn in turns]
    assert all(count.exact for count in counts)
    assert sum(count.value for count in counts) == 10**7
    assert max(count.value for count in counts) == 1598841


def without_kernels(rules):
    splitter = PegSplitter(rules)
    splitter._ranker = None
    return splitter


@pytest.mark.parametrize("name", [name for name in BOARDS if name != "17x2"])
def test_the_plain_path_ranks_like_the_kernels(name):
    rules, dice = pegwise.board(name, **BOARDS[name]), random.Random(name)
    fast, plain = splitter_for(rules), without_kernels(rules)
    for at_most in (rules.size, rules.size - 1, rules.size - 1, 100, 10):
        position = random_position(rules, dice, at_most)
        turns, codes = position.turns, position.codes
        assert plain.distinct(turns, codes).tolist() == fast.distinct(turns, codes).tolist()
        for measure in (ENTROPY, MINIMAX, PARTS, EXPECTED):
            criteria = Criteria(measure, dice.choice([1, 5, 300]), dice.random() < 0.3)
            ours, theirs = (
                each.best(turns, codes, criteria, NO_LIMITS)[0] for each in (plain, fast)
            )
            assert ours.tolist() == theirs.tolist()
            assert (plain.sizes(ours, codes) == fast.sizes(ours, codes)).all()


@pytest.mark.parametrize("name", ["3x9", "5x4", "4x7"])
def test_the_plain_path_plays_the_same_tree(name):
    rules = pegwise.board(name, **BOARDS[name])
    ours, theirs = (
        play_all(ENTROPY, Listed(each.rules, each, (), each.secrets), None, False, NO_LIMITS)
        for each in (without_kernels(rules), splitter_for(rules))
    )
    assert (ours.opening, ours.histogram) == (theirs.opening, theirs.histogram)


@pytest.mark.parametrize("kernels", [True, False])
@pytest.mark.parametrize(("name", "fit_only"), [("4x6", False), ("20x26", False), ("12x9", True)])
@pytest.mark.parametrize("count", [3, 20])
def test_sizes_against_prepared_codes_agree_with_the_rules(
    name, fit_only, count, kernels, monkeypatch
):
    monkeypatch.setattr("pegwise._games.pegs.answers.available", lambda: kernels)
    rules, dice = pegwise.board(name, fit_only=fit_only), np.random.default_rng(count)
    codes = dice.integers(rules.colours, size=(rules.slots, 60), dtype=np.uint8)
    guesses, spelled = codes[:, :count], list(map(rules.spell, codes.T.tolist()))
    for guess, sizes in zip(spelled, sizes_against(rules, codes)(guesses), strict=False):
        given = zip(answer_responses(rules), sizes.tolist(), strict=True)
        assert +Counter(dict(given)) == plain_sizes(rules, guess, spelled)


def test_the_plain_path_loads_no_kernel():
    check = (
        "import sys, pegwise\n"
        "for board in pegwise.board('5x8'), pegwise.board('5x3', either_or=True):\n"
        "    print(pegwise.best(pegwise.possible(board, ['aabbc=1,1'])).guess)\n"
        "print([m for m in sys.modules if m.startswith(('numba', 'pegwise._native.'))])"
    )
    environment = {**os.environ, "PEGWISE_PLAIN": "1"}
    printed = subprocess.check_output([sys.executable, "-c", check], env=environment, text=True)
    boards = pegwise.board("5x8"), pegwise.board("5x3", either_or=True)
    best = [pegwise.best(pegwise.possible(board, ["aabbc=1,1"])).guess for board in boards]
    assert printed.split() == [*best, "[]"]
