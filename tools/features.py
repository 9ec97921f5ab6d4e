"""What does not go together, and why. `python -m tools.features` writes the table in the docs.

tests/conformance/test_features.py holds the product to this list: all that is not on it works.
"""

import re
from pathlib import Path
from typing import NamedTuple

from pegwise._files.files import write_text

PAGE = Path(__file__).parents[1] / "docs" / "reference" / "features.md"

LIES = "lies"
FORBIDDING = "hard mode, or a `check_guess` of your own"
OWN_RULE = "a `check_guess` of your own"


class Refusal(NamedTuple):
    games: str
    features: tuple[str, ...]
    reason: str


REFUSALS = (
    Refusal(FORBIDDING, ("lies",), "A false response could forbid guessing the secret."),
    Refusal(
        LIES,
        ("evaluation over every secret",),
        "A secret then has many games, one for each way to lie. Seeded games sample them.",
    ),
    Refusal(
        LIES,
        ("the best average", "`optimal` and `lookahead`"),
        "The rules do not say how often the codemaker lies, so they fix no average to prove. "
        "The worst case can be solved.",
    ),
    Refusal(
        OWN_RULE,
        ("the best average", "the best worst case", "`optimal` and `lookahead`"),
        "The search takes a position to be the codes that are left, and such a rule may depend on "
        "the order of the turns.",
    ),
)


def table() -> str:
    rows = [f"| {each.games} | {'; '.join(each.features)} | {each.reason} |" for each in REFUSALS]
    return "\n".join(["| With | There is no | Because |", "|---|---|---|", *rows, ""])


def page() -> str:
    return re.sub(r"(?m)(^\|.*\n)+", lambda _: table(), PAGE.read_text("utf-8"), count=1)


if __name__ == "__main__":
    write_text(PAGE, page())
