"""Reading a proof's claims. Each but claim 0 is about a part of the position of an earlier one."""

from array import array
from typing import NamedTuple

import numpy as np

from .board import Board
from .bounds.claimed import Claims, position_of
from .kernels import kernel, tight_kernel
from .lanes import Array
from .reading import InvalidError, Record, field, require, texts
from .renaming import digest_of, renamed
from .table import NEVER, Position, Table, after, place_in

Cited = tuple[str, ...]  # The symmetries of a claim.
MAX_KEPT = 2**29  # Codes in the positions of all parents together.


class Proof(NamedTuple):
    claims: Claims
    sizes: Array  # How many secrets each claim is about.
    citing: dict[Cited, Array]  # The numbers of the claims after claim 0, by their symmetries.


def read_claims(board: Board, record: Record, first: Position, lower: int) -> Proof:
    steps, values, citing = read_lines(board, field(record, "claims", list), lower)
    kept, codes = keep_parents(board, steps, first)
    nothing = np.zeros(0, np.int64)
    claims = Claims(steps, values, kept, codes, order=nothing, digests=nothing)
    digests, sizes = np.zeros((2, len(steps)), np.int64)

    def measure(start: int) -> None:
        end = min(start + 4096, len(steps))
        if number := measure_claims(board.table, claims, start, end, digests, sizes):
            raise InvalidError(f"Claim {number} has a code that is not possible or legal there.")

    list(board.each(measure, range(1, len(steps), 4096)))
    order = 1 + np.lexsort([-values[1:], digests[1:]])
    return Proof(claims._replace(order=order, digests=digests[order]), sizes, citing)


def read_lines(
    board: Board, lines: list[object], lower: int
) -> tuple[Array, Array, dict[Cited, Array]]:
    """Each claim's parent, guess and secret; its value; and which claims cite what."""
    steps, values = array("q", [0, 0, 0]), array("q", [lower])
    citing: dict[Cited, array[int]] = {}
    for number, line in enumerate(lines, 1):
        if number % 4096 == 0:
            board.tick()
        if type(line) is not list or len(line) < 4:
            raise InvalidError(f"Claim {number} is too short.")
        parent, guess, secret, value, *symmetries = line
        if type(parent) is not int or not 0 <= parent < number:
            raise InvalidError(f"Claim {number} has no earlier parent.")
        if value is not None and (type(value) is not int or not 0 <= value < NEVER):
            raise InvalidError(f"Claim {number} is damaged.")
        steps.extend([parent, board.number_of(guess), board.number_of(secret, board.size)])
        values.append(NEVER if value is None else value)
        cited = texts(symmetries, 64, "Symmetries") if symmetries else ()
        if cited not in citing:
            citing[cited] = array("q")
        citing[cited].append(number)
    numbers = {cited: np.array(each) for cited, each in citing.items()}
    return np.array(steps).reshape(-1, 3), np.array(values), numbers


def keep_parents(board: Board, steps: Array, first: Position) -> tuple[Array, Array]:
    """`kept` and `codes`, as `Claims` has them. In `steps`, each parent becomes its row."""
    parents, rows = np.unique(steps[:, 0], return_inverse=True)
    steps[:, 0] = rows
    positions = [first]
    kept = [(0, len(first.secrets), len(first.secrets), len(first.secrets) + len(first.guesses))]
    codes = [first.secrets, first.guesses]
    end = kept[0][3]
    for row, guess, secret in steps[parents[1:]].tolist():
        board.tick()
        part = after(board.table, positions[row], guess, secret)
        positions.append(part)
        start, end = end, end + len(part.secrets)
        codes.append(part.secrets)
        if len(part.guesses) == len(first.guesses):  # They are the same, and are not kept again.
            kept.append((start, end, *kept[0][2:]))
        else:
            kept.append((start, end, end, end + len(part.guesses)))
            codes.append(part.guesses)
            end += len(part.guesses)
        require(end <= MAX_KEPT, "There are too many claims.")
    limits = [position.limit for position in positions]
    return np.column_stack([kept, limits]), np.concatenate(codes)


@kernel
def measure_claims(
    table: Table, claims: Claims, start: int, end: int, digests: Array, sizes: Array
) -> int:
    """Fill in these claims' digests and sizes. Returns the first with a code out of place, or 0."""
    for number in range(start, end):
        row, guess, secret = claims.steps[number]
        kept = claims.kept[row]
        secrets, guesses = claims.codes[kept[0] : kept[1]], claims.codes[kept[2] : kept[3]]
        if not (holds(secrets, secret) and holds(guesses, guess)):
            return number
        position = position_of(table, claims, number)
        digests[number] = digest_of(position, renamed(table, position.secrets))
        sizes[number] = len(position.secrets)
    return 0


@tight_kernel
def holds(ordered: Array, number: int) -> bool:
    at = place_in(ordered, number)
    return at < len(ordered) and bool(ordered[at] == number)
