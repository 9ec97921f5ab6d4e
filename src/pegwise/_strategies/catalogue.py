"""The code behind each strategy's name, and the best guesses by any strategy."""

from dataclasses import replace

from pegwise._model.limits import Limits, Progress
from pegwise._positions.measure import ENTROPY, EXPECTED, MINIMAX, PARTS
from pegwise._positions.position import Position, require_position
from pegwise._strategies import searching, simple
from pegwise._strategies.auto import auto
from pegwise._strategies.custom import own_strategy
from pegwise._strategies.losses import SecondOpinion
from pegwise._strategies.names import read_name
from pegwise._strategies.one_move import by_measure, sampled
from pegwise._strategies.strategy import (
    DEPTH,
    SAMPLE_SIZE,
    Advice,
    Function,
    Options,
    Ranking,
    Strategy,
)

_BUILT_IN = {
    strategy.name: strategy
    for strategy in (
        Strategy("auto", auto),
        by_measure("entropy", ENTROPY),
        by_measure("minimax", MINIMAX),
        by_measure("parts", PARTS),
        by_measure("expected", EXPECTED),
        Strategy("first", simple.first),
        Strategy("random", simple.random),
        Strategy("sweep", simple.sweep),
        Strategy("sampled", sampled),
        Strategy("lookahead", searching.lookahead),
        Strategy("optimal", searching.optimal, searching.play_all_optimally),
    )
}


def find_strategy(strategy: str | Function) -> Strategy:
    return _BUILT_IN[read_name(strategy)] if isinstance(strategy, str) else own_strategy(strategy)


def best(
    position: Position,
    strategy: str | Function = "entropy",
    *,
    top: int = 10,
    only_possible: bool = False,
    guesses: int | None = None,
    seed: int = 0,
    sample_size: int = SAMPLE_SIZE,
    depth: int = DEPTH,
    memory: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Ranking:
    """A strategy's `top` guesses. Of guesses that differ only by symmetry, the lowest is given.

    The strategy is a name in `STRATEGIES`, or a function: one that takes `position` and returns
    a guess, or one that takes `sizes`, a row for each guess, and returns a score for each row.
    `guesses` is the game's limit, as for `advise`. `memory` is the bytes that `optimal` and
    `lookahead` may remember.

    At the time limit it gives the best so far, with `exhaustive` false. Raises
    `ContradictionError` if no code is possible.
    """
    require_position(position)
    chosen = find_strategy(strategy)
    limits = Limits.within(threads, time_limit, progress, memory)
    options = Options(top, only_possible, guesses, seed, sample_size, depth, limits)
    ranking = chosen.ranking(position, options)
    opinion = SecondOpinion(
        position,
        guesses=[split.guess for split in ranking.guesses],
        options=Options(only_possible=only_possible, rows=guesses),
        threads=threads,
        time_limit=None if time_limit is None else limits.seconds_left,
        known=ranking if isinstance(ranking, Advice) else None,
    )
    return replace(ranking, opinion=opinion)


def advise(
    position: Position,
    *,
    top: int = 5,
    guesses: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Advice:
    """The guess of the strategy `auto`, and runners-up to make `top` guesses in all.

    `guesses` is the game's limit, the turns so far included. The advice aims to win within it.
    A position gets the same advice every time, unless a `time_limit` cuts it short. Raises
    `ContradictionError` if no code is possible.
    """
    require_position(position)
    limits = Limits.within(threads, time_limit, progress)
    position.require_codes(limits.untimed())
    return auto(position, Options(top, rows=guesses, limits=limits))
