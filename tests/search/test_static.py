import json
import re
from itertools import combinations, count
from pathlib import Path

import numpy as np
import pytest

import pegwise
from pegwise._model.limits import NO_LIMITS
from pegwise._search.orbits import Orbits
from pegwise._search.static.exhaustive import Exhaustive
from pegwise._search.tables import Tables


def names_every_secret(position, guesses):
    rules = position.rules
    given = {tuple(rules.respond(secret, guess) for guess in guesses) for secret in position}
    return len(given) == position.count.value


def exhaustively(answers, orbits=None):
    """The exhaustive search alone, with no local search to find the set for it."""
    search = Exhaustive(answers, orbits)
    *_, found = search.steps()
    assert len({*map(tuple, answers[:, found])}) == len(answers)
    assert len(found) == search.lower
    return search.lower


@pytest.mark.parametrize(
    ("board", "fewest"),
    [("2x2", 2), ("2x3", 2), ("2x4", 3), ("2x5", 4), ("2x6", 4), ("2x7", 5), ("4x6", 6)],
)
def test_the_figures_of_goddard_and_greenwell(board, fewest):
    position = pegwise.possible(pegwise.board(board))
    found = pegwise.solve_static(position)
    assert (len(found.guesses), found.lower, found.proven) == (fewest, fewest, True)
    assert names_every_secret(position, found.guesses)


@pytest.mark.parametrize("plain", ["", "1"])
def test_the_exhaustive_search_agrees_with_trying_every_set(monkeypatch, plain):
    monkeypatch.setenv("PEGWISE_PLAIN", plain)
    random = np.random.default_rng(1)
    for secrets, guesses in [(6, 70), (8, 20), (11, 12), (13, 12)] * 6:
        answers = random.random((secrets, guesses)) < 0.3
        answers = np.unique(answers, axis=0)
        sets = (each for size in count() for each in combinations(range(guesses), size))
        first = next(s for s in sets if len({*map(bytes, answers[:, s])}) == len(answers))
        assert exhaustively(answers) == len(first)


@pytest.mark.parametrize(
    "rules",
    [
        *map(pegwise.board, ["2x6", "3x4", "3x5", "4x3", "5x2", "7x2"]),
        pegwise.board("3x5", no_repeat=True),
        pegwise.board("3x3", fit_only=True),
    ],
    ids=str,
)
def test_symmetry_loses_no_set(rules):
    tables = Tables(pegwise.possible(rules), False, NO_LIMITS)
    answers = tables.answers[:, tables.places]
    assert exhaustively(answers, Orbits.of(tables.pegs)) == exhaustively(answers)


def test_the_orbits_of_the_classic_board():
    tables = Tables(pegwise.possible(pegwise.board("4x6")), False, NO_LIMITS)
    orbits, everything = Orbits.of(tables.pegs), np.arange(1296)
    assert [*map(len, orbits.among(everything))] == [720, 360, 120, 90, 6]
    after = orbits.fixing(tables.column("aabc")).among(everything)
    (orbit,) = (each for each in after if tables.column("abdd") in each)
    codes = {f"{start}{spare}{spare}" for start in ("ab", "ba", "ac", "ca") for spare in "def"}
    assert {*map(tables.code, orbit)} == codes


def test_after_some_turns_and_with_possible_codes_only():
    position = pegwise.possible(pegwise.board("4x6"), ["aabb=1,0", "acde=1,1"])
    found = pegwise.solve_static(position, only_possible=True)
    assert found.proven
    assert all(guess in position for guess in found.guesses)
    assert names_every_secret(position, found.guesses)


def test_a_known_secret_needs_no_guess():
    found = pegwise.solve_static(pegwise.possible(pegwise.board("2x3"), ["ab=0,2"]))
    assert (found.guesses, found.proven) == ((), True)


def test_at_the_time_limit_the_set_works_and_is_not_called_proven(clock):
    clock.step, position = 0.01, pegwise.possible(pegwise.board("4x7"))
    found = pegwise.solve_static(position, time_limit=1)
    assert found.lower < len(found.guesses)
    assert not found.proven
    assert names_every_secret(position, found.guesses)


@pytest.mark.parametrize("board", [["3x4"], ["2x4", "--either-or"], ["3x3", "--fit-only"]])
def test_the_command_writes_a_set_that_verify_accepts_whole_only(run, tmp_path, board):
    path = tmp_path / "set.json"
    found = run("solve", "--static", "--board", *board, "--tree", path, "--json").json
    assert found["proven"]
    assert run("verify", path, "--json").json["guesses"] == found["guesses"]
    path.write_text(json.dumps(found | {"guesses": found["guesses"][1:]}))
    refused = run("verify", path)
    assert (refused.status, "answer every guess alike" in refused.out) == (1, True)


def test_greenwells_set_in_version_1_of_the_format():
    verdict = pegwise.verify(Path(__file__).parents[1] / "samples" / "static-v1.json")
    assert verdict.statement == "On 4x6, 6 guesses tell all 1296 secrets apart."


@pytest.mark.parametrize("more", [["--goal", "worst"], ["--width", "2"], ["--lies", "1"]])
def test_what_a_static_set_cannot_honour_is_refused(run, more):
    assert run("solve", "--static", "--board", "2x3", *more).status == 2


def test_the_sets_in_the_manual_work(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "studying" / "static.md").read_text()
    rows = re.findall(r"\| (\dx\d) \| \d \| (\d+) \| `(.*)`", manual)
    assert len(rows) == 5
    for board, size, guesses in rows:
        position = pegwise.possible(pegwise.board(board))
        pegwise.StaticSet(position, guesses.split(), 0, False).save(tmp_path / "set.json")
        assert len(pegwise.verify(tmp_path / "set.json").guesses) == int(size)
