"""Checking a proof: its statement is claim 0, and every claim that is used must be confirmed."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from .board import Board, Tick
from .bounds.claimed import Claims
from .claims import Cited, Proof, read_claims
from .confirming import Task, first_fault
from .games.rules import variants
from .lanes import Array
from .layouts import Each
from .lies import Liar
from .reading import InvalidError, Record, field, only, require, texts
from .table import NEVER, NONE, UNLIMITED, Position
from .value import check_mix
from .wording import plainly

PAIRS_IN_A_BATCH = 2**27  # Of secret and guess. Between batches, checking can be stopped.
PAIRS_IN_A_SHARE = 2**22


class Statement(NamedTuple):
    """Claim 0, which is what the proof sets out to show."""

    position: Position
    value: int
    opening: int
    symmetries: Cited


class Batch(NamedTuple):
    numbers: Array
    symmetries: Cited
    opening: int = NONE
    share: int = 0
    shares: int = 1


def check_proof(
    record: Record, each: Each = map, tick: Tick = lambda: None, confirmed: Array | None = None
) -> Record:
    """To go on after a stop, give `confirmed`: a truth for each claim, set once it is done."""
    keys = "format version rules turns goal lower opening symmetries claims"
    if variants(record)[2]:
        only(record, keys)
        return Liar(record, each, tick).check_proof(record)
    sides = "odds mix" if record.get("goal") == "value" else ""
    only(record, f"{keys} only_possible max_guesses {sides}")
    board = Board(record, each, tick)
    first = statement_of(board, record)
    proof = read_claims(board, record, first.position, first.value)

    def confirm(batch: Batch) -> Batch:
        if fault := fault_in(board, proof.claims, batch):
            raise InvalidError(fault)
        return batch

    done = np.zeros(len(proof.sizes), bool) if confirmed is None else confirmed
    batches = [*batches_of_statement(board, first), *batches_of(board, proof)]
    for batch in each(confirm, [batch for batch in batches if not done[batch.numbers].all()]):
        done[batch.numbers] = batch.share == batch.shares - 1  # The results come in order.
    return verdict_on(record, board, first, proof.claims)


def statement_of(board: Board, record: Record) -> Statement:
    goal, lower = field(record, "goal", str), field(record, "lower", int)
    limit = field(record, "max_guesses", int, UNLIMITED)
    require(goal in ("average", "worst", "value"), "The goal is not known.")
    least = 0 if board.start.weight == 0 else 1
    require(least <= lower < NEVER and 0 < limit <= UNLIMITED, "A bound or limit is out of range.")
    if goal == "worst":  # To need w guesses for some secret is to have no strategy in w - 1.
        lower, limit = NEVER, lower - 1
    name = field(record, "opening", str, None)
    opening = NONE if name is None else board.number_of(name)
    secrets = np.arange(board.size, dtype=np.uint32)
    guesses = np.arange(len(board.names), dtype=np.uint32)
    if board.table.only_possible:  # A forced opening need not be possible.
        guesses = guesses[(guesses < board.size) | (guesses == opening)]
    symmetries = texts(field(record, "symmetries", list, []), 64, "Symmetries")
    return Statement(Position(secrets, guesses, limit), lower, opening, symmetries)


def shares_of(board: Board, batch: Batch, size: int) -> list[Batch]:
    """A claim about many secrets is much work."""
    shares = 1 if batch.opening != NONE else 1 + size * len(board.names) // PAIRS_IN_A_SHARE
    return [batch._replace(share=share, shares=shares) for share in range(shares)]


def batches_of(board: Board, proof: Proof) -> Iterator[Batch]:
    for symmetries, numbers in proof.citing.items():
        pairs = proof.sizes[numbers] * len(board.names)
        is_large = pairs >= PAIRS_IN_A_SHARE
        for number in numbers[is_large]:
            batch = Batch(np.array([number]), symmetries)
            yield from shares_of(board, batch, int(proof.sizes[number]))
        batches = np.cumsum(pairs[~is_large]) // PAIRS_IN_A_BATCH
        for some in np.split(numbers[~is_large], 1 + np.flatnonzero(np.diff(batches))):
            yield Batch(some, symmetries)


def batches_of_statement(board: Board, first: Statement) -> list[Batch]:
    batch = Batch(np.zeros(1, np.int64), first.symmetries, first.opening)
    return shares_of(board, batch, board.size)


def fault_in(board: Board, claims: Claims, batch: Batch) -> str | None:
    board.tick()
    orbits = board.symmetries.orbits(batch.symmetries)
    task = Task(batch.numbers, orbits, batch.opening, batch.share, batch.shares)
    number, symmetry, guess = first_fault(board.table, claims, board.memo(), task)
    if symmetry != NONE:
        return f"The symmetry {batch.symmetries[symmetry]} changes the secrets or their weights."
    if guess != NONE:
        return f"Claim {number} is not shown for guess {board.names[guess]}."
    return None


def shows_never(board: Board, claims: Claims, first: Statement) -> bool:
    """Whether the claims show more than the file says: that no strategy keeps the limit."""
    if first.value > first.position.limit * int(board.table.weights.sum()):
        return True  # No total within the limit is so high.
    claims = claims._replace(values=np.append(NEVER, claims.values[1:]))
    return not any(fault_in(board, claims, batch) for batch in batches_of_statement(board, first))


def verdict_on(record: Record, board: Board, first: Statement, claims: Claims) -> Record:
    goal, lower, opening = record["goal"], record["lower"], record.get("opening")
    limit = None if goal == "worst" else record.get("max_guesses")
    start, only_possible = board.start, board.table.only_possible
    terms = [] if opening is None else [f" that opens with {plainly(opening)}"]
    if only_possible:
        terms.append(f" that {'then guesses' if terms else 'guesses'} only possible codes")
    if limit is not None:
        terms.append(f" that always wins within {limit}")
    such = " and".join(terms)
    facts = {"goal": goal, "lower": lower, "claims": len(claims.values), "weight": start.weight}
    facts |= {"opening": opening, "only_possible": only_possible, "max_guesses": limit}
    if goal == "value":
        require(start.weight, "The odds give no secret a chance.")
        require(opening is None, "A mix has 1 to 1000 free trees.")
        least = Fraction(lower, start.weight)
        most = check_mix(board, first.position.limit, first.symmetries, record)
        facts["value"] = f"{least.numerator}/{least.denominator}" if least == most else None
        shown = (
            f"the codemaker's odds hold every strategy{such} to a mean of at least {least}, and "
            f"the mix of trees finds each of the {board.size} secrets in a mean of at most {most}"
        )
        if least == most:
            shown += f". So the value is {least}"
    elif limit and shows_never(board, claims, first):
        shown, facts["lower"] = f"no strategy exists{such}", None
    else:
        secrets = f"{'for one of' if goal == 'worst' else 'in all for'} the {board.size} secrets"
        shown = f"every strategy{such} needs at least {lower} guesses {secrets}{start.by_weight}"
    return start.verdict(shown, **facts)
