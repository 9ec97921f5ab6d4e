"""Make the books that the adviser follows, from the files in records/: `python -m tools.books`.

A tree is taken only if the certificate beside it has the same total, which proves it optimal.
"""

import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path

import pegwise
from pegwise import Turn
from pegwise._games.boards import rules_from_record
from pegwise._model.records import Record
from pegwise._strategies.book import FOLDER, book_options, file_name

RECORDS = Path(__file__).parents[1] / "records"

SEARCHED = 10
"""A position of so few codes is left out, since the search solves it at once."""
SMALL_BOARD = 200
"""A board of so few secrets needs no book, for the same reason."""


def read(path: Path) -> Record:
    return json.loads(gzip.decompress(path.read_bytes()))


def trees() -> Iterator[Path]:
    paths = sorted(RECORDS.rglob("*.json.gz"))
    return (path for path in paths if re.fullmatch(r"\d+x\d+\.json\.gz", path.name))


def lower_bound(tree: Path) -> int:
    """What the certificate beside a tree shows of every strategy for the same game."""
    path = tree.with_name(tree.name.replace(".json", "-proof.json"))
    proof = read(path) if path.exists() else {}
    narrowed = proof.keys() & {"turns", "opening", "max_guesses", "only_possible"}
    if narrowed or proof.get("goal") != "average" or proof["rules"] != read(tree)["rules"]:
        return 0
    return proof["lower"]


def totals_in(rules: pegwise.Rules, root: Record) -> dict[int, int]:
    """Of each node of a tree, by its `id`. A code costs a guess at each node that it passes."""
    totals: dict[int, int] = {}

    def codes_found(node: Record, turns: tuple[Turn, ...]) -> int:
        guess, branches = node["guess"], node.get("next", {})
        fits = (rules.respond(guess, earlier) == given for earlier, given in reversed(turns))
        found = int(not branches or (rules.is_secret(guess) and all(fits)))
        for response, branch in branches.items():
            found += codes_found(branch, (*turns, Turn(guess, response)))
        totals[id(node)] = found + sum(totals[id(branch)] for branch in branches.values())
        return found

    codes_found(root, ())
    return totals


def book(rules: pegwise.Rules, tree: Path) -> list[str]:
    start, root = pegwise.possible(rules), read(tree)["root"]
    totals = totals_in(rules, root)
    if totals[id(root)] != lower_bound(tree):
        raise SystemExit(f"No certificate beside {tree} proves it optimal, so it makes no book.")

    def lines_below(position: pegwise.Position, node: Record) -> Iterator[str]:
        """A part of an optimal tree is optimal."""
        if position.count.value <= SEARCHED:
            return
        responses = [turn.response for turn in position.turns]
        yield " ".join([*responses, node["guess"], str(totals[id(node)])])
        for response, branch in sorted(node.get("next", {}).items()):
            if "next" in branch:
                yield from lines_below(position.after(Turn(node["guess"], response)), branch)

    return list(lines_below(start, root))


def make() -> dict[str, str]:
    """The text of each book, by the name of its file."""
    books = {}
    for tree in trees():
        rules = rules_from_record(read(tree)["rules"])
        if (options := book_options(rules)) and rules.size > SMALL_BOARD:
            books[file_name(options)] = "\n".join([*book(rules, tree), ""])
    return books


if __name__ == "__main__":
    made = make()
    for outdated in FOLDER.glob("*.txt"):
        outdated.unlink()
    for name, text in made.items():
        (FOLDER / name).write_text(text, "ascii")
        print(f"{name}: {len(text.splitlines())} positions")
