import sys
from itertools import islice
from typing import Annotated

from typer import Option

import pegwise
from pegwise._model.codemaker import ASSUMED
from pegwise._ui.as_asked import as_asked
from pegwise._ui.cli.contradiction import stop_at_contradiction
from pegwise._ui.cli.options import Json, Played, Threads, TimeLimit
from pegwise._ui.cli.output import print_json

MAX_PRINTED = 2**21
LISTED_WITH_STEPS = 10


def possible(
    game: Played,
    count: Annotated[bool, Option("--count", help="Give only the count.")] = False,
    explain: Annotated[bool, Option("--explain", help="Give the reasons, in steps.")] = False,
    limit: Annotated[
        int | None, Option(help="List at most so many.", metavar="N", min=0, max=10**12)
    ] = None,
    time_limit: TimeLimit = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Count and list the codes that fit some turns.

    With weights the likeliest come first, each with its chance.

    \b
    Examples:
      pegwise possible aabb=1,1 ccde=0,2
      pegwise possible --board lock --explain 682=1,0 614=0,1 206=0,2 738=0,0
      pegwise possible --board 8x12 --count aabbccdd=1,2
    """
    from pegwise._ui.terminal.console import console, progress_bar
    from pegwise._ui.terminal.puzzles import reasoning_text
    from pegwise._ui.terminal.tables import count_in_words, percent

    no_codes: dict[str, list[str]] = {} if count else {"codes": []}
    no_codes |= {"steps": []} if explain else {}
    with stop_at_contradiction(game, json, **no_codes), progress_bar("Counting") as progress:
        position = pegwise.possible(
            game.rules, game.turns, threads=threads, time_limit=time_limit, progress=progress
        )
        found = position.count
        position.require_codes()
        reasoning = explain and pegwise.deduce(position, time_limit=time_limit, progress=progress)
    if explain and not json and limit is None:  # A long list would push the steps out of sight.
        limit = LISTED_WITH_STEPS
    if not count and (found.value if limit is None else min(limit, found.value)) > MAX_PRINTED:
        raise pegwise.LimitError(
            f"{found} fit, and at most {MAX_PRINTED:,} are listed. Add --limit N or --count."
        )
    chances = position.chances(limit) if game.rules.codemaker.weights and not count else {}
    codes = islice(chances or position, 0 if count or found.unknown else limit)
    if json:
        likely = {"chances": list(chances.values())} if chances else {}
        steps = reasoning.record() if reasoning else {}
        print_json(found.record() | ({} if count else {"codes": list(codes)}) | likely | steps)
    else:
        where = ", on the list" if chances and game.rules.notation.from_a_list else ""
        print(count_in_words(found) + where)
        say = as_asked(game.rules).say
        lines = (f"{say(c)}  {percent(chances[c]):>6}" if chances else say(c) for c in codes)
        sys.stdout.writelines(f"{line}\n" for line in lines)
        if chances and game.rules.lies:
            print(ASSUMED)
        if reasoning:
            more = found.value > (limit or 0) and not count
            print("...\n" if more else "")
            console.print(reasoning_text(position, reasoning))
