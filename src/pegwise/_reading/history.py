"""Turns as people write them, one at a time or as a whole history."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from pegwise._model.errors import InputError, LimitError, quote
from pegwise._model.rules import Rules, check_played, require_rules
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._reading import signs
from pegwise._reading.lines import Written, readings, written
from pegwise._reading.table import Line
from pegwise._reading.talk import codes
from pegwise._reading.turn_text import (
    Cut,
    has_tiles,
    is_guess,
    is_response,
    read_cuts,
    turn_cuts,
)

MAX_TURNS = 200

TurnLike = str | tuple[str, str]
"""`"aabb=1,0"`, or a guess and a response apart."""


class Row(NamedTuple):
    """A turn of a history, or a guess whose response could not be read."""

    line: int
    text: str
    guess: Code | None
    """None if not even that could be read."""
    response: Response | None = None
    problem: str = ""


class History(NamedTuple):
    rows: tuple[Row, ...]
    skipped: tuple[Line, ...]
    """The titles, comments and talk."""
    turns: tuple[Turn, ...] = ()

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(f"Skipped line {number}: {quote(text)}" for number, text in self.skipped)


def read_turn(rules: Rules, turn: TurnLike) -> Turn:
    return read_cuts(rules, str(turn), _cuts(rules, turn))


def _cuts(rules: Rules, turn: TurnLike) -> list[Cut]:
    if isinstance(turn, str):
        return turn_cuts(rules, turn)
    match turn:
        case (str(guess), str(response)):
            return [(guess, response)]
    raise InputError(f"{quote(turn)} is not a turn. Give a guess and a response, both as text.")


def read_revealed(rules: Rules, text: str) -> Code:
    """A secret that someone else held. It may be a word that the lists lack."""
    require_rules(rules)
    code = rules.notation.read_played(text)
    plain = rules.notation.from_a_list or set(rules.pegs(code)) <= set(rules.palette)
    return code if plain else rules.notation.read_secret(text)


def read_turns(rules: Rules, turns: Iterable[TurnLike]) -> tuple[Turn, ...]:
    """Read turns in order. An error names the turn."""
    require_rules(rules)
    if isinstance(turns, str):
        return read_history(rules, turns)
    given = list(islice(turns, MAX_TURNS + 1))
    found = [written(Line(n, str(t)), partial(_cuts, rules, t)) for n, t in enumerate(given, 1)]
    # A turn that has been read no longer shows how its writer uses signs.
    typed = [each for each, turn in zip(found, given, strict=True) if not isinstance(turn, Turn)]
    return _turns(rules, [row for each in found for row in _rows(rules, each, typed)], "Turn")


def read_history(rules: Rules, text: str) -> tuple[Turn, ...]:
    return _turns(rules, draft_of(rules, text).rows, "Line")


def history_of(rules: Rules, text: str) -> History:
    """Read a list, a table or a chat, which must hold a turn. An error names the line."""
    draft = draft_of(rules, text)
    if not draft.rows:
        blank = not text.strip().strip("\ufeff")
        cause = "The history or saved game is empty" if blank else "The history has no turns"
        raise InputError(f"{cause}. Write a turn on each line, as GUESS=RESPONSE.")
    return draft._replace(turns=_turns(rules, draft.rows, "Line"))


def draft_of(rules: Rules, text: str) -> History:
    """The rows of a history, each as far as it can be read."""
    skipped: list[Line] = []
    found = list(islice(readings(rules, text, skipped), MAX_TURNS + 1))
    rows = (row for each in found for row in _rows(rules, each, found))
    return History(tuple(rows), tuple(sorted(skipped)))


def _rows(rules: Rules, turn: Written, history: Sequence[Written]) -> Iterator[Row]:
    """The turn; or, if it cannot be read, a row for each code that it has."""
    number, text = turn.line
    problem = turn.problem
    if not problem:
        try:
            guess, response = read_cuts(rules, text, _settled(rules, turn, history))
        except InputError as error:
            problem = error.message
        else:
            yield Row(number, text, guess, response)
            return
    guesses = [guess for guess, _ in turn.cuts[:1] if is_guess(rules, guess)]
    if guesses:
        guesses += codes(rules, turn.cuts[0][1])
    elif not any(is_response(rules, response) for _, response in turn.cuts):
        guesses = codes(rules, text)
        if guesses and turn.cuts:
            problem = f"{quote(text)} has a code, but no response to it can be read."
    if not guesses:
        yield Row(number, text, None, problem=problem)
    for guess in guesses:
        yield Row(number, text, rules.notation.read_played(guess), problem=problem)


def _settled(rules: Rules, turn: Written, history: Sequence[Written]) -> list[Cut]:
    """Its cuts, with what the other turns show of its signs."""
    others = [each for each in history if each is not turn and each.cuts]
    if not others or not any(signs.is_open(response) for _, response in turn.cuts):
        return turn.cuts
    # After `aabb - 1 black`, the response of `ccdd -` may be still to come.
    dash_parts = any(each.line.text.endswith(f" - {each.cuts[0][1]}") for each in others)
    cut_short = dash_parts and turn.line.text.endswith(f"{turn.cuts[0][0]} -")
    if cut_short or not is_response(rules, "1 black"):  # Other games have signs of their own.
        return turn.cuts
    responses = [each.cuts[0][1] for each in others]
    return [(guess, signs.settled(response, responses)) for guess, response in turn.cuts]


def _turns(rules: Rules, rows: Sequence[Row], place: str) -> tuple[Turn, ...]:
    turns: list[Turn] = []
    for number, _, guess, response, problem in rows:
        if len(turns) == MAX_TURNS:
            raise LimitError(f"A game has at most {MAX_TURNS} turns.")
        if guess is None or response is None:
            advice = [_how_to_mend(rules, guess)] if place == "Line" else []
            raise InputError(f"{place} {number}:", problem, *advice)
        try:
            check_played(rules, guess, turns)
        except InputError as error:
            raise InputError(f"{place} {number}:", error.message) from None
        turns.append(Turn(guess, response))
    return tuple(turns)


def _how_to_mend(rules: Rules, guess: Code | None) -> str:
    skip = "To skip a line, put `#` before it."
    if guess is None:
        return skip
    response = "response"
    if "misplaced" in rules.notation.legend and not has_tiles(rules):
        response = f"{rules.wording.fits},{rules.wording.misplaceds}"
    short = quote(f"{rules.say(guess)}={response.upper()}", 200)
    return f"The short form of this turn is {short}. {skip}"
