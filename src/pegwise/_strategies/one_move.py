"""Strategies that look one move ahead: each is a function of the sizes of the parts."""

from functools import partial

from pegwise._model.tree import Performance
from pegwise._model.vocabulary import Code
from pegwise._positions.levels import play_all
from pegwise._positions.listed import Listed
from pegwise._positions.measure import Measure
from pegwise._positions.position import Position
from pegwise._strategies.strategy import Options, Ranking, Strategy


def by_measure(name: str, measure: Measure) -> Strategy:
    def play(start: Listed, opening: Code | None, options: Options) -> Performance:
        return play_all(measure, start, opening, options.only_possible, options.limits)

    return Strategy(name, partial(least_cost, measure), play)


def least_cost(measure: Measure, position: Position, options: Options) -> Ranking:
    found = position.best_guesses(measure, options.top, options.only_possible, options.limits)
    return Ranking(position, *found)


def sampled(position: Position, options: Options) -> Ranking:
    size, seed = options.sample_size, options.seed_at(position)
    found = position.best_sampled(size, seed, options.top, options.only_possible, options.limits)
    return Ranking(position, *found)
