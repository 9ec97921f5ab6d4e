"""A position where responses may be false: each possible code, with the lies that it has left.

Which codes are possible is exact. Their chances are those against the codemaker of `Codemaker`.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegwise._model.cached import cached_property
from pegwise._model.codemaker import DECOY_ODDS
from pegwise._model.errors import InputError
from pegwise._model.limits import Limits
from pegwise._model.messages import LeaveOut, Remedy
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._model.weights import MAX_TOTAL
from pegwise._positions.listed import Listed
from pegwise._positions.measure import (
    ENTROPY,
    Costs,
    Measure,
    Numbers,
    Sizes,
    Weighings,
    best_first,
    spread,
)
from pegwise._positions.position import BestGuesses, Count, Position, Split
from pegwise._positions.splitter import PAIRS_WEIGHED_AT_ONCE, SCORING, Ranked, Splitter
from pegwise._positions.tables import Answers, part_weights
from pegwise._reading.history import TurnLike

DECOY = 1 / DECOY_ODDS
SAMPLE = 200
PAIRS_IN_A_MOVE = 1 << 24
TIE_BREAK = 1e-4
"""A lie can save any code at first, so sizes tie, and information must decide."""


class LyingPosition(Listed):
    def __init__(
        self, rules: Rules, splitter: Splitter, turns: tuple[Turn, ...], codes: Numbers
    ) -> None:
        super().__init__(rules, splitter, turns, codes)
        self.lies_left = np.full(len(codes), self.rules.lies, np.int8)
        weights = self.splitter.uneven(codes)
        self._likelihoods = np.ones(len(codes)) if weights is None else weights + 1 / MAX_TOTAL

    def after(self, turn: TurnLike) -> "LyingPosition":
        turn = self._read_turn(turn)
        splitter = self.splitter
        given = splitter.answers(turn.guess, splitter.secrets)
        answers = np.unique(given).tolist()
        agrees = np.isin(given, [a for a in answers if splitter.response(a) == turn.response])
        true = agrees[splitter.secrets.searchsorted(self.codes)]
        left = self.lies_left - ~true
        kept = true if self.rules.wins(turn) else (left >= 0) & ~self._is(turn.guess)
        rivals = len(given) - self.rules.is_secret(turn.guess)
        decoy = DECOY * (self.lies_left > 0)
        likelihood = (1 - decoy) * true + decoy * max(1, agrees.sum()) / max(1, rivals)
        position = LyingPosition(self.rules, splitter, (*self.turns, turn), self.codes[kept])
        position.lies_left, position._likelihoods = left[kept], (self._chances * likelihood)[kept]
        return position

    def _is(self, guess: Code) -> NDArray[np.bool_]:
        return np.asarray(self.codes == self.splitter.number(guess))

    @cached_property
    def _chances(self) -> Costs:
        return np.asarray(self._likelihoods / self._likelihoods.sum())

    @cached_property
    def weights(self) -> Weighings | None:
        weights = np.ceil(self._chances * MAX_TOTAL).astype(np.int64)
        return weights if (weights != weights[:1]).any() else None

    @cached_property
    def count(self) -> Count:
        return Count(len(self.codes), entropy=float(_bits(self._chances).sum()))

    def parts(self, guess: Code) -> dict[Response, Listed]:
        """They overlap: a code with a lie left is in all but the win."""
        return {each: self.after(Turn(guess, each)) for each in self.split(guess).sizes}

    def split(self, guess: Code) -> Split:
        guess = self.rules.notation.read_played(guess)
        given = self.splitter.answers(guess, self.splitter.secrets)
        sizes, chances, noise = self._foresee(given[None], [self.splitter.number(guess)])
        parts = {self.splitter.response(a): a for a in np.flatnonzero(sizes[0]).tolist()}
        shares = np.ceil(chances[0] * MAX_TOTAL)
        return Split(
            guess,
            {response: int(sizes[0, answer]) for response, answer in parts.items()},
            guess in self,
            weights={response: int(shares[answer]) for response, answer in parts.items()},
            weight=int(np.ceil(self._chances[self._is(guess)].sum() * MAX_TOTAL)),
            noise=float(noise[0]),
            position=self,
        )

    def splits(self, guesses: Numbers) -> list[Split]:
        return list(map(self.split, self.splitter.spelled(guesses)))

    def _foresee(self, table: Answers, guesses: Any) -> tuple[NDArray[Any], Costs, Costs]:
        """From what every secret answers to some guesses: for each guess and response, the codes
        that would be left and the chance; and for each guess, the bits that are only noise."""
        secrets, width = self.splitter.secrets, self.splitter.answer_count
        guesses = np.array(guesses)[:, None]
        decoys = part_weights(table, width, secrets != guesses)
        decoys /= np.maximum(1, decoys.sum(axis=1, keepdims=True))
        table = table[:, secrets.searchsorted(self.codes)]
        lying = (self.lies_left > 0) & (self.codes != guesses)
        at_risk = part_weights(table, width, lying * self._chances)
        risk = at_risk.sum(axis=1, keepdims=True)
        chances = part_weights(table, width, self._chances) + DECOY * (risk * decoys - at_risk)
        sizes = part_weights(table, width, ~lying) + (decoys > 0) * lying.sum(axis=1)[:, None]
        false = _bits(DECOY * decoys)
        noise = risk * false + at_risk * (_bits(1 - DECOY + DECOY * decoys) - false)
        return sizes, chances, noise.sum(axis=1)

    def _costs(self, measure: Measure, guesses: Numbers) -> Costs:
        table = self.splitter.table(guesses, self.splitter.secrets)
        sizes, chances, noise = self._foresee(table, guesses)
        told: Costs = _bits(chances).sum(axis=1) - noise
        if measure is ENTROPY:
            return -told * len(self.codes)
        by_weight = measure.by_weight
        costs = by_weight(chances, sizes).sum(axis=1) if by_weight else measure.costs(sizes)
        return (costs - TIE_BREAK * told) * len(self.codes)

    def foresee(self, guesses: Numbers) -> Sizes:
        return np.vstack([sizes for sizes, _ in self._foreseen(guesses)]).astype(np.int32)

    def foresee_chances(self, guesses: Numbers) -> Costs:
        return np.vstack([chances for _, chances in self._foreseen(guesses)])

    def _foreseen(self, guesses: Numbers) -> Iterator[tuple[NDArray[Any], Costs]]:
        for batch in self._batches(guesses):
            yield self._foresee(self.splitter.table(batch, self.splitter.secrets), batch)[:2]

    def _batches(self, guesses: Numbers) -> list[Numbers]:
        step = 1 + PAIRS_WEIGHED_AT_ONCE // (4 * self.rules.size + self.splitter.answer_count)
        return [guesses[at : at + step] for at in range(0, len(guesses), step)]

    @property
    def _guesses_in_a_move(self) -> float:
        """A lie is drawn from all the secrets, so each guess is scored against them all."""
        return min(PAIRS_IN_A_MOVE, self.splitter.pairs_in_a_move) / self.rules.size

    def best_guesses(
        self, measure: Measure, top: int, only_possible: bool, limits: Limits
    ) -> BestGuesses:
        return self._best_among(self.candidates(only_possible, limits), measure, top, limits)

    def quick_guesses(self, top: int, only_possible: bool, limits: Limits) -> BestGuesses:
        guesses = self._quick_candidates(only_possible, limits)
        most = max(2, int(self._guesses_in_a_move))
        if len(guesses) <= most:
            return self._best_among(guesses, ENTROPY, top, limits)
        affordable = max(most, self.splitter.pairs_in_a_move // SAMPLE)
        promising, _ = self._promising(spread(guesses, affordable), limits)
        likeliest = self.codes[np.argsort(-self._chances, kind="stable")[: most // 2]]
        tried = np.union1d(promising[: most // 2], likeliest)
        return self._best_among(tried, ENTROPY, top, limits)._replace(exhaustive=False)

    def _promising(self, guesses: Numbers, limits: Limits) -> Ranked:
        """The guesses, by how well they would split a sample if no response were false."""
        drawn = self._chances.cumsum().round(12).searchsorted(np.arange(0.5, SAMPLE) / SAMPLE)
        rough = partial(self.splitter.costs, measure=ENTROPY)
        sample = np.unique(self.codes[drawn])
        return self.splitter.rank_by(rough, guesses, sample, len(guesses), limits.share(0.5))

    def _best_among(
        self, guesses: Numbers, measure: Measure, top: int, limits: Limits
    ) -> BestGuesses:
        guesses, whole = self._promising(guesses, limits)  # In case time runs out.
        batches = self._batches(guesses)
        costs = np.concatenate(
            limits.until_expired(SCORING, partial(self._costs, measure), batches)
        )
        best = best_first(guesses[: len(costs)], costs, self.codes, top, self.weights)
        return self.with_splits(best, whole and len(costs) == len(guesses), limits)

    best_sampled = Position.best_sampled

    def listed(self) -> Any:
        """None, since what asks for it takes the parts of a guess to be disjoint."""
        return None

    def require_listed(self, work: str) -> Listed:
        raise InputError(f"{work} needs a game without lies.", Remedy(LeaveOut("lies")))


def _bits(chances: Costs) -> Costs:
    """The terms of the entropy."""
    return -chances * np.log2(np.maximum(chances, 1e-300))
