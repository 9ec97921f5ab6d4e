"""The value of the game: the mean, when the codemaker chooses the odds and both play their best.

The method is column generation. A linear program gives the codemaker's best odds against the trees
found so far, and so an upper bound. The weighted search gives the best tree against those odds, and
so a lower bound. They meet after a few rounds, because symmetry leaves few classes of secrets.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor, lcm
from typing import NamedTuple

import numpy as np

from pegwise._games.positions import replay
from pegwise._games.tree import Tree
from pegwise._model.errors import InputError, LimitError
from pegwise._model.limits import Limits
from pegwise._model.records import Record
from pegwise._model.variant import unweighted, weighted
from pegwise._model.vocabulary import Code
from pegwise._model.weights import Weights
from pegwise._positions.listed import Listed
from pegwise._search.matrix_game import MatrixGame, lowest_terms, weighed
from pegwise._search.orbits import Orbits
from pegwise._search.solution import Solution, SolveQuestion
from pegwise._search.tables import searchable

Solve = Callable[[SolveQuestion, Limits], Solution]

MAX_CLASSES = 64
STEP = Fraction(1, 10)
"""The program's odds swing widely. Going only so far towards them saves half of the searches."""


class Odds(NamedTuple):
    """How often the codemaker chooses from a class of secrets, which differ only by symmetry."""

    like: Code
    secrets: int
    weight: int
    """Of each of them."""
    chance: Fraction
    """Of the whole class."""


@dataclass(frozen=True, repr=False)
class GameValue(Solution):
    """The best play of both sides. As a `Solution`, it is the best reply to the codemaker's odds,
    which are the weights of `position.rules`."""

    odds: tuple[Odds, ...]
    mix: tuple[tuple[Fraction, Tree], ...]
    """The codebreaker draws a tree by its chance, and applies a random symmetry to it."""
    at_most: Fraction
    """The mean that the mix keeps every secret within."""

    @property
    def at_least(self) -> Fraction:
        """The mean that the odds hold every strategy to."""
        return _at_least(self)

    @property
    def proven(self) -> bool:
        return self.at_least == self.at_most

    @property
    def value(self) -> Fraction | None:
        return self.at_most if self.proven else None

    @property
    def bounds(self) -> str:
        """Both, rounded outwards."""
        return (
            f"from {floor(self.at_least * 10**4) / 10**4} to {ceil(self.at_most * 10**4) / 10**4}"
        )

    def __repr__(self) -> str:
        return f"<GameValue {unweighted(self.position.rules).name}: {self.value or self.bounds}>"

    def record(self) -> Record:
        return super().record() | {
            "value": self.value and fraction_text(self.value),
            "mean": self.value and float(self.value),
            "at_least": fraction_text(self.at_least),
            "at_most": fraction_text(self.at_most),
            "odds": [each._asdict() | {"chance": float(each.chance)} for each in self.odds],
            "mix": [{"chance": float(chance), "opening": t.root.guess} for chance, t in self.mix],
        }


def both_sides(found: GameValue) -> Record:
    """The odds and the mix, as a proof holds them."""
    rules = found.position.rules
    whole = lcm(*(chance.denominator for chance, _ in found.mix))
    return {
        "rules": unweighted(rules).record(),
        "odds": rules.record()["weights"],
        "mix": [{"share": int(p * whole), "root": tree.root.record()} for p, tree in found.mix],
    }


def fraction_text(number: Fraction) -> str:
    return f"{number.numerator}/{number.denominator}"


def game_value(question: SolveQuestion, limits: Limits, solve: Solve) -> Solution:
    """A plain `Solution` only if it finds no tree within `max_guesses`."""
    if question.position.rules.codemaker.weights:
        raise InputError(
            "For the value, the codemaker chooses the odds. Use a board without weights."
        )
    search = ValueSearch(replace(question, goal="average"), limits, solve)
    try:
        search.run()
    except KeyboardInterrupt:
        if not search.found:
            raise
        return replace(search.found, interrupted=True)
    except StoppedError as stop:
        last: Solution = stop.args[0]
        if search.found:
            return replace(search.found, interrupted=last.interrupted)
        return replace(last, goal="value", position=question.position, certificate=None)
    return search.found or search.best


class StoppedError(Exception):
    """A search ended without an optimal tree. It carries that search's solution."""


