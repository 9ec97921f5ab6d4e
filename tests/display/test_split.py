"""The split of the codes by a guess, the top of a tree, and the lesson that draws them."""

import ast
import json
import math
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pegwise

NOTEBOOK = Path(__file__).parents[2] / "examples" / "entropy.ipynb"


def texts(svg):
    return [each.text or "" for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_the_parts_are_the_responses_of_the_possible_codes(run):
    rules = pegwise.board()
    sizes = Counter(rules.respond(code, "acad") for code in pegwise.possible(rules, ["aabb=1,1"]))
    found = run("split", "acad", "aabb=1,1", "--json").json
    assert (found["count"], found["entropy"]) == (208, pytest.approx(3.359, abs=1e-3))
    assert found["parts"] == [
        {"response": part, "size": n, "chance": n / 208, "bits": pytest.approx(math.log2(208 / n))}
        for part, n in sorted(sizes.items())
    ]


def test_bars_follow_the_chances(run, tmp_path):
    (tmp_path / "weights.txt").write_text("a 3\nb 1\n")
    arguments = "split", "c", "--board", "1x3", "--weights", tmp_path / "weights.txt"
    assert [part["bits"] for part in run(*arguments, "--json").json["parts"]] == [0, None]
    bars = [line.count("█") for line in run("split", "a", "--board", "1x3").out.splitlines()]
    assert [bar for bar in bars if bar] == [36, 18]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("aabb=1,0", 2, "the guess to try first"),
        ("aazz", 2, "`z` is not one of"),
        ("abcd aabb=0,0 aaaa=1,0", 1, "No code fits"),
    ],
)
def test_a_split_that_cannot_be_made_says_why(run, arguments, status, cause):
    outcome = run("split", *arguments.split())
    assert outcome.status == status
    assert cause in outcome.err


def test_the_picture_of_a_tree_has_each_part_of_the_opening(run, tmp_path):
    assert run("evaluate", "--strategy", "minimax", "--tree", tmp_path / "tree.svg").status == 0
    shown = texts((tmp_path / "tree.svg").read_text())
    assert "1,296 codes, won by guess 5" in shown
    for response, size in pegwise.possible("classic").split("aabb").sizes.items():
        assert response == "4,0" or shown[shown.index(response) + 5].startswith(f"{size} code")


class Echo(pegwise.Rules):
    name = "<i>&"

    def secrets(self):
        return [f"<i>{number}" for number in range(60)]

    def respond(self, secret, guess):
        return secret


def test_a_wide_tree_is_cut_and_users_text_stays_text():
    rules = Echo()
    tree = pegwise.evaluate(rules, "first").tree
    assert "and 9 more, no larger" in texts(tree._repr_html_())
    position = pegwise.possible(rules)
    for result in (tree, position, position.split("<i>1"), pegwise.review(rules, [("<i>1",) * 2])):
        drawn = ElementTree.fromstring(result._repr_html_())
        assert "<i>" in "".join(drawn.itertext())
        assert not drawn.findall(".//{*}i")


def test_a_puzzle_folds_away_its_steps():
    puzzle = pegwise.puzzle("3x4", "easy")
    drawn = ElementTree.fromstring(puzzle._repr_html_())
    assert len(drawn.findall("table/tbody/tr")) == len(puzzle.turns)
    assert len(drawn.findall("details/ol/li")) == len(puzzle.reasoning().steps)


def test_the_notebook_runs_and_draws_what_it_says(capsys):
    names, drawn = {}, []
    for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(statements, []), NOTEBOOK.name, "exec"), names)
            if (shown := eval(ast.unparse(last), names)) is not None:
                assert shown._repr_html_() or shown._repr_png_()
                drawn.append(type(shown).__name__)
    assert {"Split", "Ranking", "Review", "Chart", "Tree", "Puzzle"} <= set(drawn)
    printed = capsys.readouterr().out
    assert "By hand 3.057 bits, and by the library 3.057." in printed
    assert "Open with abcd: 5722" in printed
    assert "Open with aabc: 5625" in printed


def test_with_lies_a_part_tells_only_what_it_rules_out(run):
    position = pegwise.possible(pegwise.board("3x3", lies=1))
    for part in run("split", "aab", "--board", "3x3", "--lies", 1, "--json").json["parts"]:
        after = position.after(f"aab={part['response']}").count
        assert part["size"] == after.value
        assert part["bits"] == pytest.approx(position.count.bits - after.bits)
