from typing import Annotated

from typer import Option

import pegwise
from pegwise._ui.cli.contradiction import stop_at_contradiction
from pegwise._ui.cli.options import Json, Played, Threads
from pegwise._ui.cli.output import print_json


def review(
    game: Played,
    secret: Annotated[
        str | None, Option(help="The secret, if the game was not won.", metavar="CODE")
    ] = None,
    time_limit: Annotated[
        float | None, Option(help="Estimate the grades that take longer.", metavar="SECONDS")
    ] = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Grade each guess of a game: what it lost against the best one, and what was luck.

    \b
    Examples:
      pegwise review aabb=1,0 acde=0,2 cadf=1,1
      pegwise review --history game.json
    """
    from pegwise._ui.terminal.coaching import review_text
    from pegwise._ui.terminal.console import console, progress_bar

    if secret is not None:
        game = pegwise.Game(
            game.rules, game.turns, codemaker="person", guesses=game.guesses, threads=threads
        )
        game.reveal(secret)
    with stop_at_contradiction(game, json, turns=[]), progress_bar() as progress:
        result = game.review(time_limit=time_limit, progress=progress)
    if json:
        print_json(result.record())
    else:
        console.print(review_text(result))
