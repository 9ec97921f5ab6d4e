"""Taking down a game whose secret someone else holds: a guess, and then its response."""

from __future__ import annotations

import re
from collections.abc import Callable

import pegwise
from pegwise._reading.turn_text import is_response
from pegwise._ui.as_asked import as_asked, note_spelling
from pegwise._ui.terminal.console import console
from pegwise._ui.terminal.screen import Screen


def enter(screen: Screen, line: str) -> None:
    """A line is a guess, a response, a whole turn or a pasted history. Empty, it accepts the
    suggestion."""
    game = screen.game
    if game.status != "playing":
        if line:
            raise pegwise.InputError("This game is over. Use :edit, :pop or :new.")
        return
    if screen.awaited is None and not line:
        screen.awaited = screen.suggestion
    elif line and (turns := _turns(screen, line)):
        first = len(game.turns) + 1
        game.extend(turns)
        if turns[0].guess not in (screen.awaited, screen.suggestion):  # Or else it was not typed.
            note_spelling(game.rules, line, turns[0].guess)
        screen.show_turns(first)
        screen.show_next()
    elif line:
        screen.awaited = game.check(line)
        note_spelling(game.rules, line, screen.awaited)


def _turns(screen: Screen, line: str) -> tuple[pegwise.Turn, ...]:
    """No turns if the line is a guess alone."""
    rules = screen.game.rules
    answered = screen.awaited or screen.suggestion
    if "\n" in line:
        return _pasted(rules, line)
    response = _tried(rules.read_response, line, answered) if answered else None
    if screen.awaited is not None:
        if response is None and "=" in line:
            return _pasted(rules, line)
        return (pegwise.Turn(screen.awaited, rules.read_response(line, screen.awaited)),)
    if _tried(rules.read_guess, line):
        if answered and response:
            said = as_asked(rules).say(answered)
            other = f"If it was the response to {said}, type :pop and then {response}"
            console.print(f"Read as a guess. {other}", style="dim")
        return ()
    if answered and response and _is_plainly_a_response(rules, line, answered, response):
        return (pegwise.Turn(answered, response),)
    if _tried(rules.notation.read_played, line):
        return ()
    if answered and not response and is_response(rules, line):  # It has two readings: say which.
        return (pegwise.Turn(answered, rules.read_response(line, answered)),)
    try:
        return _pasted(rules, line)
    except pegwise.InputError:
        words = line.split()
        if "=" in line or len(words) > rules.slots or (words[1:] and len(words[0]) == rules.slots):
            raise
        return ()


def _is_plainly_a_response(rules: pegwise.Rules, line: str, guess: str, response: str) -> bool:
    marks = rules.marks(response)
    pegs = re.findall(r"[^\W\d]{3,}|[^\x00-\x7f\ufe0f]", line)
    each_a_peg = all(_tried(rules.read_response, peg, guess) for peg in pegs) and pegs[1:]
    if not marks.in_slots and len(pegs) == rules.slots and each_a_peg and "none" not in marks.kinds:
        raise pegwise.InputError(
            f"That may be a guess, in colours that this board lacks, or the response {response} "
            f"to {guess}. Type {response} to confirm the response, or name your set with --colours."
        )
    # `bbb` is a guess that lacks a peg more often than it is three blacks.
    return marks.in_slots or not set(line.lower()) <= {peg.symbol.lower() for peg in rules.palette}


def _pasted(rules: pegwise.Rules, text: str) -> tuple[pegwise.Turn, ...]:
    try:
        game = pegwise.Game.from_text(text, rules)
    except pegwise.InputError as error:
        reason = str(error) if "\n" in text else str(error).removeprefix("Line 1: ")
        raise pegwise.InputError(reason) from None
    if not game.turns:
        raise pegwise.InputError(" ".join(game.notes or ["That game has no turns."]))
    for note in game.notes:
        console.print(note, style="dim")
    return game.turns


def _tried(read: Callable[..., str], *arguments: str) -> str | None:
    try:
        return read(*arguments)
    except pegwise.InputError:
        return None
