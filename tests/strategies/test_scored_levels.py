"""Rules of `sizes` that see their guesses or break ties, and quick ways to play whole boards."""

import random
from collections import Counter

import numpy as np
import pytest

import pegwise
from pegwise._strategies import scored_levels

RULES = pegwise.board("3x5")


def test_a_rule_that_names_its_guesses_sees_every_one_beside_its_row():
    start = pegwise.possible(RULES)

    def highest(sizes, guesses, responses):
        assert list(guesses) == list(RULES.secrets())
        parts = {part: n for part, n in zip(responses, sizes[7], strict=True) if n}
        assert parts == start.split(guesses[7]).sizes
        return guesses == "edc"

    assert pegwise.best(start, highest).guess == "edc"


def test_further_scores_break_ties_in_turn():
    position = pegwise.possible(RULES, ["aab=0,1"])

    def plain(guess):
        sizes = Counter(RULES.respond(code, guess) for code in position).values()
        return -len(sizes), max(sizes), guess not in position, guess

    def rule(sizes, guesses):
        return (sizes > 0).sum(axis=1), -sizes.max(axis=1)

    ranked = [split.guess for split in pegwise.best(position, rule, top=40).guesses]
    assert ranked == sorted(RULES.secrets(), key=plain)[:40]


def knuth(sizes):
    return -sizes.max(axis=1)


def by_column(sizes, possible):
    return (sizes > 0).sum(axis=1), ~possible, sizes[:, 1]


def against_the_mean(sizes):
    parts, squares = (sizes > 0).sum(axis=1), (sizes**2).sum(axis=1)
    return parts / parts.mean() - squares / squares.mean()


def unaware_of_rows_that_cannot_occur(sizes, responses):
    assert not sizes[:, responses.index("2,1")].any()
    return knuth(sizes)


@pytest.mark.parametrize("only_possible", [False, True])
@pytest.mark.parametrize(
    "rule", [knuth, by_column, against_the_mean, unaware_of_rows_that_cannot_occur]
)
def test_levels_give_the_tree_of_plain_play(monkeypatch, rule, only_possible):
    plain = pegwise.evaluate(RULES, rule, only_possible=only_possible)
    monkeypatch.setattr(scored_levels, "LARGE_BOARD", 0)
    monkeypatch.setattr(scored_levels, "CELLS_AT_ONCE", 500)
    assert pegwise.evaluate(RULES, rule, only_possible=only_possible).tree == plain.tree


def test_levels_leave_a_rule_that_never_wins_to_plain_play(monkeypatch):
    monkeypatch.setattr(scored_levels, "LARGE_BOARD", 0)
    with pytest.raises(pegwise.LimitError, match="had not won"):
        pegwise.evaluate("2x4", lambda sizes: sizes.max(axis=1))


@pytest.mark.parametrize("kinds", [(0, 1, 2), range(1, 9), (1, 30, 1000), (1, 10**11), range(99)])
def test_a_weighted_tree_is_that_of_a_plain_rule_of_chances(kinds):
    dice = random.Random(1)
    codes = pegwise.board("4x4").secrets()
    rules = pegwise.board("4x4", weights={code: dice.choice(kinds) for code in codes})

    def entropy(sizes, chances):
        return -(chances * np.log2(np.where(chances, chances, 1))).sum(axis=1)

    assert pegwise.evaluate(rules, "entropy").tree == pegwise.evaluate(rules, entropy).tree


@pytest.mark.parametrize("board", ["4x6", "9x2"])
def test_rough_weighing_loses_none_of_the_best_guesses(board):
    dice = random.Random(2)
    weights = {code: 7 ** dice.randrange(8) for code in pegwise.board(board).secrets()}
    start = pegwise.possible(pegwise.board(board, weights=weights))
    plain = sorted((start.split(guess).entropy for guess in start), reverse=True)
    found = [split.entropy for split in pegwise.best(start, top=20).guesses]
    assert found == pytest.approx(plain[:20], abs=1e-9)


def test_a_large_board_is_played_in_batches_as_the_built_in_rule_plays_it():
    rules = pegwise.board("4x9")
    assert pegwise.evaluate(rules, knuth).tree == pegwise.evaluate(rules, "minimax").tree
