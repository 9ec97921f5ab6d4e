"""A game's way to split: its codes and responses as small numbers, in arrays."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pegwise._model.cached import cached_property
from pegwise._model.limits import NO_LIMITS, Limits
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._model.weights import Weights
from pegwise._positions.measure import (
    PARTS,
    Costs,
    Measure,
    Numbers,
    Sizes,
    Weighings,
    best_first,
    common,
)
from pegwise._positions.tables import (
    FEW_CODES,
    SPARSE,
    Answers,
    part_sizes,
    table_costs,
    weighted_costs,
)

Turns = Sequence[Turn]
Nodes = NDArray[np.int32]

Ranked = tuple[Numbers, bool]
"""The best guesses, and whether there was time to try them all."""

Cost = Callable[[Numbers, Numbers], Costs]
"""The cost of each guess, given the guesses and the possible codes."""

Weigher = Callable[[Numbers], Costs]
"""The cost of each guess, in units of weight."""

Batch = tuple[Numbers, NDArray[np.signedinteger[Any]]]
"""Some guesses, and the sizes of their parts."""

PAIRS_WEIGHED_AT_ONCE = 1 << 22

SCORING = "Scoring guesses"

NEGLIGIBLE = 1e-6
"""A code with less of its position's greatest weight may change a cost by less than a tie."""

CODES_IN_A_PIECE = 512
"""One table for several small positions costs less than a call for each."""


class Criteria(NamedTuple):
    """Which guesses are wanted."""

    measure: Measure
    top: int
    only_possible: bool


class Level(NamedTuple):
    """All the positions at one depth of a strategy's tree."""

    codes: Numbers
    """Each position's possible codes, one position after another."""
    starts: NDArray[np.int32]
    """Where each position starts in `codes`, and where the last one ends."""
    guesses: Numbers
    """A row for each position: the guesses that led to it."""
    answers: Answers
    """A row for each position: the answers that led to it."""

    def codes_at(self, node: int) -> Numbers:
        return self.codes[self.starts[node] : self.starts[node + 1]]


def _likeliest_first(level: Level, weights: Weighings) -> Level:
    nodes = np.arange(len(level.guesses)).repeat(np.diff(level.starts))
    return level._replace(codes=level.codes[np.lexsort((-weights.take(level.codes), nodes))])


