from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import pegwise
from pegwise._ui.cli.options import ChosenRules, Json, Seed, Threads
from pegwise._ui.cli.output import NO, print_json
from pegwise._ui.cli.outputs import Writes


def verify(
    file: Annotated[Path, Argument(help="A tree or a proof, gzipped or not.", metavar="FILE")],
    rules: ChosenRules,
    plain: Annotated[
        bool, Option("--plain", help="Use the plain checker: short, slow, and for pegs only.")
    ] = False,
    sample: Annotated[
        int | None,
        Option(help="With --plain, confirm only so many small claims: no proof.", metavar="N"),
    ] = None,
    seed: Seed = 0,
    checkpoint: Annotated[
        Path | None,
        Option(help="Save a proof's check here as it goes, and resume it.", metavar="PATH"),
        Writes("json", "pegwise-check"),
    ] = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Check a strategy tree, a static set of guesses or a proof, trusting nothing in it.

    A tree is played against every secret. A proof has each of its claims tried against every
    guess. The file brings its own rules; with board options, it must be about that board.
    A tree as text, with one game a line or in Selby's columns, needs the board options.

    \b
    Examples:
      pegwise evaluate --tree tree.json && pegwise verify tree.json
      pegwise solve --proof proof.json.gz && pegwise verify proof.json.gz --board 4x6
      pegwise solve --proof proof.json.gz && pegwise verify proof.json.gz --plain --sample 3
      pegwise evaluate --board words --tree tree.lines && pegwise verify tree.lines --board words
    """
    from pegwise._ui.terminal.console import console, progress_bar

    with progress_bar("Checking") as progress:
        verdict = pegwise.verify(
            file,
            rules=rules,
            plain=plain,
            sample=sample,
            seed=seed,
            checkpoint=checkpoint,
            threads=threads,
            progress=progress,
        )
    if json:
        print_json(verdict.record())
    elif verdict.valid and verdict.sampled:
        console.print(f"No fault found. {verdict.statement}")
    else:
        console.print(f"{'Valid' if verdict.valid else 'Not valid'}. {verdict.statement}")
    if not verdict.valid:
        raise typer.Exit(NO)
