"""Each method against brute force, on boards small enough to list."""

import math
import random
from collections import Counter

import numpy as np
import pytest

import pegwise
from pegwise._games.pegs.huge.annealing import (
    anneal,
    draw_replicas,
    error_table,
    metropolis,
    simulated_annealing,
)
from pegwise._games.pegs.huge.backtracking import Backtracker
from pegwise._games.pegs.huge.clues import Clues
from pegwise._games.pegs.huge.counting import count_after
from pegwise._games.pegs.huge.sets import Everything
from pegwise._games.pegs.huge.tables import HalfTables, name_columns
from pegwise._model.limits import Limits

BOARDS = {
    "1x5": pegwise.board("1x5"),
    "4x6": pegwise.board("4x6"),
    "5x4": pegwise.board("5x4"),
    "9x2": pegwise.board("9x2"),
    "3x11": pegwise.board("3x11"),
    "no repeats": pegwise.board("4x7", no_repeat=True),
    "fit only": pegwise.board("5x4", fit_only=True),
    "both": pegwise.board("5x5", no_repeat=True, fit_only=True),
}
every_board = pytest.mark.parametrize("rules", BOARDS.values(), ids=BOARDS)


def turns_of(rules, count, seed, lies=0.0):
    chance, secret = random.Random(seed), rules.draw(seed)
    guesses = [rules.draw(1000 * seed + turn + 1) for turn in range(count)]
    return [
        pegwise.Turn(
            guess,
            chance.choice(rules.responses(guess))
            if chance.random() < lies
            else rules.respond(secret, guess),
        )
        for guess in guesses
    ]


def brute_force(rules, turns):
    return [c for c in rules.secrets() if all(rules.respond(c, g) == r for g, r in turns)]


def spelled(rules, rows):
    return sorted(map(rules.spell, rows.tolist()))


def looks_uniform(drawn, codes):
    """Pearson's chi-squared test at the 0.1% level, by the Wilson-Hilferty approximation."""
    seen, each, freedom = Counter(drawn), len(drawn) / len(codes), len(codes) - 1
    statistic = sum((seen[code] - each) ** 2 / each for code in codes)
    spread = 2 / (9 * freedom)
    deviate = ((statistic / freedom) ** (1 / 3) - 1 + spread) / math.sqrt(spread)
    return seen.keys() <= set(codes) and deviate < 3.09


@every_board
def test_both_exact_methods_find_just_the_possible_codes(rules):
    sizes = set()
    for seed in range(15):
        turns = turns_of(rules, seed % 5, seed, lies=0.3)
        codes, clues = brute_force(rules, turns), Clues.of(rules, turns)
        tables, search = HalfTables(clues, 1, Limits()), Backtracker(clues)
        assert tables.count == len(codes)
        assert spelled(rules, tables.everything(Limits()).T) == codes
        batches = []
        while not search.finished:
            batches.append(search.run(50, 7, Limits()))
        assert spelled(rules, np.hstack([np.empty((rules.slots, 0), int), *batches]).T) == codes
        sizes.add(len(codes))
    assert 0 in sizes and max(sizes) == rules.size


def test_the_most_turns_that_a_game_can_have():
    rules = pegwise.board("6x4", fit_only=True)
    clues = Clues.of(rules, turns_of(rules, 200, 1))
    assert spelled(rules, HalfTables(clues, 1, Limits()).everything(Limits()).T) == [rules.draw(1)]
    assert spelled(rules, Backtracker(clues).run(10**4, 9, Limits()).T) == [rules.draw(1)]
    assert set(spelled(rules, anneal(clues, 32, 1, 0, Limits()).codes)) == {rules.draw(1)}


def test_columns_too_long_for_one_number_are_still_told_apart():
    columns = np.random.default_rng(0).integers(20, size=(90, 6), dtype=np.uint8)
    columns[:, 3] = columns[:, 4] = columns[:, 5] = columns[:, 0]
    columns[0, 4] ^= 1
    columns[-1, 5] ^= 1
    firsts, names = name_columns(columns)
    assert len(firsts) == 5 and names[0] == names[3]
    assert (columns[:, firsts[names]] == columns).all()


@every_board
def test_the_formula_for_one_turn(rules):
    for guess in map(rules.draw, range(3)):
        for response, size in Counter(rules.respond(c, guess) for c in rules.secrets()).items():
            assert count_after(rules, pegwise.Turn(guess, response), Limits()) == size


