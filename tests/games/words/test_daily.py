"""The board `daily`, and words that a list lacks."""

import hashlib
import random
from dataclasses import replace
from itertools import product

import pytest

import pegwise
from pegwise import Turn
from pegwise._games.words.lists import DAILY, shipped_rows
from pegwise._model.limits import Limits
from pegwise._service.dispatch import handle
from pegwise._strategies.playouts import Planner

FIRST_LIST = (
    "1.eJw1TUsKwyAUvMusbSBboQeR0sVDp2moxvLUQAm5e5XS3fznwE4ta95gZwNtkQX2wCKJsAiyxg8MnqIBtmqjQVxL"
    "_VuXGaeBz4FJXtQu-5zerXZoUOiVI7o09soQGH433ClxkIfE0jdr063_3lCiVF7dNDmH-_kF_sAzyg"
)
"""A link to a game of `daily-1`."""
MISSING = ["rower=.GGGG", "blimp=.....", "shirt=...Y.", "caved=...G.", "junky=....."]


def test_a_common_plain_word_is_likelier_and_every_legal_word_may_be_the_answer():
    rules = pegwise.board("daily")
    weights = [rules.weight_of(word) for word in ("house", "guano", "parer", "cakes", "agued")]
    assert weights == sorted({*weights}, reverse=True)
    assert all(rules.is_secret(word) and rules.weight_of(word) for word in rules.guesses())
    assert set(pegwise.board("words").secrets()) < set(rules.secrets())


def test_no_list_ever_changes_since_links_name_it():
    digests = [hashlib.sha256(str(shipped_rows(name)).encode()).hexdigest()[:12] for name in DAILY]
    assert digests == ["f6cc7a6c0089", "e348d5b01057"]


def test_a_game_of_the_first_list_keeps_its_words_and_weights():
    game = pegwise.Game.from_link(FIRST_LIST)
    weights = {word: int(weight) for word, weight, _ in shipped_rows("daily-1")}
    for kept in (
        game,
        pegwise.Game.from_link(game.link()),
        pegwise.Game.from_record(game.record()),
    ):
        record = kept.rules.record()
        assert (record["list"], record["weights"]) == ("daily-1", weights)
        assert record["secrets"].split() == list(weights)


def test_a_new_game_also_has_the_newer_words_which_are_as_rare_as_any():
    record = pegwise.Game.from_link(pegwise.Game("daily").link()).rules.record()
    first = pegwise.Game.from_link(FIRST_LIST).rules.record()["weights"]
    assert record["list"] == "daily-2"
    assert record["weights"] == {word: 1 for [word] in shipped_rows("daily-2")} | first


def test_the_next_game_on_the_page_has_the_newest_list_and_the_added_words():
    def next_rules(game):
        _, answer = handle("game/new", {"game": game.link()})
        return pegwise.Game.from_link(answer["link"]).rules

    first, newest = pegwise.Game.from_link(FIRST_LIST).rules, pegwise.board("daily", hard=True)
    game = pegwise.Game(first, codemaker="person")
    assert next_rules(game) == newest
    assert next_rules(game.with_word("cyber").with_word("zower")) == newest.with_word("zower")
    own = pegwise.Game(replace(first, words=pegwise.board(words=["cat", "cot"]).words))
    assert next_rules(own) == own.rules


def test_a_newer_word_is_suggested_only_if_it_may_be_the_answer():
    newer = {word for [word] in shipped_rows("daily-2")}
    position = pegwise.possible("daily", ["fight=.GGGG"])
    ranked = Planner(position, 5, Limits()).favourites(20_000)
    assert len(ranked) > 1000
    assert newer.intersection(ranked) == newer.intersection(position)
    assert (
        pegwise.advise(pegwise.possible("daily", ["cider=G..GG", "abuzz=.Y..."])).guess == "cyber"
    )


def test_what_the_tiles_show_holds_for_every_row_of_letters_that_fits():
    rows = list(map("".join, product("abcd", repeat=3)))
    rules, dice = pegwise.board(words=["abc", "dab"]), random.Random(0)
    for _ in range(100):
        secret = dice.choice(rows)
        turns = [Turn(guess, rules.respond(secret, guess)) for guess in dice.sample(rows, 2)]
        tallies, slots = rules.shown(turns)
        for row in rows:
            fits = all(rules.respond(row, guess) == response for guess, response in turns)
            counted = all(least <= row.count(x) <= most for x, (least, most) in tallies.items())
            assert fits == (counted and all(map(set.__contains__, slots, row)))


def test_what_only_the_list_says_is_not_stated_as_certain():
    position = pegwise.possible("words", ["carer=.GGGG"])
    hints = pegwise.hints(position)
    assert hints.guess == "rarer"
    assert all("on the list" in step for step in hints.steps[1:])
    assert "slot 1" not in " ".join(hints.record()["deductions"]).lower()


def test_when_nothing_fits_the_list_is_blamed_first_unless_no_letters_could():
    found = pegwise.diagnose("daily", MISSING)
    assert (found.status, found.pattern) == ("clash", "?ower")
    assert found.summary.startswith("The word may be missing from the list. It would look like")
    found = pegwise.diagnose("daily", ["rower=.GGGG", "lower=.G.GG"])
    assert (found.pattern, "missing" in found.summary) == (None, False)


@pytest.mark.parametrize("board", ["daily", "words"])
def test_an_added_word_is_suggested_and_kept_in_links_and_files(board):
    game = pegwise.Game(board, MISSING, codemaker="person").with_word(" Zower")
    assert len(game.link()) < 300
    for kept in (pegwise.Game.from_link(game.link()), pegwise.Game.from_record(game.record())):
        assert kept.rules == game.rules
        assert list(kept.widened().position) == ["zower"]


@pytest.mark.parametrize(
    ("game", "word", "cause"),
    [
        ({"rules": "daily", "turns": MISSING}, "zowee", "contradicts turn 1"),
        ({"rules": "daily"}, "house", "on the list already"),
        ({"rules": "daily"}, "zow3r", "letters only"),
        ({"rules": "daily", "codemaker": "computer"}, "zower", "in the assistant"),
        ({"rules": "classic"}, "abcd", "Only a list of words"),
    ],
)
def test_a_word_that_cannot_be_added(game, word, cause):
    with pytest.raises(pegwise.InputError, match=cause):
        pegwise.Game(**{"codemaker": "person", **game}).with_word(word)


def test_the_terminal_adds_a_word(run, clock):
    shown = run("assist", "--board", "daily", *MISSING, input=":add zower\nGGGGG").out
    before, after = shown.split("add it with :add WORD")
    assert "The word may be missing" in before
    assert "Try zower" in after
    assert "Solved in 6 guesses" in after


def test_in_the_last_row_the_advice_is_the_likeliest_word(run, clock):
    def advice(*options):
        return run("assist", "--board", "daily", "fight=.GGGG", "--json", *options).json["guesses"]

    assert not advice()[0]["possible"]
    chances = pegwise.possible("daily", ["fight=.GGGG"]).chances()
    assert chances[advice("--guesses", 2)[0]["guess"]] == max(chances.values())


def test_a_game_that_was_won_with_a_missing_word_is_reviewed():
    review = pegwise.review(pegwise.board(words=["cat", "cot"]), ["cat=G.G", "cut=GGG"])
    assert (review.secret, review.won) == ("cut", True)
