import json
import math
import random
import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import pytest

import pegwise
from pegwise import Count, Turn
from pegwise._coach.review.grading import counts_along

pytestmark = pytest.mark.usefixtures("clock")

CLASSIC = pegwise.board()
LISTED = ["cat", "cot", "cut", "bat", "bit", "but", "hat", "hot", "act", "tab", "hub", "cab"]
SMALL = {
    "pegs": pegwise.board("3x3"),
    "fit only": pegwise.board("3x2", fit_only=True),
    "no repeats": pegwise.board("3x4", no_repeat=True),
    "either-or": pegwise.board("2x4", either_or=True),
    "words": pegwise.board("words", words=LISTED, allowed=["cob", "ahi"]),
    "jotto": pegwise.board("jotto", words=LISTED, allowed=["cob", "ahi"]),
}


def plain_search(rules):
    """The total after a guess, and the least total, by trying everything."""
    respond = cache(rules.respond)

    def total_after(codes, guess):
        parts = defaultdict(list)
        for code in codes:
            if code != guess:
                parts[respond(code, guess)].append(code)
        return len(codes) + sum(total(tuple(part)) for part in parts.values())

    @cache
    def total(codes):
        useful = (
            g for g in rules.guesses() if g in codes or len({respond(c, g) for c in codes}) > 1
        )
        return min(total_after(codes, guess) for guess in useful)

    return total_after, total


def careless_game(rules, seed):
    dice, secret, turns = random.Random(seed), rules.draw(seed), []
    while not turns or turns[-1].guess != secret:
        pool = list(rules.guesses() if dice.random() < 0.4 else pegwise.possible(rules, turns))
        guess = dice.choice(pool)
        turns.append(Turn(guess, rules.respond(secret, guess)))
    return turns


@pytest.mark.parametrize("name", SMALL)
def test_skill_and_luck_agree_with_a_plain_search(name):
    rules = SMALL[name]
    total_after, total = plain_search(rules)
    for seed in range(8):
        turns = careless_game(rules, seed)
        review = pegwise.review(rules, turns, time_limit=None)
        assert review.exact
        for index, turn in enumerate(review.turns):
            codes, left = (tuple(pegwise.possible(rules, turns[:n])) for n in (index, index + 1))
            mean = total_after(codes, turn.guess) / len(codes)
            to_go = 0 if rules.wins(turns[index]) else total(left) / len(left)
            assert turn.lost == pytest.approx(mean - total(codes) / len(codes))
            assert turn.luck == pytest.approx(mean - 1 - to_go)
            assert total_after(codes, turn.best) == total(codes)
            assert (turn.before, turn.after) == (len(codes), len(left))


def test_guesses_equal_the_optimum_plus_lost_minus_luck():
    @cache
    def total(turns):
        if turns and CLASSIC.wins(turns[-1]):
            return 0
        return pegwise.solve(pegwise.possible(CLASSIC, turns), threads=1).total

    def mean(turns):
        return total(turns) / pegwise.possible(CLASSIC, turns).count.value

    def mean_after(turns, guess):
        sizes = pegwise.possible(CLASSIC, turns).split(guess).sizes
        return 1 + sum(total((*turns, Turn(guess, r))) for r in sizes) / sum(sizes.values())

    for seed in range(4):
        turns = tuple(careless_game(CLASSIC, seed))
        for played in (turns, turns[:2]):
            review = pegwise.review(CLASSIC, played, time_limit=None)
            assert review.exact
            assert review.won == (played is turns or len(turns) <= 2)
            lost = sum(
                mean_after(played[:n], turn.guess) - mean(played[:n])
                for n, turn in enumerate(played)
            )
            luck = 5625 / 1296 + lost - len(played) - mean(played)
            figures = (review.optimum, review.lost, review.luck, review.remaining)
            assert figures == pytest.approx((5625 / 1296, lost, luck, mean(played)))


def entropy(rules, codes, guess):
    sizes = Counter(rules.respond(code, guess) for code in codes).values()
    return sum(size / len(codes) * math.log2(len(codes) / size) for size in sizes)


@pytest.fixture
def by_formula(monkeypatch):
    """As on a board that is too large for a book, a search or a playout."""
    monkeypatch.setattr("pegwise._strategies.book._book_of", lambda _: None)
    monkeypatch.setattr("pegwise._strategies.reach.Reach.solver", lambda *_: None)
    monkeypatch.setattr("pegwise._coach.review.grading.Grader._played_out", lambda *_: None)


