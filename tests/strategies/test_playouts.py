"""Advice that aims to win within the rows, and the review's estimates by playing out."""

import random
from collections import defaultdict
from functools import cache

import pytest

import pegwise
from pegwise import Turn
from pegwise._coach.review.estimates import Estimator
from pegwise._model.limits import Limits
from pegwise._strategies import playouts

pytestmark = pytest.mark.usefixtures("clock")

TRAP = ["bat", "cat", "hat", "mat", "pat", "rat", "bam", "chp", "cap", "ham"]


def parts(rules, codes, guess):
    found = defaultdict(list)
    for code in codes:
        if code != guess:
            found[rules.respond(code, guess)].append(code)
    return found


def least_loss(rules, guess, turns, codes, left):
    """The weight of the codes that the best play after a guess does not find in time."""
    lost = 0
    for response, part in parts(rules, codes, guess).items():
        later = (*turns, Turn(guess, response))
        legal = (g for g in rules.guesses() if is_legal(rules, g, later))
        tries = (least_loss(rules, g, later, part, left - 1) for g in legal if left > 1)
        lost += min(tries, default=sum(map(rules.weight_of, part)))
    return lost


def is_legal(rules, guess, turns):
    try:
        rules.check_guess(guess, turns)
    except pegwise.InputError:
        return False
    return True


def rows_taken(position, secrets, guesses=None):
    """For each secret, by following the advice."""
    guess = pegwise.advise(position, guesses=guesses).guess
    position.rules.check_guess(guess, position.turns)
    taken = {guess: len(position.turns) + 1} if guess in secrets else {}
    for response, part in parts(position.rules, secrets, guess).items():
        taken |= rows_taken(position.after(Turn(guess, response)), part, guesses)
    return taken


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("left", [1, 2, 3])
def test_the_risk_of_the_best_plan_is_the_least_of_a_plain_search(hard, left):
    for seed in range(3):
        dice = random.Random(seed)
        weights = {word: dice.randint(1, 9) for word in dice.sample(TRAP, 8)}
        rules = pegwise.board(words=list(weights), allowed=TRAP, hard=hard, weights=weights)
        plans = playouts.Planner(pegwise.possible(rules), left, Limits()).playouts()
        least = {g: least_loss(rules, g, (), weights, left) / sum(weights.values()) for g in TRAP}
        assert plans[0].risk == pytest.approx(min(least.values()))
        assert all(plan.risk >= least[plan.guess] - 1e-6 for plan in plans)


def test_advice_gives_up_speed_to_win_in_time_and_is_not_marked_down_for_it():
    weights = {"bat": 20, "cat": 1, "hat": 1, "mat": 1}
    rules = pegwise.board(words=list(weights), allowed=["chm"], weights=weights)
    start = pegwise.possible(rules)
    assert [pegwise.advise(start, guesses=n).guess for n in (None, 1, 2)] == ["bat", "bat", "chm"]
    assert "win within 2 rows is over 99%" in pegwise.advise(start, guesses=2).basis
    assert pegwise.hints(start, guesses=2).guess == "chm"
    grades = [pegwise.review(rules, ["chm=..."], guesses=n).turns[0].grade for n in (None, 2)]
    assert grades == ["blunder", "best"]


def test_it_plans_in_a_game_whose_responses_are_numbered_as_they_turn_up():
    class Higher(pegwise.Rules):
        def secrets(self):
            return "1234567"

        def respond(self, secret, guess):
            return "same" if secret == guess else "higher" if secret > guess else "lower"

    plans = playouts.Planner(pegwise.possible(Higher()), 3, Limits()).playouts()
    assert plans[0] == ("4", pytest.approx(17 / 7), 0)


def test_hard_mode_sees_a_trap_coming():
    start = pegwise.possible(pegwise.board("daily", hard=True), ["slate=....Y"])
    trap = ["boxer", "cover", "cower", "goner", "homer", "hover", "joker", "mover", "mower"]
    trap += ["poker", "power", "roger", "rover", "rower", "wooer"]
    assert max(rows_taken(start, trap).values()) <= 6


