"""One spelling for each word, in any alphabet."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

SHORTEST, LONGEST = 2, 12

SIGNS = "+-*/=^.:%!<>()\N{MULTIPLICATION SIGN}\N{DIVISION SIGN}\N{MINUS SIGN}"

_NOT_POWERS = re.compile("[^\N{SUPERSCRIPT TWO}\N{SUPERSCRIPT THREE}]+")
_DOTLESS_I = "\N{LATIN SMALL LETTER DOTLESS I}"
_DOTTED_I = "\N{LATIN CAPITAL LETTER I WITH DOT ABOVE}"
_SIGMA = str.maketrans("\N{GREEK SMALL LETTER FINAL SIGMA}", "\N{GREEK SMALL LETTER SIGMA}")

FINALS, ACCENTS = "finals", "accents"
"""What a game looks past: the form of a letter at a word's end; or that, and accents too."""

FINAL_FORMS = dict(zip("ךםןףץܤ", "כמנפצܣ", strict=True))

_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]")
"""With the vowel points of Hebrew and Arabic. An Indic vowel sign makes another letter."""


def has_dotless_i(text: str) -> bool:
    """Whether text is in an alphabet such as Turkish, where `I` is not the capital of `i`."""
    return _DOTLESS_I in text or _DOTTED_I in unicodedata.normalize("NFC", text)


def lower_case(text: str, dotless_i: bool = False) -> str:
    """Lower case, with accents composed, and one form of each letter."""
    if text.isascii() and not dotless_i:
        return text.lower()
    text = _NOT_POWERS.sub(lambda part: unicodedata.normalize("NFKC", part[0]), text)
    text = text.replace(_DOTTED_I, "i")
    if dotless_i:
        text = text.replace("I", _DOTLESS_I)
    return unicodedata.normalize("NFC", text.lower().translate(_SIGMA))


def letters(word: str) -> Sequence[str]:
    """Each character with the combining marks that follow it.

    These are not graphemes, which join Indic conjuncts, and change between releases of Unicode.
    Stored lists depend on the length of a word.
    """
    if word.isalpha():
        return word
    split: list[str] = []
    for character in word:
        if split and unicodedata.category(character).startswith("M"):
            split[-1] += character
        else:
            split.append(character)
    return split


@lru_cache(maxsize=4096)
def plain(letter: str, fold: str) -> str:
    """The letter that this one counts as."""
    if fold == ACCENTS:
        bare = _ACCENT.sub("", unicodedata.normalize("NFD", letter))
        letter = unicodedata.normalize("NFC", bare)
        with suppress(KeyError, TypeError, ValueError):  # A stroke is no combining mark: ø, ł.
            letter = unicodedata.lookup(unicodedata.name(letter).partition(" WITH ")[0])
    return FINAL_FORMS.get(letter[0], letter[0]) + letter[1:] if fold else letter


def plain_word(word: str, fold: str) -> str:
    if not fold or word.isascii():
        return word
    return "".join([plain(letter, fold) for letter in letters(word)])


def is_word(text: str) -> bool:
    return text.isalpha() or (bool(text) and all(letter[0].isalpha() for letter in letters(text)))


def is_code(text: str) -> bool:
    """Like `is_word`, with digits and signs allowed too."""
    return is_word(text) or (
        bool(text) and all(letter[0].isalnum() or letter in SIGNS for letter in letters(text))
    )
