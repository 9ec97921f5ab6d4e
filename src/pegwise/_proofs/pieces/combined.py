"""What the pieces show together: the best tree, the bound so far, and what is missing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pegwise._files.files import FilePath, write_text
from pegwise._games.tree import Tree
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, quote
from pegwise._model.records import Record
from pegwise._model.tree import Node
from pegwise._model.vocabulary import Code, Turn
from pegwise._positions.listed import Listed
from pegwise._proofs.claim import Claim
from pegwise._proofs.logged import logged_claims
from pegwise._proofs.pieces.piece import Piece, read_proof
from pegwise._proofs.prove import FORMAT, VERSION, proof_text
from pegwise._search.claim_log import Certificate
from pegwise._search.slack import PartBounds, bounds_to_ask


class Opening(NamedTuple):
    guess: Code
    lower: int
    total: int | None
    """None until each of its pieces has a tree."""
    pieces: list[Piece]


class Missing(NamedTuple):
    """What is still wanted of a piece."""

    piece: Piece
    at_least: int | None
    """The bound to prove; None if it first needs a tree, to tell how much to ask."""

    def record(self) -> Record:
        piece = self.piece
        known = {"count": piece.size, "lower": piece.lower, "total": piece.total}
        return {"turn": str(piece.turn), **known, "at_least": self.at_least}


@dataclass(frozen=True, repr=False)
class Combined:
    """The bounds are those that the pieces state. `verify` confirms them, piece by piece or in the
    proof that `save_proof` writes."""

    position: Listed
    pieces: Mapping[Turn, Piece]
    aim: int | None = None
    """The lower bound for which pieces are missing, if not the optimum."""

    @cached_property
    def openings(self) -> list[Opening]:
        by_guess = defaultdict(list)
        for turn, piece in self.pieces.items():
            by_guess[turn.guess].append(piece)
        return [self._opening(guess, pieces) for guess, pieces in by_guess.items()]

    def _opening(self, guess: Code, pieces: list[Piece]) -> Opening:
        size = len(self.position.codes)
        totals = [total for piece in pieces if (total := piece.total)]
        total = size + sum(totals) if len(totals) == len(pieces) else None
        return Opening(guess, size + sum(piece.lower for piece in pieces), total, pieces)

    @property
    def lower(self) -> int:
        """No strategy has a smaller total."""
        return min(opening.lower for opening in self.openings)

    @property
    def total(self) -> int | None:
        return min((opening.total for opening in self.openings if opening.total), default=None)

    @property
    def proven(self) -> bool:
        return self.lower == self.total

    @cached_property
    def tree(self) -> Tree | None:
        if self.total is None:
            return None
        best = next(opening for opening in self.openings if opening.total == self.total)
        following = {piece.turn.response: piece.tree for piece in best.pieces if piece.tree}
        root = Node(best.guess, best.guess in self.position, following)
        return Tree(self.position.rules, root, self.position.turns)

    @cached_property
    def missing(self) -> list[Missing]:
        """In the order in which to solve them. Trees come first, and then the smallest pieces,
        since what those fall short of, the larger ones must make up."""
        wanted = [each for opening in self.openings for each in self._missing_of(opening)]
        return sorted(wanted, key=lambda each: (each.at_least is not None, each.piece.size))

    def _missing_of(self, opening: Opening) -> list[Missing]:
        """Only the best opening needs exact pieces. The others need only be shown no better."""
        target = min(filter(None, (self.aim, self.total)), default=None)
        if target is not None and opening.lower >= target:
            return []
        if target is None or opening.total is None:
            return [Missing(piece, None) for piece in opening.pieces if not piece.tree]
        bounds = [PartBounds(each.size, each.lower, each.total or 0) for each in opening.pieces]
        asked = zip(opening.pieces, bounds_to_ask(bounds, opening.total - target), strict=True)
        return [Missing(piece, at_least) for piece, at_least in asked if at_least > piece.lower]

    def save_proof(self, path: FilePath) -> None:
        """Write an ordinary proof of `lower`, which holds the claims of all the pieces."""
        turns = (
            {"turns": [str(turn) for turn in self.position.turns]} if self.position.turns else {}
        )
        header = {"format": FORMAT, "version": VERSION, "rules": self.position.rules.record()}
        statement = {**turns, "goal": "average", "lower": self.lower}
        write_text(path, proof_text(header | statement, self._claims()))

    def _claims(self) -> Iterator[Claim]:
        yield from logged_claims(Certificate("average", self.lower), self.position, False, None)
        for piece in self.pieces.values():
            try:
                yield from _claims_of(piece)
            except (KeyError, IndexError, TypeError, ValueError):
                damaged = quote(piece.proof, 200)
                raise InputError(f"The claims of {damaged} are damaged. Remove it.") from None

    def record(self) -> Record:
        worst = self.tree and max(self.tree.root.histogram())
        return {
            "lower": self.lower,
            "total": self.total,
            "worst": worst,
            "opening": self.tree and self.tree.root.guess,
            "proven": self.proven,
            "openings": [
                {"opening": each.guess, "lower": each.lower, "total": each.total}
                for each in self.openings
            ],
            "missing": [each.record() for each in self.missing],
        }

    def __repr__(self) -> str:
        facts = f"lower={self.lower}, total={self.total}, missing={len(self.missing)}"
        return f"<Combined {self.position.rules.name}: {facts}>"


def _claims_of(piece: Piece) -> Iterator[Claim]:
    """Its statement becomes a claim about a part, and its own claims follow from that."""
    if piece.proof is None:
        return
    proof = read_proof(piece.proof)
    paths: list[tuple[object, ...]] = [(piece.turn,)]
    statement = piece.turn.guess, next(iter(piece.position)), piece.lower
    yield Claim(paths[0], statement, tuple(proof.get("symmetries", ())))
    for parent, guess, secret, value, *symmetries in proof["claims"]:
        paths.append((*paths[parent], len(paths)))
        yield Claim(paths[-1], (guess, secret, value), tuple(symmetries))
