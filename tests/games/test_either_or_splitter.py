from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegwise
from pegwise._games.either_or.splitter import EitherOrSplitter
from pegwise._games.positions import splitter_for
from pegwise._model.limits import Limits

BOARDS = [
    pegwise.board(name, either_or=True, **options)
    for name, options in [
        ("1x3", {}),
        ("3x4", {}),
        ("3x5", {"no_repeat": True}),
        ("3x3", {"fit_only": True}),
        ("4x3", {}),
        ("5x3", {}),
        ("7x2", {}),
        ("2x18", {}),
    ]
]


@pytest.mark.parametrize("rules", BOARDS[:5], ids=lambda rules: rules.name)
def test_guesses_are_numbered_in_the_order_of_the_rules(rules):
    splitter = splitter_for(rules)
    assert list(map(splitter.code, splitter.everything.tolist())) == list(rules.guesses())
    assert len(splitter.everything) == rules.guess_count


@given(st.sampled_from(BOARDS), st.randoms(use_true_random=True))
def test_the_table_agrees_with_the_rules(rules, draw):
    splitter = splitter_for(rules)
    guesses = np.array(draw.choices(splitter.everything, k=4))
    codes = np.unique(draw.choices(splitter.secrets, k=20))
    for number, row in zip(guesses.tolist(), splitter.table(guesses, codes), strict=True):
        guess = splitter.code(number)
        expected = [rules.respond(splitter.code(code), guess) for code in codes.tolist()]
        assert list(map(splitter.response, row.tolist())) == expected
        assert splitter.answers(guess, codes).tolist() == row.tolist()
        assert splitter.number(guess) == number


@given(st.sampled_from(BOARDS[:7]), st.integers(0, 2), st.randoms(use_true_random=True))
def test_symmetry_keeps_the_lowest_guess_of_each_way_to_split(rules, played, draw):
    splitter = splitter_for(rules)
    secret = rules.secret_at(draw.randrange(rules.size))
    guesses = map(splitter.code, draw.choices(splitter.everything.tolist(), k=played))
    position = pegwise.possible(rules, [(guess, rules.respond(secret, guess)) for guess in guesses])
    sizes = splitter.sizes(splitter.everything, position.codes)
    _, lowest = np.unique(sizes, axis=0, return_index=True)
    assert set(lowest.tolist()) <= set(splitter.distinct(position.turns, position.codes).tolist())


def test_openings_are_one_of_each_shape():
    rules = BOARDS[1]

    def shape(guess, names):
        pegs = (tuple(sorted(names[colour] for colour in peg)) for peg in rules.choices_of(guess))
        return tuple(sorted(pegs))

    renamings = list(permutations(range(rules.colours)))
    shapes = {min(shape(guess, names) for names in renamings) for guess in rules.guesses()}
    splitter = splitter_for(rules)
    assert len(splitter.distinct((), splitter.secrets)) == len(shapes)


def test_guesses_are_counted_without_being_listed():
    splitter = splitter_for(pegwise.board("20x2", either_or=True))
    assert splitter.guess_count == 3**20
    with pytest.raises(pegwise.LimitError, match="3,486,784,401 guesses"):
        splitter.legal(())


def test_classes_cut_short_keep_every_lowest_guess_and_are_not_remembered(clock, monkeypatch):
    rules = BOARDS[4]
    position = pegwise.possible(rules, ["aabb=1,1"])
    lowest = set(position.splitter.distinct(position.turns, position.codes).tolist())
    monkeypatch.setattr("pegwise._games.pegs.symmetry.GUESSES_AT_ONCE", 50)
    clock.step, splitter, found = 1, EitherOrSplitter(rules), []
    for seconds in range(40):
        limits = Limits.within(1, seconds)
        found.append(set(splitter.distinct(position.turns, position.codes, limits).tolist()))
    assert found[0] > found[-1] == lowest
    assert all(each >= lowest for each in found)


def test_a_slow_game_of_the_users_own_stops_near_its_limit(clock):
    class Slow(pegwise.Rules):
        def secrets(self):
            return map(str, range(100, 400))

        def respond(self, secret, guess):
            clock.time += 0.001
            return str(sum(map(str.__eq__, secret, guess)))

    ranking = pegwise.best(pegwise.possible(Slow()), threads=1, time_limit=1)
    assert not ranking.exhaustive
    assert 1 <= clock.time < 1.31
