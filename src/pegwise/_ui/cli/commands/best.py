import sys
from contextlib import redirect_stdout
from typing import Annotated

from typer import Option

import pegwise
from pegwise._ui.cli import options
from pegwise._ui.cli.contradiction import stop_at_contradiction
from pegwise._ui.cli.output import print_json


def best(
    game: options.Played,
    strategy: Annotated[str, options.strategy_option("How to rank guesses")] = "entropy",
    top: Annotated[int, Option(help="How many guesses to show.", metavar="N")] = 10,
    only_possible: options.OnlyPossible = False,
    seed: options.Seed = 0,
    sample_size: options.SampleSize = 100,
    depth: options.Depth = 2,
    time_limit: options.TimeLimit = None,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Show the best guesses after some turns.

    Of guesses that differ only by symmetry, the lowest is shown. Where the assistant knows a
    better guess, that stands above the table, and `loses` is what each row costs against it.

    \b
    Examples:
      pegwise best aabb=1,0 --strategy minimax
      pegwise best --board words crane=.Y..G
    """
    from pegwise._ui.terminal.console import console, progress_bar
    from pegwise._ui.terminal.tables import ranking_table

    with (
        stop_at_contradiction(game, json, guesses=[], advice=None),
        progress_bar() as progress,
        redirect_stdout(sys.stderr),  # A user's strategy may print.
    ):
        ranking = pegwise.best(
            game.position,
            pegwise.load_strategy(strategy),
            top=top,
            only_possible=only_possible,
            guesses=game.guesses,
            seed=seed,
            sample_size=sample_size,
            depth=depth,
            threads=threads,
            time_limit=time_limit,
            progress=progress,
        )
    if json:
        print_json(ranking.record())
    else:
        console.print(ranking_table(game.rules, ranking))
