"""What is known of the possible codes. The kinds that come of counting are in `counting`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator, default_rng

from pegwise._games.pegs.answers import PegArray, answer_responses, answers_to
from pegwise._games.pegs.huge.backtracking import Backtracker
from pegwise._games.pegs.huge.clues import Clues
from pegwise._games.pegs.rules import Pegs
from pegwise._model.limits import Limits
from pegwise._model.vocabulary import Code, Turn
from pegwise._native.arrays import Bytes, Flags
from pegwise._positions.measure import Sizes
from pegwise._positions.position import Count, Split

OVERTIME = 0.15


def overtime(limits: Limits) -> Limits:
    """For the least work that gives a useful answer. Calls with one deadline share the seconds."""
    return replace(limits, deadline=limits.deadline + OVERTIME)


class CodeSet(ABC):
    count: Count
    pool: PegArray
    """The codes that stand for all of them when a guess is judged. `pooled` draws them."""
    pool_size = 1 << 14
    whole = False
    """Whether the pool is all the codes."""
    near_misses = False
    """Whether no code was found, so that the pool holds codes that almost fit."""

    @abstractmethod
    def draw(self, size: int, random: Generator, limits: Limits) -> PegArray:
        """Uniform codes."""

    @abstractmethod
    def batches(self, new_limits: Callable[[], Limits]) -> Iterator[PegArray]:
        """Every code, once. The clock starts anew for each batch."""

    def sample(self, size: int, seed: int, limits: Limits) -> PegArray:
        return self.draw(size, default_rng(seed), overtime(limits))

    def pooled(self, limits: Limits) -> "CodeSet":
        """The set, with a pool."""
        if not hasattr(self, "pool"):
            self.pool = self.sample(self.pool_size, 0, limits)
        return self

    def real_pool(self, limits: Limits) -> PegArray | None:
        codes = self.pooled(limits)
        return None if codes.near_misses else codes.pool

    def searched(self, limits: Limits) -> "CodeSet":
        """The set, with no near misses. Raises `LimitError` if no code is found in time."""
        return self

    def fitting(self, rules: Pegs, turns: Iterable[Turn]) -> "Enumerated":
        return Enumerated(self.pool.compress(fits_turns(rules, turns, self.pool), axis=1))

    def split(self, rules: Pegs, guess: Code, possible: bool, seen: Sizes | None = None) -> Split:
        """`seen` is how the guess splits the pool, if that is known."""
        in_pool = np.bincount(answers(rules, guess, self.pool)) if seen is None else seen
        count = self.count.value
        pooled = self.pool.shape[1]
        sizes = {
            response: max(1, (size * count + pooled // 2) // pooled)
            for response, size in zip(answer_responses(rules), in_pool.tolist(), strict=False)
            if size
        }
        if possible:
            sizes[rules.respond(guess, guess)] = 1
        return Split(guess, sizes, possible, self.whole)

    def odds(self, rules: Pegs) -> list[dict[str, float]]:
        symbols = rules.symbols.each
        pooled = self.pool.shape[1]
        slots = (np.bincount(slot).tolist() for slot in self.pool)
        return [{symbols[colour]: n / pooled for colour, n in enumerate(s) if n} for s in slots]

    def bag_bounds(self, rules: Pegs, turns: Sequence[Turn]) -> list[tuple[int, int]]:
        """For each colour, proven bounds on how many pegs have it."""
        if not self.whole:
            return Backtracker(Clues.of(rules, turns)).bag_bounds()
        bags = [(self.pool == each).sum(axis=0, dtype=np.uint8) for each in range(rules.colours)]
        return [(int(bag.min()), int(bag.max())) for bag in bags]


class Everything(CodeSet):
    """Before the first turn."""

    def __init__(self, rules: Pegs) -> None:
        self._rules = rules
        self.count = Count(rules.size)

    def draw(self, size: int, random: Generator, limits: Limits) -> PegArray:
        slots = self._rules.slots
        colours = self._rules.colours
        if self._rules.repeats:
            return random.integers(colours, size=(size, slots), dtype=np.uint8).T.copy()
        palettes = np.tile(np.arange(colours, dtype=np.uint8), (size, 1))
        return random.permuted(palettes, axis=1)[:, :slots].T.copy()

    def batches(self, new_limits: Callable[[], Limits]) -> Iterator[PegArray]:
        return (np.array([self._rules.colours_of(c)], np.uint8).T for c in self._rules.secrets())


class Enumerated(CodeSet):
    """Few enough to hold in the pool, lowest first."""

    whole = True

    def __init__(self, pegs: PegArray) -> None:
        self.pool = pegs
        self.count = Count(pegs.shape[1])

    def draw(self, size: int, random: Generator, limits: Limits) -> PegArray:
        return self.pool[:, random.integers(self.count.value, size=size, dtype=np.int64)].copy()

    def batches(self, new_limits: Callable[[], Limits]) -> Iterator[PegArray]:
        yield self.pool


def answers(rules: Pegs, guess: Code, codes: PegArray) -> Bytes:
    return answers_to(np.array([rules.colours_of(guess)], np.uint8).T, codes, rules.fit_only)


def fits_turns(rules: Pegs, turns: Iterable[Turn], codes: PegArray) -> Flags:
    fitting = np.ones(codes.shape[1], np.bool_)
    responses = np.array(answer_responses(rules))
    for guess, response in turns:
        if fitting.any():
            left = codes.compress(fitting, axis=1)
            fitting[fitting] = (responses == response)[answers(rules, guess, left)]
    return fitting


def in_order(pegs: PegArray) -> PegArray:
    """The distinct codes, lowest first."""
    pegs = pegs.take(np.lexsort(pegs[::-1]), axis=1)
    new = np.ones(pegs.shape[1], np.bool_)
    new[1:] = (pegs[:, 1:] != pegs[:, :-1]).any(axis=0)
    return pegs.compress(new, axis=1)
