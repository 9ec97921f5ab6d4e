"""What people who play the same game can share: its day, and a result that spoils nothing."""

from contextlib import suppress
from datetime import date

import pegwise
from pegwise._model.errors import plural

_SQUARES = {"fit": "🟩", "misplaced": "🟨", "none": "⬛"}
_KEY_PEGS = {"fit": "🟢", "misplaced": "🟡", "none": "⚫"}


def day_of(game: pegwise.Game) -> str | None:
    """The secret or puzzle of a day has the date for its seed, as in 20270131."""
    if game.codemaker != "adversary" and len(seed := str(game.seed)) == len("YYYYMMDD"):
        with suppress(ValueError):
            return date.fromisoformat(seed).isoformat()
    return None


def result_of(game: pegwise.Game) -> str | None:
    """How a game went, once it is over: its responses, with no guess and no secret."""
    if game.status == "playing" or game.codemaker == "person":
        return None
    rules = game.rules
    guesses = plural(len(game.turns), "guess", "guesses")
    against = "adversary" if game.codemaker == "adversary" else None
    title = ", ".join(filter(None, [f"pegwise {rules.name}", against, day_of(game)]))
    lines = [f"{title}: {'solved' if game.status == 'won' else 'not solved'} in {guesses}"]
    for _, response in game.turns:
        marks = rules.marks(response)
        signs = _SQUARES if marks.in_slots else _KEY_PEGS
        lines.append("".join(signs[kind] for kind in marks.kinds) or response)
    return "\n".join(lines)
