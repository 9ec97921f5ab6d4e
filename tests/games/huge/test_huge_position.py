"""Positions on boards too large to list, as the rest of the program sees them."""

import math
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from itertools import islice

import pytest

import pegwise
from pegwise import Count, Turn
from pegwise._games.pegs.huge import counting
from pegwise._games.pegs.huge.backtracking import Backtracker
from pegwise._games.pegs.huge.clues import Clues
from pegwise._games.pegs.huge.position import Huge
from pegwise._games.pegs.huge.sets import OVERTIME
from pegwise._games.pegs.huge.tables import afford
from pegwise._games.positions import splitter_for
from pegwise._model.limits import Limits
from pegwise._positions.measure import ENTROPY

SMALL = [
    pegwise.board("5x6"),
    pegwise.board("5x7", no_repeat=True),
    pegwise.board("6x4", fit_only=True),
]


def answered(rules, count, seed=1):
    guesses = [rules.draw(1000 * seed + turn + 1) for turn in range(count)]
    return [Turn(guess, rules.respond(rules.draw(seed), guess)) for guess in guesses]


def as_huge(rules, turns):
    return Huge(rules, Limits.within, tuple(turns))


@pytest.mark.parametrize("rules", SMALL, ids=lambda rules: rules.name)
@pytest.mark.parametrize("count", [1, 2, 4])
def test_it_agrees_with_a_listed_position(rules, count):
    turns, guess = answered(rules, count), rules.draw(7)
    huge, listed = as_huge(rules, turns), pegwise.possible(rules, turns)
    searched = as_huge(rules, turns).outcomes(guess, Limits())
    assert huge.count == listed.count and list(huge) == list(listed)
    assert huge.split(guess) == listed.split(guess)
    assert (huge.odds(), huge.tallies()) == (listed.odds(), listed.tallies())
    for witnesses, complete, _ in (searched, huge.outcomes(guess, Limits())):
        assert complete and witnesses.keys() == listed.split(guess).sizes.keys()
        assert all(c in listed and rules.respond(c, guess) == r for r, c in witnesses.items())
    for response in rules.responses(guess):
        assert list(huge.after(Turn(guess, response))) == list(listed.after(Turn(guess, response)))


@pytest.mark.parametrize("rules", SMALL, ids=lambda rules: rules.name)
@pytest.mark.parametrize("only_possible", [False, True])
def test_climbing_comes_close_to_trying_every_guess(rules, only_possible):
    for count in (0, 1, 2, 3):
        turns = answered(rules, count)
        huge, listed = as_huge(rules, turns), pegwise.possible(rules, turns)
        ours = pegwise.best(huge, top=4, only_possible=only_possible)
        exact = pegwise.best(listed, only_possible=only_possible).guesses[0]
        entropies = [split.entropy for split in ours.guesses]
        assert listed.split(rules.read_guess(ours.guess)).entropy > exact.entropy - 0.05
        assert entropies == pytest.approx(sorted(entropies, reverse=True), abs=0.01)
        assert not ours.exhaustive
        assert not only_possible or all(split.guess in listed for split in ours.guesses)


def test_other_measures_steer_the_climb():
    rules = SMALL[0]
    turns = answered(rules, 2)
    for strategy, key in [("minimax", "worst"), ("parts", "parts"), ("expected", "expected")]:
        both = as_huge(rules, turns), pegwise.possible(rules, turns)
        ours, exact = (getattr(pegwise.best(each, strategy).guesses[0], key) for each in both)
        assert ours == pytest.approx(exact, rel=0.1)


