"""How the word games split.

An answer is a sum over the guess's tiles. What a tile adds depends on the secret and on little
of the guess: its slot, its letter, and where else the guess has that letter. Thousands of words
share a few hundred such tiles, so each is scored once against the codes, and a guess's row of
answers is the sum of a few ready rows.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pegwise._games.weighing import SharedRows, WeighingSplitter
from pegwise._games.words.base import WordGame
from pegwise._games.words.jotto import Jotto
from pegwise._games.words.spelling import letters, plain_word
from pegwise._games.words.tile_responses import GREEN, GREY, YELLOW
from pegwise._games.words.tiles import Words
from pegwise._model.cached import cached_property
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._model.weights import Weights
from pegwise._positions.measure import Numbers
from pegwise._positions.splitter import Turns
from pegwise._positions.tables import Answers

Letters = NDArray[np.unsignedinteger[Any]]
"""Places in the alphabet, with a row for each slot and a column for each word."""

Integers = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]

DIGITS = (GREY, YELLOW, GREEN)
"""A response of the words game is a number in base three, with the first slot lowest."""

DIGITS_IN_A_BYTE = 5

CACHED_BYTES = 1 << 19


class Tiles(NamedTuple):
    """Letters of guesses, each with all that its score depends on."""

    letter: Letters
    slot: Integers
    earlier: Bytes
    """How often the guess has had the letter before this slot."""
    later: Integers
    """A bit for each later slot that has the letter."""


def tiles_of(words: Letters) -> tuple[Tiles, Integers]:
    """The different tiles, and which of them stands in each slot of each word."""
    slots = len(words)
    places = np.zeros(words.shape, np.int64)
    for slot, row in enumerate(words):
        places |= (words == row).astype(np.int64) << slot
    own = np.arange(slots)[:, None]
    keys = (words.astype(np.int64) << slots | places) * slots + own
    keys, which = np.unique(keys, return_inverse=True)
    keys, own = np.divmod(keys, slots)
    places = keys & (1 << slots) - 1
    earlier = np.bitwise_count(places & (1 << own) - 1)
    later = places & -(2 << own)
    tiles = Tiles((keys >> slots).astype(words.dtype), own, earlier, later)
    return tiles, which.reshape(words.shape)


class LetterSplitter(WeighingSplitter):
    """For any game whose answer is a sum over the tiles of the guess."""

    letters: Letters
    """Those of every legal guess."""

    def __init__(self, rules: Rules, weights: Weights | None, answer_count: int) -> None:
        super().__init__(rules, weights)
        self.answer_count = answer_count
        self._dtype = np.min_scalar_type(answer_count - 1)
        self.pairs_at_once = (1 << 24) // self._dtype.itemsize

    @abstractmethod
    def _letters_of(self, words: Sequence[Code]) -> Letters: ...

    @cached_property
    def _tiles(self) -> tuple[Tiles, Integers]:
        return tiles_of(self.letters)

    def answers(self, guess: Code, codes: Numbers) -> Answers:
        row: Answers = self._sum(*tiles_of(self._letters_of([guess])), codes)[0]
        return row

    def table(self, guesses: Numbers, codes: Numbers) -> Answers:
        tiles, which = self._tiles
        which = which.take(guesses, axis=1)
        if len(guesses) < len(tiles.slot):
            used, inverse = np.unique(which, return_inverse=True)
            tiles = Tiles._make(each[used] for each in tiles)
            which = inverse.reshape(which.shape)
        return self._sum(tiles, which, codes)

    def _sum(self, tiles: Tiles, which: Integers, codes: Numbers) -> Answers:
        table = np.empty((which.shape[1], len(codes)), self._dtype)
        wanted, letter_of_tile = np.unique(tiles.letter, return_inverse=True)
        step = max(64, CACHED_BYTES // max(len(tiles.slot), len(table), 1))
        for start in range(0, len(codes), step):
            words = self.letters.take(codes[start : start + step], axis=1)
            held = (words[:, None] == wanted[:, None]).view(np.uint8).sum(axis=0, dtype=np.uint8)
            scores = self._scores(tiles, words, held.take(letter_of_tile, axis=0))
            table[:, start : start + step] = self._combined(scores, which)
        return table

    @abstractmethod
    def _scores(self, tiles: Tiles, words: Letters, held: Bytes) -> Bytes:
        """What each tile adds to each word's answer. `held` counts its letter in the word."""

    def _combined(self, scores: Bytes, which: Integers) -> Answers:
        total: Bytes = scores.take(which[0], axis=0)
        for slot in which[1:]:
            total += scores.take(slot, axis=0)
        return total


class ListSplitter(LetterSplitter):
    """What the word games share."""

    rules: WordGame

    def __init__(self, rules: WordGame, weights: Weights | None, answer_count: int) -> None:
        super().__init__(rules, weights, answer_count)
        self._words = tuple(rules.guesses())
        self._numbers = {word: number for number, word in enumerate(self._words)}
        self._places = {letter: place for place, letter in enumerate(rules.alphabet)}
        self.letters = self._letters_of(self._words)
        self.everything = np.arange(len(self._words), dtype=np.int32)
        self.secrets = np.array([self._numbers[word] for word in rules.secrets()], np.int32)

    def _letters_of(self, words: Sequence[Code]) -> Letters:
        """Letters that the list lacks match nothing, so they all share one last place."""
        foreign = len(self._places)
        spelled = letters(plain_word("".join(words), self.rules.fold))
        places = [self._places.get(letter, foreign) for letter in spelled]
        return np.array(places, np.min_scalar_type(foreign)).reshape(len(words), -1).T.copy()

    def code(self, number: int) -> Code:
        return self._words[number]

    def number(self, code: Code) -> int | None:
        return self._numbers.get(code)

    def symbols(self, codes: Numbers) -> tuple[Sequence[str], Letters]:
        return self.rules.alphabet, self.letters.take(codes, axis=1)


