"""Strategies that a person can follow without counting parts."""

from collections.abc import Iterable
from itertools import islice

from pegwise._model.errors import InputError
from pegwise._model.vocabulary import Code
from pegwise._positions.position import Position
from pegwise._strategies.strategy import Options, Ranking


def ranking_of(position: Position, guesses: Iterable[Code], options: Options) -> Ranking:
    """The first `top` of the guesses, or as many as there is time for."""
    allowed = islice(filter(position.allows, guesses), options.top)
    splits = list(map(position.split, options.limits.in_time(allowed)))
    cut = len(splits) < options.top and options.limits.expired
    return Ranking(position, splits, not cut and all(split.exact for split in splits))


def first(position: Position, options: Options) -> Ranking:
    likeliest = position.chances(options.top)
    if not all(map(position.allows, likeliest)):
        likeliest = position.chances()
    ranking = ranking_of(position, likeliest or position.iterate(options.limits), options)
    if not ranking.guesses:
        raise InputError(
            f"After these turns, {position.rules.name} allows no possible code to be played. "
            "Choose a strategy that plays other guesses too, such as `auto`."
        )
    return ranking


def random(position: Position, options: Options) -> Ranking:
    draws = position.sample_within(4 * options.top - 3, options.seed_at(position), options.limits)
    ranking = ranking_of(position, dict.fromkeys(draws), options)
    return ranking if ranking.guesses else first(position, options)


def sweep(position: Position, options: Options) -> Ranking:
    """Fill a row with each colour in turn while that tells something, then try possible codes.

    Where the rules allow no such row, it is the same as `first`.
    """
    rules = position.rules
    played = {turn.guess for turn in position.turns}
    for peg in options.limits.in_time(rules.palette) if position.count.value > 1 else ():
        try:
            row = rules.read_guess(peg.symbol * rules.slots)
            rules.check_guess(row, position.turns)
        except InputError:
            continue
        if row in played or (options.only_possible and row not in position):
            continue
        if (split := position.split(row)).parts > 1:
            return Ranking(position, [split], split.exact)
    return first(position, options)
