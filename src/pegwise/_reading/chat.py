"""What stands round a turn in a list, a chat or a forum."""

import re
from collections.abc import Iterator
from itertools import islice

from pegwise._model.rules import Rules
from pegwise._reading import clues
from pegwise._reading.talk import may_be_turn
from pegwise._reading.turn_text import (
    begins_with_guess,
    has_tiles,
    is_guess,
    is_of_words,
    is_response,
    is_turn,
)

QUOTES = dict.fromkeys(map(ord, "\"'`\u2018\u2019\u201c\u201d"))
NUMBER = re.compile(
    r"(?i)(?:(?:turn|guess|row|move|try|attempt|round|clue|hint)\s*)?(?:[(]|# ?)?([0-9]{1,3})"
    r"(?:[.):][\s,;|]*|\s+[-\u2013]\s+|[\s,;|]+)|[-*\u2022]\s+"
    r"|(?:\(?(?:[a-z]|[ivx]{2,4})[.)]|(?:row|clue|hint) [a-z][.):]?)\s+"
)

_DATE = r"\d{1,4}[-/.]\d\d?(?:[-/.]\d{1,4})?"
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[aApP]\.?[mM]\b\.?)?"
_STAMP = re.compile(rf"[\[(]?\b(?:{_DATE}[,T]? ?)?{_TIME}(?:,? {_DATE})?[\])]?(?: -)?")
_FULL_DATE = re.compile(r"\b(?:\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4})\b")
_STAMP_AND_NAME = re.compile(rf"{_STAMP.pattern}(?:(?: [A-Z][a-z]+)+:)?")
_SENDER = re.compile(r"(?:<([^<>]{1,40})>|@(\S+)|([^:=]{1,40}):) ")
_MARKUP = {
    r"^(?:> ?)+(?!!)|>!|!<|\|\|": " ",  # Quotations and spoilers.
    r"[\[<](?:/\w+|[biu](?=.*/)|(?:code|quote|spoiler)\b[^]>]*)[]>]": " ",  # Tags.
    r"(?<=\d)-(?=\d-\d\b)|(?<=\d-\d)-(?=\d\b)": " ",  # 1-4-7
    r"(?<!\w)(\*{1,3}|_{1,2})([^\s*_](?:[^*_]*[^\s*_])?)\1(?!\w)": r"\2",  # Emphasis.
    r"\[(\w)\]|(\d)\ufe0f?\u20e3|[\[(](\w+(?:[, ]+\w+){2,}|[^\W\d]{3,})[])]": r"\1\2\3",  # Boxes.
    r":(?:large_)?([a-z]+)_(?:[a-z]+_)?(?:square|circle):": r"\1 ",  # The names of emoji.
}
_LEAD_IN = re.compile(
    r"(?i)^(?:(?:so|and|then|next|now|first|second|finally|lastly|after that),? ){0,3}"
    r"(?:(?:(?:i|we|he|she) (?:then |first |also )?)?"
    r"(?:tried|played|guessed|entered|put|(?:started|began|opened|went) with):? "
    r"|(?:my |the |our )?(?:(?:first|second|third|\w{3,5}th|\d\d?[a-z]{2}|next|last|final) )?"
    r"(?:guess|try|attempt)(?: was| is)?:? )?"
)
_LEFT = re.compile(
    r"(?i)[-\s,;(]+[0-9][0-9,.]* (?:\w+ )?(?:left|remain\w*)\)?$|(?:(?<=\d)|(?<=\w{3}))[.!]$"
)
_FIGURE = re.compile(r"[-\s|]+\(?[0-9][0-9,.]*\)?$")
_DECORATION = re.compile(
    r"[●○·]{1,20} (?=[0-9])|\s(?:no code fits|no code found in time)\s*$"
    r"|\s(?:about \S+ \(estimate\)|[0-9][0-9,.e]{0,40}) left,(?: +(?:about )?\S+ bits)+"
)
"""What the terminal draws beside a turn: key pegs, and the codes left."""

_FACT = re.compile(
    r"(?i)(?:secret|answer|solution|player|name|by|board|game|puzzle|title|colou?rs)\b[ :#]+(.+)"
)
_HEADS = (
    rf"(?:(?:[A-Z][a-z]+,? ){{1,3}}|\S+(?: \S+)? \u2014 (?:\w+ at )?){_STAMP.pattern}",
    r"(?:[A-Z][a-z]+ ){1,3}#?[0-9]{1,4}(?:[,. ][0-9]{3})? \W*[0-9X]{1,2}/[0-9]{1,2}\*?",
    r"(?i:https?://\S+|entry denied\W*)",
)
"""A message's byline, a grid's title, an address, and the refrain of a password puzzle."""
_TOTAL = re.compile(r"(?i)(totals?|sum|average|mean)[-\s\d,;.:|]*")
_CLAUSE_END = re.compile(r"(?i)(?<=\S\S[.!?]) |[,;] | (?=(?:and )?then )")
MAX_CLAUSES = 40
LONGEST_OPENING = 100


