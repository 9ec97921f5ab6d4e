"""The library's messages as the page says them: each remedy by the titles of its controls."""

import re

import pegwise
from pegwise._model.messages import LeaveOut, Message, Own, Remedy, Use, Way
from pegwise._service.chooser import fields_of
from pegwise._service.requests import OfBoard

_CONTROLS = {field["name"]: field for field in fields_of(OfBoard)}


def for_page(text: str) -> str:
    """A remedy that the page cannot offer is left out."""
    sentences = []
    for part in Message(text).parts:
        if isinstance(part, str):
            sentences.append(part)
        elif isinstance(part, Remedy):
            clauses = [clause for way in part.ways if (clause := _clause(way))]
            if clauses:
                sentences.append(part.sentence(clauses))
    return " ".join(sentences)


def _clause(way: Way) -> str | None:
    if isinstance(way, LeaveOut):
        return _leaving_out(way.option)
    if isinstance(way, Use):
        steps = [_setting(option, value) for option, value in way.options.items() if value]
        if None in steps:
            return None
        return f"{' and '.join(filter(None, steps))} {way.detail}".strip()
    return way


def _leaving_out(option: str) -> str | None:
    if option not in _CONTROLS:
        return None
    title = _CONTROLS[option]["title"]
    if _CONTROLS[option]["type"] == "boolean":
        return f"turn off the option “{title}”"
    return f"leave “{title}” empty"


def _setting(option: str, value: str | bool | Own) -> str | None:
    if option == "board":
        return _choosing(str(value))
    if option not in _CONTROLS or value is Own.FILE:  # The page asks for a link's file by itself.
        return None
    title = _CONTROLS[option]["title"]
    if value is True:
        return f"turn on the option “{title}”"
    if value is Own.VALUE:
        return f"fill in “{title}”"
    return f"set “{title}” to {value}"


def _choosing(board: str) -> str | None:
    if board in pegwise.BOARDS:
        return f"choose the board “{board.capitalize()}”"
    if size := re.fullmatch(r"(\d+)x(\d+)", board):
        return f"choose the board “Any size” with “Slots” at {size[1]} and “Colours” at {size[2]}"
    return None
