"""Splitting any game by asking its rules: slow, and needs nothing more of them."""

import threading
from functools import cache, lru_cache

import numpy as np

from pegwise._model.errors import InputError, quote
from pegwise._model.limits import Limits
from pegwise._model.rules import Rules, listing
from pegwise._model.vocabulary import Code, Response
from pegwise._model.weights import Weights
from pegwise._positions.measure import Numbers
from pegwise._positions.splitter import Level, Splitter
from pegwise._positions.tables import Answers

REMEMBERED_ANSWERS = 1 << 25
UNASKED = np.iinfo(np.uint32).max


class PlainSplitter(Splitter):
    pairs_at_once = 1 << 8  # Few, since `respond` may be slow.
    pairs_in_a_move = 1 << 21

    def __init__(self, rules: Rules, weights: Weights | None = None) -> None:
        super().__init__(rules, weights)
        secrets = listing(rules, rules.secrets())
        self._codes = list(dict.fromkeys([*listing(rules, rules.guesses()), *secrets]))
        self._numbers = {code: number for number, code in enumerate(self._codes)}
        self.everything = np.arange(len(self._codes), dtype=np.int32)
        self.secrets = np.sort(np.array([self._numbers[c] for c in secrets], np.int32))
        self.answer_count = 0
        self._responses: list[Response] = []
        self._answers: dict[Response, int] = {}
        self._numbering = threading.Lock()
        rows = lru_cache(max(1, REMEMBERED_ANSWERS // len(self._codes)))
        self._row = rows(lambda guess: np.full(len(self._codes), UNASKED, np.uint32))
        self._win = cache(lambda guess: rules.is_secret(guess) and rules.respond(guess, guess))

    def code(self, number: int) -> Code:
        return self._codes[number]

    def number(self, code: Code) -> int | None:
        return self._numbers.get(code)

    def response(self, answer: int) -> Response:
        return self._responses[answer]

    def answers(self, guess: Code, codes: Numbers) -> Answers:
        row: Answers = self._row(guess)
        for code in codes[row[codes] == UNASKED].tolist():
            row[code] = self._answer(self._respond(self._codes[code], guess))
        return row[codes]

    def level_answers(self, level: Level, chosen: Numbers, limits: Limits) -> Answers:
        pairs = limits.checking(enumerate(chosen.tolist()))
        return np.concatenate([self.answers(self.code(g), level.codes_at(n)) for n, g in pairs])

    def _respond(self, secret: Code, guess: Code) -> Response:
        response = self.rules.respond(secret, guess)
        if not isinstance(response, str):
            raise InputError(f"`respond` of {self.rules.name} must return a string.")
        if secret != guess and response == self._win(guess):
            raise InputError(
                f"In {self.rules.name}, the guess {quote(guess)} gets {quote(response)} when it is "
                f"right, and also when the secret is {quote(secret)}. Make `respond` give a win a "
                "response of its own."
            )
        return response

    def _answer(self, response: Response) -> int:
        """Responses are numbered as they turn up, so `answer_count` grows."""
        with self._numbering:
            if response not in self._answers:
                self._answers[response] = self.answer_count
                self._responses.append(response)
                self.answer_count += 1
        return self._answers[response]
