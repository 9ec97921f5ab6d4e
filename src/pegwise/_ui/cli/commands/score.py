from typing import Annotated

from typer import Argument, Option

import pegwise
from pegwise._ui.as_asked import note_spelling
from pegwise._ui.cli.options import Board, Json
from pegwise._ui.cli.output import print_json


def score(
    secret: Annotated[str, Argument(metavar="SECRET", help="The codemaker's code.")],
    guess: Annotated[str, Argument(metavar="GUESS", help="The guess to answer.")],
    rules: Board,
    explain: Annotated[bool, Option("--explain", help="Show which peg matched which.")] = False,
    json: Json = False,
) -> None:
    """Give the response to a guess.

    \b
    Examples:
      pegwise score abcd aabb
      pegwise score --explain --board words maxim mamma
    """
    scored = pegwise.explain(rules, secret, guess)
    note_spelling(rules, guess, scored.guess)
    if json:
        brief = {"response": scored.response, "solved": scored.solved}
        print_json(scored.record() if explain else brief)
    elif explain:
        from pegwise._ui.terminal.coaching import explanation_text
        from pegwise._ui.terminal.console import console

        console.print(explanation_text(rules, scored))
    else:
        print(f"{scored.response}  ({scored.described}{': solved' if scored.solved else ''})")
