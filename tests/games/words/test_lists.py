import json
from itertools import islice, product
from pathlib import Path

import pytest

import pegwise
from pegwise._games.words.lists import SHIPPED, shipped

SAMPLES = Path(__file__).parents[2] / "samples"
MANY = ["".join(row) for row in islice(product("abcdefg", repeat=4), 2000)]


def test_a_shipped_list_never_changes_since_links_name_it():
    assert {name: shipped(name).digest for name in SHIPPED} == {"english-1": "60105014996e208d"}


def test_secrets_are_common_words_and_guesses_are_many_more():
    rules = pegwise.board("words")
    assert all(map(rules.is_secret, ["crane", "speed", "class", "bonus", "chaos"]))
    for word in ["cakes", "boxes", "cries", "elves", "baked", "tried", "peter", "aahed", "gypsy"]:
        assert not rules.is_secret(rules.read_guess(word))
    assert len(rules.guesses()) > 5 * rules.size > 10_000


def test_a_link_names_the_shipped_list_and_stays_short():
    game = pegwise.Game(pegwise.board("words"), secret="crane")
    game.play("slate")
    assert len(game.link()) < 250


@pytest.mark.parametrize("game", ["words", "jotto", "either-or"])
def test_saved_games_of_the_first_version_open(game):
    path = SAMPLES / f"{game}-game-v1.json"
    opened = pegwise.Game.load(path)
    assert opened.rules.record() == json.loads(path.read_text("utf-8"))["rules"]
    assert opened.status == "won"


def test_a_saved_game_and_a_short_lists_link_outlive_the_list(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("cat\ndog\nemu\n")
    game = pegwise.Game(pegwise.board(words=path), secret="emu")
    game.play("cat")
    game.save(tmp_path / "game.json")
    path.write_text("owl\n")
    for opened in (pegwise.Game.load(tmp_path / "game.json"), pegwise.Game.from_link(game.link())):
        assert list(opened.position) == ["dog", "emu"]
        assert "mine.txt" in opened.rules.name


def test_a_long_lists_link_finds_it_while_it_is_loaded():
    game = pegwise.Game(pegwise.board(words=MANY), seed=1)
    assert len(game.link()) < 300
    assert pegwise.Game.from_link(game.link()).rules == game.rules


def test_a_conjunct_stays_two_letters():
    """It is one grapheme, but stored lists have it as two."""
    assert pegwise.board(words=["नमस्ते"]).slots == 4
