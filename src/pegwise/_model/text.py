"""Text as a reader sees it."""

import unicodedata

from pegwise._model.errors import InputError, quote

_VARIATION_SELECTORS = dict.fromkeys((0xFE0E, 0xFE0F))


def characters(text: str) -> list[str]:
    """Split text as a reader would: an accented letter or a joined emoji is one character."""
    if text.isascii():
        return list(text)
    from wcwidth import iter_graphemes  # Slow to load, and rarely needed.

    return list(iter_graphemes(unicodedata.normalize("NFC", text)))


def typed(text: str) -> str:
    """As much of a code or a response as is worth reading."""
    if not isinstance(text, str):
        raise InputError(f"{quote(repr(text))} is not text. Codes and responses are strings.")
    return text[:1000]


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_VARIATION_SELECTORS).casefold()


def percent(chance: float) -> str:
    """Never rounded to a certainty."""
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"
