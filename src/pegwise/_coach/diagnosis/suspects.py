"""The search behind a diagnosis: the turns that could be wrong, and those that clash."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import reduce
from itertools import accumulate, combinations
from typing import NamedTuple

from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits
from pegwise._model.rules import Rules, is_legal
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._positions.position import Position, Split

LOOKING = "Looking for the wrong response"
WITNESSES = 12
PROBE_CODES = 120


class Remaining(NamedTuple):
    """The codes that remain once a turn's response is changed to another."""

    examples: Sequence[Code]
    size: int | None = None
    """How many there are, where they were counted."""


Alternatives = dict[int, dict[Response, Remaining]]
"""For each turn, by its number, the responses that would make all the turns agree."""


def after(position: Position, turns: Iterable[Turn]) -> Position:
    return reduce(type(position).after, turns, position)


def find_alternatives(
    start: Position, turns: Sequence[Turn], limits: Limits
) -> tuple[Alternatives, bool]:
    """The alternatives, and whether there was time to find them all."""
    before = list(accumulate(turns[:-1], type(start).after, initial=start))
    without: dict[int, Position] = {}
    waiting = list(range(len(turns), 0, -1))
    found: Alternatives = defaultdict(dict)
    # Each turn gets an equal share of the time. The hard ones then share what the rest have left.
    for _ in range(2):
        this_round = list(waiting)
        for place, number in enumerate(this_round):
            limits.report(LOOKING, len(turns) - len(waiting), len(turns))
            with suppress(LimitError):
                limits.check_time()
                if number not in without:
                    without[number] = after(before[number - 1], turns[number:])
                share = limits.share(1 / (len(this_round) - place))
                outcomes = without[number].outcomes(turns[number - 1].guess, share)
                for response, code in outcomes.witnesses.items():
                    if _playable(start.rules, turns, number, response):
                        found[number][response] = _remaining(code, outcomes.parts.get(response))
                if outcomes.complete:
                    waiting.remove(number)
    return dict(found), not waiting


def _playable(rules: Rules, turns: Sequence[Turn], number: int, response: Response) -> bool:
    """In hard mode, another response may forbid a guess that was in fact played later."""
    mended = [*turns[: number - 1], Turn(turns[number - 1].guess, response), *turns[number:]]
    return all(is_legal(rules, turn.guess, mended[:place]) for place, turn in enumerate(mended))


def _remaining(witness: Code, part: Position | None) -> Remaining:
    if part is None:
        return Remaining([witness])
    size = part.count.value
    return Remaining(list(part) if size <= WITNESSES else part.sample(WITNESSES), size)


def smallest_clash(
    start: Position, turns: Sequence[Turn], limits: Limits
) -> tuple[list[int], bool]:
    """The numbers of some turns that no code fits, and whether no fewer are proven to do."""

    def clash(numbers: Iterable[int], limits: Limits) -> bool:
        limits.check_time()
        return after(start, (turns[number - 1] for number in numbers)).find(limits) is None

    firsts = [turns.index(turn) + 1 for turn in dict.fromkeys(turns)]
    smallest = firsts
    for place, number in enumerate(reversed(firsts)):
        fewer = [other for other in smallest if other != number]
        with suppress(LimitError):
            if fewer and clash(fewer, limits.share(1 / (len(firsts) - place + 1))):
                smallest = fewer
    # No turn can be dropped from that set, but another set may still be smaller.
    with suppress(LimitError):
        for size in range(1, len(smallest)):
            for numbers in combinations(firsts, size):
                if clash(numbers, limits):
                    return list(numbers), True
        return smallest, True
    return smallest, False


def probe(
    rules: Rules, turns: Sequence[Turn], suspects: Sequence[Iterable[Remaining]], limits: Limits
) -> Code | None:
    """A guess whose response tells most about which turn is wrong, and then about the secret."""
    each = max(1, PROBE_CODES // len(suspects))
    groups = [_interleaved(group)[:each] for group in suspects]
    codes = [code for group in groups for code in group]
    guesses = dict.fromkeys([*codes, *map(rules.draw, range(PROBE_CODES - len(codes) // 2))])

    def information(guess: Code) -> tuple[float, float]:
        def entropy(responses: Iterable[Response]) -> float:
            return Split(guess, Counter(responses), False).entropy

        given = [[rules.respond(code, guess) for code in group] for group in groups]
        overall = entropy(response for group in given for response in group)
        within = sum(len(group) * entropy(group) for group in given) / len(codes)
        return round(overall - within, 9), round(overall, 9)

    legal = (guess for guess in guesses if is_legal(rules, guess, turns))
    return max(limits.in_time(legal), key=information, default=None)


def _interleaved(groups: Iterable[Remaining]) -> list[Code]:
    """The first example of each, then the second of each, and so on."""
    placed = [pair for group in groups for pair in enumerate(group.examples)]
    return [code for _, code in sorted(placed, key=lambda pair: pair[0])]
