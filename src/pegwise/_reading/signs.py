"""Signs that are a key peg to one writer and no pegs to another. The other turns tell which."""

import re
from collections.abc import Sequence

from pegwise._model.errors import quote
from pegwise._reading import clues
from pegwise._reading.clues import UnclearResponseError

_CROSS_OR_NOUGHT = re.compile(r"([xo])(?: ?\1)*")
_NUMBERS_WITH_A_FIT = re.compile(r"[1-9]\d?[-,/;:|. ]*\d")


def is_open(response: str) -> bool:
    written = clues.plain(response)
    return bool(_CROSS_OR_NOUGHT.fullmatch(written) or clues.dash_readings(written))


def settled(response: str, others: Sequence[str]) -> str:
    """The response, in numbers if the others show what its dashes mean."""
    written = clues.plain(response)
    if lone := _CROSS_OR_NOUGHT.fullmatch(written):
        _require_key_peg(response, lone[1], others)
    readings = clues.dash_readings(written)
    if not readings:
        return response
    as_none, as_misplaced = ("{},{}".format(*pair) for pair in readings)
    meanings = {_dash_beside(other, counted=written[0].isdecimal()) for other in others} - {""}
    if meanings == {clues.MISPLACED}:
        return as_misplaced
    return as_none if meanings == {clues.ABSENT} else response


def _keys(response: str) -> dict[str, str]:
    """The words and signs with which a response tells of fit and misplaced pegs."""
    return {word: kind for word, kind in clues.kinds(response) if kind in "FMP"}


def _dash_beside(other: str, counted: bool) -> str:
    """What a dash means to the writer of another response, if that shows it."""
    written = clues.plain(other)
    keys = _keys(other).keys() - {"-"}
    if keys == {"+"}:  # Whoever writes `+1 -2` may still write a lone dash for no pegs.
        return clues.MISPLACED if counted == bool(re.search(r"\d", written)) else ""
    if keys == {"x"}:
        return clues.ABSENT if "-" in written else ""
    # `0,2` shows nothing: it may be a row of dashes that was refused, and then mended.
    return clues.ABSENT if keys or _NUMBERS_WITH_A_FIT.fullmatch(written) else ""


def _require_key_peg(response: str, sign: str, others: Sequence[str]) -> None:
    """Where a fit is written `B`, a row of `x` may well be a row of misses."""
    rest = [each for each in others if not _CROSS_OR_NOUGHT.fullmatch(clues.plain(each))]
    keys = {word: kind for each in rest for word, kind in _keys(each).items()}
    kind = _keys(sign)[sign]
    goes_with_them = kind not in keys.values() and keys.keys() <= {"x", "o", "+", "-"}
    if sign not in keys and not goes_with_them:
        peg = clues.FIT if kind == "F" else clues.MISPLACED
        raise UnclearResponseError(
            f"{quote(response)} can be read as {peg} pegs or as no pegs, since other turns write "
            "their pegs in another way."
        )
