"""The search logs its own proof, and the checker accepts it whichever shortcuts were taken."""

import json
import random
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

import pegwise
from pegwise._model.variant import weighted
from pegwise._model.weights import Weights
from pegwise._search import claim_log, root_search, solve
from pegwise._search.shortcuts import Shortcuts

SAMPLES = Path(__file__).parents[1] / "samples"
ALWAYS = Shortcuts(families=False, subtable_cost=0, memo_effort=0)
DEEPER = {
    "3x8": pegwise.board("3x8"),
    "4x5": pegwise.board("4x5"),
    "no repeats": pegwise.board("3x9", no_repeat=True),
    "fit only": pegwise.board("3x5", fit_only=True),
    "either-or": pegwise.board("3x5", either_or=True),
    "blank guesses": pegwise.board("4x5", blank_guesses=True),
}


@pytest.fixture
def logged(tmp_path, monkeypatch):
    """The verdict on a solution's proof, where no second search may run."""

    def logged(solution):
        with monkeypatch.context() as patch:
            patch.setattr(solve, "SolveRun", None)
            pegwise.prove(solution, tmp_path / "proof.json")
        verdict = pegwise.verify(tmp_path / "proof.json", threads=1)
        assert verdict.valid, verdict.reason
        return verdict

    return logged


def after_a_turn(rules, seed):
    guess, secret = (rules.draw(number) for number in (seed, seed + 100))
    return pegwise.possible(rules, [pegwise.Turn(guess, rules.respond(secret, guess))])


@pytest.mark.parametrize("shortcuts", [Shortcuts(), ALWAYS._replace(memo_share=0.00001)])
@pytest.mark.parametrize("rules", DEEPER.values(), ids=DEEPER)
def test_every_kind_of_question(logged, monkeypatch, rules, shortcuts):
    monkeypatch.setattr("pegwise._search.shortcuts.CHOSEN", shortcuts)
    start = pegwise.possible(rules) if len([*rules.guesses()]) < 1000 else after_a_turn(rules, 1)
    worst = pegwise.solve(start, goal="worst", threads=2)
    assert logged(worst).lower == worst.worst
    assert logged(pegwise.solve(start, max_guesses=worst.worst - 1)).lower == worst.worst
    questions = {}, {"max_guesses": worst.worst}, {"only_possible": True}
    for options in (*questions, {"opening": rules.draw(3)}):
        solution = pegwise.solve(start, threads=2, **options)
        assert logged(solution).lower == solution.total


@pytest.mark.parametrize("hard", [False, True])
def test_words(logged, hard):
    words = sorted(word for word in pegwise.board("words").secrets() if word[0] == "s")[:300]
    solution = pegwise.solve(pegwise.possible(pegwise.board(words=words, hard=hard)))
    verdict = logged(solution)
    assert (verdict.lower, verdict.claims > 1) == (solution.total, True)


def test_the_log_outlasts_a_stop(logged, tmp_path, monkeypatch, clock):
    monkeypatch.setattr(root_search, "LONGEST_SLICE", 0)
    monkeypatch.setattr("pegwise._search.shortcuts.CHOSEN", Shortcuts(slice_effort=50_000))
    clock.step, start, stops = 0.001, pegwise.possible("4x6"), 0
    options = {"checkpoint": tmp_path / "search", "threads": 1, "time_limit": 0.5}
    while not (solution := pegwise.solve(start, **options)).proven:
        stops += 1
    assert (logged(solution).lower, stops > 1) == (5625, True)


WEIGHTS = {
    "symmetric": lambda code, chance: 3 ** len(set(code)),
    "symmetric, with zeros": lambda code, chance: len(set(code)) % 2,
    "a favourite colour": lambda code, chance: code.count("c"),
    "a favourite slot": lambda code, chance: 1 + 4 * (code[0] == code[1]) + 9 * (code[0] == "c"),
    "zeros": lambda code, chance: chance.choice([0, 0, 1, 3]),
    "past 32 bits": lambda code, chance: 10**11 * chance.randint(1, 3) + chance.randrange(9),
}


def weighed(rules, kind):
    chance = random.Random(5)
    return weighted(
        rules, Weights.of({code: WEIGHTS[kind](code, chance) for code in rules.secrets()})
    )


