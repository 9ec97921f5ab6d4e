"""Files, good and bad, through the library, the command line and the checker by itself."""

import ast
import copy
import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegwise
from pegwise import _checker as checker
from tests.conformance.games import Coins

SAMPLES = Path(__file__).parents[1] / "samples"
PROOF = SAMPLES / "proof-v1.json"
TREE = SAMPLES / "minimax-tree-v1.json"


def test_the_classic_board_needs_exactly_5625(run, tmp_path):
    tree, proof = tmp_path / "tree.json.gz", tmp_path / "proof.json.gz"
    assert run("solve", "--tree", tree, "--proof", proof).status == 0
    assert run("verify", tree, "--board", "4x6", "--json").json["total"] == 5625
    verdict = run("verify", proof, "--board", "4x6", "--json").json
    assert (verdict["valid"], verdict["goal"], verdict["lower"]) == (True, "average", 5625)
    assert "every strategy needs at least 5625" in run("verify", proof).out


@pytest.mark.parametrize(
    ("options", "status"), [(["--goal", "worst"], 0), (["--max-guesses", 4], 1)]
)
def test_four_guesses_cannot_always_win_it(run, tmp_path, options, status):
    assert run("solve", *options, "--proof", tmp_path / "proof.json").status == status
    verdict = pegwise.verify(tmp_path / "proof.json")
    assert (verdict.goal, verdict.lower, verdict.max_guesses) == ("worst", 5, None)


def test_a_solution_brings_its_conditions_to_its_proof(small_game, tmp_path):
    guess, secret = small_game.secret_at(0), small_game.secret_at(small_game.size - 1)
    position = pegwise.possible(small_game, [(guess, small_game.respond(secret, guess))])
    solution = pegwise.solve(position, only_possible=True, opening=secret, max_guesses=9)
    assert pegwise.prove(solution, tmp_path / "proof.json") == solution.total
    verdict = pegwise.verify(tmp_path / "proof.json", rules=small_game)
    assert (verdict.lower, verdict.turns) == (solution.total, tuple(map(str, position.turns)))
    assert (verdict.only_possible, verdict.opening, verdict.max_guesses) == (True, secret, 9)


def test_the_samples_of_version_1_are_valid():
    assert pegwise.verify(PROOF).lower == 132
    assert pegwise.verify(TREE).valid


def test_a_file_that_fails_is_a_no(run, tmp_path):
    (tmp_path / "p.json").write_text(json.dumps(json.loads(PROOF.read_text()) | {"lower": 133}))
    for outcome in (
        run("verify", tmp_path / "p.json", "--json"),
        run("verify", PROOF, "--board", "4x6", "--json"),
    ):
        assert (outcome.status, outcome.json["valid"]) == (1, False)
        assert "lower" not in outcome.json


