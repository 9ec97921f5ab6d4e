"""Writing and checking a proof, beside the search that found its bound.

Each board is solved, proved and checked on every core, in this process, with the kernels already
compiled. Checking starts from the file, and includes scoring every pair of codes. No peers.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import pegwise
from benchmarks.harness import Row, Settings, seconds, timed


def rows(settings: Settings) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "proof.json.gz")
        list(_rows("3x5", path))  # Compiles.
        for board in ["4x7", "4x8", "5x5"] + ["4x9", "5x6"] * settings.long:
            yield from _rows(board, path)


def _rows(board: str, path: Path) -> Iterator[Row]:
    start = pegwise.possible(pegwise.board(board))
    search, solution = timed(lambda: pegwise.solve(start), 1)
    both = search + timed(lambda: pegwise.prove(solution, path), 1)[0]
    check, verdict = timed(lambda: pegwise.verify(path, rules=start.rules), 1)
    if verdict.lower != solution.total:
        raise AssertionError(f"The proof of {board} fails: {verdict.statement}")
    yield Row(
        f"{board} with a proof of {verdict.claims:,} claims, in {path.stat().st_size // 1000} kB",
        f"{seconds(both)}, {both / search:.1f}x the search's {seconds(search)}",
        "2x the search, or less",
        both <= 2 * search,
    )
    measured = f"{seconds(check)}, {check / both:.1f}x that"
    yield Row("checking it", measured, "no longer than that", check <= both)
