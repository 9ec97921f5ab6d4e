"""Ranking guesses by a user's function of the sizes of their parts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegwise._model.errors import InputError, quote
from pegwise._model.vocabulary import Response
from pegwise._positions.listed import Listed
from pegwise._positions.measure import Costs, Numbers, among, best_first
from pegwise._positions.position import Position
from pegwise._strategies.strategy import Function, Options, Ranking

MAX_SCORE = 1e290
"""Stands in for an infinite score, so that scores can be subtracted."""

MAX_SCALED = 2**31
"""The sizes of more codes than this are scaled down, so that their squares fit in 64 bits."""


def by_scores(
    name: str, score: Function, with_chances: bool, position: Position, options: Options
) -> Ranking:
    """The highest scores win. Scores within 1e-9 are equal, and the tie rule decides."""

    def costs(
        sizes: NDArray[Any],
        responses: Sequence[Response],
        possible: NDArray[np.bool_],
        chances: Costs | None = None,
    ) -> Costs:
        wide = sizes.astype(np.int64)  # The square of a size does not fit in 32 bits.
        offered = {"responses": responses, "possible": possible, "position": position}
        if with_chances:
            shares = wide if chances is None else chances
            offered["chances"] = shares / shares.sum(axis=1, keepdims=True)
        scores = score(sizes=wide, **offered)
        return -_checked(name, scores, len(sizes)).clip(-MAX_SCORE, MAX_SCORE)

    if not isinstance(position, Listed):
        return _among_a_sample(costs, position, options)
    splitter, codes = position.splitter, position.codes

    def judge(guesses: Numbers, codes: Numbers) -> Costs:
        sizes = position.foresee(guesses)
        responses = tuple(map(splitter.response, range(sizes.shape[1])))
        chances = position.foresee_chances(guesses) if with_chances else None
        return costs(sizes, responses, among(guesses, codes), chances) * len(codes)

    if len(codes) == 1:
        return Ranking(position, *position.quick_guesses(1, options.only_possible, options.limits))
    guesses = position.candidates(options.only_possible, options.limits)
    best, whole = splitter.rank_by(judge, guesses, codes, options.top, options.limits)
    return Ranking(position, *position.with_splits(best, whole, options.limits))


def _among_a_sample(costs: Function, position: Position, options: Options) -> Ranking:
    """Where the codes are too many to list, the guesses are a sample of the possible ones."""
    size, seed = options.sample_size, options.seed_at(position)
    splits = position.sampled_splits(size, seed, options.limits)
    responses = tuple(sorted({response for split in splits for response in split.sizes}))
    sizes = np.array([[split.sizes.get(r, 0) for r in responses] for split in splits], np.float64)
    sizes = np.ceil(sizes * min(1, MAX_SCALED / sizes.sum(axis=1).max()))
    places = np.arange(len(splits), dtype=np.int32)
    judged = costs(sizes, responses, np.ones(len(splits), np.bool_)) * len(places)
    best = best_first(places, judged, places, options.top)
    return Ranking(position, [splits[place] for place in best], exhaustive=False)


def _checked(name: str, scores: Any, rows: int) -> Costs:
    must = f"Strategy {quote(name)} must return a number for each row of `sizes`"
    try:
        numbers = np.asarray(scores)
    except (TypeError, ValueError):
        numbers = np.asarray(None)
    if numbers.dtype.kind not in "biuf":
        raise InputError(f"{must}, and returned {quote(repr(scores))}.")
    if numbers.shape != (rows,):
        raise InputError(
            f"{must}: shape ({rows},), not {numbers.shape}. Reduce over the columns, as in "
            "`sizes.max(axis=1)`."
        )
    if np.isnan(numbers).any():
        raise InputError(f"{must}, and returned NaN. Some parts are empty: mind 0/0 and log(0).")
    return numbers.astype(np.float64)
