"""Proofs are made of what is true, and accepted for nothing else."""

import copy
import json
import random
from itertools import product
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import pegwise
from pegwise import _checker as checker
from pegwise._model.variant import weighted
from pegwise._model.weights import Weights
from tests.proofs.forging import mutated


def proof(rules, lower, goal="average", time_limit=None, turns=(), opening=None, **conditions):
    """Of a bound that comes with no log, so that `prove` has to search for it."""
    solution = pegwise.Solution(
        position=pegwise.possible(rules, turns),
        goal=goal,
        max_guesses=conditions.get("max_guesses"),
        only_possible=conditions.get("only_possible", False),
        forced_opening=opening,
        width=None,
        tree=None,
        lower=lower,
        feasible=True,
        interrupted=False,
        nodes=0,
    )
    with TemporaryDirectory() as folder:
        pegwise.prove(solution, Path(folder, "proof.json"), threads=1, time_limit=time_limit)
        return json.loads(Path(folder, "proof.json").read_text())


def assert_tight(check, rules, lower, goal="average", **conditions):
    """The true value is proved and accepted, and one more is not."""
    made = proof(rules, lower, goal, **conditions)
    verdict = check(made)
    assert verdict.lower == lower, verdict.reason
    assert not check(made | {"lower": lower + 1}).valid


@pytest.mark.parametrize(("goal", "lower"), [("average", 74), ("worst", 5)])
def test_no_proof_is_written_of_a_false_bound(goal, lower):
    with pytest.raises(pegwise.InputError, match="false"):
        proof(pegwise.board("3x3"), lower, goal)


@pytest.mark.parametrize("only_possible", [False, True])
def test_proofs_agree_with_exhaustive_search(small_game, exhaustive, check, only_possible):
    plain = exhaustive(small_game, only_possible)
    start, given = plain.start(), {"only_possible": only_possible}
    worst = next(limit for limit in range(1, 20) if plain.value(*start, limit) < inf)
    assert_tight(check, small_game, plain.value(*start), **given)
    assert_tight(check, small_game, worst, "worst", **given)
    assert_tight(check, small_game, plain.value(*start, worst), max_guesses=worst, **given)


def test_proofs_after_a_turn_with_a_forced_opening(small_game, exhaustive, check):
    plain, chance = exhaustive(small_game), random.Random(1)
    secrets, guesses = map(sorted, plain.start())
    for _ in range(2):
        guess = chance.choice(guesses)
        turn = pegwise.Turn(guess, small_game.respond(chance.choice(secrets), guess))
        start = plain.start([turn])
        assert_tight(check, small_game, plain.value(*start), turns=[str(turn)])
        for opening in (chance.choice(sorted(start[1])), guess):  # To play it again is a waste.
            value = plain.value_after(opening, *start)
            assert_tight(check, small_game, value, turns=[str(turn)], opening=opening)


@pytest.mark.parametrize(
    ("name", "weights"),
    [
        ("fit only", False),
        *product(["two colours, fit only", "hard words", "jotto"], [False, True]),
    ],
)
def test_every_claim_of_a_mutated_proof_that_passes_is_true(games, exhaustive, name, weights):
    rules, chance = games(name), random.Random(3)
    if weights:
        rules = weighted(rules, Weights.of({code: chance.randrange(3) for code in rules.secrets()}))
    plain = exhaustive(rules)
    original = proof(rules, plain.value(*plain.start()))
    board, passed = checker.board.Board(original, map), 0
    for _ in range(50):
        changed = mutated(original, board.names, chance)
        try:
            checker.check_proof(changed)
        except checker.InvalidError:
            continue
        passed += 1
        first = checker.proofs.statement_of(board, changed)
        claims = checker.claims.read_claims(board, changed, first.position, first.value).claims
        for number, value in enumerate(claims.values):
            position = checker.bounds.claimed.position_of(board.table, claims, number)
            assert value <= plain.value_at(board, position)
    assert 0 < passed < 40


def test_long_words_have_proofs_too(long_words, exhaustive, check):
    plain = exhaustive(long_words)
    assert_tight(check, long_words, plain.value(*plain.start()))


