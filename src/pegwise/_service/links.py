"""Links and their games. Reading a link costs as much as a move, so recent ones are remembered."""

from collections import OrderedDict
from copy import copy
from threading import Lock
from typing import Any

import pegwise

Key = tuple[str, int | None]
"""A link, and the threads of its game."""


class _Recent:
    """The games that were last used. It keeps and gives copies, so that no move changes them."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._games: OrderedDict[Key, pegwise.Game] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Key) -> pegwise.Game | None:
        with self._lock:
            if key not in self._games:
                return None
            self._games.move_to_end(key)
            return copy(self._games[key])

    def put(self, key: Key, game: pegwise.Game) -> None:
        with self._lock:
            self._games[key] = copy(game)
            self._games.move_to_end(key)
            if len(self._games) > self._room:
                self._games.popitem(last=False)


_sent = _Recent(256)
"""The games whose links the page is likely to send back."""
_read = _Recent(8)
"""Only a few, since an adversary's game holds every position, which can be large."""


def link_of(game: pegwise.Game) -> str:
    link = game.link()
    if game.codemaker != "adversary":
        _sent.put((link, game.threads), game)
    return link


def game_of(link: str, threads: int | None, **files: Any) -> pegwise.Game:
    """A game of the caller's own, to play on. Raises `pegwise.Error` for a bad link."""
    key = (link, threads)
    game = _sent.get(key) or _read.get(key)
    if game is None:
        game = pegwise.Game.from_link(link, **files, threads=threads)
        _read.put(key, game)
    return game
