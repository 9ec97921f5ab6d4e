"""Scoring every pair of secret and guess, and laying the responses out in blocks."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import permutations
from typing import Any

import numpy as np

from .games.pegs import Pegs
from .games.rules import Game
from .kernels import kernel
from .lanes import BLOCK, Array, signed
from .table import NONE, Families, Sheet, rank_of

Each = Callable[..., Iterable[Any]]  # `map`, or the same on several threads.

MAX_SLOTS = 7  # For families. Each number of matches needs a bit of a byte.
MAX_NARROW = 250  # So many responses fit in a byte, with the few that `block_scores` needs spare.


def in_order(game: Game, codes: Array, size: int, each: Each) -> tuple[Sheet, Families]:
    """For any game. The columns are the guesses in order, and no line is shared."""
    wide = not isinstance(game, Pegs) and min(size, game.responses) > MAX_NARROW
    blocks = -(-len(codes) // BLOCK)
    pool = aligned_lines(size * blocks, np.uint16 if wide else np.uint8)
    pegs = np.ascontiguousarray(codes.T, np.min_scalar_type(codes.max()))
    step = BLOCK * (1 + 2**12 // size)

    def enter(first: int) -> None:
        given = game.respond(pegs[:, None, :size], pegs[:, first : first + step, None])
        given = np.ascontiguousarray(given, np.uint32)
        renumber(given, int(given.max()), first)
        pool.reshape(size, -1)[:, first : first + len(given)] = given.astype(pool.dtype).T

    list(each(enter, range(0, len(codes), step)))
    guesses = np.arange(blocks * BLOCK, dtype=np.uint32)
    guesses[len(codes) :] = NONE
    index = np.arange(size * blocks, dtype=np.uint32).reshape(size, blocks)
    width = int(pool.max()) + 1
    no_numbers, no_bytes = np.zeros(0, np.uint32), np.zeros((0, 0), np.uint8)
    one_class = np.zeros(width, np.uint32), np.array([0, width], np.uint32)
    sheet = Sheet(pool, index, np.arange(size, dtype=np.uint32), guesses, width)
    return sheet, Families(no_numbers, no_bytes, no_bytes.ravel(), no_numbers, *one_class)


@kernel
def renumber(given: Array, most: int, first: int) -> None:
    """Number the responses to each guess from `first` on: 0 for the win, 1 for the commonest..."""
    numbers = np.zeros(most + 1, np.uint32)
    met = np.empty(given.shape[1], np.uint32)
    rarities = np.empty(given.shape[1], np.int64)
    for guess, row in enumerate(given, first):
        count = 0
        for secret in range(len(row)):
            if secret != guess:
                if numbers[row[secret]] == 0:
                    met[count] = row[secret]
                    count += 1
                numbers[row[secret]] += 1
        for at in range(count):
            rarities[at] = -signed(numbers[met[at]])
        for at in range(count):
            numbers[met[at]] = 1 + rank_of(rarities[:count], at)
        for secret in range(len(row)):
            row[secret] = 0 if secret == guess else numbers[row[secret]]
        for at in range(count):
            numbers[met[at]] = 0


def by_families(game: Pegs, codes: Array, size: int) -> tuple[Sheet, Families]:
    """For a board on which every code of single colours may be guessed.

    Call a family's colours 0, 1, 2..., the commonest first, and let all others share the next
    name. That changes no response. Families of one *shape*, such as 0 0 1 2 3, then have the same
    guesses, and secrets with the same names share a line. 5x8 needs 1.4 MB of lines, not 1 GB.
    """
    slots, palette = game.slots, game.colours
    colours = np.bitwise_count(codes - 1).astype(np.intp)
    powers = palette ** np.arange(slots)
    guess_with = np.argsort(colours @ powers)  # By its colours, as the digits of a number.
    held = (colours[:, :, None] == np.arange(palette)).sum(axis=1, dtype=np.uint8)
    _, firsts, family_of = np.unique(np.sort(colours) @ powers, True, True)
    shapes = defaultdict(list)
    for counts in held[firsts]:
        shapes[tuple(sorted(counts[counts > 0].tolist(), reverse=True))].append(counts)

    numbers, classes, class_starts = numbered_by_matches(slots)
    lines: list[Array] = []
    index, guesses, played = [], [], []
    for shape in sorted(shapes):  # Those with the most colours come first, as they tend to be best.
        choices = np.array(shapes[shape])
        commonest = np.argsort(-choices.astype(int), axis=1, kind="stable")
        names = np.minimum(np.argsort(commonest), len(shape)).astype(np.uint32)
        named = np.zeros((size, len(choices)), np.uint32)
        for slot in range(slots):
            named += (names.T * np.uint32(powers[slot]))[colours[:size, slot]]
        occurs = np.zeros(len(codes), bool)
        occurs[named] = True
        line_of = (np.cumsum(occurs) - 1).astype(np.uint32)[named]
        secrets = 1 << np.flatnonzero(occurs) // powers[:, None] % palette
        orders = np.array(sorted({*permutations(np.repeat(range(len(shape)), shape).tolist())}))
        for start in range(0, len(orders), BLOCK):
            some = orders[start : start + BLOCK]
            lanes = 1 << some[np.arange(BLOCK) % len(some)].T
            index.append(line_of + sum(len(each) for each in lines))
            lines.append(numbers[game.respond(secrets[:, :, None], lanes[:, None])])
            block = np.full((len(choices), BLOCK), NONE, np.uint32)
            block[:, : len(some)] = guess_with[commonest[:, some] @ powers]
            guesses.append(block.ravel())
            played.append(choices)

    pool = aligned_lines(sum(map(len, lines)), np.uint8)
    np.concatenate(lines, out=pool)
    rows = np.arange(size, dtype=np.uint32)
    sheet = Sheet(pool, np.hstack(index), rows, np.concatenate(guesses), len(classes))
    _, owners, of_secret = np.unique(family_of[:size], True, True)
    matches, bits = matches_of(held[owners], np.vstack(played))
    masks = ((np.vstack(played) > 0) @ (1 << np.arange(palette))).astype(np.uint32)
    return sheet, Families(of_secret.astype(np.uint32), matches, bits, masks, classes, class_starts)


def numbered_by_matches(slots: int) -> tuple[Array, Array, Array]:
    """A number for each of the scorer's responses, from 0 for the win; and `classes` and `firsts`.
    One peg alone cannot be misplaced if all the others fit."""
    pairs = [(fit, total - fit) for total in range(slots + 1) for fit in range(total + 1)]
    pairs = [pair for pair in reversed(pairs) if pair != (slots - 1, 1)]
    numbers = np.zeros(32 * slots + 1, np.uint8)
    numbers[[32 * fit + misplaced for fit, misplaced in pairs]] = range(len(pairs))
    classes = np.array([slots - sum(pair) for pair in pairs], np.uint32)
    return numbers, classes, np.searchsorted(classes, range(slots + 2)).astype(np.uint32)


def matches_of(secrets: Array, blocks: Array) -> tuple[Array, Array]:
    """`matches` and `bits`, from how many pegs of each colour the secrets and the blocks have."""
    vectors = -(-len(blocks) // BLOCK)
    matches, bits = (
        aligned_lines((len(secrets) + 1) * vectors, np.uint8).reshape(-1, vectors * BLOCK)
        for _ in range(2)
    )
    for own, played in zip(secrets.T, blocks.T, strict=True):
        matches[:-1, : len(blocks)] += np.minimum.outer(own, played)
    bits[:-1] = 1 << matches[:-1]
    return matches, bits.ravel()


def aligned_lines(count: int, kind: type) -> Array:
    """Zeros. Each line starts where one of the processor's cache does."""
    room: Array = np.zeros((count + 1) * BLOCK, kind)
    start = -room.ctypes.data % BLOCK // room.itemsize
    return room[start : start + count * BLOCK].reshape(count, BLOCK)
