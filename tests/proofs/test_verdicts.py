"""A verdict says what was checked, and nothing else, for every kind of file."""

import hashlib
import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import pegwise
from pegwise import _checker as checker

SAMPLES = Path(__file__).parents[1] / "samples"
KINDS = ["tree", "proof", "value", "static", "tree with lies", "proof with lies"]
WORDS = ("bat", "cat", "hat", "bit", "hit", "tab", "tat")
ALIKE = "a\u0430c"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A record of some kind, as the library writes it."""

    @cache
    def text(kind, name, turns=(), opening=None, **options):
        path, lies = tmp_path_factory.mktemp("made") / "file.json", int("lies" in kind)
        position = pegwise.possible(pegwise.board(name, lies=lies, **options), turns)
        if kind == "static":
            return json.dumps(pegwise.solve_static(position, threads=1).record())
        goal = "worst" if lies else "value" if kind == "value" else "average"
        solution = pegwise.solve(position, goal=goal, opening=opening, threads=1)
        solution.tree.save(path) if "tree" in kind else pegwise.prove(solution, path, threads=1)
        return path.read_text("utf-8")

    return lambda *arguments, **options: json.loads(text(*arguments, **options))


def plain_rules(record):
    return plain_rules(record["rules"]) if "rules" in record else record


def objects(value):
    """Those whose keys are fixed."""
    yield value
    below = [value.get("rules"), value.get("root"), *value.get("mix", [])[:1]]
    for each in filter(None, [*below, *list(value.get("next", {}).values())[:1]]):
        yield from objects(each)


@pytest.mark.parametrize("kind", KINDS)
def test_an_unknown_key_is_refused_wherever_it_is(made, check, kind):
    for record in (made(kind, "2x3"), made(kind, "words", words=WORDS)):
        assert check(record).valid
        for each in objects(record):
            each["optimal"] = True
            assert "'optimal' is not known" in check(record).reason
            del each["optimal"]


@pytest.mark.parametrize(
    ("kind", "keys", "rules"),
    [
        ("tree", {"goal": "value", "odds": {"aa": 1}}, {}),
        ("proof", {"mix": []}, {}),
        ("proof with lies", {"only_possible": True}, {}),
        ("proof", {}, {"hard": True}),
        ("proof", {}, {"weights": {"aa": 1}}),
        ("static", {}, {"lies": 1}),
        ("tree", {}, {"blank_guesses": True}),
        ("tree", {}, {"symbols": "abc "}),
        ("value", {"odds": {"aa": 1, "zz": 9}}, {}),
    ],
)
def test_what_would_not_count_is_refused(made, check, kind, keys, rules):
    record = made(kind, "2x3") | keys
    plain_rules(record).update(rules)
    assert not check(record).valid


@pytest.mark.parametrize("kind", KINDS)
def test_lists_are_told_by_size_and_digest_and_names_only_if_true(made, check, kind):
    record = made(kind, "words", words=WORDS, allowed=("chb",))
    plain_rules(record)["list"] = "english-1"
    said = check(record).record()
    assert "english" not in json.dumps(said)
    for name, words in (("secrets", WORDS), ("guesses", (*WORDS, "chb"))):
        digest = hashlib.sha256("".join(f"{word}\n" for word in sorted(words)).encode()).hexdigest()
        assert said["lists"][name] == {"size": len(words), "sha256": digest}
        assert f"{len(words)} {name}, SHA-256 {digest[:16]}" in said["statement"]
    record = made(kind, "2x3")
    plain_rules(record).update(game="bulls", colours="red,red,red")
    assert plain_rules(check(record).record()) == pegwise.board("2x3").record()


def test_true_names_stay(made, check):
    assert check(made("tree", "bulls", ("0123=0,4",))).rules["game"] == "bulls"
    assert check(made("tree", "words", ("tower=.G.GG",))).rules["list"] == "english-1"
    daily = made("tree", "daily", ("tower=.G.GG",))
    before = check(daily)
    daily["rules"]["weights"]["aahed"] += 1
    after = check(daily)
    assert (before.rules["game"], after.rules["game"]) == ("daily", "words")
    assert before.statement != after.statement


def test_letters_that_count_as_others_are_told(made, check):
    record = made("proof", "words", words=("ába", "bab", "cab"), fold=True)
    assert ", counting á as a, every" in check(record).statement


@pytest.mark.parametrize("kind", KINDS)
def test_symbols_that_look_alike_are_told_apart(made, check, kind):
    opening = "a\u0430" if "proof" in kind else None
    said = check(made(kind, "2x3", ("\u0430\u0430=1,0",), opening, symbols=ALIKE)).statement
    assert rf"symbols {ALIKE} (a\u0430c), after " in said
    assert r"(\u0430\u0430=1,0)" in said
    assert not opening or rf"opens with {opening} (a\u0430)" in said


@pytest.mark.parametrize("lower", [10**12, 1])
def test_under_a_limit_that_none_meets_no_strategy_exists(made, check, lower):
    verdict = check(made("proof", "2x3") | {"max_guesses": 2, "lower": lower, "claims": []})
    assert verdict.statement == "On 2x3, no strategy exists that always wins within 2."
    assert (verdict.valid, verdict.lower) == (True, None)
    assert check(made("proof", "2x3") | {"max_guesses": 3}).lower == 21


def test_claims_of_huge_totals_show_that_no_strategy_exists(check, tmp_path):
    solution = pegwise.solve(pegwise.possible(pegwise.board("3x5")), goal="worst", threads=1)
    pegwise.prove(solution, tmp_path / "worst.json", threads=1)
    record = json.loads((tmp_path / "worst.json").read_text())
    assert record["claims"]
    for claim in record["claims"]:
        claim[3] = 10**12 if claim[3] is None else claim[3]
    record |= {"goal": "average", "lower": 10**12, "max_guesses": solution.worst - 1}
    assert "no strategy exists" in check(record).statement


@pytest.mark.parametrize("kind", KINDS)
def test_an_illegal_turn_is_refused(made, check, kind):
    record = made(kind, "2x4", no_repeat=True) | {"turns": ["aa=0,0"]}
    assert "turn aa=0,0 is not legal" in check(record).reason
    record = made(kind, "jotto", words=WORDS, no_repeat=True) | {"turns": ["tat=2"]}
    assert "turn tat=2 is not legal" in check(record).reason
    assert "No secret fits" in check(made(kind, "2x3") | {"turns": ["aa=1,00"]}).reason
    if "lies" not in kind:
        record = made(kind, "words", words=WORDS, hard=True) | {"turns": ["cat=.GG", "bit=G.G"]}
        assert "turn bit=G.G is not legal" in check(record).reason


def test_a_word_played_elsewhere_is_told_as_such(made, check):
    record = made("proof", "words", ("zzt=..G",), words=WORDS)
    assert "after zzt=..G (not in the lists)" in check(record).statement


def test_an_opening_need_not_be_possible(small_game, exhaustive, check, tmp_path):
    plain, opening = exhaustive(small_game, True), small_game.secret_at(0)
    turn = pegwise.Turn(opening, small_game.respond(small_game.secret_at(1), opening))
    position, start = pegwise.possible(small_game, [turn]), plain.start([turn])
    for opening in sorted(start[1] - start[0])[:2]:
        solution = pegwise.solve(position, only_possible=True, opening=opening, threads=1)
        assert pegwise.prove(solution, tmp_path / "p.json") == plain.value_after(opening, *start)
        record = json.loads((tmp_path / "p.json").read_text("utf-8"))
        assert "then guesses only possible codes" in check(record).statement
        assert not check(record | {"lower": solution.total + 1}).valid


def test_lies_and_weights_go_together(made, check):
    tree, weights = made("tree with lies", "1x2"), {"a": 5, "b": 2}
    first, rules = tree["root"]["guess"], pegwise.board("1x2", lies=1, weights=weights)
    verdict = check(tree | {"rules": rules.record()}, rules=rules)
    assert (verdict.total, verdict.weight) == (2 * 7 - weights[first], 7)
    assert check(made("proof with lies", "1x2") | {"rules": rules.record()}).lower == 2


@pytest.mark.parametrize("program", [checker.__path__, ["-m", "pegwise", "verify"]])
def test_the_verdict_comes_on_any_terminal_and_with_no_compiler(made, tmp_path, program):
    (tmp_path / "p.json").write_text(json.dumps(made("proof", "2x3", symbols=ALIKE)))
    env = os.environ | {"PYTHONIOENCODING": "cp1252", "NUMBA_DISABLE_JIT": "1"}
    command = [sys.executable, *program, tmp_path / "p.json"]
    done = subprocess.run(command, capture_output=True, env=env)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"Valid. On 2x3")
    assert rb"(a\u0430c)" in done.stdout
