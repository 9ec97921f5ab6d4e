"""What every command shares: help, options, exit statuses and pipes."""

import io
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version

import pytest

from pegwise._ui.cli.app import COMMANDS

PEGWISE = [sys.executable, "-m", "pegwise"]


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_every_help_has_an_example(run, command):
    outcome = run(*command, "--help")
    assert outcome.status == 0
    assert " ".join(["pegwise", *command]) in outcome.out.partition("Example")[2]


def test_no_command_is_play(run):
    assert "Solved in 1 guess" in run("--secret", "abcd", input="abcd\n").out


def test_best_gives_the_keys_of_the_contract(run):
    found = run("best", "aabb=1,1", "--strategy", "minimax", "--top", 2, "--json").json
    assert (found["count"], found["exact"], len(found["guesses"])) == (208, True, 2)
    assert found["guesses"][0].keys() >= {"entropy", "expected", "parts"}
    assert found["guesses"][0].items() >= {"guess": "aacd", "worst": 38, "possible": False}.items()


def test_a_contradiction_is_a_well_formed_no(run):
    outcome = run("best", "aabb=0,0", "aaaa=1,0", "--json")
    assert (outcome.status, outcome.json["count"], outcome.json["guesses"]) == (1, 0, [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["best", "aazz=1,0"], "`z` is not one of a to f"),
        (["best", "abcd=3,1"], "No secret gives"),
        (["best", "--board", "1000x1000"], "past the limit"),
        (["best", "--board", "clasic"], "Did you mean `classic`"),
        (["best", "--strategy", "entropi"], "Did you mean `entropy`"),
        (["best", "--threads", "0"], "threads"),
        (["best", "--history", "no-such-file"], "Cannot read"),
        (["best", "\x1bc=1,0"], "\\x1b"),
        (["evaluate", "--tree", "no-such-folder/tree.json"], "not a folder"),
        (["evaluate", "--tree", "same", "--csv", "./same"], "a file of its own"),
        (["evaluate", "--strategy", "optimal", "--games", "2", "--move-time", "0"], "not proven"),
        (["verify", "~no-such-user/tree.json"], "Cannot check"),
        (["solve", "--board", "3x3", "--checkpoint", "~no-such-user/x"], "Cannot write"),
        (["solve", "--board", "3x3", "--memory", "99999999999999999"], "memory limit"),
        (["solve", "--board", "8x12"], "too large to list"),
    ],
)
def test_bad_input_names_its_cause(run, arguments, cause):
    outcome = run(*arguments, "--json")
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def test_turns_follow_a_history(run):
    both = run("possible", "--history", "-", "ccde=0,2", "--json", input="aabb=1,1\n")
    assert both.json == run("possible", "aabb=1,1", "ccde=0,2", "--json").json


def test_a_saved_game_brings_its_own_rules(run, tmp_path):
    path = tmp_path / "game.json"
    run("play", "--board", "3x4", "--secret", "abc", input=f"aaa\n:save {path}\n")
    assert run("possible", "--history", path, "--json").json["count"] == 27
    assert run("possible", "--history", path, "--board", "super").status == 2


@pytest.mark.skipif(os.name != "posix", reason="Windows calls a closed pipe an invalid argument")
def test_a_closed_pipe_ends_quietly():
    command = [*PEGWISE, "possible", "--board", "6x8"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as listing:
        listing.stdout.readline()
        listing.stdout.close()
        assert (listing.stderr.read(), listing.wait()) == (b"", 0)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_an_interrupt_is_status_130():
    def heed_interrupts():
        signal.signal(signal.SIGINT, signal.default_int_handler)

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(PEGWISE, preexec_fn=heed_interrupts, **pipes) as game:
        game.stdout.readline()
        game.send_signal(signal.SIGINT)
        assert game.wait() == 130
        assert b"Traceback" not in game.stderr.read()


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(
    "module", ["typer", "lazy_loader", "pegwise._model.vocabulary", "pegwise._coach"]
)
def test_an_interrupt_during_start_up_is_status_130(module):
    source = (
        "import runpy, signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "def interrupt(event, arguments):\n"
        f"    if event == 'import' and arguments[0].startswith({module!r}):\n"
        "        signal.raise_signal(signal.SIGINT)\n"
        "sys.addaudithook(interrupt)\n"
        "runpy.run_module('pegwise', run_name='__main__')"
    )
    command = [sys.executable, "-c", source, "score", "abcd", "aabb"]
    ended = subprocess.run(command, capture_output=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (130, b"", b"")


def test_the_version_is_the_library_s(run):
    assert run("--version").out == f"pegwise {version('pegwise')}\n"


def test_the_shell_can_complete_a_strategy():
    words = {"COMP_WORDS": "pegwise best --strategy mini", "COMP_CWORD": "3"}
    environment = {**os.environ, "_PEGWISE_COMPLETE": "complete_bash", **words}
    assert subprocess.check_output(PEGWISE, env=environment, text=True).split() == ["minimax"]


def test_a_search_out_of_time_claims_nothing(run):
    off_the_book = run("best", "aaaa=0,0", "--strategy", "optimal", "--time-limit", 0)
    assert "not proven optimal" in off_the_book.out
    stopped = run("solve", "--board", "3x3", "--max-guesses", 3, "--time-limit", 0, "--json")
    assert (stopped.json["feasible"], stopped.json["proven"]) == (None, False)


@pytest.mark.parametrize("word", ["aahed", "xxxxx"])
def test_a_win_with_an_uncommon_word_is_no_mistake(run, word):
    advised = run("assist", "--board", "words", f"{word}=GGGGG", "--json")
    assert (advised.status, advised.json["count"], advised.json["status"]) == (0, 1, "wider")
    assert "not on the list" in run("possible", "--board", "words", f"{word}=GGGGG").out


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("command", "status"),
    [("score abcd aabb >/dev/full", 2), ("score abcd aabb >&-", 0), ("play <&-", 0)],
)
def test_a_failing_stream_gives_no_traceback(command, status):
    ended = subprocess.run(f"{shlex.join(PEGWISE)} {command}", shell=True, capture_output=True)
    assert ended.returncode == status
    assert b"Traceback" not in ended.stderr


def test_a_closed_pipe_loses_no_file(run, tmp_path, monkeypatch):
    def closed(record):
        raise BrokenPipeError

    monkeypatch.setattr("pegwise._ui.cli.commands.solve.print_json", closed)
    files = ["--tree", tmp_path / "tree", "--proof", tmp_path / "proof"]
    with suppress(io.UnsupportedOperation):  # The captured output has no descriptor to silence.
        run("solve", "--board", "3x3", "--json", *files)
    assert {path.name for path in tmp_path.iterdir()} == {"tree", "proof"}


def test_help_has_the_commands_own_options_before_those_of_the_board(run):
    own, board = run("best", "--help").out.split("\nBoard:\n")
    assert "--top" in own
    assert "--history" in own
    assert "--colours" not in own
    assert "--colours" in board
    assert "list[" not in own
