"""A tree shows an upper bound. Play it against every secret."""

from typing import Any

import numpy as np

from .games.rules import Game, keeps_all
from .lanes import Array
from .reading import Record, field, only, require


def node_of(node: Any) -> tuple[str, Record]:
    only(node, "guess next")
    return field(node, "guess", str), dict(field(node, "next", dict, {}))


def play(game: Game, secrets: Array, played: list[Array], record: Record) -> tuple[Array, bool]:
    """Play all the secrets at once, a guess at a time. Returns the guesses that each takes, and
    whether every guess could have been the secret."""
    level = [(field(record, "root", dict), "", played)]  # A node, its turns, and their guesses.
    at = np.zeros(secrets.shape[1], np.int64)  # For each secret not yet found, its node.
    taken, waiting, only_possible = at.copy(), np.arange(len(at)), True
    while level:
        names, branches = zip(*(node_of(node) for node, _, _ in level), strict=True)
        guesses = np.array([game.read(name) for name in names], np.int32)
        for node, secret in enumerate(secrets.T[np.unique(at, return_index=True)[1]]):
            _, path, earlier = level[node]
            legal = game.is_legal(names[node]) and keeps_all(game, guesses[node], earlier, secret)
            require(legal, f"The guess in{path} {names[node]} is not legal.")
        wins = (secrets == guesses.T[:, at]).all(axis=0)
        taken[waiting] += 1
        only_possible &= int(wins.sum()) == len(level)
        secrets, at, waiting = secrets[:, ~wins], at[~wins], waiting[~wins]
        turns, at = np.unique(at << 32 | game.respond(secrets, guesses.T[:, at]), False, True)
        following = []
        for turn in turns.tolist():
            node, response = turn >> 32, game.say(turn % 2**32)
            _, path, earlier = level[node]
            path += f" {names[node]}={response}"
            require(response in branches[node], f"The tree has no branch for{path}.")
            earlier = [*earlier, guesses[node]] if game.hard else earlier
            following.append((branches[node].pop(response), path, earlier))
        for (_, path, _), name, unused in zip(level, names, branches, strict=True):
            require(not unused, f"After{path} {name}, a branch is for no possible response.")
        level = following
    return taken, only_possible
