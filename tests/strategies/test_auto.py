"""The adviser speaks with one voice, and says the same every time."""

import json
import os
import pickle
import random
import subprocess
import sys

import pytest

import pegwise
from pegwise._service import handle
from pegwise._strategies.reach import Reach

OFF_THE_BOOK = [
    ("4x6", {}, ["aabb=1,1"]),
    ("4x8", {}, ["abcd=0,2"]),
    ("5x8", {}, ["aabbc=1,1"]),
    ("5x8", {}, ["aabbc=1,1", "abdef=3,0"]),
    ("7x8", {}, ["aabbccd=1,3", "abcdefg=1,3"]),
    ("8x10", {}, ["aabbccdd=1,2"]),
    ("jotto", {}, ["crane=4"]),
    ("daily", {"hard": True}, ["crane=.Y..."]),
    ("4x6", {"lies": 1}, ["aabb=1,1"]),
]


def positions():
    return [
        pegwise.possible(pegwise.board(name, **more), turns) for name, more, turns in OFF_THE_BOOK
    ]


def said(position, **options):
    advice = pegwise.advise(position, top=1, **options)
    return [advice.guess, advice.basis]


@pytest.fixture(scope="module")
def usual():
    return [said(position, threads=1) for position in positions()]


def test_neither_the_clock_nor_the_threads_change_it(usual, clock):
    clock.step = 1000
    assert [said(position, threads=2) for position in positions()] == usual


def test_nor_does_the_number_of_runners_up(usual):
    firsts = [pegwise.advise(position, top=20).guess for position in positions()]
    assert firsts == [guess for guess, _ in usual]


@pytest.mark.slow
def test_another_processor_gives_the_same(usual):
    script = (
        "import json; from tests.strategies.test_auto import positions, said;"
        "print(json.dumps([said(position) for position in positions()]))"
    )
    lesser = {"PEGWISE_CPU": "baseline", "NPY_DISABLE_CPU_FEATURES": "X86_V4 X86_V3"}
    done = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | lesser, capture_output=True, check=True
    )
    assert json.loads(done.stdout) == usual


def test_only_a_time_limit_cuts_it_short_and_then_it_says_so():
    advice = pegwise.advise(pegwise.possible("5x8", ["aabbc=3,0"]), time_limit=0)
    assert (advice.cut_short, advice.proven) == (True, False)
    assert advice.basis.endswith("The time limit cut the work short.")
    assert pegwise.advise(pegwise.possible("4x8"), time_limit=0).proven


def test_every_way_to_ask_gets_the_same_guess(run):
    turns = ["aabc=0,0", "ddef=3,0"]
    position = pegwise.possible("classic", turns)
    guess = pegwise.advise(position).guess
    assert pegwise.best(position, "auto").guess == pegwise.hints(position).guess == guess
    assert pegwise.best(position, "minimax").advice.guess == guess
    assert run("best", *turns, "--json").json["advice"]["guess"] == guess
    assert run("best", *turns, "--strategy", "auto", "--json").json["guesses"][0]["guess"] == guess
    assert run("assist", *turns, "--json").json["guesses"][0]["guess"] == guess
    assert handle("best", {"turns": turns, "strategy": "auto"})[1]["guesses"][0]["guess"] == guess
    for command in (":best", ":coach"):
        shown = run("play", "--secret", "ddee", input=f"aabc\nddef\n{command}\n").out
        assert shown.rpartition("Best guesses:")[2].splitlines()[3].split()[0] == guess
    assert pegwise.review("classic", [*turns, "addd=1,1"]).turns[-1].best == guess


def test_best_stays_minimax_on_solvemind_alone(run):
    assert "Best by minimax" in run("play", "--board", "solvemind", input=":best\n").out
    assert "Optimal play" in run("play", "--board", "4x8", input=":best\n").out


@pytest.mark.parametrize(
    ("name", "options"),
    [("4x6", {}), ("5x8", {}), ("words", {}), ("daily", {}), ("3x5", {"lies": 1}), ("8x10", {})],
    ids=str,
)
def test_the_review_finds_no_fault_with_it_and_names_a_better_guess_for_any_other(name, options):
    rules = pegwise.board(name, **options)
    game = pegwise.Game(rules, seed=2, guesses=None if name == "8x10" else 8)
    game.play(rules.draw(9))
    game.play(rules.draw(9))
    while game.status == "playing":
        game.play(pegwise.advise(game.position, guesses=game.guesses).guess)
    first, again, *advised = game.review().turns
    assert [(turn.lost, turn.grade) for turn in advised] == [(0, "best")] * len(advised)
    assert again.lost > 0
    assert all(turn.best != turn.guess for turn in (first, again) if turn.lost)


def test_a_table_says_what_each_row_loses():
    dice = random.Random(0)
    for _ in range(10):
        game = pegwise.Game("3x5", seed=dice.randrange(1000))
        game.play(game.rules.draw(dice.randrange(1000)))
        if game.status != "playing":
            continue
        position, ranking = game.position, pegwise.best(game.position, "minimax", top=4)
        totals = [pegwise.solve(position, opening=split.guess).total for split in ranking.guesses]
        least, count = pegwise.solve(position).total, position.count.value
        assert ranking.lost == pytest.approx([(total - least) / count for total in totals])
        assert bool(ranking.better) == (totals[0] > least)


def test_the_adviser_stands_above_a_table_only_when_it_is_better(run):
    assert run("best").out.startswith("Try aabc  Optimal play: 4.34")
    assert "Try" not in run("best", "aabb=1,1").out
    far = run("best", "--board", "5x8", "aabbc=1,1", "--strategy", "minimax", "--json").json
    assert {row["lost"] for row in far["guesses"]} == {None}
    assert not far["outdone"]


def test_a_ranking_asks_the_adviser_only_when_it_must_and_pickles(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("pegwise._strategies.losses.auto", None)
        ranking = pegwise.best(pegwise.possible("classic"))
    assert pickle.loads(pickle.dumps(ranking)).record() == ranking.record()


def test_with_only_possible_codes_it_is_the_best_of_those():
    assert pegwise.evaluate("classic", "auto", only_possible=True).total == 5660


@pytest.mark.parametrize("options", [{}, {"lies": 1}], ids=str)
def test_where_every_guess_is_too_much_it_tries_some_and_still_wins(options, monkeypatch):
    monkeypatch.setattr("pegwise._games.pegs.splitter.PegSplitter.pairs_in_a_move", 10_000)
    monkeypatch.setattr("pegwise._strategies.auto.REACH", Reach(effort=0, codes=0))
    game = pegwise.Game(pegwise.board("4x6", **options), seed=1)
    game.play("abcd")
    assert "among the guesses tried" in pegwise.advise(game.position).basis
    while game.status == "playing":
        game.play(pegwise.advise(game.position).guess)
    assert len(game.turns) < 9


def test_the_estimate_with_lies_is_near_what_games_take():
    rules = pegwise.board("3x5", lies=1)
    played = pegwise.evaluate(rules, "auto", games=300)
    review = pegwise.review(rules, [])
    assert (played.exact, review.exact) == (False, False)
    assert review.optimum == pytest.approx(played.mean, abs=0.3)
