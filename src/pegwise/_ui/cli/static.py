"""`solve --static`."""

import sys
from pathlib import Path

from typer import Exit

import pegwise
from pegwise._files.best_kept import BetterKeptError
from pegwise._files.endings import tree_form
from pegwise._model.errors import plural
from pegwise._ui.as_asked import as_asked
from pegwise._ui.cli.contradiction import stop_at_contradiction
from pegwise._ui.cli.output import INTERRUPTED, print_json


def solve_static(
    game: pegwise.Game,
    only_possible: bool,
    path: Path | None,
    threads: int | None,
    time_limit: float | None,
    json: bool,
) -> None:
    from pegwise._ui.terminal.console import console, progress_bar

    if path and tree_form(path) != "json":
        raise pegwise.InputError("A static set is written only as JSON. End its name in .json.")
    nothing = {"guesses": None, "lower": None, "proven": False}
    with stop_at_contradiction(game, json, **nothing), progress_bar() as progress:
        found = pegwise.solve_static(
            game.position,
            only_possible=only_possible,
            threads=threads,
            time_limit=time_limit,
            progress=progress,
        )
    try:  # The file comes first, so that a closed pipe does not lose it.
        if path:
            found.save(path)
    except BetterKeptError as kept:
        print(kept, file=sys.stderr)
    finally:
        if json:
            print_json(found.record())
        else:
            console.print(_summary(found, only_possible))
    if found.interrupted:
        raise Exit(INTERRUPTED)


def _summary(found: "pegwise.StaticSet", only_possible: bool) -> str:
    position = found.position
    size = plural(len(found.guesses), "guess", "guesses")
    title = f"{position.rules.name}, {position.count}"
    if only_possible:
        title += ", only possible codes"
    lines = [title, f"The secret follows from the responses to {size}, made all at once:"]
    lines += [f"  {as_asked(position.rules).say(guess)}" for guess in found.guesses]
    if found.proven:
        return "\n".join([*lines, "Proven optimal: fewer do not suffice."])
    return "\n".join([*lines, f"Not proven optimal. At least {found.lower} are needed."])
