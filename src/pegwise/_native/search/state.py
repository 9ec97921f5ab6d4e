"""Everything that a search reads and writes. Kernels allocate nothing, and can stop at any step.

A code is a row of the table of answers, and a guess is a column. The answer 0 is the win.
The rows are in the order of weight, heaviest first, and so are the codes of every set.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pegwise._native.arrays import (
    ByteGrid,
    Bytes,
    Float64s,
    Int32Grid,
    Int32s,
    Int64Grid,
    Int64s,
    Uint32s,
)
from pegwise._native.compiled import inlined
from pegwise._native.search import counting
from pegwise._native.search.canonical import Renaming
from pegwise._native.search.memo import Memo
from pegwise._native.search.symmetry import SymmetryState

counting_bound, one_less = inlined(counting.counting_bound), inlined(counting.one_less)
weighted_bound = inlined(counting.weighted_bound)

StackNode = Any
Part = Any
Control = Any

GUESS_BITS = 24
NONE = -1


def _record(fields: str) -> np.dtype[np.void]:
    names = [line.split()[0] for line in fields.strip().splitlines()]
    return np.dtype([(name, np.int64) for name in names], align=True)


NODE = _record("""
    size          how many codes are possible
    weight        the sum of their weights
    left          how many guesses may still be made
    width         how many of the most promising guesses to try; 0 for all, which alone proves
    horizon       how many moves until the width drops to 1
    any_strategy  whether any strategy that wins in time will do
    budget        only a total below this is of interest
    lower         no total is below this
    refuted       no guess that has been refuted has a total below this
    best          the least total found
    choice        the guess that gave it
    top_score     the most that any guess scores here: see `scores`
    scored        whether that is known to be reached, and is not just a limit
    branching     the most parts that any guess makes here, the win aside
    subtable      the depth whose columns this node's rows have
    columns       how many columns this depth's own subtable has
    filled        how many blocks of them have been copied so far
    own_blocks    how many blocks at its start hold the guesses that are possible codes
    used          the bytes of all subtables down to here
    opened_at     the effort when this node was opened; NONE once it has asked for a subtable
    symmetries    how many the position has; NONE until they are needed
    swaps         which pairs of colours are interchangeable: see `Table.lowering`
    absent        a mask of the colours that no code has, where guesses with them may be skipped
    leaned        whether its bound rests on more than the scores of its parts: see `claims`
    queued        how many guesses are in the queue; NONE until the node is opened
    order         the place in the queue's order of the guess taken last
    guess         the guess being tried, or NONE
    limit         the total at which that guess is refuted
    total         a lower bound on its total
    parts         how many of its parts have three codes or more
    step          how far the search of those parts has come
    again         whether the part at work was asked for less than is needed of it
""")

PART = _record("""
    place         among the parts of its guess
    start         where its codes are in `Stack.part_codes`
    size          how many codes it has
    searched      how many of them bear on its total: those of no weight may not
    weight        the sum of their weights
    told_apart    whether its heaviest code tells all the others apart
    lower         a lower bound on its total
    exact         whether that bound is its total
    seen_score    the best score seen so far
    block         the next block of guesses to score; NONE if there is no need
    recalled      whether it has been looked up in the memo
    top_score     as in a node
    left          as in a node
    width         as in a node
    horizon       as in a node
""")

CONTROL = _record("""
    depth         the node at work
    played        how many guesses came before the node at depth 0
    effort        blocks of answers read, roughly: a measure of time that repeats exactly
    pause_at      the effort at which to return to Python
    nodes         how many nodes have been opened
    shard         at depth 0, try only this one of so many shards of the guesses
    shards        how many shards there are
    forced        at depth 0, the only guess to try, or NONE
    tie_rank      when ranking depth 0: the rank that a guess must beat to win a tie; else NONE
    stamp         marks the entries of `Scratch.seen` that are current
    proof         which proof the bounds are logged for, or 0: see `claims`
    log_limit     the length of the log at which to return to Python
    problem       the number by which the log knows the node at depth 0
