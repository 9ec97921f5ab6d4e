"""Make docs/optima.md: `python -m tools.optima`.

Each figure is solved, proved and then checked from its files. Those stay in `build/optima/`, so a
run that is stopped goes on where it was. Totals in docs/records.md are taken from there.
"""

import json
import sys
from typing import Any, Literal

import pegwise
from pegwise._core.files import write_text
from tools.books import ROOT, table

FOLDER = ROOT / "build" / "optima"
PAGE = ROOT / "docs" / "optima.md"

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
and a proof for each figure. The totals of the largest boards are those of [Records](records.md).
"""


def settled(rules: pegwise.Rules, goal: Literal["average", "worst"]) -> int:
    """The least total or worst case, once the checker has confirmed it from both sides."""
    name = f"{rules.name} {goal}".replace(",", "").replace(" ", "-")
    result, checkpoint, tree, proof = (
        FOLDER / f"{name}{ending}"
        for ending in (".json", ".checkpoint", "-tree.json.gz", "-proof.json.gz")
    )
    if not result.exists():
        print(name, file=sys.stderr)
        FOLDER.mkdir(parents=True, exist_ok=True)
        solution = pegwise.solve(pegwise.possible(rules), goal=goal, checkpoint=checkpoint)
        if not solution.proven or not solution.tree:
            raise SystemExit("Stopped. Run it again to go on.")
        solution.tree.save(tree)
        pegwise.prove(solution, proof)
        upper, lower = (pegwise.verify(path, rules=rules) for path in (tree, proof))
        if not lower.valid or lower.lower != (upper.total if goal == "average" else upper.worst):
            raise SystemExit(f"{name} is not confirmed. {upper.statement} {lower.statement}")
        write_text(result, json.dumps(lower.record()))
    return int(json.loads(result.read_text("utf-8"))["lower"])


def cell(board: str, options: dict[str, Any]) -> str:
    rules = pegwise.board(board, **options)
    records = {row["Board"]: row["Best total"] for row in table() if row["Proven"] == "yes"}
    total = (not options and records.get(board)) or settled(rules, "average")
    return f"{total} ({settled(rules, 'worst')})"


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
