"""Trees as text: one game a line, or in Selby's columns. Each becomes a tree's record, so that
nothing here need be trusted."""

import json
import re
from collections.abc import Iterator

from pegwise._files.decoding import decode
from pegwise._files.files import MEGABYTE
from pegwise._games.tree import AFTER, FORMAT, VERSION
from pegwise._model.errors import InputError, quote
from pegwise._model.records import Record
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Response
from pegwise._proofs.checker import checker
from pegwise._reading.history import MAX_TURNS
from pegwise._reading.turn_text import reads

MAX_BYTES = 20 * MEGABYTE

# Selby's `BYGBB2` is the response to the second guess.
_TILES = re.compile(r"(?P<tiles>[BYG]+)(?P<turn>\d{1,3})")
_STRING = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'
_STEP = re.compile(rf'(?P<guess>{_STRING}|[^\s,;"=]+)(=(?P<said>{_STRING}|[^\s"]+))?')
_EQUATION = re.compile(r'[^\s,;"]+')

Steps = list[tuple[Code, Response | None]]


def tree_record(data: bytes, rules: Rules) -> tuple[Record, int]:
    """The record, and how many different secrets the lines end in."""
    if len(data) > MAX_BYTES:
        raise checker.UnreadableError(f"A tree as text is limited to {MAX_BYTES // MEGABYTE} MB.")
    lines = decode(data, "the tree").text.splitlines()
    after = next((line.removeprefix(AFTER) for line in lines if line.startswith(AFTER)), "")
    turns = [f"{guess}={said}" for guess, said in _steps(after, rules)]
    top: Record = {}
    secrets = set()
    for number, steps in _games(lines, rules):
        secret = steps[-1][0]
        branches = top
        response = ""
        secrets.add(secret)
        checker.require(rules.is_secret(secret), f"Line {number} ends in {secret}, no secret.")
        for guess, said in steps:
            node = branches.setdefault(response, {"guess": guess, "next": {}})
            other = f"Line {number} plays {guess} where an earlier line plays {node['guess']}."
            checker.require(node["guess"] == guess, other)
            branches = node["next"]
            true = rules.respond(secret, guess)
            response = said or true
            false = f"Line {number} has {guess}={said}, but {secret} gives {true}."
            checker.require(response == true or (rules.lies and guess != secret), false)
    if not top:
        raise checker.UnreadableError("It holds no game.")
    header = {"format": FORMAT, "version": VERSION, "rules": rules.record()}
    return {**header, "turns": turns, "root": top[""]}, len(secrets)


def _games(lines: list[str], rules: Rules) -> Iterator[tuple[int, Steps]]:
    steps: Steps = []
    for number, line in enumerate(lines, 1):
        if line.strip(' \t,;"') and not line.lstrip().startswith("#"):
            try:
                steps = _game(line, steps, rules)
            except InputError as error:
                raise checker.UnreadableError(
                    f"Line {number}: {error.message.cause} A tree is read as JSON, "
                    "as one game a line, or in Selby's columns, but not as an outline or a table."
                ) from None
            yield number, steps


def _game(line: str, above: Steps, rules: Rules) -> Steps:
    """A line that starts with a response shares the guesses up to there with the line above."""
    steps: Steps = []
    for guess, said in _steps(line, rules):
        if len(steps) >= MAX_TURNS:
            raise InputError(f"A game has at most {MAX_TURNS} turns.")
        token = _TILES.fullmatch(guess) if rules.notation.from_a_list else None
        if not token:
            steps.append((rules.notation.read_played(guess), said))
            continue
        steps = steps or above[: int(token["turn"])]
        if not 0 < int(token["turn"]) == len(steps):
            raise InputError(f"{quote(token[0])} does not follow guess {token['turn']}.")
        steps[-1] = steps[-1][0], token["tiles"].replace("B", ".")
    if not steps:
        raise InputError("There is no guess.")
    return steps


def _steps(line: str, rules: Rules) -> Iterator[tuple[str, str | None]]:
    """Each guess as it is written, with its response if that is given."""
    at = 0
    while step := _STEP.search(line, at):
        at = step.end()
        whole = _EQUATION.match(line, step.start())
        guess = _unquoted(step["guess"])
        if step["said"] and whole and reads(rules.read_guess, whole[0]):
            at = whole.end()
            yield whole[0], None
        elif guess == step["guess"] or reads(rules.notation.read_played, guess):
            yield guess, step["said"] and _unquoted(step["said"])
        else:  # A spreadsheet puts quotes round a whole game.
            yield from _steps(guess.replace('"', " "), rules)


def _unquoted(text: str) -> str:
    return str(json.loads(text)) if text.startswith('"') else text
