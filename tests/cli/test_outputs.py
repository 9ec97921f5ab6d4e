"""No command loses a file, or a result that it has finished."""

import gzip
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import pegwise
from pegwise._files.files import write_text
from pegwise._files.tree_text import moves_in

SMALL = ("--board", "3x3")
WEIGHTS = "aaa,5\nabc,2\ncca,1\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def refused(outcome, cause):
    return (outcome.status, outcome.out) == (2, "") and cause in outcome.err


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
@pytest.mark.parametrize("name", ["h.csv", "./h.csv", "soft.csv", "hard.csv"])
@pytest.mark.parametrize("output", [("solve", "--tree"), ("evaluate", "--csv")], ids=str)
def test_an_input_is_kept_by_whatever_name(run, output, name):
    Path("h.csv").write_text(WEIGHTS)
    Path("soft.csv").symlink_to("h.csv")
    os.link("h.csv", "hard.csv")
    assert refused(run(*output, name, *SMALL, "--weights", "h.csv"), "it is an input")
    assert Path(name).read_text() == WEIGHTS


@pytest.mark.parametrize("option", ["--tree", "--proof", "--checkpoint"])
def test_a_history_is_kept(run, option):
    pegwise.Game("3x3", seed=1).save("g.json")
    assert refused(run("solve", "--history", "g.json", option, "g.json"), "it is an input")
    assert pegwise.Game.load("g.json").seed == 1


def test_the_library_keeps_its_inputs_and_updates_its_own_files():
    Path("h.csv").write_text(WEIGHTS)
    result = pegwise.evaluate(pegwise.board("3x3", weights="h.csv"))
    for save in (result.tree.save, lambda path: pegwise.save_csv(result, path)):
        with pytest.raises(pegwise.InputError, match="it is an input"):
            save("h.csv")
    result.tree.save("t.json")
    pegwise.Tree.load("t.json").save("t.json")
    with pytest.raises(pegwise.InputError, match="it is a pegwise-tree file"):
        pegwise.Game().save("t.json")


@pytest.mark.parametrize(
    "held",
    [
        b'{"name": "mine"}',
        b"[1, 2]",
        b'{"cut": ',
        b'{"version": 1, "format": "pegwise-game"}',
        '{"a": 1}'.encode("utf-16"),
        gzip.compress(b'{"format": "pegwise-proof"}', mtime=0),
    ],
    ids=["object", "list", "damaged", "sorted", "utf-16", "gzipped"],
)
def test_json_of_another_format_is_kept(run, held):
    Path("t.json").write_bytes(held)
    assert refused(run("solve", *SMALL, "--tree", "t.json"), "would be lost")
    assert Path("t.json").read_bytes() == held


@pytest.mark.parametrize(
    ("name", "held"),
    [("t.json", '{"root": 1, "format": "pegwise-tree"}'), ("t.json", ""), ("t.lines", "[ab]a,aa")],
)
def test_an_earlier_output_is_replaced(run, name, held):
    Path(name).write_text(held)
    assert run("solve", *SMALL, "--tree", name).status == 0
    assert pegwise.verify(name, rules="3x3").total == 73


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_two_outputs_cannot_share_a_file(run):
    Path("b").symlink_to("a")
    assert refused(run("solve", *SMALL, "--tree", "a", "--checkpoint", "b"), "a file of its own")
    assert not Path("a").exists()


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdout")
def test_an_output_cannot_replace_what_is_printed():
    command = [sys.executable, "-m", "pegwise", "solve", *SMALL, "--tree", "out.txt"]
    with Path("out.txt").open("w") as printed:
        ended = subprocess.run(command, stdout=printed, stderr=subprocess.PIPE, text=True)
    assert ended.returncode == 2
    assert "standard output and --tree" in ended.stderr


@pytest.mark.parametrize(
    "words",
    [
        *(f"solve --tree t.{ending}" for ending in ("png", "EPS", "pdf.gz", "xlsx", "html", "gv")),
        *(f"solve --static --tree t.{ending}" for ending in ("png", "csv", "txt", "dot")),
        *("evaluate --tree t.jpg", "evaluate --csv t.xlsx", "solve --proof p.pdf"),
    ],
)
def test_a_name_must_not_promise_another_form(run, words):
    assert refused(run(*words.split(), *SMALL), "End ")
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    "words",
    [
        "best --board 3x3 --board 4x4",
        "best --top=1 --top 1",
        "best --colours red,blue --colors red,green",
        "--seed 1 --seed 2",
    ],
)
def test_an_option_with_one_value_is_given_once(run, words):
    assert refused(run(*words.split()), "more than once")


def test_a_flag_or_a_list_may_be_repeated(run):
    words = ["--strategy", "first", "--strategy", "parts", "--json", "--json"]
    assert len(run("evaluate", *SMALL, *words).json["results"]) == 2


