"""The claims of a proof with lies. The checker names each guess that volumes leave open, and the
search names a response after which the game is still lost."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from pegwise._checker.games.pegs import Pegs
from pegwise._checker.lanes import Array
from pegwise._model.errors import InputError, LimitError
from pegwise._model.limits import Limits
from pegwise._model.records import Record
from pegwise._model.vocabulary import Code, Response
from pegwise._positions.position import Position
from pegwise._proofs.checker import checker
from pegwise._proofs.claim import Claim, cited_symmetries
from pegwise._search.lies import LyingSearch, LyingState


class _Lost(NamedTuple):
    """A position that cannot be won within a limit."""

    path: tuple[tuple[Code, Response], ...]
    lies_left: Array
    """As the checker holds the position."""
    state: LyingState
    """As the search does."""


def claims_with_lies(
    statement: Record, position: Position, limits: Limits
) -> tuple[int, list[Claim]]:
    """The statement's bound or, when time runs out, the highest one reached; and its claims."""
    prover = _Prover(statement, position, limits)
    found = 1, [Claim((), (), ())]
    with suppress(LimitError):
        for lower in range(2, statement["lower"] + 1):
            found = lower, list(prover.claims(lower))
    return found


class _Prover:
    def __init__(self, statement: Record, position: Position, limits: Limits) -> None:
        self._liar = checker.Liar(statement)
        self._search = LyingSearch(position, limits)
        self._opening = statement.get("opening")
        self._limits = limits

    def claims(self, lower: int) -> Iterator[Claim]:
        waiting = deque([_Lost((), self._liar.start, self._search.start)])
        seen: set[tuple[bytes, int]] = set()
        while waiting:
            self._limits.report(f"Proving {lower}", len(seen) + 1 - len(waiting), len(seen) + 1)
            self._limits.check_time()
            whole = waiting.popleft()
            limit = lower - 1 - len(whole.path)
            symmetries = self._symmetries(whole)
            yield Claim(whole.path, whole.path[-1] if whole.path else (), symmetries)
            for guess in self._open_guesses(whole, limit, symmetries):
                part = self._lost_part(whole, guess, limit - 1)
                if part is None:
                    raise InputError(f"The lower bound {lower} is false: a strategy does better.")
                if (key := (part.lies_left.tobytes(), limit)) not in seen:
                    seen.add(key)
                    waiting.append(part)

    def _open_guesses(self, whole: _Lost, limit: int, symmetries: tuple[str, ...]) -> list[Code]:
        if self._opening is None or whole.path:
            return list(self._liar.open_guesses(whole.lies_left, limit, symmetries))
        guesses = self._liar.open_guesses(whole.lies_left, limit, ())
        return [self._opening] if self._opening in guesses else []

    def _lost_part(self, whole: _Lost, guess: Code, limit: int) -> _Lost | None:
        number = self._search.splitter.number(guess)
        assert number is not None
        for response, state in self._search.parts(whole.state, number):
            if not self._search.win(state, limit):
                lies_left = self._liar.after(whole.lies_left, guess, response)
                return _Lost((*whole.path, (guess, response)), lies_left, state)
        return None

    def _symmetries(self, lost: _Lost) -> tuple[str, ...]:
        game, table = self._liar.board.game, self._liar.board.table
        if not isinstance(game, Pegs):
            return ()
        played = tuple(tuple(game.read(turn.guess)) for turn in lost.state.turns)
        possible = table.codes[np.flatnonzero(lost.lies_left >= 0)]
        present = int(np.bitwise_or.reduce(possible, axis=None))
        return cited_symmetries(played, game.slots, game.colours, present, table.slot_by_slot)
