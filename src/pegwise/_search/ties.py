"""Of the strategies with the least total, the one with the fewest longest games."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pegwise._games.tree import Tree
from pegwise._model.errors import InputError, LimitError
from pegwise._model.limits import Limits
from pegwise._model.tree import Node
from pegwise._model.vocabulary import Code
from pegwise._positions.listed import Listed
from pegwise._search.plans import parts_after
from pegwise._search.solution import Solution, SolveQuestion
from pegwise._search.solver import Solver
from pegwise._search.tables import searchable


class Choice(NamedTuple):
    longest: int
    """How many games take all the guesses that are left."""
    root: Node


def require_ties(question: SolveQuestion) -> None:
    position = question.position
    if question.goal != "average" or question.width or position.rules.lies:
        raise InputError(
            "The fewest longest games are sought among strategies with the least total. Leave "
            "out any other goal, the width and the lies."
        )
    searchable(position, question.only_possible)
    if 0 in position.chances().values() or position.count.weight == 0:
        raise InputError(
            "The fewest longest games are sought only where every secret has a chance. Give each "
            "a weight above 0."
        )


def with_fewest_longest(solution: Solution, limits: Limits) -> Solution:
    """If it is stopped, the solution stays as it is."""
    if not (solution.proven and solution.worst) or solution.interrupted:
        return solution
    position = searchable(solution.position, solution.only_possible)
    ties = _Ties(Solver(position, solution.only_possible), limits)
    left = solution.worst
    try:
        while not (choice := ties.best(position, left, solution.forced_opening)).longest:
            left = max(choice.root.histogram())
    except KeyboardInterrupt:
        return replace(solution, interrupted=True)
    except LimitError:
        if not limits.expired:
            raise
        return solution
    tree = Tree(solution.position.rules, choice.root, position.turns)
    return replace(solution, tree=tree, fewest_longest=True)


class _Ties:
    def __init__(self, solver: Solver, limits: Limits) -> None:
        self._solver = solver
        self._limits = limits

    def best(self, position: Listed, left: int, opening: Code | None = None) -> Choice:
        """Among the strategies with the least total of those that win within `left` guesses."""
        if opening is not None:
            return self._after(position, opening, left)
        if left > 1 and self._total(position, left - 1) == self._total(position, left):
            return Choice(0, self._any(position, left - 1))
        choices = []
        for guess in self._tied(position, left):
            choices.append(self._after(position, guess, left))
            # Some game takes them all. With two left, the tie rule's first guess spares the most.
            if choices[-1].longest == 1 or left <= 2:
                break
        return min(choices, key=lambda choice: choice.longest)

    def _after(self, position: Listed, guess: Code, left: int) -> Choice:
        parts = parts_after(position, guess)
        below = {response: self.best(part, left - 1) for response, part in parts.items()}
        longest = sum(choice.longest for choice in below.values()) if left > 1 else 1
        following = {response: choice.root for response, choice in below.items()}
        return Choice(longest, Node(guess, guess in position, following))

    def _any(self, position: Listed, left: int) -> Node:
        guess = next(self._tied(position, left))
        parts = parts_after(position, guess)
        following = {response: self._any(part, left - 1) for response, part in parts.items()}
        return Node(guess, guess in position, following)

    def _total(self, position: Listed, left: int) -> int:
        return self._solver.total(position, self._limits, left)

    def _tied(self, position: Listed, left: int) -> Iterator[Code]:
        """The optimal guesses by the tie rule. More are ranked only as they are asked for."""
        if len(position.codes) == 1:
            yield from position
            return
        given, top = 0, 1
        while True:
            ranked = self._solver.best(position, top, self._limits, left)
            tied = [guess for guess, total in ranked if total == ranked[0][1]]
            yield from tied[given:]
            if len(tied) < top:
                return
            given = top
            top *= 2
