"""Advice from the optimal trees, against the files in records/."""

import random

import pytest

import pegwise
from pegwise._games.boards import rules_from_record
from pegwise._service import handle
from pegwise._strategies import book
from tools.books import RECORDS, SEARCHED, lower_bound, read, trees

TREES = {str(path.relative_to(RECORDS)): path for path in trees() if "lies" not in path.parts}


def root_of(board):
    return read(RECORDS / f"{board}.json.gz")["root"]


@pytest.mark.parametrize("name", TREES)
def test_advice_has_the_total_that_is_proven(name):
    start = pegwise.possible(rules_from_record(read(TREES[name])["rules"]))
    advice = pegwise.advise(start, top=1)
    assert advice.means == [pytest.approx(lower_bound(TREES[name]) / start.rules.size)]
    assert (advice.proven, advice.cut_short) == (True, False)
    assert advice.basis.startswith("Optimal play")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "total"),
    [
        ("4x6", {}, 5625),
        ("4x7", {}, 11228),
        ("4x8", {}, 20471),
        ("bulls", {}, 26274),
        ("lock", {}, 5242),
        ("4x6", {"blanks": True}, 11228),
        ("kids", {}, 854),
        ("9x2", {}, 2390),
        ("3x5", {"either_or": True}, 438),
    ],
    ids=str,
)
def test_followed_from_the_start_it_is_optimal(name, options, total):
    assert pegwise.evaluate(pegwise.board(name, **options), "auto").total == total


@pytest.mark.parametrize("board", ["7x3", "9x2", "5x8", "no-repeat/4x10", "either-or/4x5"])
def test_a_game_in_other_colours_and_slots_keeps_to_the_book(board):
    tree, dice = read(RECORDS / f"{board}.json.gz"), random.Random(1)
    rules = rules_from_record(tree["rules"])
    symbols = [peg.symbol for peg in rules.palette]
    for seed in range(5):
        order = dice.sample(range(rules.slots), rules.slots)
        names = str.maketrans("".join(symbols), "".join(dice.sample(symbols, len(symbols))))
        node, position = tree["root"], pegwise.possible(rules)
        while position.count.value > SEARCHED:
            pegs = rules.pegs(node["guess"])
            guess = rules.read_guess("".join(pegs[slot].symbol for slot in order).translate(names))
            assert position.split(book.look_up(position).guess).sizes == position.split(guess).sizes
            response = rules.respond(rules.draw(seed), guess)
            node, position = node["next"][response], position.after(f"{guess}={response}")


def test_the_advice_takes_the_mean_that_it_gives():
    def total(position):
        advice = pegwise.advise(position, top=1)
        parts = [part for given, part in position.parts(advice.guess).items() if given != "5,0"]
        found = position.count.value + sum(map(total, parts))
        assert advice.means == [pytest.approx(found / position.count.value)]
        return found

    position = pegwise.possible("5x8", [(root_of("5x8")["guess"][::-1], "3,0")])
    assert total(position) == book.look_up(position).total == pegwise.solve(position).total


def test_a_game_that_leaves_the_book_goes_on_by_entropy():
    on = pegwise.possible("5x8", [(root_of("5x8")["guess"], "1,1")])
    assert pegwise.advise(on).strategy == "optimal"
    assert book.look_up(on.after("aaaab=1,1")) is None
    assert pegwise.advise(pegwise.possible("5x8", ["aaaab=1,1"])).strategy == "entropy"


@pytest.mark.parametrize(
    "options",
    [
        {"fit_only": True},
        {"either_or": True},
        {"blank_guesses": True},
        {"lies": 1},
        {"weights": {"abcde": 2, "aaaaa": 1}},
    ],
    ids=lambda options: next(iter(options)),
)
def test_other_rules_have_no_book(options):
    assert book.look_up(pegwise.possible(pegwise.board("5x5", **options))) is None


def test_every_front_end_plays_super_mastermind_optimally(run):
    start, guess = pegwise.possible("5x8"), root_of("5x8")["guess"]
    assert pegwise.hints(start).steps[2].startswith(f"Play `{guess}`. Optimal play: 5.44")
    assert handle("advise", {"board": "super"})[1]["guesses"][0]["guess"] == guess
    shown = run("assist", "--board", "super", "--coach", input="").out
    assert "Optimal play" in shown
    assert pegwise.review("5x8", []).optimum == pegwise.advise(start).means[0]


def test_optimal_turns_to_the_book_when_time_runs_out():
    position = pegwise.possible("5x8", ["aabcd=1,1"])
    ranking = pegwise.best(position, "optimal", top=3, time_limit=0.001)
    assert ranking.guess == root_of("5x8")["next"]["1,1"]["guess"]
    assert (ranking.proven, len(ranking.guesses), ranking.strategy) == (True, 3, "optimal")
    assert not pegwise.best(position, "optimal", only_possible=True, time_limit=0.001).proven


@pytest.mark.parametrize("board", ["6x5", "5x8"])
def test_the_books_guess_in_other_slots_loses_nothing(board):
    [graded] = pegwise.review(board, [(root_of(board)["guess"][::-1], "1,1")]).turns
    assert (graded.lost, graded.grade, graded.exact) == (0, "best", True)
