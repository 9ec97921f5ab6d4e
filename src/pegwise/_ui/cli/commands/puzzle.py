import random
from pathlib import Path
from typing import Annotated

from typer import Option

import pegwise
from pegwise._ui.cli.options import Board, Json, output_file
from pegwise._ui.cli.output import print_json
from pegwise._ui.cli.outputs import Writes


def puzzle(
    rules: Board,
    count: Annotated[int, Option(help="How many to make.", metavar="N", min=1, max=100_000)] = 1,
    grade: Annotated[
        str | None, Option("--grade", help="easy, medium or hard. Default: any.", metavar="GRADE")
    ] = None,
    seed: Annotated[
        int | None, Option(help="Of the first puzzle; the others count on from it.", metavar="N")
    ] = None,
    answers: Annotated[bool, Option("--answers", help="Show the steps to each answer.")] = False,
    sheet: Annotated[
        Path | None, output_file("Write a worksheet to print, as HTML."), Writes()
    ] = None,
    json: Json = False,
) -> None:
    """Set puzzles: a few clues that leave one code, with no clue needless.

    \b
    Examples:
      pegwise puzzle --board lock --grade easy
      pegwise puzzle --count 6 --seed 1 --sheet puzzles.html
    """
    from pegwise._ui.sheet import check_sheet
    from pegwise._ui.terminal.console import console, progress_bar
    from pegwise._ui.terminal.puzzles import puzzles_text

    first = random.randrange(1_000_000) if seed is None else seed
    puzzles: list[pegwise.Puzzle] = []
    if sheet:
        check_sheet(sheet, count)
    with progress_bar() as progress:
        for done in range(count):
            puzzles.append(pegwise.puzzle(rules, grade, seed=first + done))
            if progress:
                progress("Setting puzzles", done + 1, count)
        if sheet:
            pegwise.save_sheet(puzzles, sheet)
    if json:
        print_json({"puzzles": [each.record() | _steps(each, answers) for each in puzzles]})
    elif sheet:
        console.print(f"Wrote {sheet}, from seed {first}. Open it in a browser, and print it.")
    else:
        console.print(puzzles_text(puzzles, answers))


def _steps(puzzle: "pegwise.Puzzle", wanted: bool) -> dict[str, object]:
    return {"steps": puzzle.reasoning().record()["steps"]} if wanted else {}
