"""Taking down a game whose secret someone else holds: a guess, and then its response."""

from __future__ import annotations

import re
from collections.abc import Callable

import pegwise
from pegwise._model.notation import Notation
from pegwise._reading.turn_text import begins_with_guess, is_response
from pegwise._ui.as_asked import as_asked, note_spelling
from pegwise._ui.terminal.console import console
from pegwise._ui.terminal.screen import Screen

_MARKS = re.compile(r"(?i)[bw\s]+|[gybxw\s]+|[012\s]+")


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
        if response is None and _is_another_guess(rules, line):
            raise pegwise.InputError(
                f"That is a guess, but {as_asked(rules).say(screen.awaited)} awaits its response. "
                "Type that, or type :pop to take the guess back."
            )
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
    if answered and not response and _is_meant_as_a_response(rules, line):  # Say what is wrong.
        return (pegwise.Turn(answered, rules.read_response(line, answered)),)
    try:
        return _pasted(rules, line)
    except pegwise.InputError:
        if _is_meant_as_a_turn(rules, line):
            raise
        return ()


def _is_meant_as_a_turn(rules: pegwise.Rules, line: str) -> bool:
    if type(rules.notation) is Notation:
        return begins_with_guess(rules, line)
    first, *others = line.split()
    return "=" in line or len(others) >= rules.slots or (bool(others) and len(first) == rules.slots)


def _is_another_guess(rules: pegwise.Rules, line: str) -> bool:
    """`BBBW` may be a guess too, but here it is a response that cannot be."""
    if not _tried(rules.notation.read_played, line):
        return False
    return not is_response(rules, line) and not _MARKS.fullmatch(line)


def _is_meant_as_a_response(rules: pegwise.Rules, line: str) -> bool:
    if type(rules.notation) is Notation:
        return rules.notation.resembles_response(line)
    return is_response(rules, line)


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
