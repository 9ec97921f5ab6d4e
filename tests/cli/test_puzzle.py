import re

import pytest

import pegwise

LOCK = ["--board", "lock", "682=1,0", "614=0,1", "206=0,2", "738=0,0", "780=0,1"]


def test_explaining_adds_steps_to_what_possible_gives(run):
    plain, told = (run("possible", *LOCK, "--json", *more).json for more in ([], ["--explain"]))
    assert told.items() > plain.items()
    assert told["steps"][0].items() >= {"rule": "nothing right", "clues": [4], "steps": []}.items()
    clash = run("possible", "--explain", "--json", "aabb=0,0", "abcd=2,2")
    assert (clash.status, clash.json["steps"]) == (1, [])
    words = run("possible", "--explain", "--board", "words", "crane=GG...")
    assert (words.status, words.out.count("do not apply")) == (0, 1)


def test_a_puzzle_keeps_its_answer_until_asked(run):
    (record, _) = run("puzzle", "--seed", 5, "--count", 2, "--json").json["puzzles"]
    assert run("possible", *record["turns"], "--json").json["codes"] == [record["secret"]]
    assert record["secret"] not in run("puzzle", "--seed", 5).out
    assert f"The secret is `{record['secret']}`" in run("puzzle", "--seed", 5, "--answers").out


def test_a_sheet_has_its_answers_only_in_the_key_and_names_stay_text(run, tmp_path):
    colours, path = "red,<b>,green,a&b", tmp_path / "sheet.html"
    assert (
        run("puzzle", "--colours", colours, "--count", 3, "--seed", 1, "--sheet", path).status == 0
    )
    puzzles, key = path.read_text("utf-8").split('<div class="solutions">')
    assert puzzles.count("<section>") == key.count("The secret is <b>") == 3
    assert "The secret is <b>" not in puzzles
    assert "&lt;b&gt;" in puzzles
    assert not re.search("a&b|<b><b>", puzzles + key)
    with pytest.raises(pegwise.InputError, match="one board"):
        pegwise.save_sheet([pegwise.puzzle("lock"), pegwise.puzzle()], path)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--sheet", "a.pdf"], "end its name in .html"),
        (["--sheet", "a.html", "--count", 100_000], "at most 200"),
        (["--lies", 1], "Leave out --lies"),
    ],
)
def test_refusals(run, arguments, message):
    outcome = run("puzzle", *arguments)
    assert outcome.status == 2
    assert message in outcome.err
