"""A position on a board too large to list. It does no work, and loads nothing, until asked."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from pegwise import _native
from pegwise._games.pegs.rules import Pegs
from pegwise._model.limits import Limits, now
from pegwise._model.seeds import seeded_number
from pegwise._model.vocabulary import Code, Turn
from pegwise._positions.position import BestGuesses, Count, Outcomes, Position, Split, contradiction
from pegwise._reading.history import TurnLike

if TYPE_CHECKING:
    from pegwise._games.pegs.huge.sets import CodeSet
    from pegwise._positions.measure import Measure

FIND_SECONDS, OUTCOMES_SECONDS = 10.0, 2.0
"""How long to search, if no limit is set."""
QUICK_GUESSES = 10
"""Climbing for more guesses may find a better first. So the adviser always climbs for so many."""
COUNTING_SHARE = 0.6
"""Of the time for a move. The rest is for choosing the guess."""


class Huge(Position):
    rules: Pegs

    def __init__(
        self,
        rules: Pegs,
        new_limits: Callable[[], Limits],
        turns: tuple[Turn, ...] = (),
        before: "Huge | None" = None,
    ) -> None:
        """`new_limits` starts the clock for a question that brings no `Limits` of its own."""
        super().__init__(rules, turns)
        self._new_limits = new_limits
        self._before = before
        self._known: CodeSet | None = None
        self._loaded_at: Callable[[], float] = before._loaded_at if before else cache(_load)

    def after(self, turn: TurnLike) -> "Huge":
        return Huge(self.rules, self._new_limits, (*self.turns, self._read_turn(turn)), self)

    def __reduce__(self) -> tuple[type["Huge"], tuple[object, ...]]:
        """A pickle holds only the rules and the turns."""
        return Huge, (self.rules, Limits.within, self.turns)

    @property
    def count(self) -> Count:
        return self.settle(self._new_limits())

    def settle(self, limits: Limits) -> Count:
        return self._codes(limits).count if self.turns else Count(self.rules.size)

    def require_codes(self, limits: Limits | None = None) -> None:
        super().require_codes(limits and limits.share(COUNTING_SHARE))

    def __iter__(self) -> Iterator[Code]:
        return self.iterate(None)

    def iterate(self, limits: Limits | None) -> Iterator[Code]:
        batches = self._codes(limits).batches(lambda: self._started(limits, FIND_SECONDS))
        return (self.rules.spell(code.tolist()) for batch in batches for code in batch.T)

    def sample(self, size: int, seed: int = 0) -> list[Code]:
        return self.sample_within(size, seed, self._new_limits())

    def sample_within(self, size: int, seed: int, limits: Limits) -> list[Code]:
        codes = self._real_codes(limits)
        drawn = codes.sample(max(size, 0), seeded_number(2**64, seed), self._started(limits))
        return list(map(self.rules.spell, drawn.T.tolist()))

    def split(self, guess: Code) -> Split:
        guess = self.rules.notation.read_played(guess)
        split = self._codes().pooled(self._started()).split(self.rules, guess, guess in self)
        return replace(split, position=self)

    def odds(self) -> list[dict[str, float]]:
        if not self.turns:
            even = dict.fromkeys(self.rules.symbols.each, 1 / self.rules.colours)
            return [even.copy() for _ in range(self.rules.slots)]
        return self._codes().pooled(self._started()).odds(self.rules)

    @property
    def odds_are_exact(self) -> bool:
        return not self.turns or self._codes().whole

    def tallies(self) -> dict[str, tuple[int, int]]:
        if not self.turns or self.count == Count(0):
            return {}
        bounds = self._codes().bag_bounds(self.rules, self.turns)
        return dict(zip(self.rules.symbols.each, bounds, strict=True))

    def find(self, limits: Limits) -> Code | None:
        from pegwise._games.pegs.huge.clues import Clues
        from pegwise._games.pegs.huge.witnesses import find

        limits = self._started(limits, FIND_SECONDS)
        known = self._at_hand()
        found = known.real_pool(limits) if known else None
        found = find(Clues.of(self.rules, self.turns), limits) if found is None else found
        return self.rules.spell(found[:, 0].tolist()) if found.size else None

    def outcomes(self, guess: Code, limits: Limits) -> Outcomes:
        from pegwise._games.pegs.huge.witnesses import outcomes

        limits = self._started(limits, OUTCOMES_SECONDS)
        return outcomes(self.rules, self.turns, guess, self._at_hand(), limits)

    def best_guesses(
        self, measure: "Measure", top: int, only_possible: bool, limits: Limits
    ) -> BestGuesses:
        from pegwise._games.pegs.huge.climbing import best_splits

        limits = self._started(limits)
        codes = (self._real_codes if only_possible else self._codes)(limits.share(COUNTING_SHARE))
        splits = best_splits(self.rules, self.turns, codes, measure, top, only_possible, limits)
        return BestGuesses([replace(split, position=self) for split in splits], False)

    def quick_guesses(self, top: int, only_possible: bool, limits: Limits) -> BestGuesses:
        from pegwise._positions.measure import ENTROPY

        splits, _ = self.best_guesses(ENTROPY, QUICK_GUESSES, only_possible, limits.untimed())
        return BestGuesses(splits[:top], False)

    def _codes(self, limits: Limits | None = None) -> "CodeSet":
        """Threads may race to fill this in. That wastes time, but leaves no lock to a fork."""
        from pegwise._games.pegs.huge.counting import count_codes

        if codes := self._at_hand():
            return codes
        if limits and not limits.timed and (own := self._new_limits()).timed:
            limits = limits.at_most(own.seconds_left)
        self._known = count_codes(self.rules, self.turns, self._started(limits))
        return self._known

    def _at_hand(self) -> "CodeSet | None":
        """The codes, if they are counted already, or an earlier position holds them all."""
        earlier = self._before
        while earlier and not self._known:
            if earlier._known and earlier._known.whole:
                self._known = earlier._known.fitting(self.rules, self.turns[len(earlier.turns) :])
            earlier = earlier._before
        return self._known

    def _real_codes(self, limits: Limits) -> "CodeSet":
        """Like `_codes`, but searching on if only near misses are known."""
        codes = self._codes(limits).searched(self._started(limits, FIND_SECONDS))
        if codes.count == Count(0):
            raise contradiction(self.rules)
        return codes

    def _started(self, limits: Limits | None = None, default_seconds: float = 0) -> Limits:
        """No deadline lies before the engine is loaded, or loading would use up the overtime."""
        limits = limits or self._new_limits()
        limits = replace(limits, deadline=max(limits.deadline, self._loaded_at()))
        return limits.at_most(default_seconds) if default_seconds and not limits.timed else limits


def _load() -> float:
    _native.available()
    return now()
