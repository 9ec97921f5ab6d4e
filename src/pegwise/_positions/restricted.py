"""A position of a user's game whose `check_guess` forbids some guesses.

Such a rule may depend on the order of the turns, and may forbid even the secret. So the codes that
are left are not the whole position, and no shortcut that assumes so is taken.
"""

from typing import Any

import numpy as np

from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError
from pegwise._model.limits import Limits
from pegwise._model.rules import is_legal
from pegwise._model.vocabulary import Code, Turn
from pegwise._positions.listed import Listed
from pegwise._positions.measure import ENTROPY, Measure, Numbers, common, spread
from pegwise._positions.position import BestGuesses, Split


class Restricted(Listed):
    def allows(self, code: Code) -> bool:
        return is_legal(self.rules, code, self.turns)

    def settles(self, split: Split, most: int) -> bool:
        return split.possible and len(self.codes) == 1

    @cached_property
    def _legal(self) -> Numbers:
        everything = self.splitter.everything
        allowed = [self.allows(guess) for guess in self.splitter.spelled(everything)]
        return everything.compress(allowed)

    def candidates(self, only_possible: bool, limits: Limits) -> Numbers:
        return self.legal(only_possible)

    def legal(self, only_possible: bool) -> Numbers:
        guesses = common(self._legal, self.codes) if only_possible else self._legal
        if not len(guesses):
            what = "possible code" if only_possible else "guess"
            raise InputError(f"After these turns, {self.rules.name} allows no {what} to be played.")
        return guesses

    def best_guesses(
        self, measure: Measure, top: int, only_possible: bool, limits: Limits
    ) -> BestGuesses:
        found = self._best_among(self.candidates(only_possible, limits), measure, top, limits)
        first = found.splits[0]
        if first.possible or first.parts > 1:
            return found
        # No guess tells anything, so play one after which a possible code is allowed.
        guesses = self.splitter.spelled(self._legal)
        opening = next(filter(self._makes_way, limits.in_time(guesses)), first.guess)
        return BestGuesses([self.split(opening)], found.exhaustive)

    def _makes_way(self, guess: Code) -> bool:
        after = self.after(Turn(guess, self.rules.respond(next(iter(self)), guess)))
        return any(map(after.allows, after))

    def best_sampled(
        self, size: int, seed: int, top: int, only_possible: bool, limits: Limits
    ) -> BestGuesses:
        guesses = self.candidates(only_possible, limits)
        if size >= len(guesses) or len(self.codes) == 1:
            return self.best_guesses(ENTROPY, top, only_possible, limits)
        drawn = np.random.default_rng(seed).choice(guesses, size - 1, replace=False)
        tried = np.union1d(drawn, spread(common(guesses, self.codes), 1))
        found = self._best_among(tried if len(tried) else guesses, ENTROPY, top, limits)
        return found._replace(exhaustive=False)

    def listed(self) -> Any:
        return None

    def require_listed(self, work: str) -> Listed:
        raise InputError(
            f"{work} takes a position to be the codes that are left. But the `check_guess` of "
            f"{self.rules.name} may depend on the order of the turns. The adviser and the one-move "
            "strategies obey it, and `pegwise evaluate` measures them."
        )
