"""Solve each board of the tables whose files records/ lacks: `python -m tools.optima`.

A file is put in place when it is whole, and a run that is stopped goes on from `build/optima/`.
Then run `tools.check_records --new`, and `tools.tables`.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

import pegwise
from tools.check_records import RECORDS

CHECKPOINTS = RECORDS.parent / "build" / "optima"

REACH = {
    "": {2: 10, 3: 10, 4: 10, 5: 7, 6: 5, 7: 3, 8: 2, 9: 2},
    "no-repeat": {2: 10, 3: 10, 4: 10, 5: 7, 6: 6},
    "fit-only": {2: 10, 3: 10, 4: 7, 5: 4, 6: 3, 7: 3, 8: 2, 9: 2},
    "either-or": {2: 10, 3: 9, 4: 6, 5: 4, 6: 3, 7: 2, 8: 2},
}
"""For each folder and each number of slots, the most colours."""
REACH_OF_VALUES = {2: 8, 3: 8, 4: 8, 5: 5, 6: 2}


def boards(folder: str, reach: dict[int, int]) -> Iterator[tuple[Path, pegwise.Rules]]:
    """Each with the start of its files' names."""
    options: dict[str, Any] = {folder.replace("-", "_"): True} if folder else {}
    for slots, most in reach.items():
        for colours in range(slots if folder == "no-repeat" else 2, most + 1):
            name = f"{slots}x{colours}"
            yield RECORDS / folder / name, pegwise.board(name, **options)


def solved(rules: pegwise.Rules, goal: Literal["average", "worst", "value"], **options: Any) -> Any:
    print(rules.name, goal, flush=True)
    if goal != "value":
        CHECKPOINTS.mkdir(parents=True, exist_ok=True)
        options["checkpoint"] = CHECKPOINTS / f"{rules.name} {goal} {options.get('max_guesses')}"
    solution = pegwise.solve(pegwise.possible(rules), goal=goal, **options)
    if solution.interrupted:
        raise SystemExit("Stopped. Run it again to go on.")
    return solution


def make_total(stem: Path, rules: pegwise.Rules) -> None:
    if not Path(f"{stem}-proof.json.gz").exists():
        solution = solved(rules, "average")
        stem.parent.mkdir(parents=True, exist_ok=True)
        solution.tree.save(f"{stem}.json.gz")
        pegwise.prove(solution, f"{stem}-proof.json.gz")


def make_worst(stem: Path, rules: pegwise.Rules) -> None:
    """A tree of its own is kept only if that of the least total has longer games."""
    if not Path(f"{stem}-worst-proof.json.gz").exists():
        longest = pegwise.verify(f"{stem}.json.gz").worst or 0
        solution = solved(rules, "worst", max_guesses=max(1, longest - 1))
        if solution.tree:
            solution.tree.save(f"{stem}-worst.json.gz")
        pegwise.prove(solution, f"{stem}-worst-proof.json.gz")


def make_value(stem: Path, rules: pegwise.Rules) -> None:
    if not Path(f"{stem}-value-proof.json.gz").exists():
        pegwise.prove(solved(rules, "value"), f"{stem}-value-proof.json.gz")


def main() -> None:
    for stem, rules in boards("", REACH_OF_VALUES):
        make_value(stem, rules)
    for folder, reach in REACH.items():
        for stem, rules in boards(folder, reach):
            make_total(stem, rules)
            if folder != "either-or":
                make_worst(stem, rules)


if __name__ == "__main__":
    main()
