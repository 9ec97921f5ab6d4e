"""A position whose possible codes are held in a list. Everything about it is exact."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError
from pegwise._model.limits import Limits
from pegwise._model.rules import Rules
from pegwise._model.seeds import seeded_number
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._model.weights import Weights
from pegwise._positions.measure import (
    ENTROPY,
    Costs,
    Measure,
    Numbers,
    Sizes,
    Weighings,
    spread,
)
from pegwise._positions.position import BestGuesses, Count, Outcomes, Position, Split
from pegwise._positions.splitter import Criteria, Splitter
from pegwise._positions.tables import part_weights
from pegwise._reading.history import TurnLike

SPLITS_AT_ONCE = 256
PAIRS_AT_ONCE = 1 << 22
WEIGHED_IN_A_MOVE = 1 << 29


class Listed(Position):
    def __init__(
        self, rules: Rules, splitter: Splitter, turns: tuple[Turn, ...], codes: Numbers
    ) -> None:
        super().__init__(rules, turns)
        self.splitter = splitter
        self.codes = codes

    @property
    def count(self) -> Count:
        return Count(len(self.codes)) if self.splitter.weights is None else self._weighed

    @cached_property
    def _weighed(self) -> Count:
        assert self.splitter.weights is not None
        total, bits = int(self.splitter.weights.take(self.codes).sum()), None
        if self.weights is not None:
            chances = self.weights[self.weights > 0] / total
            bits = float(chances @ np.log2(1 / chances))
        return Count(len(self.codes), weight=total, entropy=bits)

    @cached_property
    def weights(self) -> Weighings | None:
        """Of the codes. None where they are as likely as each other."""
        return self.splitter.uneven(self.codes)

    def chances(self, top: int | None = None) -> dict[Code, float]:
        if self.splitter.weights is None and self.weights is None:
            return {}
        weights = np.ones(len(self.codes), np.int64) if self.weights is None else self.weights
        order = np.argsort(-weights, kind="stable")[:top]
        chances = (weights[order] / weights.sum()).tolist()
        return dict(zip(self.splitter.spelled(self.codes[order]), chances, strict=True))

    def __iter__(self) -> Iterator[Code]:
        return map(self.splitter.code, map(int, self.codes))

    def after(self, turn: TurnLike) -> "Listed":
        turn = self._read_turn(turn)
        answers = self.splitter.answers(turn.guess, self.codes)
        given = np.flatnonzero(np.bincount(answers)).tolist()
        wanted = [answer for answer in given if self.splitter.response(answer) == turn.response]
        codes = self.codes[answers == wanted[0]] if wanted else self.codes[:0]
        return type(self)(self.rules, self.splitter, (*self.turns, turn), codes)

    def parts(self, guess: Code) -> dict[Response, "Listed"]:
        """The position after each response that can come, the win among them."""
        answers = self.splitter.answers(guess, self.codes)
        parts = {}
        for answer in np.flatnonzero(np.bincount(answers)).tolist():
            turn = Turn(guess, self.splitter.response(answer))
            codes = self.codes[answers == answer]
            parts[turn.response] = type(self)(self.rules, self.splitter, (*self.turns, turn), codes)
        return parts

    def split(self, guess: Code) -> Split:
        guess = self.rules.notation.read_played(guess)
        sizes = np.bincount(self.splitter.answers(guess, self.codes))
        return self._split(guess, self.splitter.number(guess), sizes)

    def quick_split(self, guess: Code) -> Split:
        return self.splits(np.array([self.splitter.number(guess)], np.int32))[0]

    def splits(self, guesses: Numbers) -> list[Split]:
        """Like `split`, for many guesses on the fast kernel."""
        rows = zip(guesses.tolist(), self.splitter.sizes(guesses, self.codes), strict=True)
        return [self._split(self.splitter.code(guess), guess, sizes) for guess, sizes in rows]

    def _split(self, guess: Code, number: int | None, sizes: NDArray[Any]) -> Split:
        given = np.flatnonzero(sizes)
        responses = map(self.splitter.response, given.tolist())
        parts = dict(zip(responses, sizes[given].tolist(), strict=True))
        if self.weights is None:
            return Split(guess, parts, self._holds(number), position=self)
        sums = np.bincount(self.splitter.answers(guess, self.codes), self.weights)[given]
        weights = dict(zip(parts, map(int, sums), strict=True))
        own = self.rules.weight_of(guess)
        return Split(guess, parts, self._holds(number), weights=weights, weight=own, position=self)

    def __contains__(self, code: Code) -> bool:
        try:
            return self._holds(self.splitter.number(self.rules.notation.read_played(code)))
        except InputError:
            return False

    def _holds(self, number: int | None) -> bool:
        if number is None:
            return False
        place = self.codes.searchsorted(np.int32(number))
        return bool(place < len(self.codes) and self.codes[place] == number)

    def sample(self, size: int, seed: int = 0) -> list[Code]:
        self.require_codes()
        if self.weights is None:
            places = [seeded_number(len(self.codes), seed, draw) for draw in range(size)]
        else:
            sums = self.weights.cumsum()
            draws = [seeded_number(int(sums[-1]), seed, draw) for draw in range(size)]
            places = sums.searchsorted(draws, "right").tolist()
        return [self.splitter.code(int(self.codes[place])) for place in places]

    def listed(self) -> "Listed":
        return self

    def require_listed(self, work: str) -> "Listed":
        return self

    def legal(self, only_possible: bool) -> Numbers:
        """The guesses that may be played, symmetric ones included."""
        return self.codes if only_possible else self.splitter.legal(self.turns)

    def candidates(self, only_possible: bool, limits: Limits) -> Numbers:
        """The guesses worth scoring."""
        return self.splitter.candidates(self.turns, self.codes, only_possible, limits)

    def foresee(self, guesses: Numbers) -> Sizes:
        """For each guess and answer, the codes that would be left."""
        return self.splitter.sizes(guesses, self.codes)

    def foresee_chances(self, guesses: Numbers) -> Costs:
        """For each guess and answer, how likely that answer is."""
        if self.weights is None:
            return self.foresee(guesses) / len(self.codes)
        step = 1 + PAIRS_AT_ONCE // len(self.codes)
        batches = (guesses[at : at + step] for at in range(0, len(guesses), step))
        tables = (self.splitter.table(batch, self.codes) for batch in batches)
        weights = [part_weights(each, self.splitter.answer_count, self.weights) for each in tables]
        return np.vstack(weights) / int(self.weights.sum())

    @property
    def _guesses_in_a_move(self) -> float:
        pairs = self.splitter.pairs_in_a_move
        if self.weights is not None:
            pairs = min(pairs, WEIGHED_IN_A_MOVE)
        return pairs / len(self.codes)

    @property
    def effort(self) -> float:
        return self.splitter.listed_guesses / self._guesses_in_a_move

    def quick_guesses(self, top: int, only_possible: bool, limits: Limits) -> BestGuesses:
        if self.effort > 1 and not limits.expired:
            guesses = self._quick_candidates(only_possible, limits)
            most = max(2, int(self._guesses_in_a_move))
            if len(guesses) > most:  # Or else symmetry has spared enough of them.
                tried = np.union1d(spread(guesses, most // 2), spread(self.codes, most // 2))
                return self._best_among(tried, ENTROPY, top, limits)._replace(exhaustive=False)
        return self.best_guesses(ENTROPY, top, only_possible, limits)

    def _quick_candidates(self, only_possible: bool, limits: Limits) -> Numbers:
        listed = self.splitter.listed_guesses == self.splitter.guess_count
        return self.candidates(only_possible, limits) if listed else self.codes

    def _best_among(
        self, guesses: Numbers, measure: Measure, top: int, limits: Limits
    ) -> BestGuesses:
        cost, step = self.splitter.judge(guesses, self.codes, measure)
        best, whole = self.splitter.rank_by(cost, guesses, self.codes, top, limits, step)
        return self.with_splits(best, whole, limits)

    def best_guesses(
        self, measure: Measure, top: int, only_possible: bool, limits: Limits
    ) -> BestGuesses:
        criteria = Criteria(measure, top, only_possible)
        return self.with_splits(
            *self.splitter.best(self.turns, self.codes, criteria, limits), limits
        )

    def best_sampled(
        self, size: int, seed: int, top: int, only_possible: bool, limits: Limits
    ) -> BestGuesses:
        guesses = pool = self.legal(only_possible)
        if size < len(pool):
            random = np.random.default_rng(seed)
            drawn = random.choice(pool, size - 1, replace=False)
            likely = self.codes if self.weights is None else self.codes[[self.weights.argmax()]]
            guesses = np.union1d(drawn, random.choice(likely, 1))
        splits, whole = self._best_among(guesses, ENTROPY, top, limits)
        return BestGuesses(splits, whole and size >= len(pool))

    def with_splits(self, best: Numbers, exhaustive: bool, limits: Limits) -> BestGuesses:
        """Ranked guesses with their splits, for as many as there is time to split."""
        step = min(SPLITS_AT_ONCE, 1 + PAIRS_AT_ONCE // len(self.codes))
        starts = limits.in_time(range(0, len(best), step))
        splits = [split for start in starts for split in self.splits(best[start : start + step])]
        return BestGuesses(splits, exhaustive and len(splits) == len(best))

    def outcomes(self, guess: Code, limits: Limits) -> Outcomes:
        parts = self.parts(guess)
        return Outcomes({each: next(iter(part)) for each, part in parts.items()}, parts=parts)

    def tallies(self) -> dict[str, tuple[int, int]]:
        return (self.splitter.tallies(self.codes) if len(self.codes) else {}) or super().tallies()

    def odds(self) -> list[dict[str, float]]:
        symbols, slots = self.splitter.symbols(self.codes)
        odds = []
        for slot in slots:
            counts = np.bincount(slot)
            shares = counts if self.weights is None else np.bincount(slot, self.weights)
            present = np.flatnonzero(counts).tolist()
            odds.append({symbols[at]: float(shares[at] / shares.sum()) for at in present})
        return odds

    @property
    def odds_are_exact(self) -> bool:
        return True

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds no arrays: the turns are played again."""
        return _replayed, (type(self.splitter), self.rules, self.turns, type(self))


def _replayed(
    kind: Callable[[Rules, Weights | None], Splitter],
    rules: Rules,
    turns: tuple[Turn, ...],
    made: type[Listed],
) -> Listed:
    splitter = kind(rules.plain, rules.codemaker.weights)
    return reduce(made.after, turns, made(rules, splitter, (), splitter.secrets))