def bare(line: str) -> str:
    text = " ".join(_DECORATION.sub("", line).translate(QUOTES).split())
    cut_short = re.search("[ =:]0,$", text)  # Without its comma, it would say "no pegs".
    return text if cut_short else text.strip(" ,;|")


def forms(rules: Rules, line: str, numbered: bool = False) -> list[str]:
    """The line, and then the line with ever more of what is round the turn taken away."""
    found = []
    # The terminal sets a row's number further off than its pegs, which may be digits too.
    numbered = numbered or bool(re.match(r" *[0-9]+   ", line) and _DECORATION.search(line))
    for text in dict.fromkeys(_unwrapped(rules, bare(line))):
        rest = _unnumbered(rules, text, numbered)
        # A leading digit may be the line's number or the guess's first peg.
        plainly = re.match(r"([0-9]+)[.):]|[a-zA-Z]+ ?[0-9]+[.):]", text)
        if not numbered and not (plainly and not is_guess(rules, plainly[1] or "")):
            found.append(text)
        found += [rest, _LEAD_IN.sub("", rest)]
    tail = _FIGURE if has_tiles(rules) else _LEFT
    return list(dict.fromkeys([*found, _LEFT.sub("", tail.sub("", found[-1]))]))


def _unnumbered(rules: Rules, text: str, numbered: bool) -> str:
    """The text without its line's number. In `2 black` and in `2 0`, that is a count."""
    rest = text[number.end() :] if (number := NUMBER.match(text)) else text
    if not numbered and re.match(r"[0-9][ ,]+[0-9][ ,]", text):  # Or a peg too many.
        return text
    unmarked = re.match(r"[0-9]++(?![.)] )", text) and not has_tiles(rules)
    counted = unmarked and (re.match("[NFMRW]", clues.shape(rest)) or not rest[1:2].isalpha())
    return text if counted and not begins_with_guess(rules, rest) else rest


def _unwrapped(rules: Rules, text: str) -> Iterator[str]:
    yield text
    for markup, kept in _MARKUP.items():
        text = bare(re.sub(markup, kept, text))
    yield text
    text, stamps = _STAMP.subn("", text)
    yield (text := bare(text))
    if sender := _SENDER.match(text):
        name = sender[3] or ""
        # Before a colon may stand a guess, even a mistyped one, rather than a name.
        mistyped = len(name) == rules.slots and not is_turn(rules, text[sender.end() :])
        code = mistyped or is_guess(rules, name)
        if (
            not may_be_turn(rules, name)
            if " " in name.strip()
            else stamps or name.istitle() or not code
        ):
            yield text[sender.end() :]


def reads_as_turn(rules: Rules, line: str) -> bool:
    return any(is_turn(rules, form) for form in forms(rules, line))


def clauses(rules: Rules, text: str) -> list[str]:
    """A paragraph, parted before each guess that follows a sentence or another guess."""

    def has_guess(part: str) -> bool:
        return any(begins_with_guess(rules, form) for form in forms(rules, part[:LONGEST_OPENING]))

    found = []
    start = 0
    for gap in islice(_CLAUSE_END.finditer(text), MAX_CLAUSES):
        before = text[start : gap.start()]
        after = text[gap.end() :]
        if NUMBER.fullmatch(f"{before} "):
            continue
        if before.endswith((".", "!", "?")):
            question = after.endswith("?") and not _CLAUSE_END.search(after)
            ends = has_guess(after) or (question and is_talk(rules, after))
        else:
            ends = reads_as_turn(rules, before) and has_guess(after)
        if ends:
            found.append(before)
            start = gap.end()
    return [*found, text[start:]]


def is_fact(rules: Rules, line: str) -> bool:
    """Whether a line gives a fact of the game, such as its secret or its colours, and no more."""
    fact = _FACT.fullmatch(bare(line).lstrip("> "))
    if not fact:
        return False
    value = fact[1]
    to_fill_in = not value.strip("_? ")
    one_thing = is_guess(rules, value) or (value.isalnum() and not is_response(rules, value))
    listed = re.split(r",? and |, ?" if "," in value else " ", value)
    palette = len(set(listed)) == len(listed) == len(rules.palette) and not clues.has_count(value)
    return to_fill_in or one_thing or (palette and fact[0].lower().startswith("colo"))


def is_aside(rules: Rules, line: str) -> bool:
    """Whether all of a line is a heading or a fact, whose code is no guess."""
    text = bare(line).lstrip("> ")
    total = not has_tiles(rules) and _TOTAL.fullmatch(text)
    return bool(total) or is_fact(rules, line) or any(re.fullmatch(head, text) for head in _HEADS)


def is_talk(rules: Rules, line: str) -> bool:
    """Whether a line that cannot be read is surely no turn. A date or a time is no code."""
    if is_aside(rules, line):
        return True
    stamp = _STAMP_AND_NAME if is_of_words(rules) else _STAMP  # Many a name is also a word.
    text = _FULL_DATE.sub("", stamp.sub("", bare(line)))
    return not any(may_be_turn(rules, form) for form in forms(rules, text))