""")


class Table(NamedTuple):
    """What never changes, and is shared by all threads."""

    answer_count: int
    """Every answer is below this."""
    cell: int
    """The bytes of an answer. Only answers of one byte are read a block at a time."""
    only_possible: bool
    scores: bool
    quick_bounds: bool
    divided_budgets: bool
    classes: bool
    """Whether these shortcuts are on."""
    weights: Int64s
    """For each code; all 1 if the rules have none."""
    winning_guess: Int32s
    """For each code, the guess that wins against it."""
    estimates: Int32Grid
    """What a part of each size is reckoned to cost; in the second row, if any strategy will do."""
    shortfalls: Float64s
    """By how much a code the counting bound is reckoned to fall short: see `budgets`."""
    matches: ByteGrid
    """For each code and each choice of colours: see `pigeonhole`. It may have no columns."""
    lowering: Int64s
    """For each guess, a `swap_bit` for each pair of colours whose swap makes it lower."""
    traits: Int32Grid
    """For each guess, the bits of `Splitter.traits`. No columns unless turns forbid guesses."""


class Stack(NamedTuple):
    """Each array has a row for each depth."""

    nodes: Annotated[NDArray[np.void], 1, NODE]
    codes: Int32Grid
    rows: Int64Grid
    """The address of each code's answers."""
    queue: Int64Grid
    """A heap of the guesses still to try: their estimate, then `GUESS_BITS` of guess."""
    bounds: Int64Grid
    """For each guess in the queue, a lower bound on its total."""
    parts: Annotated[NDArray[np.void], 2, PART]
    """Largest first."""
    part_codes: Int32Grid
    part_rows: Int64Grid
    needs: Int32Grid
    """The traits that a guess must have."""
    family_bounds: Annotated[NDArray[np.uint8], 3]
    """For each part and family, the most that it can score; 0 once it has been scored."""


class Families(NamedTuple):
    """See `families`, and `_search/families.py` for the order of the columns."""

    slots: int
    """0 if there are no families."""
    matches: Int64s
    """For each code, the address of its number of matches with each family."""
    match_bits: Int64s
    """The same, with bit t for t matches. The last is of no code, and has no bits."""
    response_bits: Bytes
    """Bit t of the j-th is bit j of the number of responses that t matches allow."""
    in_column: Int32s
    """The family of each column."""
    blocks: Int32Grid
    lanes: Int64s
    colours: Int32s
    lowering: Int64s
    """For each family, the swaps that lower all of its guesses."""
    open_lanes: Int64s
    """Room for a word for each block of columns."""
    rows: Int64s
    answers: Bytes
    """Room for each code, and a block more."""


class Subtables(NamedTuple):
    """Private copies of the table, each cut down to one node's codes and useful guesses.

    A search that has families makes none."""

    address: int
    capacity: int
    copy_cost: int
    """What copying a block of answers costs, in blocks read."""
    drop_duplicates: bool
    source_rows: Int64Grid
    source_columns: Int32Grid
    """For each depth, where its rows and columns are in the table that they are copied from."""
    guesses: Int32Grid
    """For each depth, the guess in each column. The last row describes the shared table."""
    places: Int32Grid
    """For each depth, the column of each guess, or NONE."""
    max_scores: Int32Grid
    """For each depth and block of columns, the most that a guess there or later can score."""


class Scratch(NamedTuple):
    """Room to work in. Nothing here outlives a step, but for `ranks`."""

    sizes: Int32s
    """For each answer; all zero between uses."""
    seen: Int64s
    """For each answer."""
    order: Int32s
    """For each answer."""
    keys: Int64Grid
    """Two rows, for each answer."""
    answers: Int32s
    """For each code."""
    part_costs: Int64s
    """For each size of part."""
    counts: Bytes
    """For each answer, the low bytes and then the high bytes of a block of counts."""
    spare: Bytes
    """For each guess of a block, how many more codes could be found late within the budget."""
    starts: Int32s
    """For each score."""
    gains: Int32s
    """For each guess of a block: see `gains`."""
    units: Int32s
    """For each code of a set, its weight in the unit of gains."""
    most_gain: Int32s
    """For each score, the most that a guess with it can gain."""
    scores: Bytes
    """For each column."""
    hashes: Uint32s
    """For each column."""
    kept: Int32s
    """For each column."""
    slots: Int32s
    """A hash table of columns."""
    marks: Bytes
    """For each number that a key of the memo can hold; all zero between uses."""
    ranks: Int32s
    """When ranking: each guess's place under the tie rule, or NONE to leave it out."""


class State(NamedTuple):
    table: Table
    stack: Stack
    subtables: Subtables
    families: Families
    scratch: Scratch
    memo: Memo
    symmetry: SymmetryState
    renaming: Renaming
    log: Int64s
    """See `claims`."""
    control: Annotated[NDArray[np.void], 1, CONTROL]
