"""A codemaker with no secret, which gives the response that makes the game longest."""

import math
from collections.abc import Sequence
from contextlib import suppress

from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits
from pegwise._model.seeds import seeded_number
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._positions.position import Position
from pegwise._strategies.reach import Reach, with_fixed_memory

REACH = Reach(effort=1e8, codes=750, pairs=12_500_000, choices=2_500_000, guesses=math.inf)
"""For each part. A change would alter the games that seeds stand for."""
WITNESS_SECONDS = 10.0
"""How long to look for a response on a huge board, where sampling found none."""


def adversary_response(
    position: Position, guess: Code, seed: int, threads: int | None, most_codes: bool
) -> Response:
    """Some possible code always gives it, and it is the win only if no other code is left.

    With `most_codes`, of equally long games it takes one that leaves most codes.
    """

    def goes_on(response: Response) -> bool:
        return not position.rules.wins(Turn(guess, response))

    limits = Limits.within(threads)
    position.require_codes(limits)
    split = position.split(guess)
    sizes = {} if position.count.unknown else split.sizes
    sizes = {response: size for response, size in sizes.items() if goes_on(response)}
    if not sizes:  # A sample can miss the last few codes, so only a search may concede.
        outcomes = position.outcomes(guess, limits.at_most(WITNESS_SECONDS))
        sizes = dict.fromkeys(filter(goes_on, outcomes.witnesses), 1)
        if not sizes and not outcomes.complete:
            raise LimitError("The adversary found no response in time. Try another guess.")
        if not sizes:
            return position.rules.respond(guess, guess)
    longest: list[Response] = []
    if len(sizes) > 1:
        with suppress(LimitError):
            longest = _longest(position, guess, sorted(sizes, key=sizes.__getitem__))
    choices = longest or list(sizes)
    if most_codes or not longest:
        left = {each: (sizes[each], split.shares.get(each, 0)) for each in choices}
        choices = [each for each in choices if left[each] == max(left.values())]
    return sorted(choices)[seeded_number(len(choices), "adversary", seed, *position.turns, guess)]


def _longest(position: Position, guess: Code, responses: Sequence[Response]) -> list[Response]:
    """The responses after which the best play needs most guesses in its worst case."""
    limits = with_fixed_memory(Limits())
    longest = 0
    choices: list[Response] = []
    for response in reversed(responses):
        part = position.after(Turn(guess, response))
        solver = REACH.solver(part)
        if solver is None:
            return []
        if longest < 2 or not solver.winnable(part, longest - 1, limits):
            worst = solver.worst(part, limits)
            choices = [response] if worst > longest else [*choices, response]
            longest = worst
    return choices
