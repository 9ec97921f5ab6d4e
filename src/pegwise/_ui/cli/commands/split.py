from typing import Annotated

from typer import Argument

import pegwise
from pegwise._ui.as_asked import note_spelling
from pegwise._ui.cli import options
from pegwise._ui.cli.contradiction import stop_at_contradiction
from pegwise._ui.cli.output import print_json


def split(
    guess: Annotated[str, Argument(metavar="GUESS", help="The guess to try.")],
    game: options.Played,
    json: options.Json = False,
) -> None:
    """Show how a guess would divide the possible codes, by its responses.

    \b
    Examples:
      pegwise split aabb
      pegwise split acad aabb=1,1
      pegwise split --board words crane
    """
    from pegwise._ui.terminal.console import console
    from pegwise._ui.terminal.splits import split_table

    position = game.position
    try:
        code = game.rules.notation.read_played(guess)
    except pegwise.InputError:
        if "=" not in guess:
            raise
        raise pegwise.InputError(
            "Give the guess to try first, without a response, and then the turns so far."
        ) from None
    note_spelling(game.rules, guess, code)
    with stop_at_contradiction(game, json, entropy=None, parts=[]):
        position.require_codes()
        found = position.split(code)
    if json:
        exact = {"exact": position.count.exact and found.exact}
        print_json(position.count.record() | found.record() | exact | {"parts": found.records()})
    else:
        console.print(split_table(position, found))
