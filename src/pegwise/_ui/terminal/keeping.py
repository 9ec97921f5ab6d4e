"""Saving a game and leaving one, so that no other is lost."""

from contextlib import suppress
from pathlib import Path

import pegwise
from pegwise._files.endings import check_ending
from pegwise._files.files import check_writable
from pegwise._files.overwriting import check_replaceable, contents
from pegwise._model.errors import quote
from pegwise._model.records import Record, read_record
from pegwise._ui.terminal.console import console
from pegwise._ui.terminal.prompt import agrees, is_interactive
from pegwise._ui.terminal.screen import Screen


def save(screen: Screen, path: str) -> None:
    record = screen.game.record()
    check_writable(path)
    target = Path(path).expanduser()
    check_replaceable(target, record["format"])
    check_ending(path, "json")
    held = contents(target)
    if held and not _is_this_game(held, record, screen.last_saved):
        holds = f"{quote(path, 200)} holds something other than this game."
        if not is_interactive():
            raise pegwise.InputError(f"Not saved: {holds} Name another file.")
        if not agrees(f"{holds} Replace it?"):
            console.print("Not saved.")
            return
    screen.game.save(path)
    screen.last_saved = record
    console.print("Saved.")


def _is_this_game(held: bytes, record: Record, last_saved: Record | None) -> bool:
    """Whether the file has the game as it was last saved or opened, or at an earlier turn."""
    with suppress(pegwise.InputError, UnicodeError, LookupError, TypeError):
        saved = read_record(held.decode("utf-8-sig"), record["format"], record["version"])
        earlier = {"turns": record["turns"][: len(saved["turns"])], "revealed": saved["revealed"]}
        return saved in (last_saved, record | earlier)
    return False


def leave_for(screen: Screen, game: pegwise.Game) -> None:
    """Go on to another game, and keep this one if it or its match is unfinished."""
    left = screen.game
    standing = pegwise.standing(left)
    in_play = left.status == "playing" and bool(left.turns or standing)
    if in_play or (standing and standing.goes_on):
        screen.set_aside.append(left)
        console.print("The unfinished game is set aside, and :back returns to it.", style="dim")
    screen.game = game
    screen.last_saved = None


def go_back(screen: Screen) -> None:
    """The game that is left goes to the far end, so that each comes up in turn."""
    if not screen.set_aside:
        raise pegwise.InputError("No unfinished game has been set aside. :pop takes back a turn.")
    *others, latest = screen.set_aside
    screen.set_aside = []
    leave_for(screen, latest)
    screen.set_aside += others
