"""The adviser's guess in a position, and what another loses against it, in guesses to go."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from pegwise._coach.review.estimates import Estimator, lost_by_formula, mean_by_formula
from pegwise._games.positions import widened
from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits
from pegwise._model.vocabulary import Code, Turn
from pegwise._positions.position import Count, Position, Split
from pegwise._reading.history import MAX_TURNS
from pegwise._strategies.auto import auto, is_advised
from pegwise._strategies.losses import exact_losses, without_noise
from pegwise._strategies.reach import Reach
from pegwise._strategies.strategy import Advice, Options

REACH = Reach(effort=6e8, codes=6000)
"""A poor guess leaves larger parts than any that the adviser had to solve."""


class BestGuess(NamedTuple):
    advice: Advice
    split: Split
    mean: float
    """The guesses needed on average, this one included."""
    rough: bool = False
    """Whether the mean is from a formula, since it could not be played out."""


class Grade(NamedTuple):
    best: BestGuess
    played: Split
    lost: float
    exact: bool


def counts_along(positions: Sequence[Position]) -> list[Count]:
    """The count at each position of a game. Where time ran out with no code found, its bits are
    estimated from the line through the nearest counts that are known. No estimate rises."""
    counts = [position.count for position in positions]
    known = [index for index, count in enumerate(counts) if not count.unknown]
    for index, count in enumerate(counts):
        if count.unknown:
            last = max(k for k in known if k < index)
            other = min((k for k in known if k > index), default=0)
            slope = (counts[other].bits - counts[last].bits) / (other - last or 1)
            bits = max(0.0, counts[last].bits + slope * (index - last))
            counts[index] = Count(round(2**bits), (1, counts[last].value))
        if index and not count.exact and counts[index].value > counts[index - 1].value:
            counts[index] = replace(counts[index], value=counts[index - 1].value)
    return counts


@dataclass
class Grader:
    """The adviser is the yardstick, so its own guess never loses anything."""

    rows: int | None
    limits: Limits

    def __post_init__(self) -> None:
        self._advised: dict[tuple[Turn, ...], Advice] = {}

    def _advise(self, position: Position, limits: Limits) -> Advice:
        known = self._advised.get(position.turns)
        if known is None or known.position.rules != position.rules:
            known = auto(position, Options(rows=self.rows, limits=limits))
            self._advised[position.turns] = known
        return known

    def best(self, position: Position, count: Count, share: float) -> BestGuess:
        """`share` is of the time that is left, if there is a time limit."""
        limits = self.limits.share(share)
        advice = self._advise(position, limits.share(0.6))
        split = advice.guesses[0]
        if advice.proven:
            return BestGuess(advice, split, advice.means[0])
        if (mean := self._played_out(position, split, split, limits)) is not None:
            return BestGuess(advice, split, mean)
        return BestGuess(advice, split, mean_by_formula(position, count, split), rough=True)

    def grade(self, position: Position, count: Count, guess: Code, share: float) -> Grade:
        limits = self.limits.share(share)
        best = self.best(position, count, 0.6 * share)
        played = position.split(guess)
        [lost] = exact_losses(best.advice, [guess], REACH, limits.share(0.7), False)
        if lost is not None:
            return Grade(best, played, lost, exact=True)
        if is_advised(best.advice, guess):
            return Grade(best, played, 0.0, exact=False)
        mean = None if best.rough else self._played_out(position, played, best.split, limits)
        lost = lost_by_formula(played, best.split) if mean is None else mean - best.mean
        if without_noise(lost) > 0:
            return Grade(best, played, lost, exact=False)
        if not best.advice.proven:  # The player may have done better than the adviser.
            best = best._replace(split=played, mean=best.mean + lost)
        return Grade(best, played, 0.0, exact=False)

    def best_play(self, position: Position, secret: Code) -> tuple[list[Position], bool]:
        """The position after each turn of a game that follows the adviser and hears no lie, and
        whether all of it is proven. There is no turn if time runs out first."""
        line: list[Position] = []
        proven = True
        count = position.count
        with suppress(LimitError):
            while len(line) < MAX_TURNS:
                moves_left = 2 + count.bits / 2
                advice = self._advise(position, self.limits.share(1 / moves_left))
                proven = proven and advice.proven
                guess = advice.guess
                position = position.after(Turn(guess, position.rules.respond(secret, guess)))
                count = position.settle(self.limits.share(0.1))
                if count == Count(0):
                    position = widened(position)
                line.append(position)
                if guess == secret:
                    return line, proven
                self.limits.check_time()
        return [], False

    def _played_out(
        self, position: Position, split: Split, best: Split, limits: Limits
    ) -> float | None:
        if position.listed():
            with suppress(LimitError):
                return Estimator(self.rows, limits).mean_after(position, split, best.entropy)
        return None
