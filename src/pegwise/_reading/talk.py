"""Telling a title or a remark from a turn that cannot be read.

There is one rule: a line with a code or a response anywhere in it is a turn or an error.
"""

import re

from pegwise._model.rules import Rules
from pegwise._model.text import folded
from pegwise._reading import clues
from pegwise._reading.turn_text import is_clear_response, is_guess, is_of_words

_WORD = re.compile(r"[^\s,;:|()]+")
_SPACELESS = "\u0e00-\u0e7f\u3040-\u9fff"
"""Thai, Japanese and Chinese put no space round a code."""
_LETTERS_DIGITS_OR_PICTURES = re.compile(
    rf"[^\W\d_{_SPACELESS}]+|[{_SPACELESS}]|\d+|[^\w\x00-\x7f\u2000-\u206f]+"
)
_SHORT_FORM = re.compile(r"[^=] ?= ?[^=]|(\b\d\d?[ ,;]+|[,;])\d\d?$")
_THREE_MARKS = re.compile(r"([⚫⚪⬛⬜\U0001f534\U0001f535\U0001f7e0-\U0001f7eb].*){3}")


def may_be_turn(rules: Rules, text: str) -> bool:
    return _has_response(rules, text) or _has_mistyped_code(rules, text) or bool(codes(rules, text))


def codes(rules: Rules, text: str) -> list[str]:
    """The codes among other words: each is one word, or has a word for each peg."""
    if is_guess(rules, text):
        return [text]
    for pattern in (_WORD, _LETTERS_DIGITS_OR_PICTURES):
        words = [word.strip(".!?*~#") or word for word in pattern.findall(text) if word != "and"]
        found = []
        while words:
            runs = (words[:1], words[: rules.slots])
            run = next((run for run in runs if is_guess(rules, " ".join(run))), [])
            if run:
                found.append(" ".join(run))
            del words[: len(run) or 1]
        if found:
            return found
    return []


def _has_response(rules: Rules, text: str) -> bool:
    words = (word for word in _WORD.findall(text) if len(word) > 2)
    return bool(
        _SHORT_FORM.search(text)
        or _THREE_MARKS.search(text)
        or clues.has_count(text)
        or any(is_clear_response(rules, word) for word in words)
    )


def _has_mistyped_code(rules: Rules, text: str) -> bool:
    """A row that is a peg short; or a first word that is a peg off, and is no name like `Dad`."""
    pegs = {folded(name) for peg in rules.palette for name in (peg.symbol, peg.name)}
    nearly = max(rules.slots - 1, 2)
    peg = "|".join(map(re.escape, pegs))
    if re.search(rf"(?<!\w)(?:(?:{peg})(?:\W+(?:and )?|$)){{{nearly}}}", folded(text)):
        return True
    if is_of_words(rules):
        return False
    words = text.split()
    first = words[0].strip(",;:.!?") if words else ""
    symbols = sum(symbol in pegs for symbol in folded(first))
    in_groups = is_guess(rules, " ".join(words[:2]))
    return in_groups or (nearly <= symbols <= len(first) <= rules.slots + 1 and not first.istitle())
