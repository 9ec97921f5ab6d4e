import os
import re
import sys

import pytest

import pegwise


def test_a_secret_is_typed_unseen_and_sent_as_a_link(run):
    shown = run("play", "--name", "[bold]Ann", input="edde\n:link http://host/#/play\n").out
    assert "edde" not in shown
    [link] = re.findall(r"http://host/#/game/\S+", shown)
    shown = run("play", "--history", link, input="aabb\n:hint\nedde\n:link\n").out
    assert "[bold]Ann's challenge" in shown
    [back] = re.findall(r"(?m)^1\.\S+", shown)
    assert run("review", "--history", back, "--time-limit", 0, "--json").json["won"]
    assert run("review", back, "--time-limit", 0, "--json").json["won"]
    assert run("possible", link, "aabb=0,0", "--json").json["count"] == 256
    assert "in 2 guesses, with hints" in run("play", input=f":load {back}\n").out


def test_a_match_at_one_keyboard(run):
    lines = ["abcd", "aaaa", ":pop", ":best", ":secret", "abcd", ":new", "ffff", "ffff"]
    options = ["--rounds", 1, "--name", "Ann", "--name", "Bob", "--coach"]
    shown = run("play", *options, input="\n".join(lines)).out
    assert shown.count("without undo or hints") == 2
    assert "is not over" in shown
    told = " ".join(shown.split())
    assert "one for each guess that Ann needed. Ann wins the match, 2 to 1." in told
    assert ":secret lets Ann begin another match." in told


def test_a_refused_secret_is_not_repeated(run):
    refused = run("play", "--ask-secret", input="eddez\n")
    assert refused.status == 2
    assert "edde" not in refused.out + refused.err
    assert run("play", "--ask-secret", input="").status == 2
    assert run("play", "--ask-secret", "--adversary").status == 2


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")
def test_a_terminal_does_not_echo_the_secret():
    import subprocess

    ours, theirs = os.openpty()
    ask = "from pegwise._ui.terminal.prompt import read_hidden; print(len(read_hidden('Secret?')))"
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen([sys.executable, "-c", ask], start_new_session=True, **streams):
        shown = b""
        while b"Secret?" not in shown:
            shown += os.read(ours, 100)
        os.write(ours, b"edde\n")
    shown += os.read(ours, 100)
    os.close(ours)
    os.close(theirs)
    assert shown.split() == [b"Secret?", b"4"]


@pytest.mark.parametrize("command", ["play", "assist"])
def test_a_command_without_its_colon_is_pointed_to(run, command):
    shown = run(command, "--board", "3x3", input="help\nHint\nquit\n").out
    assert re.findall(r"Did you mean (\S+)\?", shown) == [":help", ":hint", ":quit"]


def test_a_legal_guess_is_played_though_it_names_a_command(run):
    shown = run("play", "--board", "words", "--secret", "coach", input="coach\n").out
    assert "Solved in 1 guess." in shown


def test_a_full_fit_with_an_either_or_peg_is_explained(run):
    shown = run("play", "--either-or", "--board", "3x3", "--secret", "abc", input="[ab]bc\n").out
    assert "no win yet" in shown


def test_only_a_real_guess_casts_doubt_on_the_responses():
    rules = pegwise.board("words", hard=True)
    for codemaker, secret in (("person", None), ("computer", "crane")):
        game = pegwise.Game(rules, ["raise=YY..G"], codemaker=codemaker, secret=secret)
        with pytest.raises(pegwise.InputError, match="after `raise` in turn 1") as refusal:
            game.check("moist")
        assert ("response may be wrong" in str(refusal.value)) == (codemaker == "person")
