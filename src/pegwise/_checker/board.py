"""The start of a proof, as a table."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from .bounds.claimed import Claimed, key_of
from .bounds.scores import scorers_of
from .games.pegs import Pegs
from .games.rules import keeps_all
from .kernels import Array
from .reading import Record, field, require
from .screening import promising
from .start import Start
from .survey import survey
from .table import NEVER, UNLIMITED, Position, Table, renumber
from .trying import first_open

Each = Callable[..., Iterable[Any]]  # `map`, or the same on several threads.
Tick = Callable[[], None]  # Called often, so that a caller can stop long work by raising.
ALL = slice(None)


@dataclass(slots=True)
class Claim:
    position: Position
    value: int
    symmetries: tuple[str, ...] = ()
    opening: int | None = None  # The one guess that claim 0 may be confined to.


def weighed_by_shape(secrets: Array, weights: Array) -> bool:
    """Whether secrets that repeat their colours equally often weigh the same. Then no order of
    slots or renaming of colours that turns one secret into another changes its weight."""
    shapes = np.sort((secrets[:, :, None] == secrets[:, None, :]).sum(axis=2), axis=1)
    weighed = np.column_stack([shapes, weights])
    return len(np.unique(shapes, axis=0)) == len(np.unique(weighed, axis=0))


class Board:
    """The start of a proof: its game as a table, and the names of the codes."""

    def __init__(self, record: Record, each: Each = map, tick: Tick = lambda: None) -> None:
        self.start = start = Start(record)
        game, guesses, size = start.game, start.guesses_of_a_proof(), start.secrets.shape[1]
        weights = np.ones(size, np.int64) if start.weight is None else start.weights
        heaviest = np.argsort(-weights, kind="stable")
        secrets, weights = start.secrets[:, heaviest], weights[heaviest]
        distinct = dict.fromkeys(map(tuple, np.hstack([secrets, guesses]).T.tolist()))
        codes = np.array(list(distinct), np.int32)
        codes = codes[[keeps_all(game, code, start.played, codes[0]) for code in codes]]
        self.names = [game.write(code) for code in codes.tolist()]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        require(len(self.numbers) == len(codes), "Two codes are written alike.")

        def enter(first: int) -> None:
            given = game.respond(secrets[:, None], codes[first : first + step].T[:, :, None])
            renumber(np.ascontiguousarray(given, np.int32), int(given.max()), first, responses)

        # The spare columns keep the rows from competing for one place in the processor's cache.
        wide = not isinstance(game, Pegs) and game.responses > 255
        responses = np.zeros((size, len(codes) + 64), np.uint16 if wide else np.uint8)
        secrets, step = np.ascontiguousarray(secrets), 1 + 2**18 // size
        list(each(enter, range(0, len(codes), step)))
        only_possible = field(record, "only_possible", bool, False)
        width = int(responses.max()) + 1
        ranks = np.arange(len(codes))
        version = record.get("version", 1)
        if version >= 2:  # By their pegs. In version 1, the secrets rank lowest.
            ranks[np.lexsort(codes.T[::-1])] = ranks.copy()
        pegs = game if isinstance(game, Pegs) else None
        renamed = pegs and (start.weight is None or weighed_by_shape(codes[:size], weights))
        colours = np.bitwise_count(codes[:size, : game.slots if renamed else 0] - 1)
        palette = pegs.colours if pegs else 0
        apart = bool(pegs and pegs.fit_only and pegs.repeats and len(pegs.symbols) == palette)
        apart = apart and start.weight is None
        matches: Any = np.zeros((size, 0), np.uint8)
        limited = record.get("goal") == "worst" or "max_guesses" in record
        if limited and pegs and len(pegs.symbols) == palette and not pegs.fit_only:
            held = (codes[:, :, None] == 1 << np.arange(palette)).sum(axis=1, dtype=np.uint8)
            matches = sum(map(np.minimum.outer, held[:size].T, np.unique(held, axis=0).T), 0)
        self.table = Table(
            responses=responses,
            width=width,
            codes=codes,
            ranks=ranks,
            weights=weights,
            colours=colours,
            matches=matches,
            palette=palette,
            slot_by_slot=apart,
            hard=game.hard,
            only_possible=only_possible,
            drops_weightless=version >= 3 and not only_possible,
        )
        self.claimed = self.index([])[0]
        self.game, self.size, self.tick = game, size, tick
        remembered = lru_cache(2**25 // len(codes))
        self.image, self.lowest = remembered(self.image_under), remembered(self.lowest_under)

    def first_claim(self, record: Record) -> Claim:
        """Claim 0, which is what the proof sets out to show."""
        goal, lower = field(record, "goal", str), field(record, "lower", int)
        limit = field(record, "max_guesses", int, UNLIMITED)
        require(goal in ("average", "worst", "value"), "The goal is not known.")
        in_range = (self.start.weight != 0) <= lower < NEVER and 0 < limit <= UNLIMITED
        require(in_range, "A bound or limit is out of range.")
        if goal == "worst":  # To need w guesses for some secret is to have no strategy in w - 1.
            lower, limit = NEVER, lower - 1
        secrets, guesses = (np.arange(n, dtype=np.uint32) for n in (self.size, len(self.names)))
        name = field(record, "opening", str, None)
        opening = None if name is None else self.find(name, guesses)
        if self.table.only_possible:  # A forced opening need not be possible.
            guesses = guesses[(guesses < self.size) | (guesses == opening)]
        return Claim(Position(secrets, guesses, limit), lower, (), opening)

    def find(self, name: object, among: Array) -> Any:
        number = self.numbers.get(name, -1) if type(name) is str else -1
        require(number in among, f"The code {name!r:.60} is not possible or not legal there.")
        return np.uint32(number)

    def index(self, claims: list[Claim]) -> tuple[Claimed, list[int]]:
        """Of claims with the same key only the highest counts. Also returns the places of those."""
        highest: dict[tuple[int, bytes], int] = {}
        for place, claim in enumerate(claims):
            self.tick()
            digest, key = key_of(self.table, claim.position)
            name = int(digest), np.sort(key).tobytes()
            highest[name] = max(highest.get(name, place), place, key=lambda at: claims[at].value)
        names = sorted(highest)
        digests = np.array([digest for digest, _ in names], np.int64)
        values = np.array([claims[highest[name]].value for name in names], np.int64)
        starts = np.cumsum([0, *(len(key) // 4 for _, key in names)])
        keys = np.frombuffer(bytearray().join(key for _, key in names), np.uint32)
        return Claimed(digests, values, starts, keys), sorted(highest.values())

    def image_under(self, symmetry: str) -> Array:
        """What each guess becomes. `bac/cba` swaps slots 1 and 2, and colours 1 and 3. Such a
        change, made to both secret and guess, never alters the response. Where only fits are told,
        nor does `abc/cba/b`, which renames the colours of slot 2 alone."""
        game, codes = self.game, self.table.codes
        thirds = f"{symmetry}//".split("/")[:3]
        slots, colours, only = ([ord(c) - ord("a") for c in third] for third in thirds)
        orders = [[*range(game.slots)], [*range(game.colours)]] if isinstance(game, Pegs) else None
        known = [sorted(slots), sorted(colours)] == orders and self.table.slot_by_slot >= bool(only)
        require(known, f"{symmetry!r:.60} is no symmetry.")
        images: Any = sum((codes[:, slots] >> old & 1) << new for old, new in enumerate(colours))
        if only:
            images = np.where(np.isin(range(game.slots), only), images, codes[:, slots])
        image = np.empty(len(codes), np.uint32)
        image[np.lexsort(images.T)] = np.lexsort(codes.T)  # Both list every guess once.
        return image

    def lowest_under(self, symmetries: tuple[str, ...]) -> Array:
        """For each guess, the lowest rank that any product of the symmetries gives it."""
        images, lowest = [self.image(symmetry) for symmetry in symmetries], self.table.ranks
        while any((lowest[image] < lowest).any() for image in images):
            for image in images:
                lowest = np.minimum(lowest, lowest[image])
        return lowest

    def open_guesses(self, claim: Claim, share: slice = ALL) -> Iterator[str]:
        """Each guess that the bounds leave below the claim. Threads may each take a share."""
        table, weights, position = self.table, self.table.weights, claim.position
        secrets, guesses, limit = position
        for symmetry in claim.symmetries:
            images = self.image(symmetry)[secrets]
            kept = np.array_equal(np.sort(images), secrets)
            kept = kept and np.array_equal(weights[images], weights[secrets])
            require(kept, f"The symmetry {symmetry} changes the secrets or their weights.")
        seen, forced = survey(table, position), claim.opening is not None
        places = promising(table, position, seen, claim.value)
        # Of guesses that a symmetry of the position joins, all have the same sum. Try the lowest.
        tried, lowest = guesses[places], self.lowest(claim.symmetries)
        places = places[lowest[tried] == table.ranks[tried]]
        if forced:
            places = np.flatnonzero(guesses == claim.opening)
        places = places[np.argsort(-seen.scores[places], kind="stable")][share]
        if not len(places) or limit <= 0:  # With no guess left, the value is NEVER.
            return
        scorers = scorers_of(table, position, seen)

        def first_of(some: Array, alone: bool) -> int:
            self.tick()
            return first_open(
                table, self.claimed, position, claim.value, seen, scorers, some, alone
            )

        while len(places):
            some = places[: 1 + 2**32 // (len(secrets) * len(guesses) * table.width)]
            at = first_of(some, forced)
            places = places[at + 1 if at >= 0 else len(some) :]
            if at >= 0:  # The claims may be about the parts of another guess with the same sum.
                guess = guesses[some[at]]
                joined = np.flatnonzero(lowest[guesses] == lowest[guess])
                if forced or all(first_of(np.array([place]), True) == 0 for place in joined):
                    yield self.names[guess]
