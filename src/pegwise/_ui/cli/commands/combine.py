import sys
from pathlib import Path
from typing import Annotated

from typer import Option

import pegwise
from pegwise._ui.cli import options
from pegwise._ui.cli.commands.solve import Memory, ProofFile, Scheduler, TreeFile
from pegwise._ui.cli.output import print_json

Pieces = Annotated[Path, Option(help="The folder of trees and proofs.", metavar="FOLDER")]
Aim = Annotated[
    int | None, Option(help="Ask only for this lower bound, not the optimum.", metavar="N")
]
Solve = Annotated[bool, Option("--solve", help="First solve the missing pieces, one by one.")]


def combine(
    game: options.Played,
    pieces: Pieces,
    aim: Aim = None,
    solve: Solve = False,
    tree: TreeFile = None,
    proof: ProofFile = None,
    scheduler: Scheduler = None,
    memory: Memory = 1000,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Put a long proof together from its pieces, and say which are missing.

    A piece is the position after one response to one opening. Its tree and its proof are ordinary
    files of `solve`, made on any machine. With --solve, Ctrl-C loses nothing that was finished.

    \b
    Examples:
      pegwise combine --pieces classic --solve --tree tree.json --proof proof.json.gz
      pegwise combine --pieces classic
    """
    from pegwise._ui.terminal.console import console, progress_bar
    from pegwise._ui.terminal.pieces import combined_text

    with progress_bar() as progress:
        combined = pegwise.combine(
            game.position,
            pieces,
            aim=aim,
            solve=solve,
            scheduler=scheduler,
            memory=memory * 1_000_000,
            threads=threads,
            progress=progress,
        )
    if tree and combined.tree:
        combined.tree.save(tree)
    elif tree:
        print("No opening has a tree for each piece, so no tree is written.", file=sys.stderr)
    if proof:
        combined.save_proof(proof)
    if json:
        print_json(combined.record())
    else:
        console.print(combined_text(combined))
