"""`combine`: read a folder of pieces, and on request solve those that are missing."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from pegwise._files.files import FilePath
from pegwise._model.errors import InputError, quote
from pegwise._model.limits import Progress
from pegwise._positions.position import Position, require_position
from pegwise._proofs.pieces.combined import Combined, Missing
from pegwise._proofs.pieces.piece import Piece, read_folder
from pegwise._proofs.prove import prove
from pegwise._search.solve import MEMORY
from pegwise._search.solve import solve as search
from pegwise._search.survey import heaviest_first
from pegwise._search.tables import searchable

FIRST_WIDTH = 16
"""Of the search for a piece's first tree. On 5x8 that comes within about 0.1% of the optimum."""


def combine(
    position: Position,
    folder: FilePath,
    *,
    aim: int | None = None,
    solve: bool = False,
    scheduler: str | None = None,
    memory: int = MEMORY,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Combined:
    """Put together the trees and proofs in a folder, each about the position after one more turn.

    The result has the best tree, the lower bound so far, and the pieces that are missing for a
    proof of the optimum, or of the lower bound `aim`. With `solve`, those are first solved one by
    one, as `pegwise.solve` would, and each is written to the folder as soon as it is done. After
    `KeyboardInterrupt` or a crash, the same call goes on from a checkpoint.
    """
    require_position(position)
    if aim is not None and aim < 1:
        raise InputError("The bound to aim for must be 1 or more.")
    if position.rules.lies or (heaviest_first(start := searchable(position))[1] != 1).any():
        raise InputError("A proof in pieces is for games without weights or lies.")
    if len(start.codes) <= 2:
        raise InputError("One code or two have no pieces. Use `pegwise solve`.")
    place = _folder(folder, solve)
    combined = Combined(start, read_folder(start, place), aim)
    while solve and combined.missing:
        wanted = combined.missing[0]
        named = progress and partial(_report, progress, wanted.piece)
        piece = _solved(wanted, place, scheduler, memory, threads, named)
        combined = Combined(start, {**combined.pieces, piece.turn: piece}, aim)
    return combined


def _folder(folder: FilePath, create: bool) -> Path:
    path = Path(folder).expanduser()
    try:
        if create:
            path.mkdir(parents=True, exist_ok=True)
        next(path.iterdir(), None)
    except OSError as error:
        raise InputError(
            f"Cannot open the folder {quote(folder, 200)}: {error.strerror}. Name the folder that "
            "holds the pieces, or let --solve make a new one."
        ) from None
    return path


def _report(progress: Progress, piece: Piece, task: str, done: int, total: int) -> None:
    progress(f"{piece.turn}: {task}", done, total)


def _solved(
    wanted: Missing,
    folder: Path,
    scheduler: str | None,
    memory: int,
    threads: int | None,
    progress: Progress | None,
) -> Piece:
    piece, at_least = wanted
    checkpoint = folder / f"{piece.name}.checkpoint"
    solution = search(
        piece.position,
        at_least=at_least,
        width=None if at_least else FIRST_WIDTH,
        checkpoint=checkpoint if at_least else None,
        scheduler=scheduler,
        memory=memory,
        threads=threads,
        progress=progress,
    )
    if solution.interrupted:
        raise KeyboardInterrupt
    assert solution.tree
    assert solution.total
    if piece.total is None or solution.total < piece.total:
        solution.tree.save(folder / f"{piece.name}.json.gz")
        piece = replace(piece, tree=solution.tree.root)
    if at_least:
        proof = folder / f"{piece.name}-proof.json.gz"
        piece = replace(piece, lower=prove(solution, proof, threads=threads), proof=proof)
        checkpoint.unlink()
    return piece
