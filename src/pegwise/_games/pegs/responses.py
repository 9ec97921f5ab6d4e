"""Responses on a peg board: how they are written, and which of them can occur."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_

from pegwise._model.errors import InputError, quote
from pegwise._model.messages import Message, Remedy, Use
from pegwise._model.text import typed
from pegwise._model.vocabulary import Wording
from pegwise._reading import clues
from pegwise._reading.clues import UnclearResponseError

PEG_WORDS = Wording()
PICTURE_WORDS = Wording(colour="picture")
BULL_WORDS = Wording("bulls", "digit", "digit", "bull", "bulls", "cow", "cows")

LONGEST = 200

_NOTHING = re.compile(
    r"0|nil|none|nothing( at all)?|zero|bagels|no (pegs|match|matches)|[._·][._·\s,]*"
)
_DASH_FOR_ZERO = re.compile(r"^-(?= ?[,/;|] ?[0-9]+$)|(?<=[0-9][,/;|]) ?-$")
_PAIR = re.compile(r"([0-9]{1,2})(?:\s*[-,/;:|+.]\s*|\s+)([0-9]{1,2})")


def read_counts(text: str, wording: Wording, slots: int, fit_only: bool) -> tuple[int, int]:
    """Fit and misplaced, as people write them: `2,1`, `21`, `2B1W`, `XXO`, or a clue in words."""
    written = clues.plain(typed(text)[:LONGEST])
    written = _DASH_FOR_ZERO.sub("0", written)
    if _NOTHING.fullmatch(written):
        return 0, 0
    if re.fullmatch("[0-9]{1,4}", written):
        found = {(int(written), 0) if fit_only else _run_together(written, wording, slots)}
    elif pair := _PAIR.fullmatch(written):
        found = {(int(pair[1]), int(pair[2]))}
    else:
        found = (
            clues.readings(written, slots, wording == BULL_WORDS) if len(text) <= LONGEST else set()
        )
    if fit_only and found and all(misplaced for _, misplaced in found):
        raise InputError(f"On this board a response is one number, not {quote(text)}.")
    likely = [
        (fit, misplaced)
        for fit, misplaced in sorted(found, reverse=True)
        if not misplaced or not (fit_only or fit + misplaced > slots or fit == slots - 1)
    ] or sorted(found)[:1]
    spelled = [str(fit) if fit_only else f"{fit},{misplaced}" for fit, misplaced in likely]
    if len(likely) == 1 and clues.has_gaps(written, slots):
        raise UnclearResponseError(
            Message(
                f"{quote(text)} can be read as a mark for each slot, or as the counts "
                f"{spelled[0]}. On this board a response names no slot. To use the counts alone, "
                f"write {spelled[0]}.",
                Remedy(Use({"per_slot": True}), purpose="to use the slots", verb="add"),
            )
        )
    if len(likely) == 1:
        return likely[0]
    numbers = "a number, such as 2"
    if not fit_only:
        numbers = f"{wording.fits}, then {wording.misplaceds}, such as 2,1"
    if likely:
        both = " or as ".join(spelled)
        if clues.dash_readings(written):
            both += ", since a dash may be a misplaced peg or no peg"
        message = f"{quote(text)} can be read as {both}. Write {numbers}."
        raise UnclearResponseError(message, *spelled)
    strange = [word for word, kind in clues.kinds(written) if kind == "?" and word != written]
    cause = f": {quote(strange[0])} is not understood" if strange else ""
    raise InputError(f"{quote(text)} is not a response{cause}. Write {numbers}.")


def _run_together(digits: str, wording: Wording, slots: int) -> tuple[int, int]:
    """`21` is 2,1, unless the board is wide enough for it to be a single count."""
    if len(digits) == 2 and (digits[0] == "0" or int(digits) > slots):
        return int(digits[0]), int(digits[1])
    raise InputError(
        f"{quote(digits)} can be read in more than one way. Write two numbers with a comma: "
        f"{wording.fits}, then {wording.misplaceds}."
    )


def givable(guess: Sequence[int], colours: int, repeats: bool) -> list[tuple[int, int]]:
    """Every (fit, misplaced) that some secret gives to the guess, without listing secrets."""
    shape = tuple(sorted(Counter(guess).values()))
    return sorted(_givable(shape, colours - len(shape), repeats))


@lru_cache(maxsize=1024)
def _givable(shape: tuple[int, ...], spare: int, repeats: bool) -> set[tuple[int, int]]:
    """`shape` counts the guess's pegs of each colour; `spare` colours are not in it."""
    slots = sum(shape)
    # A state is (pegs that fit, others, misplaced), and a set of states is a bit for each.
    per_other = slots + 1
    per_fit = per_other * (2 * slots + 1)
    pairs = set()
    for fit in range(slots + 1):
        free = slots - fit
        allowed = sum((1 << per_other * (free + 1)) - 1 << per_fit * f for f in range(fit + 1))
        # Colour by colour, choose how many of its pegs fit and how many more the secret has.
        # Those others must avoid the colour's own slots: they can if the two number at most
        # `free` together (Hall's theorem).
        states = 1
        for held in shape:
            steps = (
                states << fits * per_fit + others * per_other + min(others, held - fits)
                for fits in range(min(held, fit) + 1)
                for others in range(free - held + fits + 1)
                if repeats or fits + others <= 1
            )
            states = reduce(or_, steps, 0) & allowed
        room = spare * slots if repeats else spare
        for placed in range(max(0, free - room), free + 1):
            row = states >> fit * per_fit + placed * per_other
            pairs |= {(fit, misplaced) for misplaced in range(free + 1) if row >> misplaced & 1}
    return pairs


def why_not(fit: int, misplaced: int, guess: Sequence[int], colours: int, noun: str) -> str:
    """The reason that no secret gives this response. `noun` is what a colour is called."""
    slots = len(guess)
    if fit + misplaced > slots:
        return f"that is more than the {slots} slots"
    if (fit, misplaced) == (slots - 1, 1):
        return "when all the others fit, the last has no other slot to go to"
    if misplaced and len(set(guess)) == 1:
        return f"in a row of one {noun}, every match is a fit"
    if misplaced > 2 * (slots - max(Counter(guess).values())):
        return "it has too few differing pegs for so many to be misplaced"
    return f"with only {colours} {noun}s, no code differs from it in that way"
