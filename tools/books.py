"""Make the books that advice follows, from the trees in records/: `python -m tools.books`.

The first table of docs/records.md names the boards, and says which of them are proven.
"""

import gzip
import json
from pathlib import Path

import pegwise
from pegwise._coach.book import FOLDER, PROVEN, UNPROVEN
from pegwise._core.records import Record

ROOT = Path(__file__).parents[1]

SEARCHED = 10
"""A position of so few codes is left out, since the search solves it at once."""


def table() -> list[dict[str, str]]:
    """The rows of the table of records, each by its headings."""
    lines = (ROOT / "docs/records.md").read_text("utf-8").partition("\n## ")[0].splitlines()
    cells = (line.strip("|").split("|") for line in lines if line.startswith("|"))
    headings, _, *rows = ([cell.strip() for cell in row] for row in cells)
    return [dict(zip(headings, row, strict=True)) for row in rows]


def lines_below(
    rules: pegwise.Rules, node: Record, turns: tuple[tuple[str, str], ...] = ()
) -> tuple[int, int, list[str]]:
    """How many secrets a node finds, its total, and the book's lines for it and all below it."""
    guess, branches = node["guess"], node.get("next", {})
    wins = not branches or all(rules.respond(guess, earlier) == given for earlier, given in turns)
    count, total, lines = int(wins), int(wins), []
    for response, branch in sorted(branches.items()):
        found, guesses, below = lines_below(rules, branch, (*turns, (guess, response)))
        count, total, lines = count + found, total + found + guesses, lines + below
    line = " ".join([*(response for _, response in turns), guess, str(total)])
    return count, total, [line, *lines] if count > SEARCHED else []


def book(row: dict[str, str]) -> str:
    """The text of a board's book. What the table says of one tree is never said of another."""
    board, rules = row["Board"], pegwise.board(row["Board"])
    tree = json.loads(gzip.decompress((ROOT / f"records/{board}.json.gz").read_bytes()))
    if tree["rules"] != rules.record():
        raise SystemExit(f"records/{board}.json.gz is not for the plain rules of {board}.")
    count, total, lines = lines_below(rules, tree["root"])
    if (count, total) != (rules.size, int(row["Best total"])):
        raise SystemExit(
            f"records/{board}.json.gz finds {count} secrets in {total} guesses, "
            f"but docs/records.md has {rules.size} in {row['Best total']}."
        )
    return "\n".join([PROVEN if row["Proven"] == "yes" else UNPROVEN, *lines, ""])


def make() -> dict[str, str]:
    """The text of each book, by the name of its file."""
    return {f"{row['Board']}.txt": book(row) for row in table()}


if __name__ == "__main__":
    books = make()
    for outdated in FOLDER.glob("*.txt"):
        outdated.unlink()
    for name, text in books.items():
        (FOLDER / name).write_text(text, "ascii")
        status, *positions = text.splitlines()
        print(f"{name}: {len(positions)} positions, {status}")
