import pickle
import statistics

import pytest

import pegwise
from pegwise._strategies.evaluation import seeded_secrets
from pegwise._strategies.results import student_t

SMALL = pegwise.board("3x4")


def length_of_game(tree, secret):
    node, guesses = tree.root, 1
    while node.guess != secret:
        node, guesses = node.next[tree.rules.respond(secret, node.guess)], guesses + 1
    return guesses


@pytest.mark.parametrize("strategy", ["entropy", "random", "sweep", "sampled"])
def test_the_figures_are_those_of_playing_each_secret_through_the_tree(strategy):
    whole = pegwise.evaluate(SMALL, strategy, seed=3)
    lengths = [length_of_game(whole.tree, secret) for secret in SMALL.secrets()]
    assert (whole.total, whole.worst, whole.margin) == (sum(lengths), max(lengths), 0)
    assert whole.sd == pytest.approx(statistics.pstdev(lengths))

    some = pegwise.evaluate(SMALL, strategy, seed=3, games=31)
    lengths = [length_of_game(whole.tree, secret) for secret in seeded_secrets(SMALL, 31, 3)]
    assert (some.total, some.games, some.exact) == (sum(lengths), 31, False)
    assert some.margin == pytest.approx(2.042 * statistics.stdev(lengths) / 31**0.5, rel=1e-3)


def test_student_t_agrees_with_the_tables():
    table = {1: 12.706, 4: 2.776, 5: 2.571, 9: 2.262, 19: 2.093, 99: 1.984, 10**6: 1.960}
    assert {n: student_t(n) for n in table} == pytest.approx(table, rel=2e-3)


def test_one_game_has_no_interval_and_no_tree():
    result = pegwise.evaluate(SMALL, games=1)
    assert result.margin is None
    with pytest.raises(pegwise.InputError, match="every secret"):
        _ = result.tree


def test_records_are_plain():
    result = pegwise.evaluate(pegwise.board("1x2"), "first")
    assert result.records() == [{"strategy": "first", "guesses": n, "games": 1} for n in (1, 2)]
    assert result.record() == {
        "board": "1x2",
        "strategy": "first",
        "opening": "a",
        "forced": [],
        "games": 2,
        "total": 3,
        "mean": 1.5,
        "sd": 0.5,
        "worst": 2,
        "exact": True,
        "margin": 0.0,
        "histogram": {"1": 1, "2": 1},
    }


@pytest.mark.parametrize("options", [{}, {"strategy": "first"}, {"games": 3}])
def test_an_evaluation_can_come_back_from_another_process(options):
    result = pegwise.evaluate(SMALL, **options)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, copy.exact) == (result, result.exact)
    assert not result.exact or copy.tree == result.tree


def test_rules_in_place_of_a_position_get_a_clear_error():
    with pytest.raises(pegwise.InputError, match=r"pegwise\.possible"):
        pegwise.best(SMALL)


def test_progress_reaches_the_last_secret():
    reports = []
    pegwise.evaluate(SMALL, "first", progress=lambda task, *done: reports.append(done))
    assert reports[-1] == (64, 64)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"strategy": "entropie"}, pegwise.InputError, "Did you mean `entropy`"),
        ({"games": 0}, pegwise.InputError, "number of games"),
        ({"opening": "abz"}, pegwise.InputError, "`z` is not one of"),
        ({"sample_size": 0}, pegwise.InputError, "sample size"),
        ({"threads": 0}, pegwise.InputError, "threads"),
        ({"move_time": -1}, pegwise.InputError, "time limit"),
        ({"time_limit": 0}, pegwise.LimitError, "time limit"),
        ({"strategy": "first", "time_limit": 0}, pegwise.LimitError, "time limit"),
    ],
)
def test_what_cannot_be_done_is_refused(options, error, words):
    with pytest.raises(error, match=words):
        pegwise.evaluate(SMALL, **options)


def test_every_secret_of_a_huge_board_is_refused():
    with pytest.raises(pegwise.LimitError):
        pegwise.evaluate(pegwise.board("10x12"))


def test_there_is_no_best_guess_after_a_contradiction():
    with pytest.raises(pegwise.ContradictionError):
        pegwise.best(pegwise.possible(SMALL, ["aaa=2,0", "bbb=2,0"]))
