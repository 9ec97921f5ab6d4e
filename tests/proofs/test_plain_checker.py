"""The plain checker, against a search that prunes nothing and against the fast checker."""

import copy
import gzip
import json
import random
import subprocess
import sys
from math import inf
from pathlib import Path

import numpy as np
import pytest

import pegwise
from pegwise import _plain_checker as plain
from tests.proofs.forging import mutated

RECORDS = Path(__file__).parents[2] / "records"
PEGS = ["2x4", "3x3", "one slot", "no repeats", "fit only", "two colours, fit only"]


def read(name):
    return json.loads(gzip.decompress((RECORDS / f"{name}.json.gz").read_bytes()))


def statement(rules, lower, **conditions):
    head = {"format": "pegwise-proof", "version": 4, "rules": rules.record()}
    return head | {"goal": "average", "lower": lower, "claims": []} | conditions


@pytest.mark.parametrize("name", PEGS)
@pytest.mark.parametrize("only_possible", [False, True])
def test_with_no_claims_it_finds_the_true_value(games, exhaustive, check, name, only_possible):
    rules = games(name)
    search = exhaustive(rules, only_possible)
    start, guess = search.start(), rules.draw(1)
    turn = guess, rules.respond(rules.draw(2), guess)
    worst = next(limit for limit in range(1, 20) if search.value(*start, limit) < inf)
    for lower, conditions in (
        (search.value(*start), {}),
        (worst, {"goal": "worst"}),
        (search.value(*start, worst), {"max_guesses": worst}),
        (search.value_after(guess, *start), {"opening": guess}),
        (search.value(*search.start([turn])), {"turns": ["=".join(turn)]}),
    ):
        record = statement(rules, lower, only_possible=only_possible, **conditions)
        assert check(record, plain=True).lower == lower
        assert "Claim 0 is false" in check(record | {"lower": lower + 1}, plain=True).reason


@pytest.mark.parametrize(
    "name",
    [
        "4x6",
        "4x6-proof",
        "4x6-worst-proof",
        "fit-only/3x4",
        "fit-only/3x4-proof",
        "no-repeat/4x6-proof",
    ],
)
def test_both_checkers_give_the_same_verdict(check, name):
    verdict = check(read(name), plain=True)
    assert verdict.valid
    assert verdict == check(read(name))


def test_the_classic_board_does_not_need_one_more(check):
    verdict = check(read("4x6-proof") | {"lower": 5626}, plain=True)
    assert verdict.reason == "Claim 0 is false for guess aabc."


@pytest.mark.parametrize("name", ["3x7-proof", "fit-only/3x4-proof"])
def test_no_claim_that_the_fast_checker_passes_is_false_to_the_plain_one(check, name):
    """The plain one searches, so it may also pass true claims that are not shown."""
    original, chance = read(name), random.Random(6)
    names = plain.Game(original["rules"]).names
    verdicts = set()
    for _ in range(20):
        record = mutated(original, names, chance)
        verdicts.add((check(record).valid, "is false" in check(record, plain=True).statement))
    assert verdicts - {(False, False)} == {(True, False), (False, True)}


def test_sets_with_one_key_have_one_value(games, exhaustive):
    rules, chance, values = games("3x3"), random.Random(7), {}
    game, search = plain.Game(rules.record()), exhaustive(rules)
    for _ in range(60):
        secrets = chance.choice(game.parts(game.everything, chance.randrange(27)))
        value = search.value(frozenset(game.names[at] for at in secrets), search.start()[1])
        values.setdefault(plain.key_of(game, plain.Position(secrets, inf)), set()).add(value)
    assert all(len(each) == 1 for each in values.values())
    assert len(values) < 25


def test_a_sample_is_seeded_and_says_that_it_is_no_proof(run, tmp_path):
    path = RECORDS / "4x6-proof.json.gz"
    outcome = run("verify", path, "--plain", "--sample", 3, "--seed", 5, "--json")
    assert (outcome.status, outcome.json["sampled"], outcome.json["lower"]) == (0, 3, None)
    assert outcome.json == pegwise.verify(path, plain=True, sample=3, seed=5).record()
    said = " ".join(run("verify", path, "--plain", "--sample", 3).out.split())
    assert said.startswith("No fault found. On 4x6, a sample of 3 claims")
    assert "This is no proof" in said


def test_a_sample_finds_a_false_claim_only_if_it_draws_it(check):
    record = statement(
        pegwise.board("3x4"), 1, claims=[[0, "aab", "aac", 99], [0, "aab", "abb", 1]]
    )
    verdicts = [check(record, plain=True, sample=1, seed=seed) for seed in range(12)]
    assert {(each.valid, each.record()["sampled"]) for each in verdicts} == {(True, 1), (False, 1)}


@pytest.mark.slow
def test_a_sample_of_a_large_board_is_of_its_small_claims(check):
    claims = [[0, "aabcd", "aabce", 100], [0, "aabcd", "aabdc", 23], [0, "aabcd", "eeeee", 10**6]]
    verdict = check(statement(pegwise.board("5x8"), 10**6, claims=claims), plain=True, sample=2)
    assert "from the 2 smallest of the 4 distinct claims, which have up to 35" in verdict.statement


@pytest.mark.parametrize(
    ("name", "options", "advice"),
    [
        ("either-or/2x3-proof", ["--plain"], "Leave out --plain"),
        ("lies/4x6-proof", ["--plain"], "Leave out --plain"),
        ("2x3-value-proof", ["--plain"], "Leave out --plain"),
        ("2x3", ["--plain", "--sample", 1], "Leave out --sample"),
        ("2x3-proof", ["--sample", 1], "give --plain"),
        ("2x3-proof", ["--plain", "--sample", 0], "1 or more"),
    ],
)
def test_what_it_cannot_do_is_bad_input(run, name, options, advice):
    outcome = run("verify", RECORDS / f"{name}.json.gz", *options)
    assert outcome.status == 2
    assert advice in " ".join(outcome.err.split())


def test_a_damaged_file_gets_a_verdict(check):
    chance = random.Random(8)
    odd = [None, True, -1, 0, 2**70, 0.5, "", "aa", "ba/abc", [], {}, [[]], ["aa=9"]]
    for original in (read("2x4-proof") | {"turns": ["cd=0,0"]}, read("2x4-proof"), read("2x3")):
        for _ in range(60):
            record = copy.deepcopy(original)
            holder = chance.choice([record, record["rules"], *record.get("claims", [])])
            key = chance.choice(list(holder) if type(holder) is dict else range(len(holder)))
            holder[key] = chance.choice(odd)
            try:
                assert check(record, plain=True).statement
            except pegwise.InputError as error:
                assert "Cannot check" in str(error)


def test_symmetries_must_be_true_and_keep_the_secrets():
    game = plain.Game(pegwise.board("2x3").record())
    assert plain.unlike_guesses(game, game.everything, ["ba/abc", "ab/bca"]).tolist() == [0, 1]
    for symmetry in ("ab/aac", "aa/abc", "ab/bac/a", "ab/bac"):
        with pytest.raises(plain.InvalidError, match="symmetry"):
            plain.unlike_guesses(game, np.array([0]), [symmetry])


def test_it_runs_by_itself(tmp_path):
    (tmp_path / "plain.py").write_bytes(Path(plain.__file__).read_bytes())
    command = [sys.executable, tmp_path / "plain.py", RECORDS / "2x6-proof.json.gz"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout == f"Valid. {pegwise.verify(command[-1]).statement}\n"
