"""The guesses that good play needs on average, where the exact search is out of reach."""

import math
from dataclasses import dataclass

from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits
from pegwise._model.vocabulary import Response, Turn
from pegwise._positions.levels import play_all
from pegwise._positions.listed import Listed
from pegwise._positions.measure import ENTROPY
from pegwise._positions.position import Count, Position, Split
from pegwise._strategies.book import look_up
from pegwise._strategies.playouts import Planner, rows_to_plan

EFFORT = 0.5
"""For one estimate, in the units of `Position.effort`. Each later move takes about as much."""
QUICK = 1500
"""How many guesses a planner ranks for a part."""
LEAST_RATE = 0.5
"""The bits a guess that good play is taken to gain, however little the next one can tell."""


@dataclass(frozen=True)
class Estimator:
    """Plays a position out, with quicker moves than the adviser's own."""

    rows: int | None
    limits: Limits

    def mean_after(
        self, position: Position, split: Split, rate: float, effort: float = EFFORT
    ) -> float:
        """The guess is counted. Raises `LimitError` if time runs out before any part is played.

        Parts are played against each of their codes, those of the most usual size first. Once the
        effort is spent, the rest are taken to need one guess more for each `rate` bits that they
        tell less.
        """
        self.limits.check_time()
        chances = split.chances
        guess = split.guess
        usual = split.entropy
        rate = max(rate, LEAST_RATE)
        bits = {
            response: -math.log2(chance)
            for response, chance in chances.items()
            if chance and not position.rules.wins(Turn(guess, response))
        }
        means: dict[Response, float] = {}
        for response in sorted(bits, key=lambda each: round(abs(bits[each] - usual), 9)):
            part = position.after(Turn(guess, response))
            if means and part.effort > effort:
                break
            try:
                self.limits.check_time()
                means[response] = self._mean(part, effort)
            except LimitError:
                if not means:
                    raise
                break
            effort -= part.effort
        level = sum(chances[each] * (mean + bits[each] / rate) for each, mean in means.items())
        level /= sum(chances[each] for each in means) or 1
        rest = {each: max(1.0, level - bits[each] / rate) for each in bits}
        return 1 + sum(chances[each] * mean for each, mean in (rest | means).items())

    def _mean(self, position: Position, effort: float) -> float:
        if entry := look_up(position):
            return entry.total / position.weight
        listed: Listed = position.require_listed("An estimate")
        if len(listed.codes) <= 2:
            return 2 - max(listed.chances().values(), default=1 / len(listed.codes))
        if rows := rows_to_plan(listed, self.rows):
            planner = Planner(listed, rows - len(listed.turns), self.limits, QUICK)
            if playouts := planner.playouts(effort=0):
                return playouts[0].mean
            best = listed.split(planner.favourites(1)[0])
        elif listed.effort <= effort:
            return _by_entropy(listed, self.limits)
        else:
            [best] = listed.quick_guesses(1, False, self.limits).splits
        return self.mean_after(listed, best, best.entropy, effort / 2)


def _by_entropy(position: Listed, limits: Limits) -> float:
    played = play_all(ENTROPY, position, None, False, limits)
    if chances := position.chances():
        nodes = played.root().walk()
        return sum(depth * chances[node.guess] for depth, _, node in nodes if node.wins)
    return sum(guesses * games for guesses, games in played.histogram.items()) / len(position.codes)


def mean_by_formula(position: Position, count: Count, best: Split) -> float:
    """As if every guess told as much as the best one does now, until the last names the secret.

    It is never less than if every guess made as many parts as that one, and could win. So it is
    never below the counting bound. With lies, the noise of a response counts by half: it dies
    away as the lies are spent.
    """
    chances = list(position.chances().values())
    found = 0
    least = 0.0
    while found < count.value:
        least += sum(chances[found:]) if chances else 1 - found / count.value
        found = 1 + found * max(2, best.parts - best.possible)
    rate = max(best.entropy + best.noise / 2, LEAST_RATE)
    return max(least, 1 + count.bits / rate - best.chance)


def lost_by_formula(played: Split, best: Split) -> float:
    """The share of a guess that was wasted, and the chance of a win that was passed up."""
    told, most = played.entropy, best.entropy
    slower = 1 - told / most if round(told, 2) < round(most, 2) else 0.0  # As they are printed.
    return min(1.0, max(0.0, slower + best.chance - played.chance))
