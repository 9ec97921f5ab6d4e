"""Playing. A request carries the game's link, and the answer carries the next one."""

from random import SystemRandom
from typing import Annotated

import pegwise
from pegwise._service.requests import Marks, OfBoard, OfGame, Seed, Text, TurnNumber, response_to
from pegwise._service.schemas import Json, Schema, offered
from pegwise._service.settings import MAX_TURNS
from pegwise._service.views import game_view

Kept = Annotated[int, Schema(minimum=0, maximum=MAX_TURNS, description="How many turns stay.")]
History = Annotated[str, Schema(maxLength=50_000, description="Turns, as people write them.")]
ADVERSARY = "No secret: each response makes the game as long as it can."


def new(
    request: OfBoard,
    *,
    secret: Text | None = None,
    seed: Seed | None = None,
    guesses: Annotated[TurnNumber | None, offered("Row limit", "The most guesses.")] = None,
    adversary: Annotated[bool, offered("Adversary", ADVERSARY)] = False,
    assisted: Annotated[bool, Schema(description="Someone else holds the secret.")] = False,
) -> Json:
    """Start a game. Of a `game`, only the rules are taken."""
    if assisted and (adversary or secret is not None):
        raise pegwise.InputError("In an assisted game someone else holds the secret.")
    if seed is None:  # A seed gives each game its own link, even when two draw the same secret.
        seed = SystemRandom().getrandbits(48)
    game = pegwise.Game(
        request.opened().rules.renewed(),
        codemaker="person" if assisted else "adversary" if adversary else "computer",
        secret=secret,
        seed=None if assisted else seed,
        guesses=guesses,
        threads=request.settings.threads,
    )
    return game_view(game)


def open_link(request: OfGame) -> Json:
    """The game that a link holds."""
    return game_view(request.opened())


def play(
    request: OfGame, *, guess: Text, response: Text | None = None, marks: Marks | None = None
) -> Json:
    """Play a guess."""
    game = request.opened()
    game.play(guess, response_to(guess, game.rules, response, marks))
    return game_view(game)


def rewind(request: OfGame, *, keep: Kept) -> Json:
    """Take back the later turns, and hide the secret again."""
    return game_view(request.opened().rewound(keep))


def reveal(request: OfGame) -> Json:
    """End the game and show its secret."""
    game = request.opened()
    game.reveal()
    return game_view(game)


def edit(
    request: OfGame,
    *,
    turn: TurnNumber,
    guess: Text,
    response: Text | None = None,
    marks: Marks | None = None,
) -> Json:
    """Replace a turn of an assisted game."""
    game = request.opened()
    response = response_to(guess, game.rules, response, marks)
    if response is None:
        raise pegwise.InputError("Give the response too.")
    game.edit(turn, (guess, response))
    return game_view(game)


def delete(request: OfGame, *, turn: TurnNumber) -> Json:
    """Take one turn out of an assisted game."""
    game = request.opened()
    game.delete(turn)
    return game_view(game)


def add_word(request: OfGame, *, word: Text) -> Json:
    """Add a missing word to the list of an assisted game."""
    return game_view(request.opened().with_word(word))


def history(request: OfGame, *, history: History) -> Json:
    """An assisted game with these turns, and the lines skipped. A save brings its own rules."""
    threads = request.settings.threads
    before = request.opened()
    read = pegwise.Game.from_text(history, before.rules, threads=threads)
    same_game = read.rules == before.rules and len(read.turns) <= (before.guesses or 0)
    rows = before.guesses if same_game else None
    game = pegwise.Game(read.rules, read.turns, codemaker="person", guesses=rows, threads=threads)
    skipped = [line._asdict() for line in read.skipped]
    return game_view(game) | {"skipped": skipped, "notes": list(read.notes)}