@pytest.mark.parametrize(("name", "forced"), [("SAMPLE", 8), ("SLIGHT", 0.03), ("OBVIOUS", 0.2)])
def test_a_shortcut_costs_little(monkeypatch, name, forced):
    position = pegwise.possible("daily", ["slate=.Y.YY"])
    usual = pegwise.advise(position).means[0]
    monkeypatch.setattr(playouts, name, forced)
    assert pegwise.advise(position).means[0] == pytest.approx(usual, abs=0.1)


def test_among_equal_guesses_a_known_word_is_preferred(monkeypatch):
    def known():
        playouts._surcharges.cache_clear()
        turns = (["match=.GGGG"], ["fight=.GGGG"], ["sound=.GGGG"])
        guesses = [pegwise.advise(pegwise.possible("daily", each)).guess for each in turns]
        playouts._surcharges.cache_clear()
        return [pegwise.board("daily").notation.familiar[guess] for guess in guesses]

    assert min(known()) > 50
    monkeypatch.setattr(playouts, "UNFAMILIAR", 0)
    assert min(known()) < 50


def test_with_no_time_there_is_still_a_legal_guess():
    position = pegwise.possible(pegwise.board("daily", hard=True), ["qzxor=...YG"])
    assert is_legal(position.rules, pegwise.advise(position, time_limit=0).guess, position.turns)


def test_the_estimate_of_a_large_game_is_what_playing_it_out_gives(monkeypatch):
    monkeypatch.setattr("pegwise._strategies.book._book_of", lambda _: None)
    review = pegwise.review("bulls", ["0123=1,1"])
    assert review.optimum == pytest.approx(pegwise.evaluate("bulls", "entropy").mean)
    assert not review.exact


def test_an_estimate_that_runs_out_of_effort_stays_close():
    position = pegwise.possible("classic")
    split, estimator = position.split("abcd"), Estimator(None, Limits())
    whole = estimator.mean_after(position, split, split.entropy)
    assert whole == pytest.approx(pegwise.evaluate("classic", "entropy").mean)
    for share in (0.5, 0.15):
        hurried = estimator.mean_after(position, split, split.entropy, share * position.effort)
        assert 1e-6 < abs(hurried - whole) < 0.1


@pytest.mark.parametrize("searched", [True, False])
def test_the_review_uses_the_weights(monkeypatch, searched):
    if not searched:
        monkeypatch.setattr("pegwise._strategies.reach.Reach.solver", lambda *_: None)
    weights = {"aa": 50, "ab": 1, "ac": 3, "ba": 2, "bb": 1, "cb": 9, "cc": 1}
    rules = pegwise.board("2x3", weights=weights)

    @cache
    def after(codes, guess):
        rest = parts(rules, codes, guess).values()
        return sum(map(weights.get, codes)) + sum(total(tuple(part)) for part in rest)

    def total(codes):
        useful = (g for g in rules.guesses() if g in codes or len(parts(rules, codes, g)) > 1)
        return min(after(codes, guess) for guess in useful)

    codes, weight = tuple(weights), sum(weights.values())
    review = pegwise.review(rules, ["bb=0,0"])
    assert review.exact == searched
    close = {"abs": 1e-9 if searched else 0.05}
    assert review.optimum == pytest.approx(total(codes) / weight, **close)
    lost = (after(codes, "bb") - total(codes)) / weight
    assert review.turns[0].lost == pytest.approx(lost, **close)


def test_the_assistants_own_guesses_are_no_mistakes_once_the_list_is_widened():
    rules = pegwise.board(words=["bat", "cat", "cot", "hub"], allowed=["hat", "mat", "pat", "hmp"])
    game = pegwise.Game(rules, codemaker="person")
    while game.status == "playing":
        guess = pegwise.advise(game.widened().position).guess
        game.play(guess, rules.respond("pat", guess))
    assert {turn.grade for turn in game.review().turns} == {"best"}
