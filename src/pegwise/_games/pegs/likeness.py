"""Whether two guesses are the same but for unplayed colours and for slots that were played alike.

Unlike `symmetry.py` it lists no guesses and searches for nothing, so it suits a board of any size.
"""

from collections import defaultdict
from collections.abc import Sequence

from pegwise._games.pegs.rules import Pegs
from pegwise._model.vocabulary import Code, Turn


def are_alike(rules: Pegs, turns: Sequence[Turn], first: Code, second: Code) -> bool:
    """Guesses with an either-or peg are never taken to be alike."""
    pegs = [rules.choices_of(guess) for guess in (first, second)]
    if any(len(peg) > 1 for guess in pegs for peg in guess):
        return False
    played = [rules.choices_of(turn.guess) for turn in turns]
    return _shape(pegs[0], played) == _shape(pegs[1], played)


def _shape(guess: list[tuple[int, ...]], played: list[list[tuple[int, ...]]]) -> object:
    """For each peg, the slots that it fills. A slot is known only by what was played in it, and
    every unplayed colour has the same name."""
    old = {colour for row in played for peg in row for colour in peg}
    slots = defaultdict(list)
    for slot, peg in enumerate(guess):
        slots[peg].append([row[slot] for row in played])
    return sorted((peg if old.issuperset(peg) else (-1,), sorted(slots[peg])) for peg in slots)
