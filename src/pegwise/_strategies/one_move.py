"""Strategies that look one move ahead: each is a function of the sizes of the parts."""

from functools import partial

from pegwise._core.position import Position
from pegwise._core.splitting.levels import play_all
from pegwise._core.splitting.listed import Listed
from pegwise._core.splitting.measure import Measure
from pegwise._core.tree import Playout
from pegwise._core.vocabulary import Code
from pegwise._strategies.strategy import Options, Ranking, Strategy


def by_measure(name: str, measure: Measure) -> Strategy:
    def play(start: Listed, opening: Code | None, options: Options) -> Playout:
        return play_all(measure, start, opening, options.only_possible, options.limits)

    return Strategy(name, partial(least_cost, measure), play)


def least_cost(measure: Measure, position: Position, options: Options) -> Ranking:
    found = position._best_guesses(measure, options.top, options.only_possible, options.limits)
    return Ranking(position, *found)


def sampled(position: Position, options: Options) -> Ranking:
    size, seed = options.sample_size, options.seed_at(position)
    found = position._best_sampled(size, seed, options.top, options.only_possible, options.limits)
    return Ranking(position, *found)
