"""How a codemaker comes to give one response in place of another."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from pegwise._coach.phrases import symbols_of
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Mark, Marks, Response, Turn

_SWAP: dict[Mark, Mark] = {"fit": "misplaced", "misplaced": "fit", "none": "none"}


def likely_cause(
    rules: Rules, entered: Turn, right: Response, secrets: Sequence[Code]
) -> tuple[int, str]:
    """How rare the error is, from 0, and its name if it has one.

    `secrets` are some of the codes that would have given the right response.
    """
    words = rules.wording
    given, due = rules.marks(entered.response), rules.marks(right)
    if not given.kinds:
        order = _responses(rules, entered.guess)
        known = entered.response in order and right in order
        off = abs(order.index(entered.response) - order.index(right)) if known else len(order)
        return 1 + off, "one off" if off == 1 else ""
    if not _pegs_off(given, [_SWAP[kind] for kind in due.kinds]):
        return 0, f"{words.fits} and {words.misplaceds} swapped"
    explained = sum(_counted_twice(rules, secret, entered.guess, given, due) for secret in secrets)
    if 3 * explained >= len(secrets):
        return 1, f"a repeated {words.colour} counted twice"
    off = _pegs_off(given, due.kinds)
    return 1 + off, f"one {words.peg} off" if off == 1 else ""


@lru_cache(maxsize=1)
def _responses(rules: Rules, guess: Code) -> Sequence[Response]:
    """A user's game scores every secret to list them, so do that once for a turn's repairs."""
    return rules.responses(guess)


def _pegs_off(given: Marks, kinds: Sequence[Mark]) -> int:
    if given.in_slots:
        return sum(a != b for a, b in zip(given.kinds, kinds, strict=False))
    return (Counter(given.kinds) - Counter(kinds)).total()


def _counted_twice(rules: Rules, secret: Code, guess: Code, given: Marks, due: Marks) -> bool:
    """Whether the extra marks come from matching one peg with several."""
    held, played = symbols_of(rules, secret), symbols_of(rules, guess)
    if given.in_slots:
        changes = zip(given.kinds, due.kinds, played, strict=False)
        return all(
            a == b or (a, b, symbol in held) == ("misplaced", "none", True)
            for a, b, symbol in changes
        )
    careless = max(sum(s in held for s in played), sum(s in played for s in held))
    total, due_total = (len(marks.kinds) - marks.kinds.count("none") for marks in (given, due))
    return given.kinds.count("fit") == due.kinds.count("fit") and due_total < total <= careless