class Splitter(ABC):
    """Numbers every legal guess from 0, lowest first. Sets of codes are sorted `Numbers`.

    A game fills in the abstract methods, and overrides the others where it can go faster.
    """

    rules: Rules
    everything: Numbers
    """Every legal guess."""
    secrets: Numbers
    answer_count: int
    """Every answer is below this."""
    pairs_at_once = 1 << 22
    """How many pairs of codes to score between two looks at the clock."""
    pairs_in_a_move = 1 << 27
    """How many the adviser scores for a move: about 0.4 s. No machine changes it."""

    def __init__(self, rules: Rules, weights: Weights | None) -> None:
        """Takes a plain game, and the weights of its secrets."""
        self.rules = rules
        self._given = weights

    @property
    def guess_count(self) -> int:
        """How many legal guesses there are. Unlike `everything`, it lists none."""
        return len(self.everything)

    @property
    def listed_guesses(self) -> int:
        """How many of them `best` tries."""
        return self.guess_count

    @cached_property
    def weights(self) -> Weighings | None:
        """Each secret's weight, by its number. None where the rules have no weights."""
        if (given := self._given) is None:
            return None
        weights = np.zeros(int(self.secrets[-1]) + 1, np.int64)
        weights[self.secrets] = [given[code] for code in self.spelled(self.secrets)]
        return weights

    def uneven(self, codes: Numbers) -> Weighings | None:
        """The weights of some secrets. None if they are as likely as each other, be it with 0."""
        if self.weights is None:
            return None
        weights = self.weights.take(codes)
        return weights if (weights != weights[:1]).any() else None

    @abstractmethod
    def code(self, number: int) -> Code: ...

    @abstractmethod
    def number(self, code: Code) -> int | None:
        """The inverse of `code`. None for a guess that the rules accept but do not list."""

    @abstractmethod
    def response(self, answer: int) -> Response: ...

    @abstractmethod
    def answers(self, guess: Code, codes: Numbers) -> Answers:
        """What each code answers to a guess. Compiles nothing, so that play never waits."""

    def spelled(self, numbers: Numbers) -> list[Code]:
        """Like `code`, for many."""
        return [self.code(number) for number in numbers.tolist()]

    def table(self, guesses: Numbers, codes: Numbers) -> Answers:
        """The answers to many guesses: a row for each guess."""
        return np.stack([self.answers(self.code(guess), codes) for guess in guesses.tolist()])

    def sizes(self, guesses: Numbers, codes: Numbers) -> Sizes:
        return part_sizes(self.table(guesses, codes), self.answer_count)

    def costs(self, guesses: Numbers, codes: Numbers, measure: Measure) -> Costs:
        return table_costs(self.table(guesses, codes), self.answer_count, measure)

    def weigher(self, count: int, codes: Numbers, weights: Weighings, measure: Measure) -> Weigher:
        """Prepare to weigh the parts of `count` guesses."""
        return lambda guesses: weighted_costs(
            self.table(guesses, codes), self.answer_count, weights, measure
        )

    def judge(self, guesses: Numbers, codes: Numbers, measure: Measure) -> tuple[Cost, int]:
        """The cost by a measure, with any weights, and how many of the guesses to try at once."""
        step = self.batch_size(codes, min(self.answer_count, SPARSE * len(codes)))
        if not measure.by_weight or (weights := self.uneven(codes)) is None:
            return partial(self.costs, measure=measure), step
        weigh, mean = self.weigher(len(guesses), codes, weights, measure), weights.mean()
        step = min(step, 1 + PAIRS_WEIGHED_AT_ONCE // len(codes))
        return lambda some, _: weigh(some) / mean, step

    def legal(self, turns: Turns) -> Numbers:
        """The guesses that the rules allow after these turns."""
        return self.everything

    def distinct(self, turns: Turns, codes: Numbers, limits: Limits = NO_LIMITS) -> Numbers:
        """The legal guesses, without those that a symmetry of the position maps to a lower one.
        If time runs out, some of those stay in."""
        return self.legal(turns)

    @property
    def colours(self) -> int:
        """How many `colour_sets` speaks of."""
        return 0

    @property
    def slot_by_slot(self) -> bool:
        """Whether the game stays the same even if the colours of one slot alone are renamed."""
        return False

    @property
    def landmarks(self) -> list[list[int]]:
        """Made-up rows of `colour_sets`: a symmetry that keeps them keeps the weights too."""
        return []

    def colour_sets(self, guesses: Numbers) -> Numbers | None:
        """For a game that is the same under any renaming of colours and any order of slots: a row
        for each guess, with a mask of the colours in each slot."""
        return None

    def matches(self, codes: Numbers) -> NDArray[np.uint8] | None:
        """For a game whose response is some pegs that fit, of so many that match: a row for each
        code, with how many it matches of each choice of colours that a guess can have.

        Its answers must be numbered by the pegs that match, and then by those that fit."""
        return None

    def traits(self, guesses: Numbers) -> NDArray[np.bool_] | None:
        """For a game in which turns forbid guesses: a row of traits for each guess. A guess is
        legal if it has every trait that an earlier guess shares with the secret."""
        return None

    def candidates(
        self, turns: Turns, codes: Numbers, only_possible: bool, limits: Limits = NO_LIMITS
    ) -> Numbers:
        guesses = self.distinct(turns, codes, limits)
        return common(guesses, codes) if only_possible else guesses

    def best(self, turns: Turns, codes: Numbers, criteria: Criteria, limits: Limits) -> Ranked:
        if criteria.top == 1 and len(codes) <= min(FEW_CODES, self.pairs_at_once // len(codes)):
            # Nothing beats a possible code that tells all the others apart.
            perfect = codes[self.costs(codes, codes, PARTS) == -len(codes)]
            if len(perfect) and self.uneven(codes) is None:
                return perfect[:1], True
            if len(perfect):  # But a likelier one may be as good.
                criteria = criteria._replace(only_possible=True)
        guesses = self.candidates(turns, codes, criteria.only_possible, limits.share(0.5))
        cost, step = self.judge(guesses, codes, criteria.measure)
        return self.rank_by(cost, guesses, codes, criteria.top, limits, step)

    def rank_by(
        self, cost: Cost, guesses: Numbers, codes: Numbers, top: int, limits: Limits, step: int = 0
    ) -> Ranked:
        """Like `best`, for any guesses and any cost."""
        step = step or self.batch_size(codes)
        each = range(0, len(guesses), step)
        done = limits.until_expired(SCORING, lambda at: cost(guesses[at : at + step], codes), each)
        costs = np.concatenate(done)
        best = best_first(guesses[: len(costs)], costs, codes, top, self.uneven(codes))
        return best, len(costs) == len(guesses)

    def batch_size(self, codes: Numbers, answers: int = 0) -> int:
        """How many guesses to score between two looks at the clock, with a size for each answer."""
        in_memory = (1 << 22) // max(64, answers or self.answer_count)
        return max(1, min(self.pairs_at_once // len(codes), in_memory))

    def turns_at(self, level: Level, node: int) -> Turns:
        path = zip(level.guesses[node].tolist(), level.answers[node].tolist(), strict=True)
        return [Turn(self.code(guess), self.response(answer)) for guess, answer in path]

    def sizes_in_batches(
        self, level: Level, node: int, only_possible: bool, step: int
    ) -> Iterator[Batch]:
        """The guesses worth scoring in a position, lowest first, about `step` at a time."""
        codes = level.codes_at(node)
        guesses = self.candidates(self.turns_at(level, node), codes, only_possible)
        for at in range(0, len(guesses), step):
            yield guesses[at : at + step], self.sizes(guesses[at : at + step], codes)

    def choose(self, level: Level, criteria: Criteria, limits: Limits) -> Numbers:
        """The best guess in each position of a level."""

        def choose_one(node: int) -> int:
            turns = self.turns_at(level, node)
            best, exhaustive = self.best(turns, level.codes_at(node), criteria, inner)
            if not exhaustive:
                inner.check_time()
            return int(best[0])

        if not criteria.only_possible:
            self.legal(())  # Refuses a board whose guesses are too many to list.
        favoured = level if self.weights is None else _likeliest_first(level, self.weights)
        chosen = favoured.codes[level.starts[:-1]]
        nodes = self.choose_small(favoured, chosen, criteria, limits)
        if self.weights is not None and criteria.measure.by_weight:
            nodes = np.union1d(nodes, self._swayed(level, chosen, self.weights, limits))
        inner = Limits(limits.threads if len(nodes) == 1 else 1, limits.deadline)
        chosen[nodes] = limits.to_the_end(SCORING, choose_one, nodes.tolist())
        return chosen

    def choose_small(
        self, level: Level, chosen: Numbers, criteria: Criteria, limits: Limits
    ) -> Nodes:
        """Fill in `chosen` where that needs no `best`, and return the other positions. It starts
        as each position's first code, which is best where there are only one or two. The codes
        come in the order in which they win ties, and their weights are not heeded."""
        return np.flatnonzero(np.diff(level.starts) > 2).astype(np.int32)

    def _swayed(self, level: Level, chosen: Numbers, weights: Weighings, limits: Limits) -> Nodes:
        """The positions in which weights may favour another guess than `choose_small` chose. They
        favour none over one that tells all the codes apart."""
        held, starts, sizes = weights.take(level.codes), level.starts[:-1], np.diff(level.starts)
        lightest, heaviest = np.minimum.reduceat(held, starts), np.maximum.reduceat(held, starts)
        nodes = np.arange(len(sizes)).repeat(sizes)
        parts = np.unique(nodes * self.answer_count + self.level_answers(level, chosen, limits))
        told_apart = np.bincount(parts // self.answer_count) == sizes
        settled = told_apart & (lightest > NEGLIGIBLE * heaviest)
        return np.flatnonzero((lightest < heaviest) & (sizes > 2) & ~settled).astype(np.int32)

    def level_answers(self, level: Level, chosen: Numbers, limits: Limits) -> Answers:
        """What each code of a level answers to the guess chosen for its position."""
        guesses, pieces = chosen.repeat(np.diff(level.starts)), []
        for start in limits.checking(range(0, len(guesses), CODES_IN_A_PIECE)):
            piece = slice(start, start + CODES_IN_A_PIECE)
            played, rows = np.unique(guesses[piece], return_inverse=True)
            pieces.append(self.table(played, level.codes[piece])[rows, np.arange(len(rows))])
        return np.concatenate(pieces)

    def tallies(self, codes: Numbers) -> dict[str, tuple[int, int]] | None:
        """For each symbol, the least and the most of it in a code, if that is quick to find."""
        return None

    def symbols(self, codes: Numbers) -> tuple[Sequence[str], NDArray[Any]]:
        """Some symbols, and a row for each slot with the place among them of each code's own."""
        slots = zip(*(self.rules.pegs(self.code(code)) for code in codes.tolist()), strict=False)
        places: dict[str, int] = {}
        rows = [[places.setdefault(peg.symbol, len(places)) for peg in pegs] for pegs in slots]
        return list(places), np.array(rows, np.intp)
