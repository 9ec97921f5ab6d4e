"""A user's game whose `check_guess` forbids guesses: every chooser obeys it, or refuses."""

from itertools import product

import pytest

import pegwise


class MustFit(pegwise.Rules):
    """Three slots and four colours, fits only. Each guess must fit the turns so far."""

    def secrets(self):
        return map("".join, product("abcd", repeat=3))

    def respond(self, secret, guess):
        return str(sum(map(str.__eq__, secret, guess)))

    def check_guess(self, guess, turns):
        if any(self.respond(guess, turn.guess) != turn.response for turn in turns):
            raise pegwise.InputError("It does not fit.")


class NewStart(MustFit):
    """A guess must not start as the last one did, so even the secret may be forbidden."""

    def check_guess(self, guess, turns):
        if turns and guess[0] == turns[-1].guess[0]:
            raise pegwise.InputError("It starts as the last guess did.")


def knuth(sizes):
    return -sizes.max(axis=1)


def replayed(rules, tree):
    """The total of a tree, by playing it in real games, which refuse a forbidden guess."""
    total = 0
    for secret in rules.secrets():
        game, node = pegwise.Game(rules, secret=secret), tree.root
        while game.play(node.guess).guess != secret:
            node = node.next[game.turns[-1].response]
        total += len(game.turns)
    return total


MEASURES = ["auto", "entropy", "minimax", "parts", "expected", "sampled", knuth]


@pytest.mark.parametrize("strategy", [*MEASURES, "first", "random", "sweep"])
def test_no_strategy_beats_the_true_optimum_of_281(strategy):
    rules = MustFit()
    result = pegwise.evaluate(rules, strategy, sample_size=5)
    optimum = pegwise.solve(
        pegwise.possible(pegwise.board("3x4", fit_only=True)), only_possible=True
    )
    assert replayed(rules, result.tree) == result.total >= optimum.total == 281


@pytest.mark.parametrize("strategy", MEASURES)
def test_a_rule_that_may_forbid_the_secret_is_obeyed_too(strategy):
    rules = NewStart()
    result = pegwise.evaluate(rules, strategy)
    assert replayed(rules, result.tree) == result.total


def test_a_strategy_of_possible_codes_says_when_none_is_allowed():
    position = pegwise.possible(NewStart(), ["aab=2", "bab=1", "aac=2", "baa=2", "aad=2"])
    assert list(position) == ["aaa"]
    assert "only code" not in pegwise.advise(position).basis
    for options in ({"strategy": "first"}, {"strategy": "random"}, {"only_possible": True}):
        with pytest.raises(pegwise.InputError, match="allows no possible code"):
            pegwise.best(position, **options)


@pytest.mark.parametrize("rules", [MustFit(), NewStart()], ids=repr)
def test_hints_and_reviews_name_only_legal_guesses_and_claim_no_proof(rules):
    game = pegwise.Game(rules, seed=3)
    while game.status == "playing":
        assert game.count.value == 1 or not pegwise.advise(game.position).proven
        game.play(pegwise.hints(game.position).guess)
    review = game.review()
    assert not review.exact
    assert [turn.guess for turn in review.optimal_play] == [turn.guess for turn in game.turns]


@pytest.mark.parametrize(
    "search",
    [
        pegwise.solve,
        pegwise.solve_static,
        lambda start: pegwise.solve(start, goal="worst"),
        lambda start: pegwise.solve(start, goal="value"),
        lambda start: pegwise.best(start, "optimal"),
        lambda start: pegwise.best(start, "lookahead"),
        lambda start: pegwise.evaluate(start.rules, "optimal"),
    ],
)
def test_an_exact_search_refuses_and_says_why(search):
    with pytest.raises(pegwise.InputError, match="order of the turns"):
        search(pegwise.possible(MustFit()))
