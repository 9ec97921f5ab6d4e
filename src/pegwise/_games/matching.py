"""Which peg of a guess goes with which peg of the secret."""

from collections.abc import Container, Sequence

from pegwise._model.vocabulary import Match


def matches(secret: Sequence[object], guess: Sequence[Container[object]]) -> tuple[Match, ...]:
    pairs = sorted(pair_up(secret, guess).items())
    return tuple(Match(a, b, "fit" if a == b else "misplaced") for a, b in pairs)


def pair_up(secret: Sequence[object], guess: Sequence[Container[object]]) -> dict[int, int]:
    """The secret's slot for each slot of the guess that matches. Each holds what it stands for.

    A peg that fits keeps its own slot. As many of the others are paired as can be, and earlier
    pegs are served first.
    """
    others = [slot for slot, held in enumerate(secret) if held not in guess[slot]]
    taken_by = {slot: slot for slot in range(len(secret)) if slot not in others}

    def place(slot: int, tried: set[int]) -> bool:
        """Take a free peg of the secret, or else one whose holder can take another."""
        for target in sorted(others, key=taken_by.__contains__):
            if secret[target] in guess[slot] and target not in tried:
                tried.add(target)
                if target not in taken_by or place(taken_by[target], tried):
                    taken_by[target] = slot
                    return True
        return False

    for slot in others:
        place(slot, set())
    return {slot: target for target, slot in taken_by.items()}
