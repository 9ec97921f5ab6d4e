from typing import Annotated

from typer import Option

import pegwise
from pegwise._ui.cli.options import BoardOptions, Encoding, History, Threads, load_game, rules_of


def play(
    options: BoardOptions,
    secret: Annotated[str | None, Option(help="Fix the secret.", metavar="CODE")] = None,
    seed: Annotated[
        int | None, Option(help="Draw the same secret on every machine.", metavar="N")
    ] = None,
    guesses: Annotated[int | None, Option(help="Limit the rows.", metavar="N")] = None,
    coach: Annotated[bool, Option("--coach", help="Show the best guesses every turn.")] = False,
    counts: Annotated[bool, Option(help="Show the codes left, and the bits.")] = True,
    adversary: Annotated[
        bool, Option("--adversary", help="Face a codemaker that keeps no secret, and stalls.")
    ] = False,
    ask_secret: Annotated[
        bool, Option("--ask-secret", help="Type the secret unseen, for a friend to find.")
    ] = False,
    name: Annotated[
        list[str] | None, Option(help="The codemaker's name. Again: the friend's.", metavar="TEXT")
    ] = None,
    rounds: Annotated[
        int | None, Option(help="Play a match: take turns as codemaker.", metavar="N", min=1)
    ] = None,
    history: History = None,
    encoding: Encoding = None,
    threads: Threads = None,
) -> None:
    """Play a game in the terminal.

    \b
    Examples:
      pegwise play --coach
      pegwise play --board words --guesses 6
      pegwise play --rounds 2 --name Ann --name Bob
    """
    friends = ask_secret or name or rounds
    if friends and (adversary or history or seed is not None or (ask_secret and secret)):
        raise pegwise.InputError(
            "A player is to type the secret. Leave out --adversary, --history, --secret and --seed."
        )
    if history is None:
        game = pegwise.Game(
            rules_of(options),
            codemaker="adversary" if adversary else "computer",
            secret=secret,
            seed=seed,
            guesses=guesses,
            threads=threads,
        )
    elif adversary or (secret, seed, guesses) != (None, None, None):
        raise pegwise.InputError("A saved game has its own secret and rows. Give --history alone.")
    else:
        game = load_game(history, options, encoding, threads)
    if friends:
        from pegwise._ui.terminal import players

        pegwise.challenge(game, game.rules.draw(0), name, rounds)  # Refuses before any typing.
        game = pegwise.challenge(game, secret or players.ask_secret(game.rules), name, rounds)
    pegwise.play(game, coach=coach, counts=counts, threads=threads)
