"""The pieces of a position, and what a folder holds of each."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from pegwise._files.files import MEGABYTE, read_text
from pegwise._files.overwriting import HEAD, contents, format_of
from pegwise._games.tree import FORMAT as TREE_FORMAT
from pegwise._games.tree import Tree
from pegwise._model.cached import cached_property
from pegwise._model.errors import Error, InputError, LimitError, quote
from pegwise._model.limits import NO_LIMITS
from pegwise._model.records import Record, field, optional_field, read_record
from pegwise._model.tree import Node
from pegwise._model.vocabulary import Turn
from pegwise._positions.listed import Listed
from pegwise._proofs.prove import FORMAT, VERSION
from pegwise._search.plans import distinct_openings, parts_after, quick_tree
from pegwise._search.survey import plain_bound

MAX_OPENINGS = 100
MAX_BYTES = 600 * MEGABYTE
"""As much as the checker reads."""
OLDEST_VERSION = 3
"""Earlier proofs read their claims in another way."""


@dataclass(frozen=True)
class Piece:
    """The position after one response to one opening."""

    position: Listed
    lower: int
    """By its proof, or by counting if it has none."""
    proof: Path | None = None
    tree: Node | None = None
    """The best that is known."""

    @property
    def turn(self) -> Turn:
        return self.position.turns[-1]

    @property
    def size(self) -> int:
        return len(self.position.codes)

    @cached_property
    def total(self) -> int | None:
        return total_of(self.tree) if self.tree else None

    @property
    def name(self) -> str:
        """For its files. They are found by what they hold, so any other will do."""
        return re.sub(r"[^\w=,-]", "_", str(self.turn))


def total_of(tree: Node) -> int:
    return sum(guesses * games for guesses, games in tree.histogram().items())


def pieces_of(position: Listed) -> dict[Turn, Piece]:
    """Of each opening that symmetry leaves, in the order of the tie rule, with nothing known."""
    guesses = distinct_openings(position, only_possible=False)
    if len(guesses) > MAX_OPENINGS:
        raise LimitError(
            f"This position has {len(guesses):,} different openings. A proof in pieces is for at "
            f"most {MAX_OPENINGS}. `pegwise solve --checkpoint` can stop and go on with any."
        )
    openings = position.splitter.spelled(guesses)
    parts = [part for opening in openings for part in parts_after(position, opening).values()]
    return {part.turns[-1]: _unsolved(part) for part in parts}


def _unsolved(part: Listed) -> Piece:
    """Counting is exact for one code or two, so they need no files."""
    piece = Piece(part, plain_bound(part, part.splitter.answer_count))
    if piece.size > 2:
        return piece
    return replace(piece, tree=quick_tree(part, None, False, NO_LIMITS))


def read_folder(position: Listed, folder: Path) -> dict[Turn, Piece]:
    """Each piece with the best tree and the best proof there. Checkpoints and notes are passed
    over, and a tree of the whole position counts for each of its parts."""
    pieces = pieces_of(position)
    for path in sorted([*folder.glob("*.json"), *folder.glob("*.json.gz")]):
        try:
            _take_in(position, pieces, path)
        except Error as error:
            raise InputError(
                f"{quote(path, 200)} is no piece of this proof. {error} Name the board and the "
                "turns that the pieces are for, or move the file out of the folder."
            ) from None
    for piece in pieces.values():
        if piece.total and piece.lower > piece.total:
            false = quote(piece.proof, 200)
            raise InputError(f"The bound in {false} is false: a tree does better. Remove it.")
    return pieces


def read_proof(path: Path) -> Record:
    return read_record(read_text(path, MAX_BYTES), FORMAT, VERSION)


def _take_in(position: Listed, pieces: dict[Turn, Piece], path: Path) -> None:
    if format_of(contents(path, HEAD)) == TREE_FORMAT:
        _take_tree(position, pieces, Tree.load(path, position.rules))
    else:
        _take_proof(position, pieces, path)


def _take_tree(position: Listed, pieces: dict[Turn, Piece], tree: Tree) -> None:
    if tree.rules.record() != position.rules.record():
        raise InputError(f"It is about {tree.rules.name}, not {position.rules.name}.")
    if tree.turns == position.turns:
        below = {Turn(tree.root.guess, key): node for key, node in tree.root.next.items()}
    else:
        below = {_turn_of(position, [str(turn) for turn in tree.turns]): tree.root}
    for turn, node in below.items():
        piece = _piece_for(pieces, turn)
        if piece.total is None or total_of(node) < piece.total:
            pieces[turn] = replace(piece, tree=node)


def _take_proof(position: Listed, pieces: dict[Turn, Piece], path: Path) -> None:
    proof = read_proof(path)
    if proof.get("rules") != position.rules.record():
        raise InputError(f"It is not about {position.rules.name}.")
    if proof.get("goal") != "average" or proof.keys() & {"opening", "only_possible", "max_guesses"}:
        raise InputError("It is not about the total of every strategy.")
    if proof["version"] < OLDEST_VERSION:
        raise InputError("It was written by an earlier release.")
    turns = optional_field(proof, "turns", list) or []
    if turns == [str(turn) for turn in position.turns]:
        return  # It was combined from the others.
    piece = _piece_for(pieces, _turn_of(position, turns))
    if (lower := field(proof, "lower", int)) > piece.lower:
        pieces[piece.turn] = replace(piece, lower=lower, proof=path)


def _turn_of(position: Listed, turns: list[str]) -> Turn:
    if turns[:-1] != [str(turn) for turn in position.turns] or not turns:
        raise InputError("It is not about the position after one more turn.")
    guess, _, response = str(turns[-1]).rpartition("=")
    return Turn(guess, response)


def _piece_for(pieces: dict[Turn, Piece], turn: Turn) -> Piece:
    if turn not in pieces:
        openings = ", ".join(dict.fromkeys(each.guess for each in pieces))
        raise InputError(f"It starts with {quote(turn)}, and the openings are {openings}.")
    return pieces[turn]
