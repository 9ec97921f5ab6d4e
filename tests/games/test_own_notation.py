"""How a user's game is typed, hinted at and written down, whatever its codes hold."""

import runpy
from pathlib import Path

import pytest

import pegwise
from pegwise import InputError

Grand = runpy.run_path(Path(__file__).parents[2] / "examples/grand_mastermind.py")["Grand"]


class Ladder(pegwise.Rules):
    """Find the rung."""

    def __init__(self, *codes):
        self.codes = codes

    def secrets(self):
        return self.codes

    def respond(self, secret, guess):
        if secret == guess:
            return "yes"
        return 'go "up", = higher' if self.codes.index(secret) > self.codes.index(guess) else "down"


SPACED = Ladder("Bo Gx Ro", "Bo Rx Ro", "Go Gx Bx", "Ro Ro Ro", "Rx Bo Go")
AWKWARD = Ladder("a b", "1+2=3", "x,y", 'say "hi"', "#1", "é;\\", "a")


def test_case_and_spaces_count_only_where_they_tell_guesses_apart():
    assert SPACED.read_guess("bogx  RO") == "Bo Gx Ro"
    assert Ladder("ab", "AB").read_guess("AB") == "AB"
    with pytest.raises(InputError, match="Did you mean `ab`"):
        Ladder("ab", "AB").read_guess("Ab")


@pytest.mark.parametrize("text", ["Go Gx Bz", "Go Gx B", "Goo Gx Bx"])
def test_a_mistyped_guess_gets_the_nearest(text):
    with pytest.raises(InputError, match="Did you mean `Go Gx Bx`"):
        SPACED.read_guess(text)


@pytest.mark.parametrize(
    ("rules", "drawn"),
    [(SPACED, ["Bo", "Gx", "Ro"]), (Ladder("ab", "cd"), ["a", "b"]), (Ladder("10", "9"), ["10"])],
)
def test_every_code_is_drawn_in_as_many_pegs(rules, drawn):
    assert [peg.symbol for peg in rules.pegs(rules.secret_at(0))] == drawn
    assert {len(rules.pegs(code)) for code in rules.secrets()} == {rules.slots}


@pytest.mark.parametrize("turns", [[], [("Go Gx Bx", "down")], [("Bo Rx Ro", "down")]])
def test_hints_speak_of_no_pegs_where_there_are_none(turns):
    found = pegwise.hints(pegwise.possible(SPACED, turns))
    said = " ".join([*found.steps[:2], *found.deductions])
    assert not [word for word in ("colour", "peg", "slot", "`") if word in said]


def test_hints_speak_of_the_pegs_that_a_game_gives():
    found = pegwise.hints(pegwise.possible(Grand(), ["Bo Gx Ro=0,1,1"]))
    assert "`Bo` is not in slot 1" in found.steps[0]
    assert "pieces" in found.steps[1]


@pytest.mark.parametrize("lies", [0, 1])
@pytest.mark.parametrize("turns", [[], [("a b", 'go "up", = higher')]])
@pytest.mark.parametrize("name", ["tree.json", "tree.lines"])
def test_a_tree_is_read_back_whatever_its_codes_hold(tmp_path, name, turns, lies):
    rules = pegwise.board(AWKWARD, lies=lies)
    solution = pegwise.solve(pegwise.possible(rules, turns), goal="worst")
    solution.tree.save(tmp_path / name)
    verdict = pegwise.verify(tmp_path / name, rules=rules)
    assert (verdict.reason, verdict.worst) == (None, solution.worst)
    if name.endswith(".json"):
        assert pegwise.Tree.load(tmp_path / name, rules) == solution.tree


def test_grand_mastermind_goes_from_play_to_a_checked_proof(tmp_path):
    rules = Grand()
    game = pegwise.Game(rules, secret="Bo Gx Ro")
    assert game.play("bo ro rx").response == "1,1,1"
    solution = pegwise.solve(pegwise.possible(rules))
    solution.tree.save(tmp_path / "tree.json")
    pegwise.prove(solution, tmp_path / "proof.json")
    tree, proof = (pegwise.verify(tmp_path / f, rules=rules) for f in ("tree.json", "proof.json"))
    assert tree.total == proof.lower == 682
    assert "trusting" in proof.statement
