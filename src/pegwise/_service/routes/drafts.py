"""Pasted text that does not read whole: its rows, so that a player can enter what they lack."""

from collections.abc import Sequence
from contextlib import suppress

import pegwise
from pegwise._games.words.tile_responses import has_shared_row
from pegwise._reading.history import History, Row, draft_of
from pegwise._reading.turn_text import has_tiles
from pegwise._service.links import link_of
from pegwise._service.requests import OfBoard
from pegwise._service.routes import game, puzzles
from pegwise._service.schemas import Json
from pegwise._service.views import response_view, rules_view
from pegwise._service.wording import for_page

DAILY_LETTERS = 5


def of_history(request: OfBoard, *, history: game.History) -> Json:
    """The rows of a history, each as far as it can be read."""
    rules = request.opened().rules
    word_grid = not has_tiles(rules) and has_shared_row(history, DAILY_LETTERS)
    return _best_view([rules], history) | {"word_grid": word_grid}


def of_puzzle(request: OfBoard, *, clues: puzzles.Clues) -> Json:
    """The same for a puzzle. With no board, it is the one on which most can be read."""
    return _best_view(puzzles.boards_for(request, clues), clues) | {"word_grid": False}


def _best_view(boards: Sequence[pegwise.Rules], text: str) -> Json:
    drafts = {rules: _draft(rules, text) for rules in boards}
    rules = max(drafts, key=lambda rules: _parts_read(drafts[rules]))
    return {
        "link": link_of(pegwise.Game(rules, codemaker="person")),
        "rules": rules_view(rules),
        "rows": [_row_view(rules, row) for row in drafts[rules].rows],
        "notes": list(drafts[rules].notes),
    }


def _draft(rules: pegwise.Rules, text: str) -> History:
    with suppress(pegwise.InputError):
        return draft_of(rules, text)
    return History((), ())


def _parts_read(draft: History) -> int:
    return sum((row.guess is not None) + (row.response is not None) for row in draft.rows)


def _row_view(rules: pegwise.Rules, row: Row) -> Json:
    return row._asdict() | {
        "response": None if row.response is None else response_view(rules, row.response),
        "problem": for_page(row.problem),
    }
