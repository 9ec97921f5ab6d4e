"""Finding possible codes without counting them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

import numpy as np

from pegwise._games.pegs.answers import PegArray, answer_responses
from pegwise._games.pegs.huge.annealing import simulated_annealing
from pegwise._games.pegs.huge.backtracking import Backtracker
from pegwise._games.pegs.huge.clues import Clues
from pegwise._games.pegs.huge.sets import CodeSet, answers, overtime
from pegwise._games.pegs.huge.tables import HalfTables
from pegwise._games.pegs.rules import Pegs
from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._positions.position import Outcomes

NODES, REPLICAS, STEPS = 2500, 2, 400
"""For a first attempt. Each next one does four times the work."""
COUNTING_ATTEMPT = 3
OUT_OF_TIME = (
    "The search for possible codes ran out of time, and some may be left. Allow more time."
)


def find(clues: Clues, limits: Limits) -> PegArray:
    """One code, or none if none fits. Raises `LimitError` if time runs out."""
    for found in limits.in_time(_attempts(clues, limits)):
        if found is not None:
            return found
    raise LimitError(OUT_OF_TIME)


def _attempts(clues: Clues, limits: Limits) -> Iterator[PegArray | None]:
    """None until one succeeds. The search is best where codes are few, and annealing where many."""
    search = Backtracker(clues)
    for number in count():
        allowed = limits if number else overtime(limits)
        found = search.run(NODES << 2 * number, 1, allowed)
        if found.size or search.finished:
            yield found
        with suppress(LimitError):
            found = simulated_annealing(clues, REPLICAS << number, STEPS << number, allowed)[:1].T
            if found.size:
                yield found
            if number == COUNTING_ATTEMPT:
                tables = HalfTables(clues, 1, limits)
                yield tables.sample(1, np.random.default_rng(0), limits) if tables.count else found
        yield None


def outcomes(
    rules: Pegs, turns: Sequence[Turn], guess: Code, known: CodeSet | None, limits: Limits
) -> Outcomes:
    """One search for all the codes takes turns with a search for each response not yet seen."""
    responses = answer_responses(rules)
    witnesses: dict[Response, Code] = {}

    def note(codes: PegArray) -> None:
        given, firsts = np.unique(answers(rules, guess, codes), return_index=True)
        for answer, code in zip(given.tolist(), codes[:, firsts].T.tolist(), strict=True):
            witnesses.setdefault(responses[answer], rules.spell(code))

    if known and (real := known.real_pool(limits)) is not None:
        note(real)
    if (whole := bool(known and known.whole)) or overtime(limits).expired:
        return Outcomes(witnesses, complete=whole)
    undecided = set(rules.responses(guess)) - set(witnesses)
    search = Backtracker(Clues.of(rules, turns))
    attempts: dict[Response, Iterator[PegArray | None]] = {}
    for number in count():
        nodes = NODES * len(undecided) // 4 << 2 * number
        note(search.run(nodes, 4096, limits if number else overtime(limits)))
        undecided -= set(witnesses)
        if search.finished or not undecided:
            break
        for response in sorted(undecided):
            if limits.expired:
                return Outcomes(witnesses, complete=False)
            if response not in attempts:
                narrower = Clues.of(rules, [*turns, Turn(guess, response)])
                attempts[response] = _attempts(narrower, limits)
            if (found := next(attempts[response])) is not None:
                note(found)
                undecided.remove(response)
                del attempts[response]
    return Outcomes(witnesses)
