"""The game with lies, as plainly as it can be written."""

from functools import cache

import pegwise
from tests.conformance.games import GAMES

KINDS = ("pegs", "no repeats", "words", "jotto", "a user's")
SMALL = {kind: GAMES[kind] for kind in KINDS} | {
    "fit only": pegwise.board("2x3", fit_only=True),
    "either-or": pegwise.board("2x3", either_or=True),
    "weighted": pegwise.board(
        "2x3", weights={"aa": 5, "ab": 1, "bb": 3, "bc": 2, "ca": 4, "cb": 3}
    ),
}


def lies_about(rules, guess):
    return sorted({rules.respond(other, guess) for other in rules.secrets() if other != guess})


def after(rules, state, guess, response):
    """A state is the pairs of a possible code and the lies that it has left."""
    left = ((code, lies - (rules.respond(code, guess) != response)) for code, lies in state)
    return tuple((code, lies) for code, lies in left if lies >= 0 and code != guess)


def state_of(rules, turns=()):
    state = tuple((code, rules.lies) for code in rules.secrets())
    for turn in turns:
        state = after(rules, state, *turn)
    return state


def random_turns(rules, draw, count):
    """They win nothing, and leave some code."""
    turns = []
    while len(turns) < count and len(state_of(rules, turns)) > 1:
        guess = draw.choice(list(rules.guesses()))
        turn = pegwise.Turn(guess, draw.choice(lies_about(rules, guess)))
        turns += [turn] * bool(state_of(rules, [*turns, turn]))
    return turns


def searcher(rules):
    """Whether a state can be won within some guesses, by trying all that both sides can do."""

    class Remembering:
        respond = staticmethod(cache(rules.respond))

    responses = {guess: lies_about(rules, guess) for guess in rules.guesses()}

    @cache
    def winnable(state, left, opening=None):
        if len(state) <= left - bool(opening) or left <= 0:
            return len(state) <= left
        return any(
            all(winnable(after(Remembering, state, guess, r), left - 1) for r in responses[guess])
            for guess in ([opening] if opening else responses)
        )

    return winnable
