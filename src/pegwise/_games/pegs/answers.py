"""Pegs in arrays, and their responses as small numbers."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegwise._games.pegs.rules import MAX_COLOURS, Pegs
from pegwise._native import available
from pegwise._positions.measure import Sizes
from pegwise._positions.tables import part_sizes

PegArray = NDArray[np.uint8]
"""Colours, with a row for each slot and a column for each code."""

FEW = 16
"""With fewer guesses or codes than this, finding what they share takes longer than it saves."""


def answer_meanings(rules: Pegs) -> list[tuple[int, int]]:
    """The fit and the total (fit plus misplaced) of each answer. With fit only, totals are 0."""
    if rules.fit_only:
        return [(fit, 0) for fit in range(rules.slots + 1)]
    return [(fit, total) for total in range(rules.slots + 1) for fit in range(total + 1)]


def answer_responses(rules: Pegs) -> list[str]:
    """The response that each answer stands for."""
    return [rules.response(fit, total - fit) for fit, total in answer_meanings(rules)]


def all_pegs(rules: Pegs, choices: Sequence[tuple[int, ...]] = ()) -> NDArray[Any]:
    """Every code, lowest first. Given `choices`, a peg is the place of its colours among them."""
    places = {peg: place for place, peg in enumerate(choices or zip(range(rules.colours)))}
    dtype = np.min_scalar_type(len(places))
    if rules.repeats:
        return np.indices((len(places),) * rules.slots, dtype).reshape(rules.slots, -1)

    @cache
    def codes(slots: int, colours: int) -> NDArray[Any]:
        """What follows the first peg is a shorter code, renamed to the colours that are left."""
        blocks = [np.empty((slots, int(not slots)), dtype)]
        for first in (peg for peg in places if slots and max(peg, default=-1) < colours):
            left = [colour for colour in range(rules.colours) if colour not in first] + [0, 0]
            names = [places.get(tuple(left[colour] for colour in peg), 0) for peg in places]
            rest = np.array(names, dtype).take(codes(slots - 1, colours - len(first)))
            blocks.append(np.vstack([np.full(rest.shape[1], places[first], dtype), rest]))
        return np.hstack(blocks)

    return codes(rules.slots, rules.colours)


def answers_to(guesses: PegArray, codes: PegArray, fit_only: bool) -> NDArray[np.uint8]:
    """The answer for each pair of columns. All axes but the first are broadcast."""
    fit: NDArray[np.uint8] = _matches(guesses, codes)
    if fit_only:
        return fit
    total = np.zeros_like(fit)
    held = guesses.tobytes()
    for colour in (np.uint8(colour) for colour in range(MAX_COLOURS) if colour in held):
        total += np.minimum(_matches(guesses, colour), _matches(codes, colour))
    return answer_number(fit, total)


def answer_number(fit: NDArray[np.uint8], total: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The place in `answer_meanings`: `total * (total + 1) // 2 + fit`, with no overflow."""
    return (total | 1) * (total + 1 >> 1) + fit


def answer_table(
    guesses: PegArray, codes: PegArray, colours: int, fit_only: bool
) -> NDArray[np.uint8]:
    """A row for each code."""
    if min(guesses.shape[1], codes.shape[1]) < FEW:
        short, long = sorted((guesses, codes), key=np.size)
        table = answers_to(short[:, :, None], long[:, None, :], fit_only)
        return table.T if short is guesses else table

    shared = Shared(codes, colours, fit_only)
    rows = shared.rows(guesses)
    table = np.zeros((codes.shape[1], guesses.shape[1]), np.uint8)
    step = 1 + (1 << 18) // (guesses.shape[1] + 1)  # Small enough to stay in the CPU's cache.
    for start in range(0, len(table), step):
        for places in shared.which[start : start + step].T:
            table[start : start + step] += rows.take(places, axis=0)
    return table


class Shared:
    """An answer is the sum of three terms that many codes share: the fit of each half of the
    slots, and a term that depends only on how many of each colour there are."""

    def __init__(self, codes: PegArray, colours: int, fit_only: bool) -> None:
        self._colours = colours
        slots = len(codes)
        self._halves = slice(slots // 2), slice(slots // 2, slots)
        powers = colours ** np.arange(slots, dtype=np.int64)
        terms = [_alike(codes[half], powers[half] @ codes[half]) for half in self._halves]
        self._kinds, places = zip(*terms, *([] if fit_only else [self._bags(codes)]), strict=True)
        *starts, self.count = accumulate((kind.shape[1] for kind in self._kinds), initial=0)
        self.which = (np.column_stack(places) + starts).astype(np.int32)
        """For each code, its terms' places among the `rows`."""

    def rows(self, others: PegArray) -> NDArray[np.uint8]:
        """Each term against each of some other codes."""
        rows = [
            _matches(kinds[:, :, None], others[half, None, :])
            for kinds, half in zip(self._kinds, self._halves, strict=False)
        ]
        for bags in self._kinds[2:]:
            columns, spread = self._bags(others)
            pair = bags[:, :, None], columns[:, None, :]
            rows.append((answers_to(*pair, False) - _matches(*pair)).take(spread, axis=1))
        return np.ascontiguousarray(np.vstack(rows))

    def _bags(self, codes: PegArray) -> tuple[PegArray, NDArray[np.intp]]:
        powers = (len(codes) + 1) ** np.arange(self._colours, dtype=np.int64)
        return _alike(codes, powers.take(codes).sum(axis=0))


def _alike(pegs: PegArray, keys: NDArray[np.int64]) -> tuple[PegArray, NDArray[np.intp]]:
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return pegs.take(firsts, axis=1), places


def sizes_against(rules: Pegs, codes: PegArray) -> Callable[[PegArray], Sizes]:
    """Prepare some codes once. The result gives the sizes of the parts that guesses make."""
    answers = answer_meanings(rules)
    colours = rules.colours
    fit_only = rules.fit_only
    if not available():
        return lambda guesses: part_sizes(
            answer_table(codes, guesses, colours, fit_only), len(answers)
        )
    from pegwise._native.pegs.planes import blocks_of, new_layout, picks_of, sizes_over_codes

    def whole(pegs: PegArray) -> tuple[PegArray, NDArray[np.int32]]:
        return np.ascontiguousarray(pegs, np.uint8), np.arange(pegs.shape[1], dtype=np.int32)

    layout = new_layout(rules.slots, colours, fit_only, answers)
    blocks = blocks_of(layout, *whole(codes))
    return lambda guesses: sizes_over_codes(layout, blocks, picks_of(layout, *whole(guesses)))


def _matches(pegs: PegArray, colours: PegArray | np.uint8) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = (pegs == colours).view(np.uint8).sum(axis=0, dtype=np.uint8)
    return counts
