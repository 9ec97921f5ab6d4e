"""The parts of one guess, each with the best bound that is known for it."""

from typing import NamedTuple

from .kernels import Array, inner_kernel
from .table import Position, Table, after


class Parts(NamedTuple):
    """Those of one guess, by their responses."""

    places: Array  # Of the secrets in their position, part by part.
    starts: Array  # Where each part is in `places`, and where the last ends.
    bounds: Array


@inner_kernel
def split(
    table: Table, secrets: Array, guess: int, cost: Array, sizes: Array, parts: Parts
) -> None:
    """After `counted`, which leaves the sizes: list the parts, each with counting."""
    for part in range(1, table.width):
        parts.starts[part + 1] = parts.starts[part] + sizes[part]
        sizes[part] = parts.bounds[part] = 0
    for place, secret in enumerate(secrets):
        part = table.responses[secret, guess]
        if part > 0:
            parts.places[parts.starts[part] + sizes[part]] = place
            sizes[part] += 1
            parts.bounds[part] += table.weights[secret] * cost[sizes[part]]


@inner_kernel
def raised(parts: Parts, part: int, bound: int) -> int:
    """Take a part's new bound if it is higher, and return the gain."""
    gain: int = max(0, bound - parts.bounds[part])
    parts.bounds[part] += gain
    return gain


@inner_kernel
def part_of(table: Table, position: Position, guess: int, parts: Parts, part: int) -> Position:
    return after(table, position, guess, position.secrets[parts.places[parts.starts[part]]])