@pytest.fixture(scope="module")
def made():
    return proof(pegwise.board("4x6"), 5625)


@pytest.fixture
def classic(made):
    return copy.deepcopy(made)


def test_a_raised_bound_fails(classic, check):
    assert check(classic).lower == 5625
    assert "Claim 0 is not shown" in check(classic | {"lower": 5626}).reason


def test_a_raised_claim_fails(classic, check):
    classic["claims"][0][3] += 100
    assert "Claim 1 is not shown" in check(classic).reason


def test_a_dropped_claim_fails(classic, check):
    classic["claims"] = []
    assert "is not shown" in check(classic).reason


def test_a_claim_cannot_be_its_own_parent(classic, check):
    classic["claims"][0][0] = 1
    assert "Claim 1 has no earlier parent" in check(classic).reason


def test_claims_cannot_lean_on_each_other_in_a_circle(check):
    # After a=0,0 the guess `a` tells nothing, so claims 1 and 2 are about the same secrets.
    circle = proof(pegwise.board("1x7"), 28) | {"claims": [[0, "a", "b", 99], [1, "a", "b", 99]]}
    assert "Claim 1 is not shown" in check(circle | {"lower": 106, "opening": "a"}).reason


@pytest.mark.parametrize(
    ("symmetry", "reason"),
    [
        ("abcd/fbcdea", "changes the secrets"),
        ("abcd/aacdef", "no symmetry"),
        ("aacd/abcdef", "no symmetry"),
        ("abc/abcdef", "no symmetry"),
    ],
)
def test_a_false_symmetry_fails(classic, check, symmetry, reason):
    classic["claims"][0].append(symmetry)
    assert reason in check(classic).reason


def test_words_have_no_symmetries(games, check):
    assert "no symmetry" in check(proof(games("words"), 30) | {"symmetries": ["bac/"]}).reason


@pytest.mark.parametrize("change", [{"symbols": "abcde"}, {"repeats": False}, {"slots": 3}])
def test_other_rules_fail(classic, check, change):
    assert not check(classic, rules=pegwise.board("4x7")).valid
    classic["rules"] |= change
    assert not check(classic).valid


@pytest.mark.parametrize(
    ("condition", "lower", "words"),
    [
        ({"max_guesses": 5}, 5626, "always wins within 5"),
        ({"only_possible": True}, 5660, "only possible codes"),
        ({"opening": "aabb"}, 5650, "opens with aabb"),
    ],
)
def test_a_constrained_proof_passes_for_no_other(check, condition, lower, words):
    constrained = proof(pegwise.board("4x6"), lower, **condition)
    verdict = check(constrained)
    assert words in verdict.statement
    assert condition.items() <= verdict.record().items()
    del constrained[next(iter(condition))]
    assert not check(constrained).valid


def test_codes_that_cannot_be_told_apart_fail(classic, check):
    flags = classic["rules"] | {"symbols": "\U0001f1f8" * 3}  # A pair, and one by itself.
    assert "written alike" in check(classic | {"rules": flags}).reason
    twins = " ".join("a" + "\u0301" * marks for marks in (1000, 1001))
    words = {"game": "words", "hard": False, "secrets": twins, "allowed": ""}
    assert "letters" in check(classic | {"rules": words}).reason


def test_checking_stops_at_its_time_limit(classic, check):
    with pytest.raises(pegwise.LimitError):
        check(classic, time_limit=0)


@pytest.mark.parametrize(("goal", "lower"), [("average", 11228), ("worst", 6)])
def test_out_of_time_the_proof_is_of_the_counting_bound(check, clock, goal, lower):
    rules = pegwise.board("4x7")
    counted = pegwise.solve(pegwise.possible(rules), goal=goal, time_limit=0).lower
    assert check(proof(rules, lower, goal, time_limit=0)).lower == counted < lower


def test_a_search_for_a_proof_stops_at_the_bound_that_is_asked_for(check):
    assert check(proof(pegwise.board("5x6"), 32000)).lower == 32000
