"""The strategies that search: `optimal` and `lookahead`. Only they load the exact search."""

from dataclasses import replace

from pegwise._model.errors import LimitError
from pegwise._model.tree import Performance
from pegwise._model.vocabulary import Code
from pegwise._positions.listed import Listed
from pegwise._positions.position import Position
from pegwise._strategies.auto import by_the_book
from pegwise._strategies.strategy import SEARCH_SHARE, Options, Ranking

LOOKAHEAD_WIDTH = 20


def optimal(position: Position, options: Options) -> Ranking:
    """When time runs out, the book answers if it can."""
    ranking = _search(position, options)
    if ranking.proven:
        return ranking
    return by_the_book(position, options) or replace(ranking, cut_short=True)


def lookahead(position: Position, options: Options) -> Ranking:
    """Try the most promising guesses for each of `depth` moves, and from there on only the first.

    Each line is played to the end, so a mean is one that can be reached.
    """
    from pegwise._search.solver import SEARCHED_WHOLE

    if position.count.value <= SEARCHED_WHOLE:
        return _search(position, options)
    return _search(position, options, LOOKAHEAD_WIDTH, options.depth)


def _search(
    position: Position, options: Options, width: int = 0, horizon: int | None = None
) -> Ranking:
    """The optimal guesses, unless a `width` limits those that are tried.

    When time runs out: the best guesses so far, or else those with the most entropy.
    """
    from pegwise._search.solver import Solver

    solver, limits = Solver(position, options.only_possible), options.limits.share(SEARCH_SHARE)
    totals = []
    try:
        for totals in solver.improvements(position, options.top, limits, width, horizon):  # noqa: B007
            pass
        proven = not width
    except LimitError:
        if not limits.expired:
            raise
        proven = False
    if not totals:
        found = position.quick_guesses(options.top, options.only_possible, options.limits)
        return Ranking(position, found.splits, exhaustive=False)
    splits = [position.split(guess) for guess, _ in totals]
    means = [total / position.weight for _, total in totals]
    return Ranking(position, splits, exhaustive=proven, means=means, proven=proven)


def play_all_optimally(start: Listed, opening: Code | None, options: Options) -> Performance:
    from pegwise._search.solve import solve
    from pegwise._search.solver import MEMORY

    limits = options.limits
    solution = solve(
        start,
        only_possible=options.only_possible,
        opening=opening,
        memory=limits.memory or MEMORY,
        threads=limits.threads,
        time_limit=limits.seconds_left,
        progress=limits.progress,
    )
    if solution.interrupted:
        raise KeyboardInterrupt
    if solution.tree is None or not solution.proven:
        raise LimitError("The time limit ran out. `pegwise solve` gives the best strategy so far.")
    return Performance.of(solution.tree.root)
