"""The best guess in a position, and what another loses against it, in guesses until the win."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pegwise._coach.advice import advice_within
from pegwise._coach.book import look_up
from pegwise._coach.estimates import by_formula, played_out
from pegwise._coach.planning import Planner, at_risk, rows_to_plan
from pegwise._core.errors import LimitError
from pegwise._core.limits import Limits
from pegwise._core.position import Count, Position, Split
from pegwise._core.splitting.measure import ENTROPY
from pegwise._core.vocabulary import Code, Turn
from pegwise._games.positions import widened
from pegwise._search.solver import Solver, solver_for
from pegwise._strategies.strategy import Options

SEARCH_SHARE = 0.7
"""Of the time limit. The rest is for playing out."""
GOOD = 0.1
"""The most guesses that a good one loses."""


class BestGuess(NamedTuple):
    split: Split
    mean: float
    """The guesses needed on average, this one included."""
    exact: bool
    rough: bool = False
    """Whether the mean is from a formula, since it could not be played out."""


class Grade(NamedTuple):
    best: BestGuess
    played: Split
    lost: float
    exact: bool
    advised: bool
    """Whether it lost more than a good guess does, but is what the assistant suggests."""


def without_noise(guesses: float) -> float:
    """0 for what is only rounding, whose sign differs from one machine to another."""
    return guesses if abs(guesses) > 1e-9 else 0.0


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


class Grader:
    """Searches exactly until that first runs out of time, and estimates from then on.

    So ask about the last position of a game first: each earlier one is harder. A game with usual
    rows is never searched: the quickest play there is not the best.
    """

    def __init__(self, limits: Limits, guesses: int | None) -> None:
        self.limits, self.guesses = limits, guesses
        self.searching = limits.share(SEARCH_SHARE)
        self.solver: Solver | None = None
        """Of the earliest position that was solved."""

    def best(self, position: Position, count: Count, share: float) -> BestGuess:
        """`share` is of the time that is left, for an estimate."""
        return self._searched(position) or self._estimated(
            position, count, self.limits.share(share)
        )

    def grade(self, position: Position, count: Count, guess: Code, share: float) -> Grade:
        played, best = position.split(guess), self._searched(position)
        mean = _plain_mean(position, played)
        if mean is None and best and self.solver:
            with suppress(LimitError):
                mean = self.solver.total_after(position, guess, self.searching) / position._weight
        limits = self.limits.share(share)
        best = best or self._estimated(position, count, limits.share(0.6))
        exact = best.exact and (mean is not None or guess == best.split.guess)
        # No estimate outranks the book.
        if guess == best.split.guess or (not best.exact and look_up(position, guess)):
            mean = best.mean
        elif mean is None and not best.rough:
            mean = self._played_out(position, played, best.split, limits)
        if mean is None:
            mean = best.mean + _lost_by_formula(played, best.split)
        lost = max(0.0, without_noise(mean - best.mean))
        if not (best.exact or lost):
            best = best._replace(split=played, mean=mean)
        advised = lost > GOOD and self._is_advised(position, guess)
        return Grade(best, played, lost, exact, advised)

    def best_play(self, position: Position, best: BestGuess, secret: Code) -> Sequence[Position]:
        """The position after each turn of the best play, or none if time runs out first."""
        solver, line, guess = self.solver if best.exact else None, [], best.split.guess
        with suppress(LimitError):
            while True:
                position = position.after(Turn(guess, position.rules.respond(secret, guess)))
                if (count := position._settle(self.limits.share(0.1))) == Count(0):
                    position, solver = widened(position), None
                line.append(position)
                if guess == secret:
                    return line
                self.limits.check_time()
                if solver:
                    guess = _solved(solver, position, self.limits).split.guess
                else:
                    moves_left = 2 + count.bits / 2
                    guess = self._likely_best(position, self.limits.share(1 / moves_left)).guess
        return []

    def _searched(self, position: Position) -> BestGuess | None:
        seconds = self.searching.seconds_left
        if not position.rules._usual_guesses and (
            solver := solver_for(position, seconds, limits=self.searching)
        ):
            with suppress(LimitError):
                best = _solved(solver, position, self.searching)
                self.solver = solver
                return best
        return None

    def _likely_best(self, position: Position, limits: Limits) -> Split:
        if position.count == Count(1):
            return position.split(next(iter(position)))
        if (listed := position._listed()) and (rows := rows_to_plan(listed, self.guesses)):
            planner = Planner(listed, rows - len(position.turns), limits)
            plans = planner.plans()
            return position.split(plans[0].guess if plans else planner.favourite)
        return position._best_guesses(ENTROPY, 1, False, limits).splits[0]

    def _estimated(self, position: Position, count: Count, limits: Limits) -> BestGuess:
        best = self._likely_best(position, limits.share(0.5 if position._listed() else 1))
        if (mean := _plain_mean(position, best)) is not None:
            return BestGuess(best, mean, best.possible and best.worst == 1)
        if (mean := self._played_out(position, best, best, limits)) is not None:
            return BestGuess(best, mean, False)
        return BestGuess(best, by_formula(position, count, best), False, rough=True)

    def _played_out(
        self, position: Position, split: Split, best: Split, limits: Limits
    ) -> float | None:
        if listed := position._listed():
            rows = rows_to_plan(listed, self.guesses)
            with suppress(LimitError):
                return played_out(listed, split, max(best.entropy, 0.5), rows, limits)
        return None

    def _is_advised(self, position: Position, guess: Code) -> bool:
        """Asks the assistant wherever it may differ from the search: if it plans, would not search
        in its second, or might give up some speed to win in time."""
        listed, left = position._listed(), (self.guesses or 0) - len(position.turns)
        if not listed or self.limits.expired:
            return False
        if not (position.rules._usual_guesses or at_risk(listed, left)) and solver_for(position, 1):
            return False
        options = Options(limits=self.limits.share(0.5).at_most(1))
        return advice_within(position, options, 1, self.guesses).guess == guess


def _solved(solver: Solver, position: Position, limits: Limits) -> BestGuess:
    [(guess, total)] = solver.best(position, 1, limits)
    return BestGuess(position.split(guess), total / position._weight, True)


def _lost_by_formula(played: Split, best: Split) -> float:
    told, most = played.entropy, best.entropy
    slower = 1 - told / most if round(told, 2) < round(most, 2) else 0.0  # As they are printed.
    return min(1.0, max(0.0, slower + best.chance - played.chance))


def _plain_mean(position: Position, split: Split) -> float | None:
    """Parts of one or two equally likely codes need no search: each code is tried in turn."""
    if not (split.exact and position.count.exact and split.worst <= 2) or split._weights:
        return None
    count = position.count.value
    return (count + sum(2 * size - 1 for size in split.sizes.values()) - split.possible) / count
