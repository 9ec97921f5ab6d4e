"""Strategies as trees: from a search's plan of guesses, or quickly without a search."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from pegwise._model.errors import InputError, LimitError
from pegwise._model.limits import Limits
from pegwise._model.tree import Node
from pegwise._model.vocabulary import Code, Turn
from pegwise._positions.levels import play_all
from pegwise._positions.listed import Listed
from pegwise._positions.measure import PARTS, Numbers, among
from pegwise._search.survey import likeliest
from pegwise._search.tables import Tables
from pegwise._search.tasks import Plan


def planned_tree(tables: Tables, opening: Code | None, plan: Plan) -> Node:
    def told_apart(codes: list[int]) -> Node:
        for guess in codes:
            column, following = winning_column[guess], {}
            for code in codes:
                if code != guess:
                    following[response(answer_of(code, column))] = leaves[code]
            if len(following) == len(codes) - 1:
                leaves[guess].next = following
                return leaves[guess]
        raise InputError("The strategy in the checkpoint has a gap. Remove the file.")

    def grow(codes: list[int]) -> Node:
        if len(codes) == 1:
            return leaves[codes[0]]
        guess = plan.get((codes[0], len(codes)))
        if guess is None:
            return told_apart(codes)
        parts, column = defaultdict(list), int(tables.places[guess])
        for code in codes:
            parts[answer_of(code, column)].append(code)
        wins = parts.pop(0, None) is not None
        following = {response(answer): grow(part) for answer, part in parts.items()}
        return Node(tables.code(guess), wins, following)

    def below(part: Listed) -> Node:
        return grow(tables.rows(part).tolist())

    splitter, position = tables.splitter, tables.position
    leaves = [Node(code, True, {}) for code in splitter.spelled(tables.codes)]
    response = cache(lambda answer: splitter.response(answer - 1))
    winning_column: list[int] = tables.places[tables.winning_guess].tolist()
    answer_of = tables.answers.item
    return below(position) if opening is None else _opened(position, opening, below)


def quick_tree(position: Listed, opening: Code | None, only_possible: bool, limits: Limits) -> Node:
    """The strategy of most parts while time lasts, and from then on the likeliest code."""

    def grow(part: Listed, guess: Code | None = None) -> Node:
        if guess is None and len(part.codes) == 1:
            return Node(next(iter(part)), True)
        if guess is None and len(part.codes) > 2 and not limits.expired:
            guess = part.best_guesses(PARTS, 1, only_possible, limits).splits[0].guess
            guess = None if limits.expired else guess  # The best so far may tell nothing.
        return _opened(part, guess or likeliest(part), grow)

    if not position.turns and (opening is None or position.splitter.number(opening) is not None):
        with suppress(LimitError):
            return play_all(PARTS, position, opening, only_possible, limits).root()
    return grow(position, opening)


def distinct_openings(position: Listed, only_possible: bool) -> Numbers:
    """Those that symmetry leaves, in the order of the tie rule."""
    guesses = position.splitter.candidates(position.turns, position.codes, only_possible)
    return guesses[(~among(guesses, position.codes)).argsort(kind="stable")]


def parts_after(position: Listed, guess: Code) -> dict[str, Listed]:
    """The positions in which the game goes on."""
    parts = position.parts(guess).items()
    return {key: part for key, part in parts if not position.rules.wins(Turn(guess, key))}


def _opened(position: Listed, guess: Code, below: Callable[[Listed], Node]) -> Node:
    following = {response: below(part) for response, part in parts_after(position, guess).items()}
    return Node(guess, guess in position, following)
