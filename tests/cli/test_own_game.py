"""`--board MODULE:CLASS`, with a game whose guesses hold `=`."""

import json
import sys

import pytest

from pegwise._service import handle

SUMS = '''
import pegwise

print("Loading.")

class Sums(pegwise.Rules):
    """Find the sum."""

    def secrets(self):
        return [f"{a}+{b}={a + b}" for a in range(5) for b in range(5)]

    def respond(self, secret, guess):
        return "".join("G" if s == g else "." for s, g in zip(secret, guess))

class Broken(Sums):
    def respond(self, secret, guess):
        return 0

class Vague(Sums):
    def respond(self, secret, guess):
        return "same" if secret[-1] == guess[-1] else "other"

class Compared(Sums):
    def respond(self, secret, guess):
        return "=" if secret == guess else "<=" if secret < guess else ">="

class Unrepeated(Compared):
    def check_guess(self, guess, turns):
        if any(turn.guess == guess for turn in turns):
            raise pegwise.InputError("That was played.")
'''
BOARD = ("--board", "own_sums:Sums")


@pytest.fixture(autouse=True)
def module(tmp_path, monkeypatch):
    (tmp_path / "own_sums.py").write_text(SUMS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("own_sums", None)


def test_it_is_played_assisted_and_solved(run):
    assert run("solve", *BOARD, "--json").json["proven"]
    played = run("play", *BOARD, "--secret", "2+2=4", input="1+2=3\n:save game.json\n2+2=4\n")
    assert "Solved in 2" in played.out
    for typed in ("1+2=3\n.GGG.\n", "1+2=3 .GGG.\n", "1+2=3=.GGG.\n"):
        assert "4 left" in run("assist", *BOARD, input=typed).out
    for turns in (["1+2=3=.GGG."], ["--history", "game.json"]):
        codes = run("possible", *BOARD, *turns, "--json").json["codes"]
        assert codes == ["0+2=2", "2+2=4", "3+2=5", "4+2=6"]


def test_it_takes_weights(run, tmp_path):
    (tmp_path / "weights.txt").write_text("1+2=3 1\n2+2=4 3")
    solved = run("solve", *BOARD, "--weights", "weights.txt", "--json").json
    assert (solved["opening"], solved["total"]) == ("2+2=4", 5)


@pytest.mark.parametrize(("lies", "secrets"), [("0", 6), ("1", 24)])
def test_a_tree_and_a_proof_from_a_turn_are_checked(run, lies, secrets):
    board = ("--board", "own_sums:Compared", "--lies", lies)
    files = ("--tree", "tree.json", "--proof", "proof.json")
    assert run("solve", *board, "1+1=2=<=", "--goal", "worst", *files).status == 0
    for name in ("tree.json", "proof.json"):
        verdict = run("verify", name, *board, "--json").json
        assert (verdict["valid"], verdict["games"]) == (True, secrets)


def test_the_turns_of_a_tree_reach_its_check_guess(run, tmp_path):
    board = ("--board", "own_sums:Unrepeated")
    root = {"guess": "0+1=1", "next": {"<=": {"guess": "0+0=0"}}}
    run("evaluate", *board, "--tree", "tree.json")
    tree = json.loads((tmp_path / "tree.json").read_text())
    tree |= {"turns": ["0+1=1=<="], "root": root}
    (tmp_path / "tree.json").write_text(json.dumps(tree))
    assert "That was played." in run("verify", "tree.json", *board).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["own_sums:Sum"], "Sum"),
        (["own_sums:pegwise"], "own_sums:pegwise"),
        (["own_sums:Broken"], "must return a string"),
        (["own_sums:Vague"], "give a win a response of its own"),
        (["own_sums:Sums", "--hard"], "no board option but weights"),
    ],
)
def test_what_is_no_game_is_refused(run, arguments, cause):
    refused = run("best", "--board", *arguments)
    assert refused.status == 2
    assert cause in refused.err


def test_the_service_runs_no_module_and_opens_no_file(tmp_path):
    (tmp_path / "weights.txt").write_text("aabb 1")
    for body in ({"board": BOARD[1]}, {"weights": "weights.txt"}, {"weights": ["weights.txt"]}):
        assert handle("rules", body)[1]["kind"] == "input"
    assert "own_sums" not in sys.modules


@pytest.mark.parametrize("typed", ["GGGG.G", "1+2=3 GGGG.G", "1+2=3=GGGG.G"])
def test_an_impossible_response_is_not_called_an_illegal_guess(run, typed):
    shown = run("assist", *BOARD, input=f"{typed}\n").out
    assert "No secret answers" in shown
    assert "legal guess" not in shown
