"""Write the docs' tables of results from the files in records/: `python -m tools.tables`.

A table stands between `<!-- table: NAME -->` and `<!-- end -->`. Trees are played anew. A proof is
believed only if `tools.check_records` has listed it.
"""

import gzip
import json
import re
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from math import gcd
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import pegwise
from pegwise._files.files import write_text
from tools.check_records import RECORDS, line_for, listed

Rows = list[list[Any]]
DOCS = RECORDS.parent / "docs"

PUBLISHED = {
    "7x3": 8794,
    "5x5": 13598,
    "6x4": 17444,
    "4x9": 34940,
    "5x6": 37104,
    "4x10": 56225,
    "6x5": 74506,
    "5x7": 86412,
    "5x8": 179274,
}
"""The best totals of others: supermastermind/playonline for 5x8, and else mikemag/Mastermind."""


def rules_of(folder: str, board: str) -> pegwise.Rules:
    options: dict[str, Any] = {folder.replace("-", "_"): True} if folder else {}
    return pegwise.board(board, **options)


@cache
def tree(folder: str, board: str, ending: str = "") -> pegwise.Verdict:
    path = RECORDS / folder / f"{board}{ending}.json.gz"
    verdict = pegwise.verify(path, rules=rules_of(folder, board))
    if not verdict.valid or verdict.turns:
        raise SystemExit(f"{path} is no tree for the whole board. {verdict.statement}")
    return verdict


def proof(folder: str, board: str, goal: str) -> dict[str, Any]:
    ending = "" if goal == "average" else f"-{goal}"
    path = RECORDS / folder / f"{board}{ending}-proof.json.gz"
    if line_for(path) not in listed():
        raise SystemExit(f"{path} is not checked. Run `python -m tools.check_records --new`.")
    record = json.loads(gzip.decompress(path.read_bytes()))
    narrowed = record.keys() & {"turns", "opening", "max_guesses", "only_possible"}
    if narrowed or (record["goal"], record["rules"]) != (goal, rules_of(folder, board).record()):
        raise SystemExit(f"{path} is about another question than its name says.")
    return record


def boards_with(folder: str, ending: str) -> list[tuple[int, int]]:
    names = (path.name for path in (RECORDS / folder).iterdir())
    found = (re.fullmatch(rf"(\d+)x(\d+){ending}\.json\.gz", name) for name in names)
    return sorted((int(match[1]), int(match[2])) for match in found if match)


def least_total(folder: str, board: str) -> int | None:
    total = tree(folder, board).total
    return total if total == proof(folder, board, "average")["lower"] else None


def least_worst(folder: str, board: str) -> int | None:
    if not (RECORDS / folder / f"{board}-worst-proof.json.gz").exists():
        return None
    has_own = (RECORDS / folder / f"{board}-worst.json.gz").exists()
    worst = tree(folder, board, "-worst" if has_own else "").worst
    return worst if worst == proof(folder, board, "worst")["lower"] else None


def optima(folder: str) -> Rows:
    cells = {}
    for slots, colours in boards_with(folder, "-proof"):
        if total := least_total(folder, f"{slots}x{colours}"):
            worst = least_worst(folder, f"{slots}x{colours}")
            cells[slots, colours] = f"{total} ({worst})" if worst else total
    rows, columns = (sorted(set(each)) for each in zip(*cells, strict=True))
    return [["Slots", *columns], *([n, *(cells.get((n, c), "") for c in columns)] for n in rows)]


def records() -> Rows:
    rows = ([board, least_total("", board), published] for board, published in PUBLISHED.items())
    return [["Board", "Least total", "Best published"], *rows]


def either_or() -> Rows:
    rows: Rows = [["Board", "Plain", "Either-or", "Guesses saved a game", "An optimal opening"]]
    for slots, colours in boards_with("either-or", "-proof"):
        board = f"{slots}x{colours}"
        plain, total = least_total("", board), least_total("either-or", board)
        if plain and total:
            saved = f"{(plain - total) / colours**slots:.3f}"
            rows.append([board, plain, total, saved, f"`{tree('either-or', board).opening}`"])
    return rows


def values() -> Rows:
    weights = "The codemaker's weight on each secret like these"
    rows: Rows = [["Board", "Value", "As a mean", "With even odds", weights]]
    for slots, colours in boards_with("", "-value-proof"):
        board = f"{slots}x{colours}"
        record, total = proof("", board, "value"), least_total("", board)
        value = Fraction(record["lower"], sum(record["odds"].values()))
        even = f"{total / colours**slots:.4f}" if total else ""
        rows.append([board, value, f"{float(value):.4f}", even, odds_of(board, record["odds"])])
    return rows


def odds_of(board: str, odds: dict[str, int]) -> str:
    """The weight of each shape of secret, in lowest terms."""
    unit = gcd(*odds.values())
    found = {(shape_of(code), odds.get(code, 0) // unit) for code in rules_of("", board).secrets()}
    if len({weight for _, weight in found}) == 1:
        return "even"
    return ", ".join(f"`{shape}` {weight}" for shape, weight in sorted(found))


def shape_of(code: str) -> str:
    counts = sorted(Counter(code).values(), reverse=True)
    return "".join(letter * count for letter, count in zip(ascii_lowercase, counts, strict=False))


TABLES: dict[str, Callable[[], Rows]] = {
    "optima": partial(optima, ""),
    "no-repeat": partial(optima, "no-repeat"),
    "fit-only": partial(optima, "fit-only"),
    "either-or": either_or,
    "records": records,
    "values": values,
}
MARKED = re.compile(r"(<!-- table: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def markdown(rows: Rows) -> str:
    lines = [f"| {' | '.join(map(str, row))} |\n" for row in rows]
    return "".join([lines[0], "|---" * len(rows[0]) + "|\n", *lines[1:]])


def pages() -> dict[Path, str]:
    """What each page with a table should say."""
    texts = {path: path.read_text("utf-8") for path in DOCS.rglob("*.md")}
    return {
        path: MARKED.sub(lambda at: f"{at[1]}\n{markdown(TABLES[at[2]]())}\n{at[3]}", text)
        for path, text in texts.items()
        if MARKED.search(text)
    }


if __name__ == "__main__":
    for page, text in pages().items():
        write_text(page, text)
        print(page.relative_to(DOCS.parent))
