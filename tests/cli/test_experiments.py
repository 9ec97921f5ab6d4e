"""From a grid of evaluations to a paper's table and figure."""

import csv
import statistics
from dataclasses import replace
from pathlib import Path

import pytest

import pegwise

RULES = pegwise.board("3x4")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def solution():
    return pegwise.solve(pegwise.possible(RULES))


def rows(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def test_every_combination_is_played(run):
    flags = "--board 3x3 --board 3x4 --opening aab --opening abc --strategy first --strategy parts"
    found = run("evaluate", *flags.split(), "--json", "--each", "each.csv").json
    grid = [(b, s, o) for b in ("3x3", "3x4") for s in ("first", "parts") for o in ("aab", "abc")]
    assert [(r["board"], r["strategy"], r["opening"]) for r in found["results"]] == grid
    games = rows("each.csv")
    assert list(games[0]) == ["board", "strategy", "opening", "secret", "guesses"]
    for (board, strategy, opening), result in zip(grid, found["results"], strict=True):
        own = [game for game in games if list(game.values())[:3] == [board, strategy, opening]]
        assert [game["secret"] for game in own] == list(pegwise.board(board).secrets())
        total = pegwise.evaluate(board, strategy, opening=opening).total
        assert sum(int(game["guesses"]) for game in own) == result["total"] == total
    assert [gap["minus"] for gap in found["differences"]] == [0, 0, 0, 4, 4, 4]


def test_the_terminal_states_what_was_forced_and_plays_an_opening_once(run):
    flags = "--board 3x3 --opening aab --opening 112 --only-possible"
    shown = run("evaluate", *flags.split()).out
    assert "Forced: opening aab; only possible codes." in shown
    assert shown.count("entropy") == 2


def test_a_saved_tree_is_an_entrant_on_its_own_board(run, solution):
    solution.tree.save("best.json")

    def entrants(flags):
        results = run("evaluate", "--play-tree", "best.json", *flags.split(), "--json").json
        return [(each["board"], each["strategy"], each["total"]) for each in results["results"]]

    assert entrants("") == [("3x4", "best.json", 206)]
    both = entrants("--board 3x3 --board 3x4 --strategy parts --opening abc")
    assert [each[:2] for each in both] == [("3x3", "parts"), ("3x4", "parts"), ("3x4", "best.json")]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--play-tree best.json --board 3x3", "not among the boards"),
        ("--play-tree best.json --tree best.json --games 3", "--tree needs one"),
        ("--play-tree best.json --each best.json", "it is an input"),
        ("--board 3x3 --board 3x4 --tree t.json", "--tree needs one"),
        ("--board 3x3 --board 4x3 --opening aab", "aab"),
        ("--board 3x3 --board 3x4 --bot nothing", "one board"),
        ("--play-tree best.svg", "a tree saved as JSON"),
        ("--table t.xlsx", ".csv, .md or .tex"),
        ("--table t.csv --each t.csv", "a file of its own"),
    ],
)
def test_a_bad_experiment_is_refused_before_the_work(run, solution, flags, cause):
    solution.tree.save("best.json")
    solution.tree.save("best.svg")
    outcome = run("evaluate", *flags.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def test_a_solution_plays_the_seeded_secrets_as_its_tree_does(solution):
    whole = {game.secret: game.guesses for game in pegwise.evaluate(RULES, solution).each}
    sample = pegwise.evaluate(RULES, solution, games=40).each
    assert sum(whole.values()) == solution.total
    assert [game.guesses for game in sample] == [whole[game.secret] for game in sample]
    assert [game.game for game in sample] == list(range(1, 41))


def test_a_tree_is_refused_where_it_cannot_play(solution):
    later = pegwise.solve(pegwise.possible(RULES, ["aab=1,0"]))
    for board, entrant, terms, cause in (
        ("3x3", solution, {}, "is for 3x4"),
        ("3x4", later, {}, "starts after"),
        ("3x4", solution, {"opening": "ddd"}, "opens with"),
        ("3x4", pegwise.solve(pegwise.possible(RULES), max_guesses=2), {}, "no strategy"),
    ):
        with pytest.raises(pegwise.InputError, match=cause):
            pegwise.evaluate(board, entrant, **terms)


def test_a_difference_is_paired_secret_by_secret():
    first, parts = (pegwise.evaluate(RULES, name, games=30, seed=2) for name in ("first", "parts"))
    gaps = [a.guesses - b.guesses for a, b in zip(first.each, parts.each, strict=True)]
    difference = first.minus(parts)
    assert difference.mean == pytest.approx(first.mean - parts.mean)
    assert difference.margin == pytest.approx(2.0452 * statistics.stdev(gaps) / 30**0.5, 1e-3)
    assert first.minus(first).margin == 0
    for other in (pegwise.evaluate(RULES, games=30, seed=3), pegwise.evaluate(RULES)):
        with pytest.raises(pegwise.InputError, match="same secrets"):
            first.minus(other)


def test_solutions_go_in_tables_and_plots(solution):
    later = pegwise.solve(pegwise.possible(RULES, ["aab=1,0"]), max_guesses=3)
    pegwise.save_csv([solution, later], "t.csv")
    assert [(row["strategy"], int(row["total"]), row["forced"]) for row in rows("t.csv")] == [
        ("optimal", 206, ""),
        ("optimal", later.total, "after aab=1,0, won by guess 3"),
    ]
    figure = pegwise.save_plot([solution], "t.svg")
    assert figure.axes[0].texts[-2].get_text() == "optimal"


def test_tables_keep_text_as_text_and_state_what_was_forced():
    result = replace(pegwise.evaluate("2x2", "first", opening="aa"), strategy="a_b|50%")
    pegwise.save_table(result, "t.md")
    pegwise.save_table(result, "t.tex")
    figures = ["aa", "4", "8", "2.0000", "0.707", "3", "1", "2", "1"]
    markdown = " | ".join(["| 2x2", r"a\_b\|50%, opening aa", *figures]) + " |"
    latex = " & ".join(["2x2", r"a\_b\textbar{}50\%, opening aa", *figures]) + r" \\"
    assert Path("t.md").read_text().splitlines()[2] == markdown
    assert Path("t.tex").read_text().splitlines()[4] == latex


def test_a_plot_takes_labels_and_states_what_was_forced():
    results = [pegwise.evaluate(board, "parts", opening="abc") for board in ("3x3", "3x4")]
    captions = [text.get_text() for text in pegwise.plot(results[0], labels=["K"]).axes[0].texts]
    assert captions[-2] == "K"
    assert captions[-1].startswith("opening abc\n")
    [axes] = pegwise.plot(results, labels=["_K", "_K"]).axes
    assert list(axes.lines[0].get_ydata()) == [result.mean for result in results]
    assert [text.get_text() for text in axes.get_legend().texts] == ["_K, opening abc"]
    with pytest.raises(pegwise.InputError, match="one label for each"):
        pegwise.plot(results, labels=["K"])


def test_a_game_is_reviewed_with_the_threads_given():
    game = pegwise.Game(RULES, secret="abc")
    game.play("abc")
    assert game.review(threads=1) == game.review()
    with pytest.raises(pegwise.InputError, match="threads"):
        game.review(threads=0)
