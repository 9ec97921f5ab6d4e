"""Ranking guesses by a user's function of the sizes of their parts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegwise._model.errors import InputError, quote
from pegwise._model.vocabulary import Code, Response
from pegwise._positions.listed import Listed
from pegwise._positions.measure import Costs, Numbers, among, best_first
from pegwise._positions.position import Position
from pegwise._strategies.strategy import Function, Options, Ranking

MAX_SCORE = 1e290
"""Stands in for an infinite score, so that scores can be subtracted."""

MAX_SCALED = 2**31
"""The sizes of more codes than this are scaled down, so that their squares fit in 64 bits."""


@dataclass(frozen=True)
class Scorer:
    """A user's function of `sizes`."""

    name: str
    score: Function
    """It is called with `position`, and with all that is `wanted`."""
    wanted: Sequence[str]
    """The names of its parameters."""

    def costs(
        self,
        position: Position,
        sizes: NDArray[Any],
        responses: Sequence[Response],
        **makers: Callable[[], object],
    ) -> Costs:
        """A row for each guess, and a column for each of its scores. The `makers` of the other
        parameters are called only if those are wanted."""
        # The square of a size does not fit in 32 bits. And NumPy reduces whole columns fastest.
        by_column = sizes.strides[0] == sizes.itemsize
        wide = sizes.astype(np.int64, order="K" if by_column else "F", copy=False)
        makers.setdefault("chances", lambda: wide / wide.sum(axis=1, keepdims=True))
        made = {key: make() for key, make in makers.items() if key in self.wanted}
        scores = self.score(sizes=wide, responses=responses, position=position, **made)
        several = isinstance(scores, tuple) and len(scores) > 0 and hasattr(scores[0], "__len__")
        columns = scores if several else [scores]
        costs = np.empty((len(sizes), len(columns)), order="F")
        for place, column in enumerate(columns):
            costs[:, place] = _checked(self.name, column, len(sizes))
        return np.negative(costs.clip(-MAX_SCORE, MAX_SCORE, out=costs), out=costs)


def by_scores(scorer: Scorer, position: Position, options: Options) -> Ranking:
    """The highest scores win. Scores within 1e-9 are equal, and the tie rule decides."""
    if not isinstance(position, Listed):
        return _among_a_sample(scorer, position, options)
    splitter, codes = position.splitter, position.codes

    def judge(guesses: Numbers, codes: Numbers) -> Costs:
        def chances() -> Costs:
            shares = position.foresee_chances(guesses)
            return np.asarray(shares / shares.sum(axis=1, keepdims=True))

        sizes = position.foresee(guesses)
        costs = scorer.costs(
            position,
            sizes,
            tuple(map(splitter.response, range(sizes.shape[1]))),
            possible=lambda: among(guesses, codes),
            guesses=lambda: _as_array(splitter.spelled(guesses)),
            chances=chances,
        )
        return costs * len(codes)

    if len(codes) == 1:
        return Ranking(position, *position.quick_guesses(1, options.only_possible, options.limits))
    if "guesses" in scorer.wanted:  # Such a rule may tell symmetric guesses apart.
        guesses = position.legal(options.only_possible)
    else:
        guesses = position.candidates(options.only_possible, options.limits)
    best, whole = splitter.rank_by(judge, guesses, codes, options.top, options.limits)
    return Ranking(position, *position.with_splits(best, whole, options.limits))


def _as_array(codes: Sequence[Code]) -> NDArray[np.object_]:
    return np.array(codes, object)


def _among_a_sample(scorer: Scorer, position: Position, options: Options) -> Ranking:
    """Where the codes are too many to list, the guesses are a sample of the possible ones."""
    size, seed = options.sample_size, options.seed_at(position)
    splits = position.sampled_splits(size, seed, options.limits)
    responses = tuple(sorted({response for split in splits for response in split.sizes}))
    sizes = np.array([[split.sizes.get(r, 0) for r in responses] for split in splits], np.float64)
    sizes = np.ceil(sizes * min(1, MAX_SCALED / sizes.sum(axis=1).max()))
    places = np.arange(len(splits), dtype=np.int32)
    costs = scorer.costs(
        position,
        sizes,
        responses,
        possible=lambda: np.ones(len(splits), np.bool_),
        guesses=lambda: _as_array([split.guess for split in splits]),
    )
    best = best_first(places, costs * len(places), places, options.top)
    return Ranking(position, [splits[place] for place in best], exhaustive=False)


def _checked(name: str, scores: Any, rows: int) -> NDArray[Any]:
    def fault(rest: str) -> InputError:
        return InputError(
            f"Strategy {quote(name)} must return a number for each row of `sizes`{rest}"
        )

    try:
        numbers = np.asarray(scores)
    except (TypeError, ValueError):
        numbers = np.asarray(None)
    if numbers.dtype.kind not in "biuf":
        raise fault(f", and returned {quote(repr(scores))}.")
    if numbers.shape != (rows,):
        raise fault(
            f": shape ({rows},), not {numbers.shape}. Reduce over the columns, as in "
            "`sizes.max(axis=1)`."
        )
    if numbers.dtype.kind == "f" and np.isnan(numbers).any():
        raise fault(", and returned NaN. Some parts are empty: mind 0/0 and log(0).")
    return numbers
