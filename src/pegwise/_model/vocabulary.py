"""The words that every game of the family is described in."""

from typing import Literal, NamedTuple

Code = str
"""A secret or a guess, in the one spelling that its rules write: `aabb`."""

Response = str
"""The answer to a guess, in the one spelling that its rules write: `1,0`."""

Mark = Literal["fit", "misplaced", "none"]


class Turn(NamedTuple):
    """A guess and the response to it."""

    guess: Code
    response: Response

    def __str__(self) -> str:
        return f"{self.guess}={self.response}"


class Peg(NamedTuple):
    """How to draw what stands in one slot."""

    symbol: str
    name: str
    paints: tuple[str, ...] = ()
    """Colours as `#rrggbb`: none for a letter or an emoji, two for an either-or peg."""


class Marks(NamedTuple):
    """How to draw a response."""

    kinds: tuple[Mark, ...] = ()
    in_slots: bool = False
    """Whether each mark belongs to the peg in the same slot, or they are key pegs in no order."""


class Key(NamedTuple):
    """A peg that a player can place, and the best mark that it has earned so far, if any."""

    peg: Peg
    known: Mark | None = None


class Match(NamedTuple):
    """A peg of the guess, and the peg of the secret that it was counted with. Slots are from 0."""

    guess_slot: int
    secret_slot: int
    mark: Mark


class Shown(NamedTuple):
    """What some turns prove of any row of symbols that fits them."""

    tallies: dict[str, tuple[int, int]]
    """The least and the most of each symbol that was played."""
    slots: list[set[str]]
    """The symbols that each slot may hold. All are empty if the turns contradict each other."""


class Wording(NamedTuple):
    """What a game calls itself in records, and what it calls its pegs and its marks."""

    game: str = "pegs"
    peg: str = "peg"
    colour: str = "colour"
    fit: str = "fit"
    fits: str = "fit"
    misplaced: str = "misplaced"
    misplaceds: str = "misplaced"
