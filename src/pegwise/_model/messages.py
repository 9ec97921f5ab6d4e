"""What a user is told: a cause in plain sentences, and remedies as data.

As text, a message has the flags of the command line. The page has its own words for a remedy.
"""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple, Self


class Own(Enum):
    """In place of an option's value, where the user must supply it."""

    VALUE = "value"
    FILE = "file"


class Use(NamedTuple):
    """Set these options together. Each is named as a keyword of the library."""

    options: Mapping[str, str | bool | Own]
    detail: str = ""
    """Words to follow it, such as "if the secret has no empty hole"."""


class LeaveOut(NamedTuple):
    option: str


Way = Use | LeaveOut | str
"""A string is a way that names no option, such as "choose a smaller board"."""


class Remedy:
    """Some ways out, of which any one will do."""

    def __init__(self, *ways: Way, purpose: str = "", verb: str = "use") -> None:
        self.ways = ways
        self.purpose = purpose
        """Such as "to allow it"."""
        self.verb = verb
        """What the command line says before the flags."""

    def sentence(self, clauses: list[str]) -> str:
        """A front end's words for the ways that it offers, as one sentence."""
        text = ", or ".join(clauses)
        if self.purpose:
            text = f"{self.purpose}, {text}"
        return f"{text[0].upper()}{text[1:]}."

    def __str__(self) -> str:
        clauses = []
        for before, way in zip((None, *self.ways), self.ways, strict=False):
            if isinstance(way, Use):
                verb = "" if isinstance(before, Use) else self.verb
                clauses.append(" ".join([verb, *flags(way.options), way.detail]).strip())
            elif isinstance(way, LeaveOut):
                clauses.append(f"leave out {_flag(way.option)}")
            else:
                clauses.append(way)
        return self.sentence(clauses)


class OnCommandLine(NamedTuple):
    """Advice about flags that is no simple change of options."""

    text: str

    def __str__(self) -> str:
        return self.text


Part = str | Remedy | OnCommandLine


class Message(str):
    """Text that keeps its parts. To add to one, make it a part of another: `+` and f-strings give
    plain text, with the flags in it for good."""

    parts: tuple[Part, ...]

    def __new__(cls, *given: object) -> Self:
        parts: list[Part] = []
        for each in given:
            if isinstance(each, Message):
                parts += each.parts
            elif isinstance(each, Remedy | OnCommandLine):
                parts.append(each)
            else:
                parts.append(str(each))
        message = super().__new__(cls, " ".join(map(str, parts)))
        message.parts = tuple(parts)
        return message

    @property
    def cause(self) -> str:
        """For someone who can change no option, as a bot cannot."""
        return " ".join(part for part in self.parts if isinstance(part, str))


def allowing(*ways: Use) -> Remedy:
    """For an error that another choice of board would avoid."""
    return Remedy(*ways, purpose="to allow it")


def flags(options: Mapping[str, object]) -> list[str]:
    """Options as the words of a command. One that is off is left out."""
    words = []
    for option, value in options.items():
        if value:
            words.append(_flag(option))
            if value is not True and not isinstance(value, Own):
                words.append(str(value))
    return words


def _flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"
