"""What a guess loses against the adviser's, where the exact search can say."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from pegwise._model.cached import cached_property
from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits
from pegwise._model.vocabulary import Code
from pegwise._positions.position import Position
from pegwise._strategies.auto import auto, is_advised
from pegwise._strategies.reach import Reach, with_fixed_memory
from pegwise._strategies.strategy import Advice, Options

TABLE_REACH = Reach(effort=2e7)
"""For all the rows of a table, which nobody should have to wait for."""


def exact_losses(
    advice: Advice, guesses: Sequence[Code], reach: Reach, limits: Limits, only_possible: bool
) -> list[float | None]:
    """In guesses on average. None where the advice is not proven, or the effort ran out."""
    if not advice.proven:
        return [None] * len(guesses)
    position, least = advice.position, advice.means[0]
    means = {
        guess: least if is_advised(advice, guess) else _plain_mean(position, guess)
        for guess in guesses
    }
    unknown = [guess for guess in guesses if means[guess] is None]
    if unknown and (solver := reach.solver(position, only_possible)):
        limits = with_fixed_memory(limits)
        with suppress(LimitError):
            for guess in limits.checking(unknown):
                means[guess] = solver.total_after(position, guess, limits) / position.weight
    return [
        None if (mean := means[guess]) is None else without_noise(mean - least) for guess in guesses
    ]


def without_noise(guesses: float) -> float:
    """0 for what is only rounding, whose sign differs from one machine to another."""
    return guesses if abs(guesses) > 1e-9 else 0.0


def _plain_mean(position: Position, guess: Code) -> float | None:
    """Parts of one or two equally likely codes need no search: each code is tried in turn."""
    split = position.split(guess)
    if position.settles(split, 1):
        return 2 - split.chance
    if not position.settles(split, 2) or split.weights:
        return None
    count = position.count.value
    return (count + sum(2 * size - 1 for size in split.sizes.values()) - split.possible) / count


@dataclass
class SecondOpinion:
    """The adviser's word on a ranking. It costs more than the ranking, so it waits to be asked."""

    position: Position
    guesses: Sequence[Code]
    options: Options
    """Without limits, whose clock starts when it is asked."""
    threads: int | None
    time_limit: float | None
    known: Advice | None
    """The advice, if the ranking is the adviser's own."""

    def within(self, time_limit: float | None) -> "SecondOpinion":
        return replace(self, time_limit=time_limit)

    @cached_property
    def _limits(self) -> Limits:
        return Limits.within(self.threads, self.time_limit)

    @cached_property
    def advice(self) -> Advice:
        return self.known or auto(self.position, replace(self.options, limits=self._limits))

    @cached_property
    def lost(self) -> Sequence[float | None]:
        only_possible = self.options.only_possible
        return exact_losses(self.advice, self.guesses, TABLE_REACH, self._limits, only_possible)

    @property
    def better(self) -> Advice | None:
        advice = self.advice
        looked_ahead = bool(advice.means)
        if not looked_ahead or is_advised(advice, self.guesses[0]) or self.lost[0] == 0:
            return None
        return advice