class TileSplitter(LetterSplitter):
    """Each letter is answered with a green, a yellow or a grey."""

    @cached_property
    def _halves(self) -> list[str]:
        return ["".join(row)[::-1] for row in product(DIGITS, repeat=-(-self.rules.slots // 2))]

    def response(self, answer: int) -> Response:
        high, low = divmod(answer, len(self._halves))
        return (self._halves[low] + self._halves[high])[: self.rules.slots]

    def _scores(self, tiles: Tiles, words: Letters, held: Bytes) -> Bytes:
        # The guess's earlier copies of a letter are served first, and so are its later greens.
        for slot in range(1, len(words)):
            repeated = np.flatnonzero(tiles.later >> slot & 1)
            held[repeated] -= (words[slot] == tiles.letter[repeated, None]).view(np.uint8)
        green = words.take(tiles.slot, axis=0) == tiles.letter[:, None]
        shown = green | (held > tiles.earlier[:, None])
        scores: Bytes = green.view(np.uint8) + shown.view(np.uint8)
        scores *= (3 ** (tiles.slot[:, None] % DIGITS_IN_A_BYTE)).astype(np.uint8)
        return scores

    def _combined(self, scores: Bytes, which: Integers) -> Answers:
        total = super()._combined(scores, which[:DIGITS_IN_A_BYTE])
        for slot in range(DIGITS_IN_A_BYTE, len(which), DIGITS_IN_A_BYTE):
            byte = super()._combined(scores, which[slot : slot + DIGITS_IN_A_BYTE])
            total = total + byte.astype(self._dtype) * 3**slot
        return total

    def terms(self, codes: Numbers, most: int) -> SharedRows | None:
        tiles, which = self._tiles
        if self.rules.slots > DIGITS_IN_A_BYTE or len(tiles.slot) > most:
            return None
        each = np.arange(len(tiles.slot), dtype=np.int64)[None]
        return SharedRows(
            self._sum(tiles, each, codes).view(np.uint8), which.T.astype(np.int32, "C")
        )


class WordSplitter(ListSplitter, TileSplitter):
    rules: Words

    def __init__(self, rules: Words, weights: Weights | None = None) -> None:
        super().__init__(rules, weights, 3**rules.slots)

    def legal(self, turns: Turns) -> Numbers:
        guesses = self.everything
        for turn in turns if self.rules.hard else ():
            guesses = guesses[self._obeying(turn, self.letters.take(guesses, axis=1))]
        return guesses

    def _obeying(self, turn: Turn, words: Letters) -> Flags:
        played = self._letters_of([turn.guess])[:, 0]
        tiles = np.array(list(turn.response))
        obeys: Flags = (words[tiles == GREEN] == played[tiles == GREEN, None]).all(axis=0)
        for letter, count in Counter(played[tiles != GREY].tolist()).items():
            obeys &= (words == letter).sum(axis=0, dtype=np.uint8) >= count
        return obeys

    def traits(self, guesses: Numbers) -> Flags | None:
        if not self.rules.hard:
            return None
        tiles, which = self._tiles
        slots = self.rules.slots
        letter = tiles.letter.astype(np.int64)
        # A tile shows two traits: its letter in its slot, and one more copy of that letter.
        keys = np.stack([tiles.slot, slots + tiles.earlier]) + letter * 2 * slots
        kinds, columns = np.unique(keys, return_inverse=True)
        traits = np.zeros((len(guesses), len(kinds)), np.bool_)
        traits[np.arange(len(guesses)), columns.reshape(2, -1)[:, which[:, guesses]]] = True
        return traits


class PasswordSplitter(ListSplitter):
    def __init__(self, rules: WordGame, weights: Weights | None = None) -> None:
        super().__init__(rules, weights, rules.slots + 1)

    def response(self, answer: int) -> Response:
        return str(answer)

    def _scores(self, tiles: Tiles, words: Letters, held: Bytes) -> Bytes:
        fits: Flags = words.take(tiles.slot, axis=0) == tiles.letter[:, None]
        return fits.view(np.uint8)


class JottoSplitter(ListSplitter):
    """An answer is the letters in common, plus one for the word itself."""

    rules: Jotto

    def __init__(self, rules: Jotto, weights: Weights | None = None) -> None:
        super().__init__(rules, weights, rules.slots + 2)

    def response(self, answer: int) -> Response:
        return self.rules.win if answer > self.rules.slots else str(answer)

    def _scores(self, tiles: Tiles, words: Letters, held: Bytes) -> Bytes:
        return (held > tiles.earlier[:, None]).view(np.uint8)

    def answers(self, guess: Code, codes: Numbers) -> Answers:
        answers: Answers = super().answers(guess, codes) + (codes == self._numbers.get(guess, -1))
        return answers

    def table(self, guesses: Numbers, codes: Numbers) -> Answers:
        table = super().table(guesses, codes)
        table += guesses[:, None] == codes
        return table
