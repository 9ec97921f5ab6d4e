"""A user's own game, in files, in links and on the command line."""

import json
import sys

import pytest

import pegwise

SOURCE = """
import pegwise

print("loading")

class Line(pegwise.Rules):
    def secrets(self):
        return list("12345")

    def respond(self, secret, guess):
        return str(abs(int(secret) - int(guess)))

class Broken(Line):
    def respond(self, secret, guess):
        return 1 / 0

class Plain:
    pass
"""


class Line(pegwise.Rules):
    def secrets(self):
        return list("12345")

    def respond(self, secret, guess):
        return str(abs(int(secret) - int(guess)))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(SOURCE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr("pegwise._games.registry._registered", {})


@pytest.mark.parametrize("registered", [Line, Line()], ids=["class", "rules"])
def test_saves_links_and_trees_reopen_once_the_game_is_registered(registered):
    game = pegwise.Game(Line(), ["1=3"], secret="4")
    game.save("game.json")
    (tree := pegwise.evaluate(game.rules).tree).save("tree.json")
    with pytest.raises(pegwise.InputError, match=r"`Line`.*pegwise\.register"):
        pegwise.Game.load("game.json")
    assert pegwise.Game.load("game.json", Line()).record() == game.record()
    assert pegwise.Tree.load("tree.json", game.rules) == tree
    assert pegwise.register(registered) is registered
    assert pegwise.Game.load("game.json").record() == game.record()
    assert pegwise.Game.from_link(game.link()).record() == game.record()
    assert pegwise.Tree.load("tree.json").root == tree.root


@pytest.mark.parametrize("wrong", ["mine:Line", dict, pegwise.board()], ids=str)
def test_only_an_own_game_can_register(wrong):
    with pytest.raises(pegwise.InputError):
        pegwise.register(wrong)


def test_neither_a_name_nor_a_record_loads_code(capsys):
    saved = pegwise.Game(Line()).record()
    for rules in ({"game": "mine:Line"}, {"game": "custom", "name": "mine:Line"}):
        with pytest.raises(pegwise.InputError, match="not built in"):
            pegwise.Game.from_text(json.dumps(saved | {"rules": rules}))
    with pytest.raises(pegwise.InputError, match="There is no board"):
        pegwise.board("mine:Line")
    assert capsys.readouterr().out == ""


def test_the_command_line_loads_a_game(run):
    run("play", "--board", "mine:Line", "--secret", "4", input="3\n:save game.json\n")
    listed = run("possible", "--board", "mine.py:Line", "--history", "game.json", "--json")
    assert listed.json["codes"] == ["2", "4"]
    assert run("solve", "--board", "mine:Line", "--json").json["total"] == 9


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["best", "--board", "mine:Brokn"], "Did you mean `Broken`"),
        (["best", "--board", "mine:Plain"], "is not a game"),
        (["best", "--board", "mine:Broken"], "ZeroDivisionError: division by zero (mine.py, line"),
        (["best", "--board", "absent:Line"], "There is no module"),
        (["best", "--board", "mine:Line", "--hard"], "no board option but weights and lies"),
    ],
)
def test_a_game_that_cannot_be_used_names_the_cause(run, arguments, cause):
    outcome = run(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