@pytest.mark.parametrize(
    ("board", "turns"),
    [
        ({"name": "3x4"}, ["aab=1,0"]),
        ({"name": "2x3", "lies": 1}, []),
        ({"name": "2x5", "either_or": True}, []),
        ({"name": "2x3", "symbols": "🍎🍌🍇"}, []),
        ({"name": "2x3", "blanks": True}, []),
    ],
    ids=str,
)
def test_each_form_of_a_tree_is_read_back_for_comparing(board, turns):
    position = pegwise.possible(pegwise.board(**board), turns)
    tree = pegwise.solve(position, goal="worst").tree
    moves = {(depth, node.guess, node.wins) for depth, _, node in tree.root.walk()}
    for form in ("txt", "lines", "csv", "dot"):
        tree.save(f"t.{form}")
        assert set(moves_in(Path(f"t.{form}").read_bytes(), form)) == moves


@pytest.fixture
def stopping(monkeypatch):
    """From then on, `solve` is interrupted while it has only the tree of `first`."""

    def stopping():
        solve = pegwise.solve

        def stopped(position, **options):
            poor = pegwise.evaluate(position.rules, "first", opening=options["opening"]).tree
            return replace(solve(position, **options), tree=poor, lower=1, interrupted=True)

        monkeypatch.setattr(pegwise, "solve", stopped)

    return stopping


@pytest.mark.parametrize("name", ["t.json", "t.json.gz", "t.txt", "t.lines", "t.csv", "t.dot"])
def test_a_stopped_search_replaces_only_a_worse_tree(run, stopping, name):
    words = ["solve", "--symbols", "0123", "--board", "3x4", "--tree"]
    assert run(*words, name).status == 0
    best = Path(name).read_bytes()
    stopping()
    outcome = run(*words, name, "--proof", "p.json")
    assert (outcome.status, Path(name).read_bytes()) == (130, best)
    assert "is kept" in outcome.err
    assert "no proof is written" in outcome.err

    run(*words, f"fresh-{name}")
    run("evaluate", *words[1:], name, "--strategy", "sweep")
    assert Path(name).read_bytes() not in (best, Path(f"fresh-{name}").read_bytes())
    run(*words, name)
    assert Path(name).read_bytes() == Path(f"fresh-{name}").read_bytes()


@pytest.mark.parametrize("other", [["--opening", "ccc"], ["--fit-only"], ["--max-guesses", "3"]])
def test_a_tree_for_another_question_is_no_rival(run, stopping, other):
    run("solve", "--board", "3x4", "--tree", "t.json")
    best = Path("t.json").read_text()
    stopping()
    run("solve", "--board", "3x4", "--tree", "t.json", *other)
    assert Path("t.json").read_text() != best


@pytest.mark.parametrize(
    "words",
    [
        "--board 4x4 --tree t.json --proof p.json",
        "--board 3x3 --goal value --tree t.json --proof p.json",
        "--board 3x4 --static --tree t.json",
    ],
)
def test_a_time_limit_loses_nothing_that_was_proven(run, words):
    assert run("solve", *words.split(), "--json").json["proven"]
    before = {path: path.read_bytes() for path in Path().iterdir()}
    outcome = run("solve", *words.split(), "--time-limit", 0, "--json")
    assert (outcome.status, outcome.json["proven"]) == (0, False)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
    assert "is written" in outcome.err


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ({"lower": 9}, {"lower": 8}, True),
        ({"lower": 8}, {"lower": 9}, False),
        ({"lower": 9}, {"lower": 8, "only_possible": True}, False),
        ({"lower": 9, "goal": "worst"}, {"lower": 80, "max_guesses": 8}, True),
        ({"lower": 9, "odds": {"a": 3}}, {"lower": 20, "odds": {"a": 10}}, True),
        ({"lower": "damaged"}, {"lower": 8}, False),
    ],
)
def test_a_proof_replaces_no_better_one(old, new, kept):
    head = {"format": "pegwise-proof", "goal": "average"}
    write_text("p.json", json.dumps(head | old))
    if kept:
        with pytest.raises(pegwise.InputError, match="better proof"):
            write_text("p.json", json.dumps(head | new))
    else:
        write_text("p.json", json.dumps(head | new))
    assert json.loads(Path("p.json").read_text()) == head | (old if kept else new)


@pytest.mark.parametrize(
    ("fault", "status", "finished"),
    [("ValueError", 2, ["first", "parts"]), ("KeyboardInterrupt", 130, ["first"])],
)
def test_a_strategy_that_raises_costs_only_its_own_result(run, fault, status, finished):
    Path("mine.py").write_text(f"def broken(position):\n    raise {fault}\n")
    words = ["--strategy=first", "--strategy=mine.py:broken", "--strategy=parts"]
    outcome = run("evaluate", *SMALL, *words, "--csv", "t.csv", "--json")
    assert outcome.status == status
    assert [result["strategy"] for result in outcome.json["results"]] == finished
    assert len(Path("t.csv").read_text().splitlines()) == 1 + len(finished)
    assert ("ValueError" in outcome.err) == (status == 2)
