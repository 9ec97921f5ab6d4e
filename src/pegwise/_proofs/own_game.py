"""Lending a user's own game to the checker, which cannot know it."""

from pegwise._games.registry import registration_of
from pegwise._model.errors import InputError
from pegwise._model.records import Record
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Turn
from pegwise._proofs.checker import checker
from pegwise._reading.history import read_turns


def with_own_game(record: Record, rules: Rules | None) -> Record:
    """A file's record, in which a user's game stands for itself. Any other is left as it is."""
    if rules is None or registration_of(rules):
        return record
    inner = record["rules"]
    if inner.get("game") in ("weighted", "lying"):
        return record | {"rules": with_own_game(inner, rules)}
    return record | {"rules": {"game": "custom", "name": rules.plain.name, "given": rules.plain}}


def check_guesses(record: Record, rules: Rules | None) -> None:
    """The checker knows no `check_guess` of a user's, so a tree that it passed is tried on that."""
    if rules is None or registration_of(rules) or not rules.forbids_guesses:
        return
    if "root" not in record:
        raise checker.UnreadableError(f"{rules.name} forbids guesses, so only a tree is checked.")
    played = list(read_turns(rules, record.get("turns") or ()))
    waiting = [(record["root"], played)]
    while waiting:
        node, turns = waiting.pop()
        try:
            rules.check_guess(node["guess"], turns)
        except InputError as error:
            path = " ".join([*map(str, turns), node["guess"]])
            raise checker.InvalidError(f"The guess in {path} is not legal. {error}") from None
        for response, below in (node.get("next") or {}).items():
            waiting.append((below, [*turns, Turn(node["guess"], response)]))
