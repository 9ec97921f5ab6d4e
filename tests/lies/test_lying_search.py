import json
import random
from itertools import count
from pathlib import Path

import pytest

import pegwise
from pegwise._proofs.checker import checker
from pegwise._search import lies
from tests.lies.reference import SMALL, random_turns, searcher, state_of

RECORDS = Path(__file__).parents[2] / "records"


def solved(rules, turns=(), **options):
    return pegwise.solve(pegwise.possible(rules, turns), goal="worst", **options)


@pytest.mark.parametrize(("board", "worst"), [("2x2", 4), ("2x3", 5), ("3x2", 4)])
def test_the_smallest_boards(run, board, worst):
    found = run("solve", "--board", board, "--goal", "worst", "--lies", 1, "--json").json
    assert (found["worst"], found["lower"], found["proven"]) == (worst, worst, True)


@pytest.mark.parametrize("kind", SMALL)
def test_the_search_and_the_checker_agree_with_a_plain_search(kind, tmp_path, monkeypatch):
    winnable = searcher(SMALL[kind])
    for seed in range(6):
        draw, rules = random.Random(seed), pegwise.board(SMALL[kind], lies=1 + seed // 4)
        turns = random_turns(rules, draw, 1 + seed % 2 + 2 * (seed // 4))
        opening = draw.choice(list(rules.guesses())) if seed % 3 == 2 else None
        worst = next(n for n in count(1) if winnable(state_of(rules, turns), n, opening))
        # Symmetry and a narrow first search in every position, and a memo that is often emptied.
        monkeypatch.setattr(lies, "FEW", 3 * (seed % 2))
        monkeypatch.setattr(lies, "WIDTH", 1)
        monkeypatch.setattr(lies, "BYTES_A_STATE", 10**7 if seed else 1)
        solution = solved(rules, turns, opening=opening)
        assert (solution.worst, solution.lower) == (worst, worst)
        assert solution.opening == (opening or solution.opening)
        if kind != "a user's":
            tree, proof = tmp_path / "tree.json", tmp_path / "proof.json"
            solution.tree.save(tree)
            assert pegwise.prove(solution, proof) == worst
            played = pegwise.verify(tree)
            assert (played.worst, played.total) == (worst, solution.total)
            assert pegwise.verify(proof).lower == worst
            too_high = json.loads(proof.read_text()) | {"lower": worst + 1}
            with pytest.raises(checker.InvalidError):
                checker.check_proof(too_high)


def test_volumes_never_close_a_guess_that_wins():
    for seed in range(30):
        rules = pegwise.board(("2x3", "3x2", "2x4")[seed % 3], lies=1 + seed % 2)
        turns = random_turns(rules, random.Random(seed), 1 + seed % 2)
        liar = checker.Liar({"rules": rules.record(), "turns": [*map(str, turns)]})
        winnable, state = searcher(rules), state_of(rules, turns)
        for limit in range(1, 5):
            winning = {guess for guess in rules.guesses() if winnable(state, limit, guess)}
            assert winning <= set(liar.open_guesses(liar.start, limit, ()))


def test_the_checker_refuses_a_damaged_file(tmp_path):
    solution = solved(pegwise.board("3x4", lies=1))
    pegwise.prove(solution, path := tmp_path / "proof.json")
    proof, tree = json.loads(path.read_text()), solution.tree.record()
    first, root = proof["claims"][0], tree["root"]
    lacking = {"guess": root["guess"], "next": dict([*root["next"].items()][1:])}
    two_lies = {"rules": tree["rules"] | {"lies": 2}}
    damaged = [
        (proof | {"claims": proof["claims"][:-1]}, "is not shown"),
        (proof | {"claims": [[*first, "abc/bacd"]]}, "changes the position|is not shown"),
        (proof | {"turns": ["aab=0,0"], "claims": []}, "changes the position"),
        (proof | {"claims": [[0, "aaa", "3,0"]]}, "cannot go on"),
        (proof | {"claims": [[1, *first[1:]]]}, "no earlier parent"),
        (proof | {"claims": [[0, 1]]}, "is damaged"),
        (proof | {"goal": "average"}, "must be `worst`"),
        (tree | {"root": lacking}, "has no branch"),
        (tree | two_lies, "has no branch"),
        (tree | {"root": root | {"next": root["next"] | {"3,0": root}}}, "cannot occur"),
    ]
    for record, reason in damaged:
        with pytest.raises(checker.InvalidError, match=reason):
            (checker.check_tree if "root" in record else checker.check_proof)(record)


def test_limits_leave_a_true_bound(tmp_path):
    rules = pegwise.board("3x3", lies=1)
    best = solved(rules)
    best.tree.save(tmp_path / "tree.json")
    assert pegwise.Tree.load(tmp_path / "tree.json").record() == best.tree.record()
    too_few = solved(rules, max_guesses=best.worst - 1)
    assert (too_few.feasible, too_few.tree, too_few.lower) == (False, None, best.worst)
    narrow, stopped = solved(rules, width=1), solved(rules, time_limit=0)
    assert narrow.lower < best.worst <= narrow.worst
    assert (stopped.feasible, stopped.proven, stopped.lower) == (True, False, narrow.lower)
    assert pegwise.prove(best, tmp_path / "proof.json", time_limit=0) < best.worst
    assert pegwise.verify(tmp_path / "proof.json").valid


@pytest.mark.slow
def test_the_classic_board_with_one_lie_takes_seven():
    rules = pegwise.board(lies=1)
    assert pegwise.verify(RECORDS / "lies/4x6.json.gz", rules=rules).worst == 7
    assert pegwise.verify(RECORDS / "lies/4x6-proof.json.gz", rules=rules).lower == 7
    assert not solved(rules, max_guesses=6).feasible


@pytest.mark.parametrize("turns", [[], ["ab=1,0"]])
def test_weights_stay_in_the_tree_the_mean_and_the_proof(tmp_path, turns):
    rules = pegwise.board("2x3", lies=1, weights={"aa": 9, "ab": 4, "cb": 2})
    solution = solved(rules, turns)
    solution.tree.save(tmp_path / "tree.json")
    played = pegwise.verify(tmp_path / "tree.json", rules=rules)
    assert (played.valid, played.total, played.mean) == (True, solution.total, solution.mean)
    assert solution.total == solution.mean * (11 if turns else 15)
    pegwise.prove(solution, tmp_path / "proof.json")
    assert pegwise.verify(tmp_path / "proof.json", rules=rules).lower == solution.worst