UNREADABLE = {
    "cut short": lambda data: data[:-20],
    "cut short, gzipped": lambda data: gzip.compress(data)[:-20],
    "damaged, gzipped": lambda data: gzip.compress(data)[:12] + data,
    "nested": lambda data: b"[" * 1_000_000,
    "inflating": lambda data: gzip.compress(b" " * 2**20) * 5000,
    "endless lists": lambda data: gzip.compress(b"[]," * 2**20) * 2,
    "not text": lambda data: bytes(range(256)),
    "empty": lambda data: b"",
    "another format": lambda data: data.replace(b"pegwise-proof", b"pegwise-game"),
    "a later version": lambda data: data.replace(b'"version":1', b'"version":99'),
    "an unknown game": lambda data: data.replace(b'"pegs"', b'"custom"'),
    "too many codes": lambda data: data.replace(b'"slots":2', b'"slots":20'),
    "too many pairs": lambda data: data.replace(b'"slots":2', b'"slots":7'),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_a_file_that_cannot_be_read_is_bad_input(run, tmp_path, monkeypatch, kind):
    monkeypatch.setattr(checker.reading, "MAX_BYTES", 10**7)
    monkeypatch.setattr(checker.reading, "MAX_BRACKETS", 2 * 10**6)
    (tmp_path / "file").write_bytes(UNREADABLE[kind](PROOF.read_bytes()))
    outcome = run("verify", tmp_path / "file")
    assert outcome.status == 2
    assert "Cannot check" in outcome.err


def test_a_missing_file_is_bad_input(run, tmp_path):
    assert run("verify", tmp_path / "none").status == run("verify", tmp_path).status == 2


def test_text_from_a_file_cannot_steer_the_terminal(check):
    tree = json.loads(TREE.read_text())
    tree["rules"]["symbols"] = "\x1b\x07"
    tree["root"] = {"guess": "\x1b" * tree["rules"]["slots"]}
    assert check(tree).reason.isprintable()


def test_the_checker_runs_by_itself(tmp_path):
    folder = shutil.copytree(checker.__path__[0], tmp_path / "copy")
    nodes = [
        node for path in folder.rglob("*.py") for node in ast.walk(ast.parse(path.read_text()))
    ]
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    imports = [node for node in imports if not getattr(node, "level", 0)]
    names = {(getattr(node, "module", "") or node.names[0].name).split(".")[0] for node in imports}
    assert names - sys.stdlib_module_names == {"llvmlite", "numba", "numpy", "regex"}
    command = [sys.executable, folder, PROOF]
    done = subprocess.run(command, capture_output=True, text=True, env={"NUMBA_DISABLE_JIT": "1"})
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == f"Valid. {pegwise.verify(PROOF).statement}\n"


def test_the_checker_by_itself_has_the_same_exit_statuses(tmp_path, capsys):
    (tmp_path / "p.json").write_text(json.dumps(json.loads(PROOF.read_text()) | {"lower": 133}))
    files = [[TREE], [tmp_path / "p.json"], [tmp_path / "none"], []]
    assert [checker.main(list(map(str, each))) for each in files] == [0, 1, 2, 2]
    assert "Not valid. Claim 0 is not shown" in capsys.readouterr().out


WORDS = {"game": "words", "hard": True, "secrets": "ab ba", "allowed": "aa"}
SEEDS = [
    json.loads(PROOF.read_text()),
    {"format": "pegwise-proof", "version": 1, "rules": WORDS, "goal": "worst", "lower": 2}
    | {"turns": ["cc=.."], "opening": "aa", "max_guesses": 3, "claims": [[0, "aa", "ab", 1]]},
    {"format": "pegwise-static", "version": 1, "guesses": ["ab"]}
    | {"rules": {"game": "weighted", "rules": WORDS | {"list": "two"}, "weights": {"ab": 2}}},
    {"format": "pegwise-proof", "version": 1, "goal": "worst", "lower": 2, "turns": ["aa=G."]}
    | {"rules": {"game": "lying", "lies": 1, "rules": WORDS | {"hard": False}}, "claims": []},
    {"format": "pegwise-tree", "version": 1, "rules": WORDS, "turns": ["cc=.."]}
    | {"root": {"guess": "ab", "next": {"YY": {"guess": "ba"}}}},
]
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.sampled_from([-1, 0, 1, 2, 3, 2**40, 10**30, 0.5, "", "aa", "ab", "jotto", "ba/abcdef"])
    | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@given(st.sampled_from(SEEDS), st.data())
def test_fuzz_files(tmp_path_factory, seed, data):
    record, path = copy.deepcopy(seed), tmp_path_factory.getbasetemp() / "fuzzed.json"
    for _ in range(data.draw(st.integers(1, 2))):
        holder, key = data.draw(st.sampled_from(list(places(record))))
        holder[key] = data.draw(VALUES)
    path.write_text(json.dumps(record))
    try:
        verdict = pegwise.verify(path, threads=1)
    except pegwise.InputError as error:
        status, said = 2, str(error)
    else:
        status, said = 1 - verdict.valid, verdict.statement
        assert json.loads(json.dumps(verdict.record()))["valid"] is verdict.valid
        assert (verdict.games is not None) == verdict.valid
    assert said
    assert said.isprintable()
    assert checker.main([str(path)]) == status


def test_a_file_of_a_users_game_is_checked_by_its_own_class_and_says_so(tmp_path):
    path = tmp_path / "tree.json"
    pegwise.evaluate(Coins(), "first").tree.save(path)
    with pytest.raises(pegwise.InputError, match="MODULE:CLASS"):
        pegwise.verify(path)
    assert (
        "trusting the responses of its own class" in pegwise.verify(path, rules=Coins()).statement
    )

    def other(**members):
        return type("Coins", (Coins,), members)()

    def refuse(self, guess, turns):
        if turns:
            raise pegwise.InputError("One guess is all.")

    assert not pegwise.verify(path, rules=other(respond=lambda _, a, b: str(a == b))).valid
    assert "One guess is all" in pegwise.verify(path, rules=other(check_guess=refuse)).reason


def test_a_false_bound_on_a_users_game_is_refused(tmp_path):
    path, solution = tmp_path / "proof.json", pegwise.solve(pegwise.possible(Coins()))
    pegwise.prove(solution, path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"lower": solution.total + 1}))
    assert not pegwise.verify(path, rules=Coins()).valid
