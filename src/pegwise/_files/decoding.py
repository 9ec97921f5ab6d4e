"""Turning the bytes of a user's file into text, and saying how if it was not UTF-8."""

from typing import NamedTuple

from pegwise._model.errors import InputError, quote
from pegwise._model.messages import Message, Own, Remedy, Use

UTF_8 = ("ascii", "utf-8", "utf-8-sig")
_NAMED = Use({"encoding": Own.VALUE})


class FileText(NamedTuple):
    """A file that has been read elsewhere, as by a browser."""

    name: str
    text: str


class Decoded(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()
    """What to tell the user."""


def decode(data: bytes, name: object, encoding: str | None = None) -> Decoded:
    """UTF-8 is read as such whatever is named, since one name serves all of a command's files."""
    try:
        b"text".decode(encoding or "utf-8", "replace")
    except (LookupError, ValueError):
        raise InputError(f"There is no encoding {quote(encoding)}. One is `cp1251`.") from None
    found = encoding if encoding in UTF_8 else _detected(data)
    chosen = found if found in UTF_8 else encoding or found or "utf-8"
    try:
        text = data.decode(chosen).lstrip("\ufeff")
    except UnicodeError:
        raise InputError(
            f"{quote(name, 200)} is not in {chosen}.",
            Remedy("save it as UTF-8", _NAMED, verb="name its encoding with"),
        ) from None
    if chosen in UTF_8:
        return Decoded(text)
    read = f"Read {quote(name, 200)} as {chosen}"
    if unusual := "".join(sorted(c for c in set(text) if not c.isascii())):
        read += f", with the characters {quote(unusual)}"
    remedy = Remedy(_NAMED, purpose="if that is wrong", verb="name another with")
    return Decoded(text, (Message(f"{read}.", remedy),))


def _detected(data: bytes) -> str | None:
    """None for text with many control characters, such as a terminal's colours."""
    import chardet  # Slow to load, and many commands read no file.

    return chardet.detect(data, max_bytes=len(data) + 1, compat_names=False)["encoding"]
