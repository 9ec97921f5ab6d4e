"""The errors that pegwise raises on purpose. Each message names the cause and the fix."""

from collections.abc import Iterable
from difflib import get_close_matches

from pegwise._model.messages import Message


class Error(Exception):
    """The base of every error that pegwise raises on purpose."""

    @property
    def message(self) -> Message:
        """Its arguments: the cause, and then any remedies, for each front end to word."""
        return Message(*self.args)

    def __str__(self) -> str:
        return str(self.message)


class InputError(Error, ValueError):
    """Text, a file or an argument that cannot be used."""


class MissingFileError(InputError):
    """A link names a word list or weights by digest, and no file with that digest was given."""

    def __init__(self, message: str, needs: str = "words") -> None:
        super().__init__(message)
        self.needs = needs
        """`words` or `weights`: the argument of `Game.from_link` that takes the file."""


class LimitError(Error):
    """Work past a stated limit of size or time."""


class ContradictionError(Error):
    """No code fits all the turns, so there is nothing to advise on."""


def printable(text: str) -> str:
    """Escape what could steer a terminal, so that a user's text stays text."""
    return "".join(c if c.isprintable() or c == "\u200d" else ascii(c)[1:-1] for c in text)


def quote(text: object, longest: int = 60) -> str:
    """Show a user's text in a message: short, harmless and set off from our own words."""
    shown = str(text)
    return f"`{printable(shown[:longest])}{'...' if len(shown) > longest else ''}`"


def plural(number: int, noun: str, nouns: str = "") -> str:
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not known, suggesting the nearest one that is."""
    known = list(known)
    nearest = get_close_matches(name[:60].lower(), known, n=1)
    fix = f"Did you mean `{nearest[0]}`?" if nearest else f"Choose from {', '.join(known)}."
    return InputError(f"There is no {kind} {quote(name)}. {fix}")
