"""A link that only names a word list or weights opens on those, or not at all."""

from itertools import product

import pytest

import pegwise
from pegwise._model.rules import shared
from pegwise._service import handle
from tests.linked import LINKS, WEIGHTS, WORDS, forget  # noqa: F401

pytestmark = pytest.mark.usefixtures("forget")

FITTING = [word for word in WORDS.split() if word[0] == "a" and "a" not in word[1:]]
NEW_WORDS = [f"zq{a}{b}x" for a, b in product("jkv", "jkvw")]


@pytest.fixture
def files(tmp_path):
    (tmp_path / "renamed.txt").write_text(f"word\n{WORDS}\nabc\n")
    (tmp_path / "weights.txt").write_text(WEIGHTS)
    return {"words": tmp_path / "renamed.txt", "weights": tmp_path / "weights.txt"}


@pytest.mark.parametrize("kind", ["words", "added", "weights"])
def test_an_old_link_needs_its_file(kind, files):
    needs = "weights" if kind == "weights" else "words"
    with pytest.raises(pegwise.MissingFileError, match=f"--{needs}") as refusal:
        pegwise.Game.from_link(LINKS[kind])
    assert refusal.value.needs == needs
    game = pegwise.Game.from_link(LINKS[kind], **{needs: files[needs]})
    if kind == "weights":
        assert game.rules == pegwise.board("4x9", weights=files["weights"])
    else:
        assert list(game.position) == ([*FITTING, "azzz"] if kind == "added" else FITTING)


@pytest.mark.parametrize(
    ("kind", "lines"),
    [
        ("words", WORDS.split()[1:]),
        ("words", [*WORDS.split(), "zzzz"]),
        ("words", ["1 2"]),
        ("weights", [*WEIGHTS.splitlines(), "aaaa 1"]),
        ("weights", ["zzzz 1"]),
    ],
)
def test_another_file_is_refused(kind, lines):
    with pytest.raises(pegwise.MissingFileError, match="not the game's"):
        pegwise.Game.from_link(LINKS[kind], **{kind: lines})


def test_a_list_of_the_same_name_does_not_stand_in(tmp_path):
    (tmp_path / "long.txt").write_text("abba\nzzzz")
    namesake = pegwise.board(words=tmp_path / "long.txt")
    with pytest.raises(pegwise.MissingFileError):
        pegwise.Game.load(LINKS["words"], namesake)


@pytest.mark.parametrize("name", ["daily", "words", "jotto"])
@pytest.mark.parametrize("saved", [False, True])
def test_added_words_always_travel(name, saved, forget):  # noqa: F811
    game = pegwise.Game(name, codemaker="person")
    for word in NEW_WORDS:
        game = game.with_word(word)
    if saved:
        shared.cache_clear()
        game = pegwise.Game.from_record(game.record())
    link = game.link()
    assert (len(link) < 400, game.link_note) == (True, "")
    forget()
    assert pegwise.Game.from_link(link).rules == game.rules


def test_a_stored_link_with_many_added_words_opens():
    assert set(NEW_WORDS) <= set(pegwise.Game.from_link(LINKS["daily"]).rules.secrets())


def test_a_widened_list_travels(forget):  # noqa: F811
    rules = pegwise.Game("words", codemaker="person").with_word("zower").rules.wider()
    link = pegwise.Game(rules).link()
    forget()
    assert pegwise.Game.from_link(link).rules == rules


def test_every_file_and_an_added_word_in_one_link(forget):  # noqa: F811
    words = ["".join(row) for row in product("abcdefghi", repeat=4)]
    given = {"words": words, "allowed": ["yyyy"], "weights": [*WEIGHTS.splitlines(), "zzzz 5"]}
    game = pegwise.Game(pegwise.board("jotto", lies=1, **given), codemaker="person")
    game = game.with_word("zzzz")
    game = pegwise.Game(game.rules.wider(), codemaker="person")
    assert "the word list and the weights" in game.link_note
    link = game.link()
    forget()
    assert pegwise.Game.from_link(link, **given).rules == game.rules


@pytest.mark.parametrize("command", ["possible", "best", "review"])
@pytest.mark.parametrize("kind", ["words", "weights"])
def test_the_command_line_asks_for_the_file(run, command, kind):
    refused = run(command, LINKS[kind], "--json")
    assert (refused.status, f"--{kind}" in refused.err) == (2, True)


def test_the_file_alone_opens_a_link_on_the_command_line(run, files, tmp_path):
    found = run("possible", LINKS["added"], "--words", files["words"], "--json")
    assert found.json["count"] == len(FITTING) + 1
    (tmp_path / "link.txt").write_text(LINKS["weights"])
    history = ["--history", tmp_path / "link.txt", "--weights", files["weights"]]
    right = run("possible", "aabb=1,1", "--board", "4x9", "--weights", files["weights"], "--json")
    assert run("possible", *history, "--json").json == right.json
    assert "its own rules" in run("possible", *history, "--board", "4x9", "--lies", 1).err


def test_the_terminal_says_that_a_link_needs_a_file(run, files):
    assert (
        "Send your file too"
        in run("play", "--words", files["words"], "--length", 4, input=":link").out
    )
    assert "Send your" not in run("play", "--board", "words", input=":link").out


@pytest.mark.parametrize(
    ("kind", "text"), [("words", f"word\n{WORDS}"), ("weights", WEIGHTS)], ids=["words", "weights"]
)
def test_the_service_asks_for_the_file(kind, text):
    status, refusal = handle("possible", {"game": LINKS[kind]})
    assert (status, refusal["needs"], "--" in refusal["detail"]) == (422, kind, False)
    assert handle("possible", {"game": LINKS[kind], f"{kind}_file": "aaaa 1"})[1]["needs"] == kind
    status, view = handle("game/open", {"game": LINKS[kind], f"{kind}_file": text})
    assert (status, "Send your file" in view["rules"]["link_note"]) == (200, True)