def test_a_new_position_loads_nothing():
    program = """if True:
        import sys, pegwise
        position = pegwise.possible(pegwise.board("20x26"))
        assert position.count.value == 26**20
        position.after(pegwise.Turn("a" * 20, "1,0"))
        assert "numpy" not in sys.modules
        assert len(position.sample(3)) == 3 and position.split("a" * 20).parts > 3
        assert "numba" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", program], check=True)


def test_it_reads_text_and_pickles():
    position = pegwise.possible(pegwise.board("8x12")).after("11223344=0,0")
    assert int(position.count) == 8**8 and position.turns == (Turn("aabbccdd", "0,0"),)
    assert "EEEEEEEE" in position and "aeeeeeee" not in position and "zz" not in position
    assert position.split("55556666").guess == "eeeeffff"
    assert pickle.loads(pickle.dumps(position)).count == position.count
    with pytest.raises(pegwise.InputError, match="not a set of rules"):
        pegwise.possible(812)


def test_published_counts():
    position = pegwise.possible(pegwise.board("7x10"))
    parts = [position.after(Turn("aabbcde", r)).count for r in position.rules.responses("aabbcde")]
    assert max(part.value for part in parts) == 1_598_841
    assert sum(part.value for part in parts) == 10**7


@pytest.mark.parametrize("variant", [{}, {"no_repeat": True}, {"fit_only": True}])
def test_10x10_is_exact_even_with_no_time(variant, clock):
    rules = pegwise.board("10x10", **variant)
    for count in (1, 3, 6, 9, 14, 200):
        turns = answered(rules, count)
        assert pegwise.possible(rules, turns, time_limit=0).count.exact


def test_one_turn_is_exact_on_any_board(clock):
    rules, guess = pegwise.board("20x26", no_repeat=True), "abcdefghijklmnopqrst"
    position = pegwise.possible(rules, [f"{guess}=0,20"])
    derangements = sum((-1) ** k * math.perm(20, 20 - k) for k in range(21))
    assert position.count == Count(derangements)
    position = pegwise.possible(pegwise.board("20x26"), [f"{guess}=1,9"], time_limit=0)
    assert position.count.exact and all(code in position for code in position.sample(20))


def test_counted_codes_stream_lowest_first(monkeypatch):
    monkeypatch.setattr(counting, "MAX_ENUMERATED", 300)
    rules, turns = SMALL[0], [Turn("aabbc", "1,1")]
    huge = as_huge(rules, turns)
    assert list(huge) == list(pegwise.possible(rules, turns))
    assert huge.count.exact and not huge.split("abcde").exact
    codes = list(islice(pegwise.possible(pegwise.board("10x12"), ["aabbccddee=1,2"]), 2))
    assert codes == ["abaaaaaaaa", "abaaaaaaaf"]


def test_estimated_codes_stream_once_each(monkeypatch):
    monkeypatch.setattr(counting, "HalfTables", lambda *_: afford(1, 0, Limits()))
    monkeypatch.setattr(counting, "MAX_ENUMERATED", 256)
    rules, turns = pegwise.board("7x6"), [Turn("aabbccd", "1,2"), Turn("deeffab", "1,3")]
    huge, listed = as_huge(rules, turns), pegwise.possible(rules, turns)
    assert sorted(huge) == list(listed)
    assert huge.count.interval and huge.count.value == pytest.approx(listed.count.value, rel=0.15)
    exact = listed.tallies()
    assert all(lo <= exact[c][0] <= exact[c][1] <= hi for c, (lo, hi) in huge.tallies().items())


def test_an_estimate_is_labelled_and_the_same_for_any_threads():
    rules = pegwise.board("16x20")
    one, three = (pegwise.possible(rules, answered(rules, 3), threads=n) for n in (1, 3))
    low, high = one.count.interval
    assert 0 < low < one.count.value < high and "estimate" in str(one.count)
    assert one.count.record()["exact"] is False and not one.odds_are_exact
    assert one.count == three.count
    assert one.sample(5, 1) == three.sample(5, 1) != one.sample(5, 2)
    assert all(code in one for code in [*one.sample(50), *islice(one, 50), one.find(Limits())])
    ranking = pegwise.best(one, top=2, threads=1)
    assert ranking == pegwise.best(three, top=2, threads=3) and not ranking.guesses[0].exact


def test_running_out_of_time_is_not_a_contradiction():
    rules = pegwise.board("20x26", fit_only=True)
    turns = [turn for turn in answered(rules, 120) if turn.response != "0"][:47]
    position = pegwise.possible(rules, turns, time_limit=0)
    assert position.count.unknown and position.count.interval[1] >= 1
    assert "no code found in time" in str(position.count)
    assert pegwise.best(position, time_limit=0).guess
    no_time = Limits.within(time_limit=0)
    assert not position.outcomes("a" * 20, no_time).complete
    for ask in (position.find, lambda _: position.sample(1), lambda _: list(position)):
        with pytest.raises(pegwise.LimitError, match="ran out of time"):
            ask(no_time)


@pytest.mark.parametrize(
    "turns",
    [
        ["abcdefghijklmnopqrst=2,8", "abcdefghijklmnopqrst=3,7"],
        ["abcdefghijklmnopqrst=2,8", "tsrqponmlkjihgfedcba=2,9"],
        ["abcdefghijklmnopqrst=11,2", "bcdefghijklmnopqrsta=10,3"],
        ["aaaaaaaaaaaaaaaaaaaa=8,0", "bbbbbbbbbbbbbbbbbbbb=8,0", "cccccccccccccccccccc=8,0"],
    ],
)
def test_a_contradiction_is_proven(turns):
    rules = pegwise.board("20x26")
    assert pegwise.possible(rules, turns).find(Limits()) is None
    position = pegwise.possible(rules, turns)
    assert position.count == Count(0) and not list(position)
    with pytest.raises(pegwise.ContradictionError):
        position.sample(1)


def two_codes(rules, turns):
    return map(rules.spell, Backtracker(Clues.of(rules, turns)).run(10**7, 2, Limits()).T.tolist())


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_puzzle_of_16_digits_is_solved_and_its_answer_shown_to_be_the_only_one(seed):
    rules = pegwise.board("16x10", symbols="0123456789", fit_only=True)
    secret, turns = rules.draw(seed), answered(rules, 60, seed)
    turns = [turn for turn in turns if turn.response != "0"][:20]
    while rival := next((c for c in two_codes(rules, turns) if c != secret), None):
        turns.append(Turn(rival, rules.respond(secret, rival)))
    position = pegwise.possible(rules, turns)
    assert len(turns) < 28 and position.count == Count(1) and list(position) == [secret]


def test_games_are_won_with_every_count_exact():
    rules = pegwise.board("8x12")
    position, secret = pegwise.possible(rules), rules.draw(5)
    while (guess := pegwise.best(position, top=1).guess) != secret:
        position = position.after(Turn(guess, rules.respond(secret, guess)))
        assert position.count.exact and secret in position and len(position.turns) < 11


def test_an_interruption_leaves_the_position_usable():
    def interrupt(task, done, total):
        raise KeyboardInterrupt

    rules = pegwise.board("10x12")
    position = pegwise.possible(rules, answered(rules, 2))
    with pytest.raises(KeyboardInterrupt):
        pegwise.best(position, progress=interrupt)
    assert position.count == pegwise.possible(rules, position.turns).count


def test_each_game_gets_its_own_splitter():
    boards = [pegwise.board(name) for name in ("4x6", "words", "jotto")]
    boards.append(pegwise.board("3x4", either_or=True))
    names = {type(splitter_for(rules)).__name__ for rules in boards}
    assert names == {"PegSplitter", "WordSplitter", "JottoSplitter", "EitherOrSplitter"}


def test_boards_past_the_limits_are_refused():
    with pytest.raises(pegwise.LimitError, match="20 slots"):
        pegwise.board("1000x1000")
    with pytest.raises(pegwise.LimitError):
        pegwise.possible(pegwise.board("10x10", either_or=True))


def test_a_game_without_kernels_is_the_same_game():
    program = """if True:
        import sys
        if sys.argv[1:]:
            sys.modules["numba"] = None
        import pegwise
        rules = pegwise.board("7x9")
        position, secret = pegwise.possible(rules), rules.draw(5)
        while (guess := pegwise.best(position, top=1, only_possible=True).guess) != secret:
            position = position.after(pegwise.Turn(guess, rules.respond(secret, guess)))
            print(guess, position.count, position.sample(2))
    """

    def play(*arguments, **variables):
        command = [sys.executable, "-c", program, *arguments]
        return subprocess.check_output(command, env=os.environ | variables, text=True)

    plain = play("no numba", PEGWISE_PLAIN="1")
    assert plain == play() and plain.count("\n") > 3


def test_a_game_without_kernels_is_won_within_time_limits(clock, monkeypatch):
    monkeypatch.setattr("pegwise._native.available", lambda: False)
    rules, clock.step = pegwise.board("8x12"), 0.005
    position, secret = pegwise.possible(rules), rules.draw(5)
    while (guess := pegwise.best(position, top=1, threads=1, time_limit=1).guess) != secret:
        position = position.after(Turn(guess, rules.respond(secret, guess)))
        assert len(position.turns) < 15 and clock.time < 1.3 * len(position.turns)


def ask_everything(position, limits):
    """What a review asks of each turn, and the other questions that take limits."""
    count, guess = position.settle(limits), position.rules.draw(0)
    [best] = position.best_guesses(ENTROPY, 1, False, limits).splits
    assert position.split(best.guess) == best and position.odds() and position.tallies()
    assert all(code in position for code in position.outcomes(guess, limits).witnesses.values())
    with suppress(pegwise.LimitError):
        return count, [position.find(limits), *position.sample_within(2, 0, limits)]
    return count, []


@pytest.mark.parametrize("kernels", [True, False])
@pytest.mark.parametrize("seconds", [0, 0.1])
@pytest.mark.parametrize("board", ["20x26", "16x6"])
def test_thirty_turns_share_one_deadline(board, seconds, kernels, clock, monkeypatch):
    """Each look at the clock takes a millisecond, so all that may be left is a few for a turn."""
    if not kernels:
        monkeypatch.setattr("pegwise._native.available", lambda: False)
    rules = pegwise.board(board)
    position, limits, clock.step = pegwise.possible(rules), Limits(deadline=seconds), 0.001
    for number, turn in enumerate(answered(rules, 30), 1):
        position, before = position.after(turn), max(clock.time, seconds + OVERTIME)
        count, codes = ask_everything(position, limits)
        assert count.value and all(code in position for code in codes)
        assert clock.time - before < 0.06, number
    assert count.unknown and not codes


def test_a_count_stays_exact_if_there_is_no_time_to_draw_from_it(clock):
    position = pegwise.possible(pegwise.board("10x12"), ["aabbccddee=2,1"])
    count, clock.step = position.count, 1
    assert not position.best_guesses(ENTROPY, 1, False, Limits(deadline=0)).splits[0].exact
    assert position.count == count == Count(1_557_830_240)
    assert position.split("abcdefghij") == as_huge(position.rules, position.turns).split(
        "abcdefghij"
    )


def test_loading_late_does_not_use_up_the_overtime(clock):
    clock.time = 5
    position = pegwise.possible(pegwise.board("8x12"), ["aabbccdd=1,2"])
    assert position.settle(Limits(deadline=1)) == Count(52_858_776)


def test_a_deadline_that_is_not_met_changes_nothing_in_an_untimed_step(clock):
    rules = pegwise.board("16x20")
    free, bounded = (as_huge(rules, answered(rules, 3)) for _ in range(2))
    limits = Limits(deadline=100).untimed()
    assert bounded.best_guesses(ENTROPY, 2, False, limits) == free.best_guesses(
        ENTROPY, 2, False, Limits()
    )
    assert bounded.count == free.count