def test_counts_past_64_bits_are_exact():
    rules = pegwise.board("20x26", fit_only=True)
    clues = Clues.of(rules, [pegwise.Turn("a" * 20, "3"), pegwise.Turn("b" * 20, "2")])
    assert HalfTables(clues, 1, Limits()).count == math.comb(20, 3) * math.comb(17, 2) * 24**15
    rules, turn = pegwise.board("20x26"), pegwise.Turn("aaaaabbbbbcccccddddd", "1,2")
    assert (
        HalfTables(Clues.of(rules, [turn]), 1, Limits()).count
        == count_after(rules, turn, Limits())
        > 2**64
    )


@pytest.mark.parametrize("name", ["4x6", "3x11", "no repeats", "fit only"])
def test_samples_are_uniform(name):
    rules, chance = BOARDS[name], np.random.default_rng(0)
    turns = turns_of(rules, 1, 3)
    codes, clues = brute_force(rules, turns), Clues.of(rules, turns)
    size = 20 * len(codes)
    exact = spelled(rules, HalfTables(clues, 1, Limits()).sample(size, chance, Limits()).T)
    walked = draw_replicas(clues, anneal(clues, 2048, 1, 0, Limits()), size, chance, Limits())
    anything = Everything(rules).draw(10 * rules.size, chance, Limits())
    assert looks_uniform(exact, codes)
    assert looks_uniform(spelled(rules, walked), codes)
    assert looks_uniform(spelled(rules, anything.T), list(rules.secrets()))
    assert not looks_uniform(exact + codes[: len(codes) // 2] * 10, codes)


def test_intervals_cover_the_count_as_often_as_they_claim():
    boards = [pegwise.board("9x9"), pegwise.board("12x5", fit_only=True), pegwise.board("12x5")]
    boards.append(pegwise.board("7x12", no_repeat=True))
    covered, widths = [], []
    for seed in range(200):
        rules = boards[seed % 4]
        clues = Clues.of(rules, turns_of(rules, 2 + seed % 5, seed))
        low, high = anneal(clues, 64, 0.6, seed, Limits()).interval
        covered.append(low <= HalfTables(clues, 1, Limits()).count <= high)
        widths.append(high / max(low, 1))
    # Of 200 true 95% intervals, fewer than 182 cover once in 170 runs.
    assert 182 <= sum(covered) < 200
    assert np.median(widths) < 1.5


def test_replicas_far_from_any_code_still_give_a_ceiling():
    rules = BOARDS["9x2"]
    turns = [pegwise.Turn(rules.draw(seed), "9,0") for seed in range(200)]
    estimate = anneal(Clues.of(rules, turns), 8, 0.2, 0, Limits())
    assert estimate.mean == 0 and not estimate.codes.size and estimate.interval[1] >= 1


def test_simulated_annealing_finds_only_possible_codes():
    rules = pegwise.board("20x26")
    turns = turns_of(rules, 6, 1)
    found = spelled(rules, simulated_annealing(Clues.of(rules, turns), 8, 4000, Limits()))
    assert found and all(rules.respond(code, g) == r for code in found for g, r in turns)


def both_ways(monkeypatch, work):
    """What the work gives with the kernels, and what with their NumPy versions."""
    compiled = work()
    with monkeypatch.context() as patch:
        patch.setattr("pegwise._native.available", lambda: False)
        return compiled, work()


@pytest.mark.parametrize("name", [*BOARDS, "20x26", "12x5"])
@pytest.mark.parametrize("count", [0, 2, 5, 40])
def test_each_kernel_does_just_what_its_numpy_version_does(name, count, monkeypatch):
    rules = BOARDS.get(name) or pegwise.board(name)
    clues = Clues.of(rules, turns_of(rules, count, count, lies=0.05))

    def backtracking():
        search = Backtracker(clues)
        found = [search.run(60, 7, Limits()).tolist() for _ in range(3)]
        return found, search.finished, search._stack.pending.tolist()

    def walking():
        chance = np.random.default_rng(count)
        codes = chance.integers(rules.colours, size=(30, rules.slots), dtype=np.uint8)
        energies, accepted = metropolis(error_table(clues), codes, 0.1, 25, chance, Limits())
        return codes.tolist(), energies.tolist(), accepted

    def joining():
        tables, chance = HalfTables(clues, 1, Limits()), np.random.default_rng(count)
        return tables.count and (tables.count, tables.sample(200, chance, Limits()).tolist())

    for work in (backtracking, walking, joining)[: 2 if name == "20x26" else 3]:
        compiled, plain = both_ways(monkeypatch, work)
        assert compiled == plain, work.__name__
