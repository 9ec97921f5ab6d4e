import subprocess
import sys

import pytest

import pegwise
from pegwise._reading.history import read_history
from pegwise._ui.terminal import board, commands
from pegwise._ui.terminal.console import console


@pytest.fixture
def play(run):
    def play(*lines, options=("--secret", "edde")):
        outcome = run("play", *options, input="\n".join(lines) + "\n")
        assert outcome.status == 0
        return outcome.out

    return play


def test_a_whole_game(play):
    shown = play("aabb", "abz", "abc", "EDDE", "aaaa")
    assert " 1  aabb  0 fit, 0 misplaced   256 left, 8.0 bits  +2.3 bits" in shown
    assert "`z` is not one of a to f" in shown
    assert "3 pegs where 4 are needed" in shown
    assert "Solved in 2 guesses." in shown
    assert "This game is over" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([":rev"], "The secret was edde"),
        (["ddee", ":pos"], "dede  deed  edde  eded"),
        ([":best"], "aabc     4.3403   0.000   3.044"),
        ([":best entropy"], "abcd    0.037   3.057"),
        ([":best entorpy"], "Did you mean `entropy`?"),
        (["edde", ":pop", "ffff"], " 1  ffff"),
        ([":counts", "aabb"], "0 misplaced\n"),
        (["aabb", ":new", ":turns"], "No turns yet."),
        ([":revew"], "Did you mean :review?"),
        ([":save"], "Write it as :save FILE"),
        (["aabb", ":hint"], "so there is no `a` or `b`."),
        (["aabb", ":hint", ":hint", ":hint"], "Play `"),
        (["aaaa", "edde", ":review"], ":retry 1"),
        (["aabb", "edde", ":retry 2", "ffff"], " 2  ffff"),
        (["dddd", ":explain"], "needs the secret"),
        (["dddd", ":rev", ":explain 1"], "slots 2 and 3 have already matched them"),
        (["aabb", ":edit 1 1,0"], "Undo turns instead"),
        (["aabb", ":retry 7"], "from 1 to 1"),
        ([":help"], ":load FILE"),
    ],
)
def test_commands(play, lines, expected):
    assert expected in play(*lines)


def test_exit_reads_no_further(play):
    assert "Solved" not in play(":exit", "edde")


def test_the_coach_warns_and_the_rows_run_out(play):
    shown = play("aabb", "abcd", options=("--secret", "edde", "--coach", "--guesses", 2))
    assert "abcd contradicts turn 1" in shown
    assert "Optimal play" in shown
    assert "Out of guesses. The secret was edde" in shown


def test_save_and_load(play, tmp_path):
    play("aabb", f":save {tmp_path}/my game.json")
    assert "Solved in 2" in play(f":load {tmp_path}/my game.json", "edde", options=())
    assert "Solved in 2" in play("edde", options=("--history", tmp_path / "my game.json"))


def test_a_game_is_saved_over_its_own_earlier_saves(play, tmp_path):
    save = f":save {tmp_path}/game.json"
    assert play("aabb", save, ":pop", "ccdd", save).count("Saved.") == 2
    assert "Saved." in play("ccdd", "ffff", save)
    assert "Saved." in play(":pop", save, options=("--history", tmp_path / "game.json"))
    assert "Saved." in play(f":load {tmp_path}/game.json", ":pop", save, options=())
    assert "Not saved" in play(f":load {tmp_path}/game.json", ":new", save)


@pytest.mark.parametrize("held", ["a longer game", "another secret", "notes"])
def test_a_save_replaces_something_else_only_if_told_to(play, tmp_path, monkeypatch, held):
    path = tmp_path / "game"
    games = {"a longer game": ("edde", ["aabb=0,0", "ffff=0,0"]), "another secret": ("aaaa", [])}
    if held in games:
        pegwise.Game(secret=games[held][0], turns=games[held][1]).save(path)
    else:
        path.write_text(held)
    before = path.read_text()
    assert "Name another file" in play("aabb", f":save {path}", "y")
    monkeypatch.setattr("pegwise._ui.terminal.keeping.is_interactive", lambda: True)
    assert "Not saved." in play("aabb", f":save {path}", "")
    assert path.read_text() == before
    assert "Saved." in play("aabb", f":save {path}", "y")
    assert len(pegwise.Game.load(path).turns) == 1


@pytest.mark.parametrize(
    "away",
    [
        [":new", ":back"],
        [":new", ":new", ":back"],
        [":new", "aaab", ":back"],
        [":new", "aaab", ":new", ":back", ":back"],
        [":secret", "abcd", ":back"],
        [f":load {pegwise.Game(seed=1).link()}", ":back"],
    ],
)
def test_an_unfinished_game_can_be_returned_to(play, away):
    assert "Solved in 2 guesses" in play("aabb", *away, "edde")


def test_a_finished_game_is_not_set_aside(play):
    assert "No unfinished game" in play("edde", ":new", ":back")


def test_ctrl_c_returns_to_the_prompt_with_the_game_intact(play, monkeypatch):
    def interrupted(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(pegwise, "best", interrupted)
    monkeypatch.setattr("pegwise._ui.terminal.play.is_interactive", lambda: True)
    monkeypatch.setattr("pegwise._ui.terminal.play._warm_up", lambda rules: None)
    assert "Solved in 2 guesses." in play("aabb", ":best", "edde")


def test_no_command_fails_in_any_state(play, run):
    names = [name for name in commands.COMMANDS if name not in (":exit", ":new", ":pop")]
    for start in ([], ["edde"], ["ffff", ":rev"]):
        for name in names:
            assert play(*start, name, f"{name} 1 x" * (name != ":save"), ":turns")
    for start in (["aabb=0", "abcd=2,2"], ["aabb=0", "abcd=4,0"], ["abcd"]):
        assert run("assist", input="\n".join([*start, *names])).status == 0


@pytest.mark.parametrize("in_colour", [False, True])
@pytest.mark.parametrize(
    "rules",
    [
        *map(pegwise.board, ("classic", "bulls", "words", "jotto")),
        pegwise.board(fit_only=True),
        pegwise.board("bulls", fit_only=True),
        pegwise.board(symbols="🍎🍌🍇🍒"),
        pegwise.board(symbols="123456"),
        pegwise.board(either_or=True),
    ],
    ids=lambda rules: rules.name,
)
def test_the_board_can_be_pasted_back(monkeypatch, rules, in_colour):
    monkeypatch.setattr(board, "_in_colour", lambda: in_colour)
    monkeypatch.setattr(console, "_force_terminal", in_colour)
    game, guesses = pegwise.Game(rules, seed=0), list(rules.guesses())
    for guess in (guesses[len(guesses) // 3], guesses[-2], guesses[1], rules.draw(0)):
        game.play(guess)
        rows = [board.step_text(rules, *step).plain for step in enumerate(game.steps, 1)]
        assert read_history(rules, "\n".join(rows)) == game.turns


@pytest.mark.parametrize(
    "command", [["play"], ["play", "--board=words"], ["score", "abcd", "aabb"]]
)
def test_the_first_prompt_and_score_load_no_engine(command):
    script = (
        "import atexit, sys; from pegwise._ui.cli import main;"
        "atexit.register(lambda: print('loaded:', {'numpy', 'numba'} & set(sys.modules))); main()"
    )
    shown = subprocess.check_output([sys.executable, "-c", script, *command], input="", text=True)
    assert shown.endswith("loaded: set()\n")
