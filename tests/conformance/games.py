"""A small board of every game. A new game adds a line here, and a large one to the time limits."""

from itertools import combinations

import pegwise
from pegwise._games.boards import rules_from_record


class Coins(pegwise.Rules):
    """Two of five coins are false. The response is how many of the two you picked."""

    def secrets(self):
        return map("".join, combinations("abcde", 2))

    def respond(self, secret, guess):
        return str(len(set(secret) & set(guess)))


SECRETS = [
    *("bale", "bare", "cake", "cale", "cane", "care", "dale", "dare"),
    *("elba", "lace", "male", "mare", "real", "sale", "sane", "tätä"),
]
LISTS = {"words": SECRETS, "allowed": ["clam", "scab", "drab", "mend", "acme", "eels", "bomb"]}

BUILT_IN = {
    "pegs": pegwise.board("3x3"),
    "no repeats": pegwise.board("3x4", no_repeat=True),
    "fit only": pegwise.board("3x3", fit_only=True),
    "emoji": pegwise.board("2x4", symbols="🍎🍌🍇👩‍🌾"),
    "bulls": rules_from_record(pegwise.board("bulls").record() | {"slots": 2, "symbols": "01234"}),
    "either-or": pegwise.board("2x4", either_or=True),
    "either-or, no repeats": pegwise.board("3x4", either_or=True, no_repeat=True),
    "either-or, fit only": pegwise.board("2x3", either_or=True, fit_only=True),
    "a set, blanks": pegwise.board("2x3", colours="rot,light blue,black", blanks=True),
    "blank guesses": pegwise.board("3x4", blank_guesses=True, no_repeat=True),
    "per slot": pegwise.board("3x3", per_slot=True),
    "words": pegwise.board("words", **LISTS),
    "words, hard": pegwise.board("words", hard=True, **LISTS),
    "long words": pegwise.board(words=[word + word[::-1] for word in SECRETS]),
    "digits and signs": pegwise.board(
        words=[f"{a}+{b}={a + b}" for a in range(4) for b in range(3)]
    ),
    "words, fit only": pegwise.board("words", fit_only=True, **LISTS),
    "jotto": pegwise.board("jotto", **LISTS),
    "jotto, no repeats": pegwise.board("jotto", no_repeat=True, **LISTS),
}
GAMES = {**BUILT_IN, "a user's": Coins()}