def test_estimates_follow_their_documented_formulas(by_formula):
    turns = ["aaaa=1,0", "bbcc=1,1", "aaff=1,0"]
    review = pegwise.review(CLASSIC, turns)
    assert not review.exact
    means = []
    for number, turn in enumerate(review.turns):
        codes = list(pegwise.possible(CLASSIC, turns[:number]))
        best, wins = entropy(CLASSIC, codes, turn.best), (turn.best in codes) / len(codes)
        slower = 1 - entropy(CLASSIC, codes, turn.guess) / best
        lost = slower + wins - (turn.guess in codes) / len(codes)
        assert (turn.lost, turn.exact) == (pytest.approx(lost), False)
        means.append(1 + math.log2(len(codes)) / best - wins)
    assert review.optimum == pytest.approx(means[0])
    for turn, before, after in zip(
        review.turns, means, [*means[1:], review.remaining], strict=True
    ):
        assert turn.luck == pytest.approx(before + turn.lost - 1 - after)


@pytest.mark.parametrize("sign", [1, -1])
def test_luck_that_is_only_rounding_is_exactly_nothing(sign):
    review = pegwise.review("2x3", ["aa=0,0", "bb=0,0", "cc=2,0"])
    assert (review.turns[-1].luck, review.turns[-1].lost) == (0, 0)
    lucks = [sign * luck for luck in (0.333333333333, 0.333333333333, -0.666666666667)]
    assert sum(lucks)
    turns = [replace(turn, luck=luck) for turn, luck in zip(review.turns, lucks, strict=True)]
    review = replace(review, turns=tuple(turns))
    assert review.luck == 0


def test_the_summary_adds_up_as_it_is_printed():
    for seed in range(6):
        turns = list(careless_game(CLASSIC, seed))
        summary = pegwise.review(CLASSIC, turns, time_limit=0).summary
        optimum, lost, luck = (int(f.replace(".", "")) for f in re.findall(r"\d+\.\d\d", summary))
        assert optimum + lost + (luck if "cost" in summary else -luck) == 100 * len(turns)


def test_a_guess_is_not_marked_down_for_less_than_the_printed_bits(by_formula):
    rules, turns = CLASSIC, ["aabc=0,1"]
    position = pegwise.possible(rules, turns)
    best, *others = pegwise.best(position, top=1000).guesses
    near = next(each for each in others if each.possible and best.entropy - each.entropy > 1e-6)
    assert f"{near.entropy:.2f}" == f"{best.entropy:.2f}"
    turn = pegwise.review(rules, [*turns, (near.guess, "4,0")]).turns[1]
    assert (turn.grade, turn.lost, turn.exact) == ("best", 0, False)


def test_a_game_that_was_lost_is_not_said_to_go_on():
    assert pegwise.review("2x3", ["aa=0,0"]).summary.startswith("1 guess so far")
    assert pegwise.review("2x3", ["aa=0,0"], secret="bc").summary.startswith(
        "Not solved in 1 guess,"
    )


def test_luck_averages_to_nothing():
    sizes = pegwise.possible(CLASSIC, ["aabb=1,1"]).split("abcd").sizes
    luck = 0
    for response, size in sizes.items():
        review = pegwise.review(CLASSIC, ["aabb=1,1", ("abcd", response)], time_limit=None)
        luck += size * review.turns[1].luck
    assert luck == pytest.approx(0, abs=1e-6)


def test_equally_good_openings_grade_equally_and_the_optimum_is_5625():
    reviews = [pegwise.review(CLASSIC, [(g, "0,0")], time_limit=None) for g in ("aabc", "fdef")]
    assert [(each.turns[0].lost, each.turns[0].grade) for each in reviews] == [(0, "best")] * 2
    assert reviews[0].optimum == pytest.approx(5625 / 1296)


def test_the_advisers_opening_in_other_colours_loses_nothing_without_a_book():
    rules = pegwise.board("8x12")
    advised = pegwise.advise(pegwise.possible(rules)).guess
    guess = advised.translate(str.maketrans("abcdefghijkl", "lkjihgfedcba"))[::-1]
    [turn] = pegwise.review(rules, [(guess, "8,0")]).turns
    assert (turn.lost, turn.grade) == (0, "best")


