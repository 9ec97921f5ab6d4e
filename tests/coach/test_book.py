"""Advice from the best known trees, against the files in records/ and the table of them."""

import gzip
import json
import random

import pytest

import pegwise
from pegwise._coach import book
from pegwise._service import handle
from tools.books import ROOT, SEARCHED, table

ROWS = {row["Board"]: row for row in table()}


def root_of(board):
    return json.loads(gzip.decompress((ROOT / f"records/{board}.json.gz").read_bytes()))["root"]


def unsearched(position):
    return pegwise.advise(position, time_limit=1e-9)


@pytest.fixture
def unproven(monkeypatch):
    """The start of 5x8, with a book that stays unproven whatever becomes of the record."""
    entries = {key: entry._replace(proven=False) for key, entry in book._read("5x8").items()}
    monkeypatch.setattr(book, "_read", lambda board: entries)
    return pegwise.possible(pegwise.board("5x8"))


@pytest.mark.parametrize("board", ROWS)
def test_advice_opens_as_the_record_and_is_optimal_only_if_that_is_proven(board):
    rules, proven = pegwise.board(board), ROWS[board]["Proven"] == "yes"
    advice = pegwise.advise(pegwise.possible(rules))
    assert advice.guess == root_of(board)["guess"]
    assert advice.means == [int(ROWS[board]["Best total"]) / rules.size]
    assert (advice.proven, advice.cut_short) == (proven, False)
    assert ("optimal" in json.dumps(advice.record()).lower()) == proven
    assert advice.basis.startswith("Optimal play" if proven else "Best known play")


@pytest.mark.parametrize("board", ["7x3", "4x10", "5x8"])
def test_a_game_in_other_colours_and_slots_keeps_to_the_book(board):
    rules, dice = pegwise.board(board), random.Random(1)
    root, symbols = root_of(board), [peg.symbol for peg in rules.palette]
    for seed in range(5):
        order = dice.sample(range(rules.slots), rules.slots)
        names = dict(zip(symbols, dice.sample(symbols, len(symbols)), strict=True))
        node, position = root, pegwise.possible(rules)
        while position.count.value > SEARCHED:
            guess = "".join(names[node["guess"][slot]] for slot in order)
            entry = book.look_up(position)
            assert position.split(entry.guess).sizes == position.split(guess).sizes
            assert book.look_up(position, guess).guess == guess
            response = rules.respond(rules.draw(seed), guess)
            node, position = node["next"][response], position.after(f"{guess}={response}")


def test_playing_the_advice_against_every_secret_takes_the_mean_that_it_gives():
    def total(position):
        if position.count.value <= SEARCHED:
            return round(pegwise.advise(position, top=1).means[0] * position.count.value)
        advice = unsearched(position)
        parts = [part for given, part in position.parts(advice.guess).items() if given != "7,0"]
        found = position.count.value + sum(map(total, parts))
        assert advice.means == [found / position.count.value]
        return found

    start = pegwise.possible(pegwise.board("7x3", symbols="ZYX"))
    parts = start.parts(unsearched(start).guess[::-1]).values()
    assert total(min((part for part in parts if part.count.value > 80), key=lambda p: len(p.codes)))


def test_a_game_that_leaves_the_book_goes_on_by_entropy(unproven):
    on = unproven.after(f"{root_of('5x8')['guess']}=1,1")
    assert unsearched(on).strategy == "book"
    for off in unproven.after("aaaab=1,1"), on.after("aaaab=1,1"):
        assert unsearched(off).strategy == "entropy"
    assert book.look_up(on, "aaaab") is None


def test_the_search_proves_what_it_can_of_an_unproven_tree(unproven):
    position = unproven.after(f"{root_of('5x8')['guess']}=4,0")
    entry, advice = book.look_up(position), pegwise.advise(position, top=2, time_limit=60)
    assert (advice.proven, advice.strategy, len(advice.guesses)) == (True, "optimal", 2)
    assert advice.means[0] <= entry.total / position.count.value


@pytest.mark.parametrize(
    "options",
    [
        {"no_repeat": True},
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


def test_every_front_end_gives_the_best_known_guess(unproven, run):
    guess = root_of("5x8")["guess"]
    assert pegwise.hints(unproven).steps[2].startswith(f"Play `{guess}`. Best known play: 5.4")
    assert handle("advise", {"board": "super"})[1]["guesses"][0]["guess"] == guess
    shown = run("assist", "--board", "super", "--coach", input="").out
    assert "Best known:" in shown
    assert "Best known play" in shown
    assert "optimal" not in shown.lower()
    assert pegwise.best(unproven).strategy == "entropy"


def test_a_review_takes_no_estimate_over_the_book():
    turn = f"{root_of('6x5')['guess'][::-1]}=1,1"
    [graded] = pegwise.review("6x5", [turn], time_limit=1e-9).turns
    assert (graded.lost, graded.best, graded.exact) == (0, graded.guess, False)