class ValueSearch:
    found: GameValue | None = None
    best: Solution
    """The reply to the odds that have given the highest lower bound."""

    def __init__(self, question: SolveQuestion, limits: Limits, solve: Solve) -> None:
        self._question = question
        self._limits = limits
        self._solve = solve
        self._classes = _classes(searchable(question.position, question.only_possible))
        self._class_of = {code: at for at, codes in enumerate(self._classes) for code in codes}
        self._sizes = [len(codes) for codes in self._classes]
        self._game = MatrixGame(self._sizes)
        self._trees: list[Tree] = []

    def run(self) -> None:
        odds = [1] * len(self._sizes)
        while True:
            reply, helped = self._reply(odds, None)
            self._refine(odds, reply)
            # Only odds so fine that they were rounded can neither help nor prove.
            if not helped or _at_least(self.best) == self._game.value:
                return
            odds = self._game.odds

    def _refine(self, odds: Sequence[int], reply: Solution) -> None:
        """Most trees of the mix open as this reply does, and such trees are quick to find."""
        game = self._game
        reached = _at_least(reply)
        helped = True
        while reached < game.value:
            direct = not helped
            tried = game.odds if direct else self._between(odds, game.odds)
            reply, helped = self._reply(tried, reply.opening)
            if _at_least(reply) > reached:
                odds = tried
                reached = _at_least(reply)
            if direct and not helped:
                return

    def _between(self, here: Sequence[int], there: Sequence[int]) -> list[int]:
        whole = 1000 * sum(self._sizes)
        near, far = (1 - STEP) / weighed(here, self._sizes), STEP / weighed(there, self._sizes)
        pairs = zip(here, there, strict=True)
        return lowest_terms([round(whole * (near * a + far * b)) for a, b in pairs])

    def _reply(self, odds: Sequence[int], opening: Code | None) -> tuple[Solution, bool]:
        """The best tree against the odds, and whether it beats the program's own odds."""
        start = self._question.position
        weights = Weights.of({code: odds[at] for code, at in self._class_of.items()})
        position = replay(weighted(start.rules, weights), start.turns)
        question = replace(self._question, position=position, forced_opening=opening)
        reply = self._solve(question, replace(self._limits, progress=self._report))
        if not self.found or (opening is None and _at_least(reply) > _at_least(self.best)):
            self.best = reply
        if reply.tree is None:
            raise StoppedError(reply)
        totals = [0] * len(self._sizes)
        for depth, _, node in reply.tree.root.walk():
            if node.wins:
                totals[self._class_of[node.guess]] += depth
        if helped := self._game.add(totals):
            self._trees.append(replace(reply.tree, rules=start.rules))
        self.found = self._so_far()
        if reply.interrupted or not reply.proven:
            raise StoppedError(reply)
        return reply, helped

    def _report(self, task: str, done: float, total: float) -> None:
        """A search's own totals are in the units of odds that keep changing."""
        self._limits.report(f"Value: {self.found.bounds}" if self.found else task, done, total)

    def _so_far(self) -> GameValue:
        best, shares = self.best, self._game.mix
        each = [(c[0], len(c), best.position.rules.weight_of(c[0])) for c in self._classes]
        mix = zip(shares, self._trees, strict=True)
        reply = {name: getattr(best, name) for name in best.__dataclass_fields__}
        reply["goal"] = "value"
        return GameValue(
            **reply,
            odds=tuple(Odds(c, n, w, Fraction(n * w, best.position.weight)) for c, n, w in each),
            mix=tuple((Fraction(share, sum(shares)), tree) for share, tree in mix if share),
            at_most=self._game.value,
        )


def _at_least(reply: Solution) -> Fraction:
    return Fraction(reply.lower, reply.position.weight)


def _classes(position: Listed) -> list[list[Code]]:
    """Before any turn, the orbits of the secrets. They are in the order of their first codes."""
    codes = position.splitter.spelled(position.codes)
    orbits = None if position.turns else Orbits.of(position.splitter.colour_sets(position.codes))
    if orbits is None:
        classes = [[code] for code in codes]
    else:
        places = sorted(orbits.among(np.arange(len(codes))), key=lambda orbit: orbit[0])
        classes = [[codes[place] for place in orbit] for orbit in places]
    if len(classes) > MAX_CLASSES:
        raise LimitError(
            f"The value is out of reach here. It takes a board of pegs before any turn, or else at "
            f"most {MAX_CLASSES} possible codes, and there are {len(codes):,}."
        )
    return classes