def test_a_well_chosen_guess_that_cannot_win_is_no_mistake():
    rules = pegwise.board("words", words=["bat", "cat", "hat", "mat"], allowed=["chm"])
    [turn] = pegwise.review(rules, ["chm=..."], time_limit=None).turns
    assert (turn.possible, turn.lost, turn.grade) == (False, 0, "best")
    assert turn.why == "`chm` is not on the list of secrets, but no guess does better."


def test_the_reasons_and_the_deductions():
    turns = ["aaaa=1,0", "ffff=0,0", "ffff=0,0", "abcf=3,0", "abcd=4,0"]
    review = pegwise.review(CLASSIC, turns, time_limit=None)
    first, second, third, fourth, _ = review.turns
    assert first.why == "`aaaa` could leave up to 625 codes; `aabc` leaves 276 at most."
    assert first.deductions == (
        "Turn 1 has 1 fit + 0 misplaced, so 1 of its pegs is in the secret. "
        "Only `a` can give that, so the secret has `a`.",
        "A search also shows that the secret has exactly one `a`.",
    )
    assert second.deductions == ("Nothing is right in turn 2, so there is no `f`.",)
    assert "told nothing new" in third.why
    assert (third.lost, third.grade, third.luck) == (pytest.approx(1), "blunder", 0)
    assert fourth.why.endswith("could not be the secret: turn 2 shows that there is no `f`.")
    assert [turn.guess for turn in review.optimal_play][:: len(review.optimal_play) - 1] == [
        "aabc",
        "abcd",
    ]
    assert review.optimal_play_exact
    assert json.loads(json.dumps(review.record())) == review.record()


def test_a_slow_machine_gives_the_same_reasons(clock):
    turns = ["aaaa=1,0", "abbc=2,1", "abcf=3,0"]
    quick = pegwise.review(CLASSIC, turns).record()
    clock.step = 10
    assert pegwise.review(CLASSIC, turns).record() == quick


def test_an_estimate_is_labelled():
    review = pegwise.review(CLASSIC, ["aaaa=1,0"], time_limit=0)
    assert not review.turns[0].exact
    assert "estimate" in review.summary


def test_the_list_is_widened_only_from_the_turn_that_needs_it():
    review = pegwise.review(SMALL["words"], ["cat=G..", "cob=GGG"], time_limit=None)
    assert (review.turns[0].before, review.secret) == (len(LISTED), "cob")
    assert review.turns[1].possible


def test_what_cannot_be_reviewed():
    with pytest.raises(pegwise.ContradictionError):
        pegwise.review(CLASSIC, ["aabb=0,0", "abcd=2,2"])
    with pytest.raises(pegwise.ContradictionError, match="turn 1"):
        pegwise.review(CLASSIC, ["aabb=0,0"], secret="abcd")
    with pytest.raises(pegwise.InputError, match="more turns follow"):
        pegwise.review(CLASSIC, ["abcd=4,0", "aabb=1,1"])
    assert pegwise.review(SMALL["pegs"], []).turns == ()


def test_a_count_that_timed_out_is_interpolated_and_is_no_exact_count():
    unknown = Count(1, (0, 2**30))
    given = [Count(2**30), unknown, Count(2**20), unknown]
    counts = counts_along([SimpleNamespace(count=count) for count in given])
    assert [(c.bits, c.exact) for c in counts] == [(30, True), (25, False), (20, True), (15, False)]


def test_a_huge_board(clock):
    clock.step = 0.001
    rules, secret = pegwise.board("8x10"), "jabbcfge"
    guesses = ["aabbccdd", "eeffgghh", "aaaaaaaa", "abcdefgh", secret]
    review = pegwise.review(rules, [(g, rules.respond(secret, g)) for g in guesses], time_limit=1)
    assert review.turns[0].before == 10**8
    assert not review.turns[0].exact
    best = entropy(rules, list(map(rules.draw, range(2000))), review.turns[0].best)
    assert review.optimum == pytest.approx(1 + math.log2(10**8) / best, rel=0.03)
    assert max(review.turns[:4], key=lambda turn: turn.lost).guess == "aaaaaaaa"
    assert (review.turns[-1].after, review.secret, review.won) == (1, secret, True)


def test_a_board_may_be_given_by_its_name():
    turns = ["abc=2,0", "acc=3,0"]
    rules = pegwise.board("3x3")
    assert (
        pegwise.review("3x3", turns).rules == pegwise.diagnose("3x3", turns).position.rules == rules
    )
    assert pegwise.explain("3x3", "acc", "abc").response == "2,0"
    assert pegwise.evaluate("classic", "minimax", opening="aabb").total == 5801
