import random
from itertools import permutations

import pytest

import pegwise
from pegwise import Turn
from pegwise._games.pegs.likeness import are_alike


def images(rules, played, guess):
    """By every change of slots played alike, and of unplayed colours."""
    rows = [rules.choices_of(each) for each in played]
    pegs = rules.choices_of(guess)
    new = sorted(set(range(rules.colours)) - {c for row in rows for peg in row for c in peg})
    for order in permutations(range(rules.slots)):
        if all([row[slot] for slot in order] == row for row in rows):
            for renamed in permutations(new):
                names = dict(zip(new, renamed, strict=True))
                moved = (tuple(names.get(c, c) for c in pegs[slot]) for slot in order)
                yield rules.spell_choices(moved)


@pytest.mark.parametrize("options", [{}, {"blank_guesses": True}, {"no_repeat": True}])
def test_it_agrees_with_trying_every_change(options):
    rules = pegwise.board("3x5", **options)
    guesses = list(rules.guesses())
    dice = random.Random(1)
    for length in (0, 1, 2) * 6:
        guess, *played = dice.sample(guesses, 1 + length)
        turns = [Turn(each, "0,0") for each in played]
        alike = {other for other in guesses if are_alike(rules, turns, guess, other)}
        assert alike == set(images(rules, played, guess))


def test_pairs_that_overlap_are_not_taken_for_pairs_that_do_not():
    rules = pegwise.board("2x4", either_or=True)
    assert not are_alike(rules, (), "[ab][bc]", "[ab][cd]")
