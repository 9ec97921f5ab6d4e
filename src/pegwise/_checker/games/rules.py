"""Which game a file's rules describe."""

import re

from ..lanes import Array
from ..reading import Record, UnreadableError, field, only, require
from .marks import keeps
from .own import Own
from .pegs import Pegs, PerSlot
from .words import Words

Game = Pegs | PerSlot | Words | Own


def game_of(rules: Record) -> Game:
    if re.fullmatch("(pegs|bulls|lock)(-blank-guesses)?", rules["game"]):
        return Pegs(rules)
    if re.fullmatch("(pegs|bulls|lock)-per-slot", rules["game"]):
        return PerSlot(rules)
    if rules["game"] in ("words", "jotto", "passwords", "daily"):
        return Words(rules)
    if rules["game"] == "custom":
        return Own(rules)
    raise UnreadableError(f"The checker does not know the game {rules['game']!r:.60}.")


def variants(record: Record) -> tuple[Record, Record | None, int]:
    """The plain rules of a file, their weights if any, and the most lies."""
    rules, weights, lies = field(record, "rules", dict), None, 0
    if rules.get("game") == "weighted":
        only(rules, "game rules weights")
        rules, weights = field(rules, "rules", dict), field(rules, "weights", dict)
    if rules.get("game") == "lying":
        only(rules, "game rules lies")
        rules, lies = field(rules, "rules", dict), field(rules, "lies", int)
        require(0 < lies <= 20 and not rules.get("hard"), "There is no such game with lies.")
    if field(rules, "game", str) == "daily" and weights is None:
        weights = field(rules, "weights", dict)
    return rules, weights, lies


def parted(game: Game, turn: str) -> tuple[str, str]:
    """A turn's guess and response. A guess may hold `=` too, and so may a user's response."""
    if isinstance(game, Own):
        for name in game.names:
            if turn.startswith(f"{name}="):
                return name, turn.removeprefix(f"{name}=")
    guess, _, response = turn.rpartition("=")
    return guess, response


def keeps_all(game: Game, guess: Array, earlier: list[Array], secret: Array) -> bool:
    return not game.hard or all(keeps(guess, each, secret) for each in earlier)
