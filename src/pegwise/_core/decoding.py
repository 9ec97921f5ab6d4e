"""Turning the bytes of a user's file into text, and saying how if it was not UTF-8."""

from typing import NamedTuple

from pegwise._core.errors import InputError, quote

UTF_8 = ("ascii", "utf-8", "utf-8-sig")
DETECTED = (*UTF_8, "utf-16", "utf-16-le", "utf-16-be", "utf-32", *(f"cp125{n}" for n in range(5)))
"""What editors and spreadsheets write. With more to choose from, short lists get misread."""
ODDS: dict[str | None, float] = {"cp1252": 1.5}
"""A few Spanish words look about as much like Polish ones, and are much commoner."""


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
    from chardet import detect_all  # Slow to load, and many commands read no file.

    readings = detect_all(
        data, True, max_bytes=len(data) + 1, include_encodings=DETECTED, compat_names=False
    )
    found = max(readings, key=lambda each: each["confidence"] * ODDS.get(each["encoding"], 1))
    chosen = found["encoding"] if found["encoding"] in UTF_8 else encoding or found["encoding"]
    try:
        b"text".decode(encoding or "utf-8", "replace")
    except (LookupError, ValueError):
        raise InputError(f"There is no encoding {quote(encoding)}. One is `cp1251`.") from None
    try:
        text = data.decode(chosen or "utf-8").lstrip("\ufeff")
    except UnicodeError:
        text = None
    if text is None or text.count("\0") > 1 + len(text) // 50:  # More than a stray zero.
        raise InputError(
            f"{quote(name, 200)} is not {f'in {chosen}' if chosen else 'text'}. Save it as UTF-8, "
            "or name its encoding with --encoding."
        )
    if chosen is None or chosen in UTF_8:
        return Decoded(text)
    unusual = "".join(sorted(c for c in set(text) if not c.isascii()))
    read = f"Read {quote(name, 200)} as {chosen}"
    read += f", with the characters {quote(unusual)}" * bool(unusual)
    return Decoded(text, (f"{read}. If that is wrong, name another with --encoding.",))
