"""Trees and proofs where responses may be false.

A false response is one that another secret gives to the guess, and never the win. A position is an
array of the lies that each secret has left, with -1 for one that is ruled out. Its parts overlap:
a secret keeps its lies in one, and has one fewer in each of the others.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any, cast

import numpy as np

from .board import Board, Tick
from .games.rules import parted
from .lanes import BLOCK, Array
from .layouts import Each
from .reading import InvalidError, Record, field, require, texts
from .start import MAX_PAIRS, Start
from .trees import node_of
from .wording import plainly


def volumes(limit: int, lies: int, branches: int) -> tuple[list[int], int]:
    """A secret's volume, by its lies left from -1 up, and the most volume that `limit` guesses win.

    One guess wins one secret, and two win one more for each part. Beyond that, a secret's volume
    is the sum of its volumes in the parts. So the parts hold all the volume but the guess's own,
    and each must be won. If they are fewer than `branches`, add parts in which every secret has
    lied: each lies within a true part, so it is won as well.
    """
    each, room = [0] + [1] * (lies + 1), (0, 1, 1 + branches)[min(limit, 2)]
    for _ in range(2, limit):
        each = [0] + [true + (branches - 1) * false for false, true in pairwise(each)]
        room = branches * room + each[-1]
    return each, room


class Liar:
    def __init__(self, record: Record, each: Each = map, tick: Tick = lambda: None) -> None:
        self.board = board = Board(record, each, tick)
        self.lies_in = lru_cache(2**26 // (board.size * board.table.sheet.width))(self.lies_for)
        self.start = np.full(board.size, board.start.lies, np.int8)
        for turn in board.start.turns:
            self.start = self.after(self.start, *parted(board.game, turn))

    def lies_for(self, guess: str) -> tuple[list[str], Array]:
        """The responses but the win, and the lies that each takes from each secret. The last row
        is for any other response. The guess itself loses more lies than there are."""
        game, secrets = self.board.game, self.board.table.codes[: self.board.size].T
        code = np.array(game.read(guess), np.int32)[:, None]
        given, wins = game.respond(secrets, code), (secrets == code).all(axis=0)
        responses = np.unique(given[~wins]).tolist()
        taken = np.where(wins, 99, given != np.array([*responses, -1])[:, None])
        return [game.say(response) for response in responses], taken.astype(np.int8)

    def parts(self, position: Array, guess: str) -> dict[str, Array]:
        responses, taken = self.lies_in(guess)
        parts = np.maximum(position - taken[:-1], -1)
        return {responses[at]: parts[at] for at in np.flatnonzero(parts.max(axis=1) >= 0)}

    def after(self, position: Array, guess: str, response: str) -> Array:
        (responses, taken), game = self.lies_in(guess), self.board.game
        secret = self.board.table.codes[:1].T
        win = game.say(int(game.respond(secret, secret)[0]))
        part = position - taken[responses.index(response) if response in responses else -1]
        going_on = part.max() >= 0 and (response in responses or response != win)
        require(going_on, f"The game cannot go on after {guess:.60}={response:.60}.")
        return cast(Array, np.maximum(part, -1))

    def play(self, record: Record) -> tuple[Start, Array, Array, bool]:
        """With the start, each possible secret's longest game and weight, and whether every guess
        could have been the secret."""
        board, waiting = self.board, [(field(record, "root", dict), self.start, "", 1)]
        longest, only_possible = np.zeros(board.size, np.int64), True
        while waiting:
            node, position, path, depth = waiting.pop()
            guess, branches = node_of(node)
            require(guess in board.numbers, f"The guess in{path} {guess:.60} is not legal.")
            number, parts = board.numbers[guess], self.parts(position, guess)
            if number < board.size and position[number] >= 0:
                longest[number] = max(longest[number], depth)
            else:
                only_possible = False
            for response in sorted(parts.keys() ^ branches.keys()):
                fault = "has no branch" if response in parts else "has a branch that cannot occur"
                raise InvalidError(f"The tree {fault} for{path} {guess}={response:.60}.")
            waiting += [(branches[r], parts[r], f"{path} {guess}={r}", depth + 1) for r in parts]
        possible = self.start >= 0
        return board.start, longest[possible], board.table.weights[possible], only_possible

    def open_guesses(self, position: Array, limit: int, symmetries: Any) -> Iterator[str]:
        """The guesses after which no part has too much volume, one of each symmetric class."""
        board, secrets = self.board, np.flatnonzero(position >= 0)
        for symmetry in texts(symmetries, 64, "Symmetries"):
            kept = position[board.symmetries.image(symmetry)[: board.size]] == position
            require(kept.all(), f"The symmetry {symmetry} changes the position.")
        each, room = volumes(limit - 1, int(position.max()), max(1, board.table.sheet.width - 1))
        require(each[-1] * board.size < 2**53, "The volumes are too large to add exactly.")
        true, false = (np.array(each)[position[secrets] + step] for step in (1, 0))
        sheet = board.table.sheet
        lowest = board.symmetries.orbits(tuple(symmetries)).lowest
        for guess in np.flatnonzero(lowest == board.table.ranks).tolist():
            board.tick()
            given = sheet.pool[sheet.lines[secrets, guess // BLOCK], guess % BLOCK]
            most = np.bincount(given, true - false, 2)[1:].max() + false[given > 0].sum()
            if int(most) <= room:
                yield board.names[guess]

    def check_proof(self, record: Record) -> Record:
        """A claim says that a position cannot be won within a limit. For each guess, some part has
        too much volume or has a claim. All are true by induction on the limit."""
        lower, opening = field(record, "lower", int), field(record, "opening", str, None)
        require(record.get("goal") == "worst", "With lies, the goal must be `worst`.")
        require(0 < lower <= 200, "The bound is out of range.")
        require(opening is None or opening in self.board.numbers, "The opening is not legal.")
        claims = [(self.start, lower - 1, field(record, "symmetries", list, []))]
        for line in field(record, "claims", list):
            name, kinds = f"Claim {len(claims)}", [int, str, str]
            require(type(line) is list and [*map(type, line[:3])] == kinds, f"{name} is damaged.")
            require(0 <= line[0] < len(claims), f"{name} has no earlier parent.")
            require(len(claims) * self.board.size < MAX_PAIRS, "There are too many claims.")
            whole, limit, _ = claims[line[0]]
            claims.append((self.after(whole, *line[1:3]), limit - 1, line[3:]))
        claimed = {(position.tobytes(), limit) for position, limit, _ in claims}
        for number, (position, limit, symmetries) in enumerate(claims):
            confined = number == 0 and opening is not None
            guesses = self.open_guesses(position, limit, [] if confined else symmetries)
            for guess in guesses if limit > 0 else ():
                parts = self.parts(position, guess).values()
                shown = any((part.tobytes(), limit - 1) in claimed for part in parts)
                spared = confined and guess != opening
                require(shown or spared, f"Claim {number} is not shown for guess {guess}.")
        games = int((self.start >= 0).sum())
        such = "" if opening is None else f" that opens with {plainly(opening)}"
        needs = f"needs at least {lower} guesses for one of the {games} secrets"
        facts = {"games": games, "goal": "worst", "lower": lower, "claims": len(claims)}
        return self.board.start.verdict(f"every strategy{such} {needs}", opening=opening, **facts)
