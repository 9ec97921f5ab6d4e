"""A proof or a static set never takes the place of a better one for the same question."""

import json
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from pegwise._files.overwriting import contents
from pegwise._model.errors import InputError, quote
from pegwise._model.records import Record


class BetterKeptError(InputError):
    """Nothing was written, as the file holds a better answer."""


def check_no_better(target: Path, format: str | None, text: str) -> None:
    if format not in _RIVALS or not (held := contents(target)):
        return
    name, is_better = _RIVALS[format]
    try:
        old, new = json.loads(held), json.loads(text)
        kept = _alike(old, new, "format", "rules", "turns") and is_better(old, new)
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        return  # A damaged file answers nothing.
    if kept:
        raise BetterKeptError(
            f"{quote(target, 200)} holds a better {name} for the same question, and is left as it "
            f"is. No {name} is written."
        )


def _alike(old: Record, new: Record, *keys: str) -> bool:
    return all(old.get(key) == new.get(key) for key in keys)


def _is_better_proof(old: Record, new: Record) -> bool:
    if not _alike(old, new, "opening", "only_possible"):
        return False
    if old["goal"] == "worst" and "max_guesses" in new:  # It may show that no strategy exists.
        return bool(old["lower"] > new["max_guesses"])
    return _alike(old, new, "goal", "max_guesses") and _bound(old) > _bound(new)


def _bound(proof: Record) -> Fraction:
    """Two proofs of the value have different odds, so their totals compare only as means."""
    return Fraction(proof["lower"], sum(proof["odds"].values()) if "odds" in proof else 1)


def _is_better_set(old: Record, new: Record) -> bool:
    shorter = (len(old["guesses"]), -old["lower"]) < (len(new["guesses"]), -new["lower"])
    return shorter and not new["proven"]


_RIVALS: dict[str | None, tuple[str, Callable[[Record, Record], bool]]] = {
    "pegwise-proof": ("proof", _is_better_proof),
    "pegwise-static": ("set", _is_better_set),
}
