"""`solve_static`: local search lowers the size from above, and exhaustive search from below."""

import json
from dataclasses import dataclass
from itertools import islice

from pegwise._files.files import FilePath, write_text
from pegwise._model.limits import Limits, Progress
from pegwise._model.records import Record
from pegwise._model.rules import require_truth
from pegwise._model.vocabulary import Code
from pegwise._positions.position import Position, require_position
from pegwise._search.orbits import Orbits
from pegwise._search.static.exhaustive import Exhaustive
from pegwise._search.static.pairs import shrinking_sets
from pegwise._search.tables import Tables, searchable

FORMAT = "pegwise-static"
VERSION = 1
SWAP_COST = 1 << 14
"""A swap takes about as long as this many steps of the exhaustive search, over the guesses."""


@dataclass(frozen=True)
class StaticSet:
    """Guesses whose responses, taken together, differ for every possible secret."""

    position: Position
    guesses: tuple[Code, ...]
    """The final, winning guess is not among them."""
    lower: int
    """No such set has fewer guesses."""
    interrupted: bool

    @property
    def proven(self) -> bool:
        return self.lower == len(self.guesses)

    def record(self) -> Record:
        rules = self.position.rules.record()
        turns = [*map(str, self.position.turns)]
        found = {"guesses": [*self.guesses], "lower": self.lower, "proven": self.proven}
        return {"format": FORMAT, "version": VERSION, **found, "rules": rules, "turns": turns}

    def save(self, path: FilePath) -> None:
        write_text(path, json.dumps(self.record(), ensure_ascii=False) + "\n")


def solve_static(
    position: Position,
    *,
    only_possible: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> StaticSet:
    """Find the fewest guesses that, made all at once, name every possible secret.

    At the time limit, or at Ctrl-C, it returns the best set so far and a lower bound.
    """
    require_position(position)
    require_truth(position.rules, "A static set")
    limits = Limits.within(threads, time_limit, progress)
    tables = Tables(searchable(position, only_possible), only_possible, limits)
    answers = tables.answers.take(tables.places, axis=1)
    sets = shrinking_sets(answers)
    best = next(sets) or []
    interrupted = False
    exhaustive = Exhaustive(answers, None if position.turns else Orbits.of(tables.pegs))
    steps = exhaustive.steps()
    try:
        while exhaustive.lower < len(best) and not limits.expired:
            limits.report(f"Guesses: at least {exhaustive.lower}, at most {len(best)}", 0, 0)
            if smaller := next(sets):
                best = smaller
            for smallest in limits.in_time(islice(steps, 1 + SWAP_COST // answers.shape[1])):
                best = smallest or best
                if exhaustive.lower == len(best):
                    break
    except KeyboardInterrupt:
        interrupted = True
    guesses = tuple(sorted(map(tables.code, best)))
    return StaticSet(position, guesses, exhaustive.lower, interrupted)