@pytest.mark.parametrize("kind", WEIGHTS)
@pytest.mark.parametrize(
    "rules",
    [pegwise.board("3x6"), pegwise.board("4x4"), pegwise.board("3x4", fit_only=True)],
    ids=str,
)
def test_with_weights(logged, rules, kind):
    start = pegwise.possible(weighed(rules, kind))
    worst = pegwise.solve(start, goal="worst")
    assert logged(worst).lower == worst.worst
    limits = {"max_guesses": worst.worst}, {"max_guesses": 300}
    for options in ({}, *limits, {"only_possible": True}, {"opening": rules.draw(3)}):
        solution = pegwise.solve(start, threads=1, **options)
        if solution.feasible:
            assert logged(solution).lower == solution.total


@pytest.mark.parametrize("fit_only", [False, True])
def test_with_weights_and_too_few_guesses(tmp_path, fit_only):
    start = pegwise.possible(weighed(pegwise.board("3x5", fit_only=fit_only), "symmetric"))
    worst = pegwise.solve(start, goal="worst").worst
    pegwise.prove(pegwise.solve(start, max_guesses=worst - 1), tmp_path / "proof.json")
    assert pegwise.verify(tmp_path / "proof.json").lower == worst


def test_the_value_of_the_game(logged):
    assert logged(pegwise.solve(pegwise.possible("3x4"), goal="value")).value == "219/68"


@pytest.mark.parametrize(
    "options", [{"width": 2}, {"width": 1, "goal": "worst"}, {"time_limit": 0}]
)
def test_a_bound_that_falls_short(logged, options):
    solution = pegwise.solve(pegwise.possible("4x6"), **options)
    assert (logged(solution).lower, solution.proven) == (solution.lower, False)


@pytest.mark.parametrize("options", [{}, {"goal": "worst"}, {"only_possible": True}])
def test_without_kernels(logged, monkeypatch, small_game, weighted_game, options):
    monkeypatch.setattr("pegwise._search.searcher._native", SimpleNamespace(available=bool))
    for rules in (small_game, weighted_game):
        solution = pegwise.solve(pegwise.possible(rules), threads=1, **options)
        assert (logged(solution).lower, solution.proven) == (solution.lower, True)


@pytest.mark.parametrize("kernels", [False, True])
@pytest.mark.parametrize("variant", ["either_or", "blank_guesses"])
def test_any_guess_of_an_orbit_will_do(logged, monkeypatch, variant, kernels):
    """These games number their guesses in another order than the checker does."""
    monkeypatch.setattr(
        "pegwise._search.searcher._native", SimpleNamespace(available=lambda: kernels)
    )
    solution = pegwise.solve(pegwise.possible(pegwise.board("3x4", **{variant: True})), threads=1)
    assert logged(solution).lower == solution.total


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_checkpoint_of_any_version_leads_to_a_proof(tmp_path, version):
    path = shutil.copy(SAMPLES / f"checkpoint-v{version}.json", tmp_path)
    pegwise.prove(pegwise.solve(pegwise.possible("4x6"), checkpoint=path), tmp_path / "proof.json")
    assert pegwise.verify(tmp_path / "proof.json").lower == 5625


def test_a_proof_that_the_checker_could_not_read_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(claim_log, "CHUNK_BYTES", 0)
    monkeypatch.setattr(claim_log, "MAX_BYTES", 10)
    with pytest.raises(pegwise.LimitError, match="more claims than the checker can read"):
        pegwise.prove(pegwise.solve(pegwise.possible("3x10")), tmp_path / "proof.json")
    assert not list(tmp_path.iterdir())


def test_version_2_stays_valid():
    assert pegwise.verify(SAMPLES / "proof-v2.json").statement == (
        "On 3x4, fit only, every strategy needs at least 280 guesses in all for the 64 secrets."
    )


def test_version_2_with_weights_stays_valid():
    assert pegwise.verify(SAMPLES / "proof-v2-weights.json").lower == 252


def test_version_3_stays_valid():
    assert pegwise.verify(SAMPLES / "proof-v3.json").lower == 252


def test_version_4_stays_valid():
    assert pegwise.verify(SAMPLES / "proof-v4.json").lower == 5625


def test_one_slot_is_renamed_alone_only_where_that_keeps_the_responses(check):
    record = json.loads((SAMPLES / "proof-v2.json").read_text())
    assert any(symmetry.count("/") == 2 for symmetry in record["symmetries"])
    for change in ({"fit_only": False}, {"repeats": False}):
        changed = record | {"rules": record["rules"] | change, "claims": []}
        assert "no symmetry" in check(changed).reason
