"""The value of the game. The checker confirms both sides, and shares no code with the search."""

import json
import random
import re
from fractions import Fraction
from pathlib import Path

import pytest

import pegwise
from pegwise._search.matrix_game import MatrixGame, weighed

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests" / "samples" / "proof-v1-value.json"


def value(board, turns=(), **options):
    return pegwise.solve(pegwise.possible(board, turns), goal="value", threads=1, **options)


def test_the_odds_and_the_mix_of_a_matrix_hold_each_other_to_its_value():
    chance = random.Random(1)
    for _ in range(100):
        sizes = [chance.randint(1, 3) for _ in range(chance.randint(1, 5))]
        trees = ([size * chance.randint(1, 4) for size in sizes] for _ in range(12))
        game = MatrixGame(sizes)
        kept = [totals for totals in trees if game.add(totals)]
        odds, mix = game.odds, game.mix
        assert min(odds + mix) >= 0
        assert game.value == min(Fraction(weighed(odds, t), weighed(odds, sizes)) for t in kept)
        means = zip(zip(*kept, strict=True), sizes, strict=True)
        assert game.value == max(Fraction(weighed(mix, t), sum(mix) * size) for t, size in means)


def test_wieners_value_of_the_classic_board(run, tmp_path):
    proof, tree = tmp_path / "value.json.gz", tmp_path / "tree.json"
    found = run("solve", "--goal", "value", "--proof", proof, "--tree", tree, "--json").json
    assert (found["value"], found["mean"], found["proven"]) == ("560/129", 5600 / 1290, True)
    assert [each["weight"] for each in found["odds"]] == [0, 1, 1, 1, 1]
    assert run("verify", proof, "--board", "4x6", "--json").json["value"] == "560/129"
    assert run("verify", tree, "--json").json["total"] == 5600


@pytest.mark.parametrize(
    ("board", "turns", "options"),
    [
        (pegwise.board("1x5"), [], {}),
        (pegwise.board("3x4"), [], {"only_possible": True}),
        (pegwise.board("3x4"), [], {"max_guesses": 4}),
        (pegwise.board("3x4"), ["aab=1,0"], {}),
        (pegwise.board("3x4", no_repeat=True), [], {}),
        (pegwise.board("2x4", either_or=True), [], {}),
        (pegwise.board(words=["bat", "cat", "hat", "bit", "hit", "tab"], hard=True), [], {}),
    ],
)
def test_the_checker_confirms_both_sides(tmp_path, board, turns, options):
    found = value(board, turns, **options)
    pegwise.prove(found, tmp_path / "value.json")
    assert Fraction(pegwise.verify(tmp_path / "value.json", rules=board).value) == found.value
    assert sum(each.chance for each in found.odds) == sum(p for p, _ in found.mix) == 1


def test_the_small_boards_of_the_records():
    rows = re.findall(
        r"\| (\dx\d) \| (\d+/\d+) \|", (ROOT / "docs" / "studying" / "records.md").read_text()
    )
    small = {board: Fraction(text) for board, text in rows if pegwise.board(board).size < 300}
    assert small
    assert {board: value(board).value for board in small} == small


def test_a_side_that_is_tampered_with_shows_no_value(tmp_path):
    def check(**changes):
        (tmp_path / "value.json").write_text(json.dumps(proof | changes))
        return pegwise.verify(tmp_path / "value.json")

    proof = json.loads(SAMPLE.read_text())
    first, *others = proof["mix"]
    assert check().value
    for weaker in ({"mix": others}, {"symmetries": []}, {"lower": proof["lower"] - 1}):
        assert (check(**weaker).valid, check(**weaker).value) == (True, None)
    for false in (
        {"lower": proof["lower"] + 1},
        {"odds": {}},
        {"odds": {"aaa": 1}},
        {"mix": []},
        {"mix": [first | {"share": -1}, *others]},
        {"mix": [first | {"root": {"guess": "aab"}}]},
        {"opening": "aab"},
        {"max_guesses": 2},
    ):
        assert not check(**false).valid, false


def test_out_of_time_it_gives_true_bounds(run, tmp_path):
    found = value("4x6", time_limit=0)
    assert found.at_least < Fraction(560, 129) < found.at_most
    assert (found.value, found.proven, found.record()["mean"]) == (None, False, None)
    pegwise.prove(found, tmp_path / "value.json", time_limit=0)
    verdict = pegwise.verify(tmp_path / "value.json")
    assert (verdict.valid, verdict.value) == (True, None)
    assert "Not proven" in run("solve", "--goal", "value", "--time-limit", 0).out


def test_ctrl_c_keeps_the_bounds_so_far():
    def progress(task, done, total):
        if task.startswith("Value: from"):
            raise KeyboardInterrupt

    found = value("3x5", progress=progress)
    assert (found.interrupted, found.proven) == (True, False)
    assert found.at_least < Fraction(1591, 440) < found.at_most


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        (["--board", "2x3"], 0, "Proven: the value is"),
        (["--max-guesses", 4], 1, "no such strategy"),
        (["--opening", "aabb"], 2, "no opening"),
        (["--board", "words"], 2, "out of reach"),
        (["--board", "daily"], 2, "without weights"),
    ],
)
def test_what_the_command_says(run, options, status, said):
    outcome = run("solve", "--goal", "value", *options)
    assert (outcome.status, said in outcome.out + outcome.err) == (status, True)
