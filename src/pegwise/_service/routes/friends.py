"""Games that one person sets for another."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import pegwise
from pegwise._play.players import AIDS, MAX_ROUNDS
from pegwise._service.requests import OfGame, Text
from pegwise._service.schemas import Json, Schema
from pegwise._service.views import game_view

Names = Annotated[Sequence[Text], Schema(maxItems=2, description="The codemaker's comes first.")]
Rounds = Annotated[int, Schema(minimum=0, maximum=MAX_ROUNDS, description="0: one challenge.")]
Aids = Annotated[Sequence[Text], Schema(maxItems=20, description="Those that are aids count.")]


def challenge(
    request: OfGame, *, secret: Text, names: Names | None = None, rounds: Rounds | None = None
) -> Json:
    """Set a secret on this game's board. With no names or rounds, its codebreaker sets it."""
    return game_view(pegwise.challenge(request.opened(), secret, names, rounds))


def sign(request: OfGame, *, name: Text, marks: Aids = ()) -> Json:
    """A single challenge with its codebreaker's name, and with what has helped them."""
    game = request.opened()
    if game.players is None or game.players.rounds:
        raise pegwise.InputError("Only a single challenge can be signed.")
    signed = replace(game.players, names=(game.players.names[0], " ".join(name.split())))
    game.players = signed.aided(*(mark for mark in marks if mark in AIDS))
    return game_view(game)
