"""Claims that the checker accepts, by a search of their own, for where there is no log of them.

The checker itself names each guess that its own bounds leave open. Claims about that guess's
parts close it, and those are found in the same way: branch and bound, in the checker's terms.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from pegwise._checker import NEVER, Array, Board, Claim, Part, Pegs, Position
from pegwise._proofs.symmetries import cited_symmetries

FEW_SECRETS = 12
"""With no more secrets than this, finding symmetries costs more than it saves."""

Guesses = tuple[tuple[int, ...], ...]
"""The pegs of the guesses that lead to a position."""


class Citation(NamedTuple):
    """A claim rests on the bound of the part where `guess` is answered as by `witness`."""

    guess: int
    witness: int
    part: "Bounded"


@dataclass(slots=True, eq=False)
class Bounded:
    """A position, with the lower bound shown for it so far."""

    position: Position
    played: Guesses
    opening: int | None = None
    value: int = 0
    """A bound that the checker accepts."""
    highest: bool = False
    """Whether a strategy has been seen that rules out the next value worth asking for."""
    symmetries: tuple[str, ...] = ()
    citations: list[Citation] | None = None
    """What a claim of `value` rests on. None while the checker sees that value without a claim."""


@dataclass
class ClaimSearch:
    board: Board
    known: dict[object, Bounded] = field(default_factory=dict)

    def raise_bound(self, node: Bounded, target: int) -> int:
        """Raise a bound to the target, or as near as is true. Returns its value."""
        if node.highest or node.value >= target:
            return node.value
        if node.citations is None and len(node.position.secrets) > FEW_SECRETS:
            node.symmetries = symmetries_of(self.board, node.position.secrets, node.played)
        claim = Claim(node.position, target, node.symmetries, node.opening)
        citations: list[Citation] = []
        reached = False
        for guess, total, parts in self.board.open_guesses(claim):
            found = [Citation(guess, part.witness, self._find(node, guess, part)) for part in parts]
            citations += found
            total -= sum(part.bound for part in parts)
            total += self._raise_sum([each.part for each in found], claim.value - total, target)
            if total < claim.value:  # A strategy does this well, so no more can be claimed.
                claim.value, reached = total, True
                if total <= node.value or target == NEVER:
                    node.highest = True
                    return node.value
        node.value, node.highest, node.citations = claim.value, reached, citations
        return node.value

    def _raise_sum(self, parts: list[Bounded], needed: int, target: int) -> int:
        """Raise the sum of the parts' values to what is needed, or as near as is true."""
        if target == NEVER:  # One part that cannot be won in time is enough.
            parts.sort(key=lambda part: (part.value < NEVER, -len(part.position.secrets)))
            return NEVER * any(self.raise_bound(part, NEVER) == NEVER for part in parts)
        # The last few guesses of a part's value are by far the dearest to prove. So ask each
        # part for a share first, and only then for all that is missing.
        parts.sort(key=lambda part: len(part.position.secrets))
        for sharing in (True, False):
            asked = [part for part in parts if not part.highest]
            weights = [self._stake(part.position.secrets) for part in asked]
            for at, part in enumerate(asked):
                missing = needed - sum(each.value for each in parts)
                share = weights[at] / sum(weights[at:]) if sharing else 1
                self.raise_bound(part, part.value + round(missing * share))
        return sum(part.value for part in parts)

    def _stake(self, secrets: Array) -> float:
        """A part's share of what is missing."""
        return float(len(secrets) ** 0.5 * max(1, self.board.table.weights[secrets].sum()))

    def _find(self, whole: Bounded, guess: int, part: Part) -> Bounded:
        secrets, guesses, limit = part.position
        key = secrets.tobytes(), guesses.tobytes() * self.board.table.hard, limit
        if key not in self.known:
            played = (*whole.played, tuple(self.board.table.codes[guess].tolist()))
            self.known[key] = Bounded(part.position, played, value=part.bound)
        return self.known[key]


def symmetries_of(board: Board, secrets: Array, played: Guesses) -> tuple[str, ...]:
    if not isinstance(game := board.game, Pegs):
        return ()
    present = int(np.bitwise_or.reduce(board.table.codes[secrets], axis=None))
    return cited_symmetries(played, game.slots, game.colours, present, board.table.slot_by_slot)


def written_claims(board: Board, root: Bounded) -> list[list[Any]]:
    """The claims that the root rests on, however indirectly, as a file holds them."""
    order, listed, lines = [root], {root}, []
    for parent, whole in enumerate(order):
        for guess, witness, node in whole.citations or ():
            if node.citations is not None and node not in listed:
                order.append(node)
                listed.add(node)
                value = None if node.value == NEVER else node.value
                names = board.names[guess], board.names[witness]
                lines.append([parent, *names, value, *node.symmetries])
    return lines
