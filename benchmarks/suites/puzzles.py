"""Setting and explaining puzzles, on one thread.

A hundred puzzles of each grade, from seeds 0 to 99, stand beside the minimax tree of 6x7. Single
5x8 puzzles are timed with their explanation. The page takes two or three times as long, so a tenth
of a second here is the most that feels quick there.

`puzzle` keeps only what the rules explain. The last rows measure the rules without that choice:
they take random guesses until one code fits, drop the needless clues, and keep every puzzle.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import count
from statistics import median

import pegwise
from benchmarks.harness import Row, Settings, race, seconds, timed
from benchmarks.suites.engine import whole_tree
from pegwise._coach.deduction.constraints import GRADES, grid_for
from pegwise._coach.puzzles.setter import draw_clues


def _hundred(grade: str, tree: float) -> Row:
    ours, _ = timed(lambda: [pegwise.puzzle("4x6", grade, seed=seed) for seed in range(100)])
    return race(f"a hundred {grade} puzzles of 4x6", ours, "the minimax tree of 6x7", tree, 1)


def _single(grade: str) -> Row:
    def work(seed: int) -> pegwise.Reasoning:
        return pegwise.puzzle("5x8", grade, seed=seed).reasoning()

    times = [timed(partial(work, seed))[0] for seed in range(100)]
    measured = f"median {seconds(median(times))}, slowest {seconds(max(times))}"
    return Row(f"one {grade} 5x8 puzzle, explained", measured, "100 ms", max(times) <= 0.1)


def _unchosen(board: str, puzzles: int) -> Row:
    rules = pegwise.board(board)
    codes, grades = map(rules.draw, count()), Counter()
    for _ in range(puzzles):
        turns = draw_clues(rules, grid_for(rules), next(codes), codes)
        grades[pegwise.deduce(pegwise.possible(rules, turns)).grade] += 1
    share = grades["hard"] / (grades["hard"] + grades[None])
    counts = ", ".join(f"{grades[grade]} {grade}" for grade in GRADES)
    measured = f"{counts}, {grades[None]} unexplained: {share:.1%} of the hard ones"
    return Row(f"{puzzles} random puzzles of {board}", measured, "99%", share >= 0.99)


def rows(settings: Settings) -> Iterator[Row]:
    tree, _ = whole_tree("6x7", 1, None, 2)
    yield from (_hundred(grade, tree) for grade in GRADES)
    yield from map(_single, GRADES)
    yield from (_unchosen(board, 2000) for board in ("4x6", "lock"))
