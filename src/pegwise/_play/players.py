"""The two people of a challenge or a match, and what they have played so far."""

from dataclasses import asdict, dataclass, replace
from typing import Self

from pegwise._model.errors import InputError, printable, quote
from pegwise._model.records import Record, field, optional_field
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code

MAX_NAME = 30
MAX_ROUNDS = 10
AIDS = {"undo": "undo", "hint": "hints", "replay": "a secret met before"}
"""What may have helped a codebreaker, and its words."""


@dataclass(frozen=True)
class Players:
    """Who plays a game that one person has set for another. It travels in saves and links."""

    names: tuple[str, ...] = ("", "")
    """The first codemaker, then the first codebreaker. A name may be empty."""
    rounds: int = 0
    """In a round each is codemaker once. 0 is a single challenge, with no score."""
    earlier: tuple[tuple[Code, ...], ...] = ()
    """The finished games of the match: of each, the secret and then the guesses."""
    aids: tuple[str, ...] = ()
    """What has helped the codebreaker in this game: `undo`, `hint` or `replay`."""
    seeds: tuple[int, ...] = ()
    """In a game with lies, those of the finished games, which decided where they were told."""

    def __post_init__(self) -> None:
        if len(self.names) != 2:
            raise InputError("There are two players. Give two names.")
        for name in self.names:
            if len(name) > MAX_NAME or name != printable(name):
                raise InputError(
                    f"{quote(name)} cannot be a name. Use up to {MAX_NAME} visible characters."
                )
        if not 0 <= self.rounds <= MAX_ROUNDS:
            raise InputError(f"A match has from 1 to {MAX_ROUNDS} rounds.")
        if len(self.earlier) >= self.games:
            raise InputError("This match has more games than its rounds allow.")
        if not set(self.aids) <= set(AIDS):
            raise InputError(f"An aid is one of {', '.join(AIDS)}.")
        if self.rounds and self.called(0).casefold() == self.called(1).casefold():
            raise InputError("The players have the same name. Give each their own.")

    @property
    def games(self) -> int:
        """How many there are in all."""
        return 2 * self.rounds or 1

    def called(self, player: int) -> str:
        """The name of player 0 or 1, or what stands in for it."""
        nameless = (
            f"Player {player + 1}" if self.rounds else ("A friend", "The codebreaker")[player]
        )
        return self.names[player] or nameless

    def aided(self, *aids: str) -> Self:
        """With these aids noted. Raises `InputError` in a match, which allows none."""
        if self.rounds and aids:
            raise InputError("A match is played without undo or hints.")
        return replace(self, aids=tuple(dict.fromkeys((*self.aids, *aids))))

    def record(self) -> Record:
        lists = {"names": list(self.names), "aids": list(self.aids)}
        record = asdict(self) | lists | {"earlier": list(map(list, self.earlier))}
        seeds = record.pop("seeds")
        return record | {"seeds": list(seeds)} if seeds else record

    @classmethod
    def read(cls, record: Record, rules: Rules, rows: int | None) -> Self:
        """The inverse of `record`. Trusts nothing in it."""
        players = cls(
            _texts(record.get("names")),
            field(record, "rounds", int),
            tuple(map(_texts, field(record, "earlier", list))),
            _texts(record.get("aids")),
            tuple(optional_field(record, "seeds", list) or ()),
        )
        if len(players.seeds) > len(players.earlier) or {*map(type, players.seeds)} - {int}:
            raise InputError("In `players`, `seeds` must have a whole number for each game.")
        if players.rounds and not (rows and all(0 < len(g) <= rows + 1 for g in players.earlier)):
            raise InputError("The games of this match do not fit its rows.")
        earlier = [
            (rules.notation.read_secret(g[0]), *map(rules.read_guess, g[1:]))
            for g in players.earlier
        ]
        return replace(players, earlier=tuple(earlier))


def _texts(value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError("In `players`, the names, the aids and each game must be lists of text.")
    return tuple(value)
