"""One turn in one piece of text: finding where the guess ends and the response begins."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice

from pegwise._model.errors import InputError, quote
from pegwise._model.rules import Rules
from pegwise._model.seeds import seeded_number
from pegwise._model.vocabulary import Code, Turn
from pegwise._reading.clues import UnclearResponseError

LONGEST = 1000
MAX_CUTS = 64
MAX_WORDS_A_PEG = 4
MAX_WORDS_A_CLUE = 40

Cut = tuple[str, str]
"""A guess and its response, as they were written."""

_STRONG = r"\s*(?:=>|-+>|[=:\u2192\u21d2])\s*"
_DRAWN = "[\u25a0-\u2bff\U0001f300-\U0001faff\ufe0f]"
_SEPARATORS = (
    r"\s+(?:--|[-\u2013\u2014])\s+",
    r"(?i)[,.]?\s+(?:(?:and|but|which|that|this|the|it|i|we)\s+)*"
    r"(?:got|gets|gave|gives|scored|scores?|response|result|feedback)(?: me| back| was| is)?:?\s+",
    # In `75 1,0` a peg is missing: the guess is not 751.
    rf"{_STRONG}|(?!(?<=[^\d,]\d),0$)[\s,;|]++(?!- \S\S)",
    # What the others miss where pegs are themselves `-`, `=` or `>`, and where there is no gap.
    rf"->|=|(?<=\w)(?={_DRAWN}|[(\u2013\u2014])|(?<={_DRAWN})(?=\w)",
    rf"(?<={_DRAWN})(?=[⚫⚪]{_DRAWN}*$)",
)
_BY_CHANCE = re.compile(r"[A-Z]?[a-z]+|[0-9]+|[-.+_\u2013\u2014]+|(?i:a|an) .*")
_TERSE = re.compile(r"[-+\d\s,;.|]+|([a-zA-Z][\s,]+)+[a-zA-Z]|[a-zA-Z]+")


def read_pair(rules: Rules, guess: str, response: str) -> Turn:
    code = rules.notation.read_played(guess)
    try:
        return Turn(code, rules.read_response(response, code))
    except UnclearResponseError as error:
        given = [each for each in error.readings if reads(rules.read_response, each, code)]
        if len(given) != 1:
            raise
        return Turn(code, given[0])


def read_joined(rules: Rules, text: str) -> Turn:
    return read_cuts(rules, text, turn_cuts(rules, text))


def read_cuts(rules: Rules, text: str, ways: list[Cut]) -> Turn:
    """The turn on which all the ways to cut the text agree."""
    readings = {read_pair(rules, *cut) for cut in ways}
    if len(readings) > 1:
        choices = " or as ".join(sorted(map(quote, readings)))
        raise InputError(f"{quote(text)} can be read as {choices}. Write the one that you mean.")
    return readings.pop()


def is_turn(rules: Rules, text: str) -> bool:
    return _reads_or_is_unclear(read_joined, rules, text)


def turn_cuts(rules: Rules, text: str) -> list[Cut]:
    """Every cut that gives a turn, or else the likeliest. Separators also occur within guesses
    and responses, so all are tried."""
    prose = len(text.split()) > MAX_WORDS_A_PEG * rules.slots + MAX_WORDS_A_CLUE
    every = [] if prose else cuts(text)
    after_guess = [cut for cut in every if is_guess(rules, cut[0])]
    found = [cut for cut in after_guess if _reads_or_is_unclear(read_pair, rules, *cut)]
    if any("-" not in response for _, response in found):  # `aabb - B B W` has no empty slot.
        found = [cut for cut in found if reads(read_pair, rules, *cut)] or found
    if found := found or list(_response_first(rules, every, bool(after_guess))):
        return found
    strong = cuts(text, _STRONG)
    if is_guess(rules, text.strip(" \t,;|=:")) and not set(strong) & set(after_guess):
        raise InputError(f"{quote(text)} has no response. Write GUESS=RESPONSE.")
    if not every:
        raise InputError(f"{quote(text)} is not a turn. Write GUESS=RESPONSE.")
    # The cut that the writer most likely meant gives the error that helps most.
    before_response = [cut for cut in every if is_response(rules, cut[1])]
    after_response = [
        cut[::-1] for cut in every if is_response(rules, cut[0]) or is_guess(rules, cut[1])
    ]
    both = [cut for cut in strong if cut in after_guess or cut in before_response]
    # A guess may itself hold a `=`, as an equation does.
    if "=" in varied_code(rules) and not after_guess and not before_response:
        rules.notation.read_played(text)
    likely = both or after_guess or before_response or strong or after_response or every
    return likely[:1]


def _response_first(rules: Rules, every: list[Cut], only_tiles: bool) -> Iterator[Cut]:
    """As in a shared grid. But `10` and `bbb` are more often a line's number or a short guess."""
    for response, guess in every:
        if is_guess(rules, guess) and reads(read_pair, rules, guess, response):
            turn = read_pair(rules, guess, response)
            if rules.marks(turn.response).in_slots or not (
                only_tiles or _TERSE.fullmatch(response)
            ):
                yield guess, response


def cuts(text: str, *separators: str) -> list[Cut]:
    """Each way to part the text in two."""
    text = text.strip()
    found = (
        (text[: gap.start()], text[gap.end() :])
        for separator in separators or _SEPARATORS
        for gap in islice(re.finditer(separator, text), MAX_CUTS)
    )
    return [cut for cut in dict.fromkeys(found) if all(cut)] if len(text) <= LONGEST else []


@lru_cache(maxsize=256)
def is_guess(rules: Rules, text: str) -> bool:
    """Every cut of a line is tried, so long prose must be turned away without being read."""
    words = len(re.findall(r"[^\s,;|]+", text))
    return words <= MAX_WORDS_A_PEG * rules.slots and reads(rules.notation.read_played, text)


def begins_with_guess(rules: Rules, text: str) -> bool:
    return any(is_guess(rules, left) for left, _ in [(text, ""), *cuts(text)])


@lru_cache(maxsize=256)
def is_response(rules: Rules, text: str) -> bool:
    return _reads_or_is_unclear(rules.read_response, text, varied_code(rules))


def is_clear_response(rules: Rules, text: str) -> bool:
    """Many words and numbers happen to spell a response: `wow`, `10`, `a hit`."""
    return not _BY_CHANCE.fullmatch(text) and is_response(rules, text)


def is_of_words(rules: Rules) -> bool:
    return rules.wording.peg == "letter"


def has_tiles(rules: Rules) -> bool:
    code = varied_code(rules)
    return rules.marks(rules.respond(code, code)).in_slots


@lru_cache(maxsize=8)
def varied_code(rules: Rules) -> Code:
    """It stands in for a guess that is not known, since it can get nearly any response."""
    codes = (rules.secret_at(seeded_number(rules.size, seed)) for seed in range(30))
    return max(codes, key=lambda code: len(set(code)))


def _reads_or_is_unclear(read: Callable[..., object], *arguments: object) -> bool:
    try:
        read(*arguments)
    except InputError as error:
        return isinstance(error, UnclearResponseError)
    return True


def reads(read: Callable[..., object], *arguments: object) -> bool:
    try:
        read(*arguments)
    except InputError:
        return False
    return True
