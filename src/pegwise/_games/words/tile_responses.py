"""A green, yellow or grey for each letter: how that is written, and when it can occur."""

import re
from collections import Counter
from collections.abc import Sequence

from pegwise._model.errors import InputError, plural, quote
from pegwise._model.text import typed
from pegwise._model.vocabulary import Mark, Marks, Response

GREEN, YELLOW, GREY = "G", "Y", "."
MARKS: dict[str, Mark] = {GREEN: "fit", YELLOW: "misplaced", GREY: "none"}
NAMES = {GREEN: "green", YELLOW: "yellow", GREY: "grey"}

_SPELLINGS = {
    GREEN: "green orange g 2 🟩 🟧 🟢 🟠 💚",
    YELLOW: "yellow blue y 1 🟨 🟦 🟡 🔵 💛",
    GREY: "grey gray black white . b x w 0 - _ ⬛ ⬜ ⚫ ⚪ ◼ ◻ 🖤 🤍 \N{MIDDLE DOT} \N{EN DASH}",
}
_TILES = {word: tile for tile, words in _SPELLINGS.items() for word in words.split()}
_WHOLE_ROWS = {"none": GREY, "nothing": GREY} | {
    f"all{word}": tile for word, tile in _TILES.items() if len(word) > 1
}
_TOKEN = re.compile("|".join([*(word for word in _TILES if len(word) > 1), r"[^\s,\ufe0e\ufe0f]"]))
_AUTOCORRECTED = str.maketrans({"\N{HORIZONTAL ELLIPSIS}": "...", "\N{EM DASH}": "--"})
_SQUARE = "[🟩🟧🟨🟦⬛⬜][\ufe0e\ufe0f]?"


def tiles_for(secret: Sequence[object], guess: Sequence[object]) -> Response:
    """Greens are given first, and then yellows from left to right."""
    pairs = list(zip(secret, guess, strict=True))
    spare = [held for held, played in pairs if held != played]
    tiles = ""
    for held, played in pairs:
        if held == played:
            tiles += GREEN
        elif played in spare:
            spare.remove(played)
            tiles += YELLOW
        else:
            tiles += GREY
    return tiles


def most_rows(slots: int) -> int:
    """All rows of tiles, but for the win, and for one yellow among greens."""
    return int(3**slots) - 1 - slots


def marks_of(response: Response) -> Marks:
    return Marks(tuple(MARKS[tile] for tile in response), in_slots=True)


def tiles_of_marks(kinds: Sequence[Mark]) -> str:
    tiles = {mark: tile for tile, mark in MARKS.items()}
    return "".join(tiles.get(kind, "?") for kind in kinds)


def has_shared_row(text: str, slots: int) -> bool:
    """Whether the text has a row of squares, as the word games share them."""
    rows = re.findall(f"(?:{_SQUARE})+", text)
    return any(len(re.findall(_SQUARE, row)) == slots for row in rows)


def read_tiles(text: str, slots: int) -> Response:
    if len(typed(text)) == slots and not text.strip(GREEN + YELLOW + GREY):
        return text
    tokens = _TOKEN.findall(typed(text).lower().translate(_AUTOCORRECTED))
    if whole := _WHOLE_ROWS.get("".join(tokens)):
        return whole * slots
    how = "Write G for green, Y for yellow and . for grey."
    if not tokens or not all(token in _TILES for token in tokens):
        words = [word for word in text.replace(",", " ").split() if word != text.strip()]
        strange = [word for word in words if not set(_TOKEN.findall(word.lower())) <= set(_TILES)]
        cause = f": {quote(strange[0])} is not understood" if strange else ""
        raise InputError(f"{quote(text.strip())} is not a response{cause}. {how}")
    if len(tokens) != slots:
        raise InputError(f"{plural(len(tokens), 'colour')} for {slots} letters. {how}")
    return "".join(_TILES[token] for token in tokens)


def why_not(response: Response, guess: Sequence[str], yellow: str = "yellow") -> str | None:
    """The reason that no row of letters, word or not, gives this response."""
    open_slots = [pair for pair in zip(guess, response, strict=True) if pair[1] != GREEN]
    for slot, (letter, tile) in enumerate(open_slots):
        if tile == YELLOW and (letter, GREY) in open_slots[:slot]:
            return f"of a repeated {quote(letter)}, the first is {yellow} before a later one is"
    for letter, yellows in Counter(letter for letter, tile in open_slots if tile == YELLOW).items():
        if yellows > sum(other != letter for other, _ in open_slots):
            return f"a {yellow} {quote(letter)} has no other slot to go to"
    return None


def shown(guess: Sequence[str], response: Response) -> Counter[str]:
    """How often each letter was green or yellow."""
    return Counter(letter for letter, tile in zip(guess, response, strict=True) if tile != GREY)
