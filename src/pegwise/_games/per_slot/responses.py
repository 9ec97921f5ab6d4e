"""A mark for each peg: how that is written, and when it can occur."""

import re
from collections.abc import Sequence
from contextlib import suppress

from pegwise._games.words.tile_responses import GREEN, GREY, YELLOW, read_tiles, why_not
from pegwise._model.errors import InputError, quote
from pegwise._model.text import typed
from pegwise._model.vocabulary import Response
from pegwise._reading import clues
from pegwise._reading.clues import UnclearResponseError

NO_MARK = "none"

_HOLES = (NO_MARK, "empty", "-", ".", "_", "\N{MIDDLE DOT}")
_KEY_PEGS = {"F": GREEN, "M": YELLOW}
_COLOURS = ("a", "c", "f")
"""In counts these are key pegs, as in `1A2B`. A row of them is a guess."""
_COUNTS = re.compile(r"[0-9]+ ?[,/;] ?[0-9]+")


def how_to_write(slots: int) -> str:
    example = (GREEN + GREY + YELLOW).ljust(slots, GREY)[:slots]
    return f"a mark for each slot: G for right, Y for elsewhere and . for none, such as `{example}`"


def read_marks(text: str, slots: int) -> Response:
    """Tiles, as words have them, or key pegs with their gaps: `G.Y.` is `X-O-` and `B.W.`."""
    written = clues.plain(typed(text))
    tiles = None
    if not _COUNTS.fullmatch(written):  # On two slots, `1,0` would pass for tiles.
        with suppress(InputError):
            tiles = read_tiles(text, slots)
    keys = _as_key_pegs(written, slots)
    # As tiles, `x`, `b` and `w` are all grey. Nobody writes grey in two ways in one row.
    one_sign = len(set(_signs(written, slots))) == 1
    if tiles and keys and tiles != keys and one_sign:
        raise UnclearResponseError(
            f"{quote(text)} can be read as {keys} or as {tiles}. Write the one that you mean."
        )
    if response := keys or tiles:
        return response
    raise InputError(f"{quote(text)} is not a response on this board. Write {how_to_write(slots)}.")


def _signs(written: str, slots: int) -> list[str]:
    words = re.findall(r"[^\s,|/]+", written)
    return words if len(words) == slots else list("".join(words))


def _as_key_pegs(written: str, slots: int) -> Response | None:
    row = ""
    for sign in _signs(written, slots):
        if sign in _COLOURS:
            return None
        kinds = "".join(kind for _, kind in clues.kinds(sign))
        if sign in _HOLES:
            row += GREY
        elif kinds in _KEY_PEGS:
            row += _KEY_PEGS[kinds]
        else:
            return None
    return row if len(row) == slots else None


def why_not_here(response: Response, guess: Sequence[str], colours: int, repeats: bool) -> str:
    """The reason that no secret of so many colours gives this response. Empty if one does."""
    if reason := why_not(response, guess, "misplaced"):
        return reason
    marked = list(zip(guess, response, strict=True))
    spent = {peg for peg, tile in marked if tile == GREY}
    unplayed = colours - len(set(guess))
    if not repeats:
        fillable = unplayed >= response.count(GREY)
    elif unplayed or len(set(guess) - spent) > 1:
        fillable = True
    else:
        # One colour at most can fill the gaps, and other pegs must take its own wrong slots.
        moved = [peg for peg, tile in marked if tile == YELLOW]
        fillable = any(2 * moved.count(peg) <= len(moved) for peg in set(guess) - spent)
    return "" if fillable else "nothing is left that could fill every slot"
