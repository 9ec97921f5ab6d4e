"""The answer of every command to turns that contradict each other."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, NoReturn

import typer

import pegwise
from pegwise._ui.cli.output import NO, print_json

WIDER_SHOWN = 20


@contextmanager
def stop_at_contradiction(game: pegwise.Game, json: bool, **keys: Any) -> Iterator[None]:
    """`keys` are the command's own JSON keys, with the values that stand for no result."""
    try:
        yield
    except pegwise.ContradictionError:
        report_contradiction(game, json, None, **keys)


def report_contradiction(
    game: pegwise.Game, json: bool, found: "pegwise.Diagnosis | None", **keys: Any
) -> NoReturn:
    """`found` is the diagnosis of the turns without the secret, if it has been made already."""
    from pegwise._ui.terminal.coaching import diagnosis_text
    from pegwise._ui.terminal.console import console, progress_bar

    with progress_bar() as progress:
        diagnose = partial(pegwise.diagnose, game.rules, game.turns, threads=game.threads)
        # A known secret tells which turns are wrong, unless it is just not on the list of secrets.
        if game.secret is not None and (told := diagnose(secret=game.secret)).status != "fits":
            found = told
        found = found or diagnose(progress=progress)
    wider = list(islice(found.position, WIDER_SHOWN)) if found.status == "wider" else []
    # The turns may agree with each other, and clash only with the secret.
    count = pegwise.Count(0) if found.status == "wider" else found.position.count
    if json:
        print_json({**count.record(), **keys, **found.record(), "wider": wider})
    else:
        console.print(diagnosis_text(game.rules, found, wider))
    sys.stdout.flush()
    if count.value and game.secret:
        secret = game.rules.say(game.secret)
        cause = f"The secret `{secret}` does not fit these turns, which leave {count}"
    elif found.status == "wider" or found.pattern:
        cause = "No code on the list of secrets fits all of these turns"
    else:
        cause = "No code fits all of these turns"
    print(f"pegwise: {cause}.", file=sys.stderr)
    raise typer.Exit(NO) from None
