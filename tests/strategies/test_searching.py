import pytest

import pegwise

CLASSIC = pegwise.board()


def test_optimal_gives_each_guess_its_exact_mean():
    start = pegwise.possible(CLASSIC)
    ranking = pegwise.best(start, "optimal")
    assert (ranking.guess, ranking.proven, len(ranking.guesses)) == ("aabc", True, 5)
    for split, mean in zip(ranking.guesses[:3], ranking.means, strict=False):
        assert mean == pegwise.solve(start, opening=split.guess).total / 1296


@pytest.mark.parametrize("strategy", ["optimal", "lookahead"])
def test_out_of_time_is_said_and_not_raised(strategy):
    off_the_book = pegwise.possible("4x8", ["aaaa=0,0"])
    ranking = pegwise.best(off_the_book, strategy, time_limit=0)
    assert ranking.guesses
    assert not ranking.proven
    assert not ranking.exhaustive


def test_optimal_plays_every_secret():
    assert pegwise.evaluate(CLASSIC, "optimal").total == 5625
    with pytest.raises(pegwise.LimitError):
        pegwise.evaluate(CLASSIC, "optimal", time_limit=0)


def test_looking_further_never_does_worse():
    rules = pegwise.board("4x5")
    start = pegwise.possible(rules)
    rankings = [pegwise.best(start, "lookahead", top=1, depth=depth) for depth in (1, 2, 3)]
    promised = [round(ranking.means[0] * rules.size) for ranking in rankings]
    assert promised[0] > promised[1] >= promised[2] >= pegwise.solve(start).total
    assert not any(ranking.proven for ranking in rankings)
    assert pegwise.evaluate(rules, "lookahead", depth=1).total <= promised[0]
