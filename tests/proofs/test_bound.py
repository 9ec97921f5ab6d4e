import math
import re

import pytest

import pegwise


def bound(board, *turns, depth=0, **options):
    return pegwise.bound(pegwise.possible(pegwise.board(board, **options), turns), depth=depth)


@pytest.mark.parametrize(
    ("board", "lower"), [("4x6", 4986), ("4x7", 9427), ("4x8", 17902), ("5x8", 156198)]
)
def test_the_counting_bounds(board, lower):
    assert bound(board).lower == lower


def test_the_classic_board_is_explained():
    found = bound("4x6", depth=1)
    assert (found.branches, found.found, found.worst) == (13, (1, 13, 169, 1113), 5)
    assert found.bounds[0].lower == math.ceil(1296 * math.log(1296, 14))
    assert "1, 13, 169, 2,197" in found.bounds[1].explanation
    assert re.search(r"10\.340 bits.* 3\.807 bits", found.bounds[0].explanation)  # 2.716 a game.
    assert "1,113 must wait for guess 4" in found.bounds[1].explanation
    assert found.estimate.bits_a_guess == pytest.approx(3.0567, abs=1e-4)
    assert "no proof" in found.estimate.explanation


def test_bounds_rise_with_depth_to_the_optimum(small_game, exhaustive):
    plain = exhaustive(small_game)
    found = pegwise.bound(pegwise.possible(small_game), depth=7, threads=1)
    lowers = [each.lower for each in found.bounds]
    assert lowers == sorted(lowers)
    assert lowers[-1] == plain.value(*plain.start())
    assert plain.value(*plain.start(), found.worst - 1) == math.inf


def test_weighted_bounds_rise_to_the_optimum_that_solve_finds(weighted_game, exhaustive):
    plain, start = exhaustive(weighted_game), pegwise.possible(weighted_game)
    found = pegwise.bound(start, depth=7, threads=1)
    lowers = [each.lower for each in found.bounds]
    assert lowers == sorted(lowers)
    assert lowers[-1] == plain.value(*plain.start()) == pegwise.solve(start, threads=1).total
    assert found.mean == found.lower / sum(map(weighted_game.weight_of, start))


def test_equal_weights_scale_the_bounds():
    plain = bound("4x6", depth=1)
    tripled = bound("4x6", depth=1, weights=dict.fromkeys(pegwise.board().secrets(), 3))
    assert [each.lower for each in tripled.bounds[1:]] == [3 * 4986, 3 * 5196]
    assert tripled.bounds[0].mean == pytest.approx(plain.bounds[0].mean, abs=1e-3)


def test_threads_do_not_change_a_bound():
    position = pegwise.possible(pegwise.board("3x5"))
    one, three = (pegwise.bound(position, depth=3, threads=threads) for threads in (1, 3))
    assert one == three


def test_one_code_left_takes_one_guess():
    found = bound("2x3", "ab=0,2", depth=2)
    assert (found.lower, found.worst, found.estimate) == (1, 1, None)


def test_a_huge_board_has_exact_bounds():
    found = bound("20x26", depth=1)
    assert sum(found.found) == 26**20
    assert found.lower == sum(guess * count for guess, count in enumerate(found.found, 1))
    assert (found.depth, found.worst) == (0, 13)
    assert "small enough to list" in found.note
    assert bound("16x10", fit_only=True).branches == 16
    assert bound("12x12", no_repeat=True).branches == 11


@pytest.mark.parametrize("board", ["1x2", "3x3", "4x4", "4x6", "5x6"])
@pytest.mark.parametrize("fit_only", [False, True])
@pytest.mark.parametrize("no_repeat", [False, True])
def test_the_rules_alone_never_give_too_few_branches(board, fit_only, no_repeat):
    rules = pegwise.board(board, fit_only=fit_only, no_repeat=no_repeat)
    tried = pegwise.bound(pegwise.possible(rules))
    assert rules.most_parts >= tried.branches


def test_the_time_limit_keeps_the_last_finished_depth():
    found = pegwise.bound(pegwise.possible(pegwise.board()), depth=9, time_limit=0)
    assert (found.lower, found.depth) == (4986, 0)
    assert "time limit" in found.note


def test_out_of_time_before_every_guess_is_tried_gives_the_bound_of_the_rules():
    found = pegwise.bound(pegwise.possible(pegwise.board("words")), time_limit=0, threads=1)
    whole = pegwise.bound(pegwise.possible(pegwise.board("words")))
    assert whole.branches < found.branches < 243
    assert found.games < found.lower < whole.lower
    assert "time limit" in found.note


def test_rules_are_no_position():
    with pytest.raises(pegwise.InputError, match="possible"):
        pegwise.bound(pegwise.board())


def test_the_command(run):
    assert {"lower": 4986, "mean": 4986 / 1296}.items() <= run("bound", "--json").json.items()
    assert run("bound", "--depth", 2, "--json").json["lower"] == 5442
    assert "By counting: 4,986" in run("bound").out
    assert run("bound", "aaaa=1,0", "aaaa=0,0", "--json").status == 1
    assert run("bound", "--depth", -1).status == 2
