"""Make docs/studying/optima.md: `python -m tools.optima`.

Each figure is solved, proved and then checked from its files. The tree and the certificate of each
total go into records/, and all else into `build/optima/`, so a run that is stopped goes on.
"""

import sys
from pathlib import Path
from typing import Any, Literal

import pegwise
from pegwise._files.files import write_text
from tools.books import RECORDS, lower_bound

ROOT = RECORDS.parent
FOLDER = ROOT / "build" / "optima"
PAGE = ROOT / "docs" / "studying" / "optima.md"

VARIANTS: dict[str, tuple[dict[str, Any], dict[int, int]]] = {
    "With repeats": ({}, {2: 10, 3: 10, 4: 10, 5: 7, 6: 5, 7: 3, 8: 2, 9: 2}),
    "Without repeats": ({"no_repeat": True}, {2: 10, 3: 10, 4: 10, 5: 7, 6: 6}),
    "Fit only": ({"fit_only": True}, {2: 10, 3: 10, 4: 7, 5: 4, 6: 3, 7: 3, 8: 2, 9: 2}),
}
"""The options of each table, and for each number of slots, the most colours within reach."""

INTRODUCTION = """\
# Optimal play on every board within reach

Each cell has the least total over all secrets, and in brackets the fewest guesses that always win.
One strategy need not reach both. A row is a number of slots, and a column a number of colours.

`make optima` makes this page. It solves each board, and [the checker](proofs.md) confirms a tree
and a proof for each figure. Those of the totals are kept in [records/](../../records), and the
assistant [follows their trees](adviser.md#the-book).
"""


def settle(rules: pegwise.Rules, goal: Literal["average", "worst"], tree: Path) -> int:
    """The least total or worst case. Its files are put in place once the checker has confirmed
    it from both sides."""
    print(rules.name, goal, file=sys.stderr)
    FOLDER.mkdir(parents=True, exist_ok=True)
    checkpoint, new_tree, new_proof = (
        FOLDER / f"{_stem(rules)}-{goal}{ending}"
        for ending in (".checkpoint", "-new.json.gz", "-new-proof.json.gz")
    )
    solution = pegwise.solve(pegwise.possible(rules), goal=goal, checkpoint=checkpoint)
    if not solution.proven or not solution.tree:
        raise SystemExit("Stopped. Run it again to go on.")
    solution.tree.save(new_tree)
    pegwise.prove(solution, new_proof)
    upper, lower = (pegwise.verify(path, rules=rules) for path in (new_tree, new_proof))
    if not lower.valid or lower.lower != (upper.total if goal == "average" else upper.worst):
        raise SystemExit(f"{rules.name} is not confirmed. {upper.statement} {lower.statement}")
    tree.parent.mkdir(parents=True, exist_ok=True)
    new_proof.replace(tree.with_name(tree.name.replace(".json", "-proof.json")))
    new_tree.replace(tree)
    return lower.lower


def _stem(rules: pegwise.Rules) -> str:
    return rules.name.replace(",", "").replace(" ", "-")


def least_total(board: str, options: dict[str, Any]) -> int:
    tree = RECORDS.joinpath(*(name.replace("_", "-") for name in options), f"{board}.json.gz")
    if tree.exists():
        return lower_bound(tree)
    return settle(pegwise.board(board, **options), "average", tree)


def least_worst(board: str, options: dict[str, Any]) -> int:
    rules = pegwise.board(board, **options)
    tree = FOLDER / f"{_stem(rules)}-worst.json.gz"
    return pegwise.verify(tree).worst if tree.exists() else settle(rules, "worst", tree)


def cell(board: str, options: dict[str, Any]) -> str:
    return f"{least_total(board, options)} ({least_worst(board, options)})"


def section(title: str, options: dict[str, Any], reach: dict[int, int]) -> str:
    columns = range(2, max(reach.values()) + 1)
    lines = [["Slots", *map(str, columns)], ["---"] * (1 + len(columns))]
    for slots, most in reach.items():
        within = range(slots if options.get("no_repeat") else 2, most + 1)
        cells = [cell(f"{slots}x{n}", options) if n in within else "" for n in columns]
        lines.append([str(slots), *cells])
    return f"\n## {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


if __name__ == "__main__":
    sections = (section(title, *variant) for title, variant in VARIANTS.items())
    write_text(PAGE, INTRODUCTION + "".join(sections))
