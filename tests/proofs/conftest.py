import json
import random
from functools import cache
from math import inf

import pytest

import pegwise
from pegwise._model.variant import weighted
from pegwise._model.weights import Weights

RHYMES = "bat cat fat hat mat pat rat sat bit fit hit pit sit tat tit tab tap"
OTHERS = "chm fpr sbh aat tta"
WORDS = {"words": RHYMES.split(), "allowed": OTHERS.split()}
LONG_WORDS = ["bähner", "zähler", "wähler", "fehler", "lehrer", "zq\u0308hler", "hehler"]

SMALL_GAMES = {
    "2x4": lambda: pegwise.board("2x4"),
    "3x3": lambda: pegwise.board("3x3"),
    "one slot": lambda: pegwise.board("1x7"),
    "no repeats": lambda: pegwise.board("3x4", no_repeat=True),
    "fit only": lambda: pegwise.board("2x4", fit_only=True),
    "two colours, fit only": lambda: pegwise.board("5x2", fit_only=True),
    "either-or": lambda: pegwise.board("2x3", either_or=True),
    "either-or, no repeats": lambda: pegwise.board("2x4", either_or=True, no_repeat=True),
    "either-or, fit only": lambda: pegwise.board("2x3", either_or=True, fit_only=True),
    "emoji": lambda: pegwise.board("2x3", symbols="👩‍🌾🇸🇪❤️"),
    "words": lambda: pegwise.board("words", **WORDS),
    "hard words": lambda: pegwise.board("words", hard=True, **WORDS),
    "jotto": lambda: pegwise.board("jotto", **WORDS),
    "jotto, no repeats": lambda: pegwise.board("jotto", no_repeat=True, **WORDS),
}


@pytest.fixture(params=SMALL_GAMES)
def small_game(request):
    return SMALL_GAMES[request.param]()


@pytest.fixture
def weighted_game(small_game):
    """Skewed weights, some of them 0."""
    chance, secrets = random.Random(4), list(small_game.secrets())
    return weighted(small_game, Weights.of({s: chance.choice([0, 1, 2, 9, 50]) for s in secrets}))


@pytest.fixture
def games():
    return lambda name: SMALL_GAMES[name]()


@pytest.fixture
def long_words():
    return pegwise.board("words", words=LONG_WORDS)


class Exhaustive:
    """The least total, by trying every guess everywhere with the plain rules. Nothing is pruned."""

    def __init__(self, rules, only_possible):
        self.rules, self.only_possible = rules, only_possible
        self.respond = cache(rules.respond)
        self.legal, self.splits, self.value = map(cache, (self.legal, self.splits, self.value))

    def allows(self, turn, guess):
        try:
            self.rules.check_guess(guess, [pegwise.Turn(*turn)])
        except pegwise.InputError:
            return False
        return True

    def legal(self, guesses, turn):
        kept = frozenset(guess for guess in guesses if self.allows(turn, guess))
        return guesses if kept == guesses else kept

    def start(self, turns=()):
        secrets, guesses = frozenset(self.rules.secrets()), frozenset(self.rules.guesses())
        for guess, response in turns:
            secrets = frozenset(s for s in secrets if self.respond(s, guess) == response)
            guesses = self.legal(guesses, (guess, response))
        return secrets, guesses

    def split(self, guess, secrets, guesses):
        """The secrets and the legal guesses after each response but the win."""
        parts = {}
        for secret in secrets - {guess}:
            parts.setdefault(self.respond(secret, guess), []).append(secret)
        return frozenset(
            (frozenset(part), self.legal(guesses, (guess, response)))
            for response, part in parts.items()
        )

    def splits(self, secrets, guesses):
        tried = secrets if self.only_possible else guesses
        splits = {self.split(guess, secrets, guesses) for guess in tried}
        return [split for split in splits if all(part != secrets for part, _ in split)]

    def total(self, secrets, split, limit):
        return sum(map(self.rules.weight_of, secrets)) + sum(
            self.value(*part, limit - 1) for part in split
        )

    def value(self, secrets, guesses, limit=inf):
        if limit < 1 or len(secrets) == 1:
            return inf if limit < 1 else self.rules.weight_of(*secrets)
        return min(self.total(secrets, split, limit) for split in self.splits(secrets, guesses))

    def value_at(self, board, position):
        """Of a position as the fast checker holds it."""
        secrets = frozenset(board.names[code] for code in position.secrets)
        guesses = frozenset(board.names[code] for code in position.guesses)
        return self.value(
            secrets, guesses, inf if position.limit >= len(secrets) else position.limit
        )

    def value_after(self, guess, secrets, guesses):
        return self.total(secrets, self.split(guess, secrets, guesses), inf)


@pytest.fixture(scope="session")
def exhaustive():
    return cache(lambda rules, only_possible=False: Exhaustive(rules, only_possible))


@pytest.fixture
def check(tmp_path):
    """The verdict on a record, by way of a file."""

    def check(record, **options):
        (tmp_path / "record.json").write_text(json.dumps(record))
        return pegwise.verify(tmp_path / "record.json", threads=1, **options)

    return check
