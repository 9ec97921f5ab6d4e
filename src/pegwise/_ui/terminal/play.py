"""The loop of a game in the terminal."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pegwise
from pegwise._ui.as_asked import note_spelling
from pegwise._ui.terminal.assist import enter
from pegwise._ui.terminal.commands import COMMANDS, colon_missing, run_command
from pegwise._ui.terminal.console import console, progress_bar
from pegwise._ui.terminal.prompt import is_interactive, line_reader
from pegwise._ui.terminal.screen import Screen

WARM_UP_DELAY = 0.2
"""Seconds to leave the prompt to itself."""


def play(
    game: pegwise.Game | None = None,
    *,
    coach: bool = False,
    counts: bool = True,
    threads: int | None = None,
    time_limit: float | None = None,
) -> None:
    """Play a game in the terminal, until the player leaves. A person's game gets the assistant.

    `time_limit` is for each piece of advice, each diagnosis and each review.
    """
    screen = Screen(game or pegwise.Game(), coach, counts, threads, time_limit)
    screen.last_saved = screen.game.record()
    ask = line_reader({name: command.completions for name, command in COMMANDS.items()})
    if is_interactive() and not screen.assisting:
        timer = threading.Timer(WARM_UP_DELAY, _warm_up, [screen.game.rules])
        timer.daemon = True
        timer.start()
    with _recovering(screen):
        screen.show_start()
    with suppress(EOFError):
        while True:
            with _recovering(screen):
                _handle_line(screen, ask(screen.prompt).strip())


@contextmanager
def _recovering(screen: Screen) -> Iterator[None]:
    """Neither an error nor Ctrl-C ends the game."""
    try:
        try:
            yield
        except pegwise.ContradictionError:
            if screen.show_diagnosis():
                raise
    except pegwise.Error as error:
        console.print(str(error), style="red")
    except KeyboardInterrupt:
        if not is_interactive():
            raise
        screen.awaited = None
        console.print("\rStopped. No turn is lost; Ctrl-D leaves.", style="dim")


def _handle_line(screen: Screen, line: str) -> None:
    game = screen.game
    if line.startswith(":"):
        run_command(screen, line)
    elif pointer := colon_missing(screen, line):
        raise pegwise.InputError(pointer)
    elif screen.assisting:
        enter(screen, line)
    elif "\n" in line:
        for each in line.splitlines():
            _handle_line(screen, each.strip())
    elif line:
        warning = game.warning(line) if screen.coaching and game.status == "playing" else None
        with progress_bar("Thinking"):
            note_spelling(game.rules, line, game.play(line).guess)
        screen.show_turns(first=len(game.turns))
        if warning:
            console.print(warning, style="yellow")
        screen.show_next()


def _warm_up(rules: pegwise.Rules) -> None:
    """Load NumPy and list the codes while the player thinks of a first guess."""
    with suppress(pegwise.Error):
        pegwise.possible(rules)
