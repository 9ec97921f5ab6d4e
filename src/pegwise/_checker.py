"""Check a strategy tree, or a proof of a lower bound:  python _checker.py FILE

This file stands alone. It has its own scorers, and believes nothing that it has not worked out.
It needs NumPy (and `regex`, for colours that are not ASCII), and is much faster with Numba.

    1. Games    which codes there are, how a guess is answered, and where play starts
    2. Trees    play a strategy, or a static set of guesses, against every secret
    3. Bounds   four ways to see that a position needs many guesses
    4. Proofs   confirm a list of claims, each by trying every guess
    5. Lies     both again, where responses may be false
    6. Files

To believe a proof, read your game in section 1, and sections 3 and 4.

A *position* is a set of possible secrets, the guesses allowed, and a limit on their number.
Each secret has a weight, which is 1 unless the file gives weights. A strategy's *total* is the sum
of weight times guesses. A position's *value* is the least total of any strategy; NEVER if none
keeps the limit. A guess splits the secrets that it does not win into *parts*, one for each
response. So the value of a position whose weights add up to w is

    w + the least, over all guesses, of the sum of the values of the guess's parts.      (*)
"""

import gzip
import hashlib
import json
import re
import sys
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Whole = int | np.int64  # Kernels say `np.int64` where Numba would compile twice, or lose the sign.
Record = dict[str, Any]
Each = Callable[..., Iterable[Any]]  # `map`, or the same on several threads.
Tick = Callable[[], None]  # Called often, so that a caller can stop long work by raising.
Function = TypeVar("Function", bound=Callable[..., Any])

MAX_BYTES = 256_000_000
MAX_BRACKETS = 10_000_000
MAX_CODES = 2**21
MAX_PAIRS = 2**30
MAX_ASKED = 2**26  # Responses of a user's game, each a call of its Python.
MAX_WEIGHT = 2**48  # Of all the secrets together.
NEVER = 2**62  # Above any total: `Start` sees to that.
UNLIMITED = 2**20  # As a limit on guesses: none.
ALL = slice(None)


class InvalidError(Exception):
    """The file does not show what it says."""


class UnreadableError(Exception):
    """The file is no tree or proof that can be checked."""


def require(truth: object, otherwise: str) -> None:
    if not truth:
        raise InvalidError(otherwise)


def field(record: Any, key: str, kind: type, *default: Any) -> Any:
    """A value of the right type from a JSON object. With a default, it may be left out."""
    require(type(record) is dict, f"An object with `{key}` is expected.")
    if default and record.get(key) is None:
        return default[0]
    require(type(record.get(key)) is kind, f"`{key}` is missing, or is no {kind.__name__}.")
    return record[key]


def only(record: Any, keys: str) -> None:
    """Refuse a key that would go unchecked, as a reader might take it to be part of the verdict."""
    require(type(record) is dict, "An object is expected.")
    for key in record:
        require(key in keys.split(), f"The key {key!r:.60} is not known there.")


def texts(values: list[Any], most: int, name: str) -> tuple[str, ...]:
    require(len(values) <= most and {*map(type, values)} <= {str}, f"{name}: up to {most} texts.")
    return tuple(values)


def plainly(text: str) -> str:
    """Beyond ASCII, different symbols can look alike. So a verdict gives their numbers too."""
    return text if text.isascii() else f"{text} ({ascii(text)[1:-1]})"


def summary(lines: Iterable[str]) -> Record:
    """How a verdict names a list: its size, and what `LC_ALL=C sort | sha256sum` makes of it."""
    data = [f"{line}\n".encode(errors="surrogatepass") for line in sorted(lines)]
    return {"size": len(data), "sha256": hashlib.sha256(b"".join(data)).hexdigest()}


def kernel(function: Function, inner: bool = False) -> Function:
    """Compile a function. This changes its speed, and not its meaning."""
    try:
        import numba
    except ImportError:
        return function
    options = {"nogil": True, "no_cfunc_wrapper": True, "no_cpython_wrapper": inner}
    return cast(Function, numba.njit(function, error_model="numpy", **options))


def inner_kernel(function: Function) -> Function:
    """The same, for one that only kernels call. It is quicker to compile."""
    return kernel(function, inner=True)


# 1. Games. A code is a column of numbers, one for each slot. Scorers take many columns at once,
# and give each response as a number. A guess wins when it equals the secret.


def count(truths: Array) -> Any:
    return truths.sum(axis=0, dtype=np.uint8)


def marks(secret: Array, guess: Array) -> tuple[Array, Array]:
    """Which pegs of the guess fit, and which are misplaced. Each peg is matched at most once."""
    fit = secret == guess
    unmatched = [count((secret == peg) & ~fit) for peg in guess]
    taken = [count((guess[:slot] == peg) & ~fit[:slot]) for slot, peg in enumerate(guess)]
    return fit, ~fit & (np.array(taken) < np.array(unmatched))


def tiles(secret: Array, guess: Array) -> Any:
    """A mark for each slot, as a number in base three."""
    fit, misplaced = marks(secret, guess)
    return sum((np.int32(2) * fit[at] + misplaced[at]) * 3**at for at in range(len(fit)))


def say_tiles(response: int, slots: int) -> str:
    return "".join(".YG"[response // 3**slot % 3] for slot in range(slots))


class PegCodes:
    """Colour c is the bit 2**c, an either-or peg has two bits, and a hole has none."""

    hard = False

    def __init__(self, rules: Record) -> None:
        labels = "colours key_pegs"  # They make no difference to play.
        only(rules, f"game slots symbols repeats fit_only either_or blank_guesses {labels}")
        self.slots = field(rules, "slots", int)
        self.repeats = field(rules, "repeats", bool)
        self.fit_only = field(rules, "fit_only", bool)
        self.either_or = field(rules, "either_or", bool, False)
        written = field(rules, "symbols", str)
        require(len(written) <= 1000 and not re.search(r"[\s=[]", written), "Bad symbols.")
        symbols = self.split(written)
        self.colours, self.responses = len(symbols), 32 * self.slots + 1
        require(1 <= self.slots <= 20 and 2 <= self.colours <= 26, "There is no such board.")
        require(self.slots <= 13 or not self.either_or, "Either-or has at most 13 slots.")
        self.pegs = {symbol: 1 << colour for colour, symbol in enumerate(symbols)}
        require(len(self.pegs) == self.colours, "Bad symbols.")
        for a, b in combinations(symbols, 2) if self.either_or else ():
            self.pegs[f"[{a}{b}]"] = self.pegs[a] | self.pegs[b]
        blank_guesses = rules["game"].endswith("-blank-guesses")
        require(field(rules, "blank_guesses", bool, blank_guesses) == blank_guesses, "Bad blanks.")
        if blank_guesses:
            require(self.pegs.setdefault("-", 0) == 0, "Bad symbols.")
        self.symbols = {peg: symbol for symbol, peg in self.pegs.items()}
        variants = {
            "no repeats": not self.repeats,
            "fit only": self.fit_only,
            "either-or": self.either_or,
            "blank guesses": blank_guesses,
        }
        self.name = f"{self.slots}x{self.colours}"
        self.name += "".join(f", {variant}" for variant, holds in variants.items() if holds)
        if not "abcdefghijklmnopqrstuvwxyz".startswith(written):
            self.name += f", with the symbols {plainly(written)}"
        self.lists: Record = {}

    @staticmethod
    def split(text: str) -> list[str]:
        if text.isascii():
            return re.findall(r"\[..\]|.", text, re.DOTALL)
        import regex

        return regex.findall(r"\[\X\X\]|\X", text)

    def secrets(self) -> Array:
        return self.codes(list(self.symbols)[: self.colours])

    def guesses(self) -> Array:
        return self.codes(list(self.symbols))

    def codes(self, pegs: list[int]) -> Array:
        codes = np.zeros((0, 1), np.int32)
        for _ in range(self.slots):
            used = np.bitwise_or.reduce(codes, axis=0)
            fits = np.array([used & peg == 0 for peg in pegs]).T | self.repeats
            if fits.sum() > MAX_CODES:
                raise UnreadableError(f"{self.name} has more than {MAX_CODES:,} codes.")
            start, peg = np.nonzero(fits)
            codes = np.vstack([codes[:, start], np.array(pegs, np.int32)[peg]])
        return codes

    def read(self, text: str) -> list[int]:
        code = [self.pegs.get(symbol, -1) for symbol in self.split(text[:1000])]
        whole = len(code) == self.slots and -1 not in code and len(text) <= 1000
        require(whole, f"{text[:60]!r} is no code of {self.name}.")
        return code

    def is_code(self, text: str) -> bool:
        return self.repeats or not any(a & b for a, b in combinations(self.read(text), 2))

    is_legal = is_code

    def write(self, code: Iterable[int]) -> str:
        return "".join([self.symbols[peg] for peg in code])


class Pegs(PegCodes):
    """Mastermind, answered with how many pegs fit and how many are misplaced."""

    def respond(self, secret: Array, guess: Array) -> Any:
        fit = secret & guess != 0
        if self.fit_only:
            return count(fit)
        if not self.either_or:
            shared = (np.minimum(count(secret == c), count(guess == c)) for c in self.symbols)
            return 31 * count(fit).astype(np.int32) + sum(shared)  # What fits is shared too.
        # The largest matching is as large as the smallest cover (Konig's theorem). A cover has
        # some of the guess's pegs, and every peg of the secret that the others could match.
        matching = count(~fit)
        for size in range(1, self.slots + 1):
            for others in map(list, combinations(range(self.slots), size)):
                colours = np.bitwise_or.reduce(guess[others] * ~fit[others], axis=0)
                cover = count(np.delete(~fit, others, 0)) + count((secret & colours != 0) & ~fit)
                matching = np.minimum(matching, cover)
        return 32 * count(fit).astype(np.int32) + matching

    def say(self, response: int) -> str:
        return str(response) if self.fit_only else f"{response // 32},{response % 32}"


class PerSlot(PegCodes):
    """Pegs with a mark for each slot. To reorder slots changes those, so no symmetry is used."""

    def __init__(self, rules: Record) -> None:
        super().__init__(rules)
        require(self.slots <= 12 and not (self.fit_only or self.either_or), "No such board.")
        self.responses = 3**self.slots
        self.name += ", with a mark for each slot"

    def respond(self, secret: Array, guess: Array) -> Any:
        return tiles(secret, guess)

    def say(self, response: int) -> str:
        return say_tiles(response, self.slots)


class Words:
    """Words, answered with a green, yellow or grey for each letter; or with one count."""

    def __init__(self, rules: Record) -> None:
        kind = "words" if rules["game"] == "daily" else rules["game"]
        self.jotto, self.fit_only = kind == "jotto", kind == "passwords"
        flag = {"words": "hard", "jotto": "repeats", "passwords": "fit_only"}[kind]
        labels = "list fold"
        weights = "weights" if rules["game"] == "daily" else ""
        only(rules, f"game {flag} secrets allowed same {labels} {weights}")
        require(field(rules, flag, bool) or not self.fit_only, "Passwords are fit only.")
        self.hard, self.repeats = rules.get("hard", False), rules.get("repeats", True)
        self.letters: dict[str, int] = {}
        self.same = field(rules, "same", dict, {})  # Letters that count as others: á as a.
        require(all(type(each) is str for each in self.same.values()), "`same` holds letters.")
        secrets, allowed = (field(rules, key, str).split() for key in ("secrets", "allowed"))
        require(secrets and len(secrets + allowed) <= MAX_CODES, "The lists are empty or too long.")
        self.slots = len(self.split(secrets[0][:1000]))
        require(self.slots <= 12, "A word has at most 12 letters.")
        self.responses = 3**self.slots
        words: dict[str, list[int]] = {word: self.read(word) for word in secrets + allowed}
        self.spelt = {tuple(code): word for word, code in words.items()}
        require(len(self.spelt) == len(words), "Two words have the same letters.")
        self.words = {word: code for word, code in words.items() if self.is_code(word)}
        self.answers = [word for word in dict.fromkeys(secrets) if word in self.words]
        self.lists = {"secrets": summary(self.answers), "guesses": summary(self.words)}
        sizes = (f"{n['size']} {key}, SHA-256 {n['sha256']:.16}" for key, n in self.lists.items())
        self.name = f"{kind} ({'; '.join(sizes)})"
        if self.hard:
            self.name += ", hard mode"
        if not self.repeats:
            self.name += ", no repeats"
        if same := sorted(self.same.keys() & {x for word in words for x in self.split(word)}):
            self.name += f", counting {', '.join(f'{x} as {self.same[x]:.9}' for x in same)}"

    @staticmethod
    def split(text: str) -> list[str]:
        starts = [at for at, c in enumerate(text) if not at or unicodedata.category(c)[0] != "M"]
        return [text[start:end] for start, end in pairwise([*starts, len(text)])]

    def secrets(self) -> Array:
        return np.array([self.words[word] for word in self.answers], np.int32, ndmin=2).T

    def guesses(self) -> Array:
        return np.array(list(self.words.values()), np.int32).T

    def read(self, text: str) -> list[int]:
        letters = self.split(text) if len(text) <= 1000 else []
        require(len(letters) == self.slots, f"{text[:60]!r} does not have {self.slots} letters.")
        letters = [self.same.get(letter, letter) for letter in letters]
        return [self.letters.setdefault(letter, len(self.letters)) for letter in letters]

    def is_code(self, text: str) -> bool:
        return text.split() == [text] and (self.repeats or len({*self.read(text)}) == self.slots)

    def is_legal(self, text: str) -> bool:
        return text in self.words

    def write(self, code: Iterable[int]) -> str:
        return self.spelt[tuple(code)]

    def respond(self, secret: Array, guess: Array) -> Any:
        if self.fit_only:
            return count(secret == guess)
        if self.jotto:
            fit, misplaced = marks(secret, guess)
            return count(fit | misplaced) + fit.all(axis=0)
        return tiles(secret, guess)

    def say(self, response: int) -> str:
        if self.jotto or self.fit_only:
            return str(response) if response <= self.slots else f"{self.slots}!"
        return say_tiles(response, self.slots)


class Own:
    """A user's game, whose code no file can hold. The caller puts its `Rules` into the record as
    `given`, and their answers are trusted. A code is one number: its place among the guesses."""

    hard = False
    slots = 1

    def __init__(self, rules: Record) -> None:
        given: Any = rules.get("given")
        if not hasattr(given, "respond"):
            raise UnreadableError(
                "It is of a user's own game. Name that with --board MODULE:CLASS."
            )
        only(rules, "game name given")
        answers = list(dict.fromkeys(given.secrets()))
        self.names = list(dict.fromkeys([*given.guesses(), *answers]))
        if len(answers) * len(self.names) > MAX_ASKED:
            raise UnreadableError(f"A user's game is limited to {MAX_ASKED:,} pairs of codes.")
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.answers = [self.numbers[name] for name in answers]
        said: dict[str, int] = {}
        self.rows = np.zeros(len(self.names), np.intp)
        self.rows[self.answers] = range(len(answers))
        self.table = np.zeros((len(answers), len(self.names)), np.uint16)
        for row, secret in enumerate(answers):
            responses = [given.respond(secret, guess) for guess in self.names]
            numbered = [said.setdefault(response, len(said)) for response in responses]
            require(len(said) < 2**16, "The game has too many responses.")
            self.table[row] = numbered
        self.said, self.responses = list(said), len(said)
        self.name = f"{field(rules, 'name', str):.60} (trusting the responses of its own class)"
        self.lists: Record = {}

    def secrets(self) -> Array:
        return np.array([self.answers], np.int32)

    def guesses(self) -> Array:
        return np.arange(len(self.names), dtype=np.int32)[None]

    def read(self, text: str) -> list[int]:
        require(text in self.numbers, f"{text[:60]!r} is no code of this game.")
        return [self.numbers[text]]

    def is_code(self, text: str) -> bool:
        return text in self.numbers

    is_legal = is_code

    def write(self, code: Iterable[int]) -> str:
        return "".join(self.names[number] for number in code)

    def respond(self, secret: Array, guess: Array) -> Any:
        return self.table[self.rows[secret[0]], guess[0]].astype(np.int32)

    def say(self, response: int) -> str:
        return self.said[response]


Game = Pegs | PerSlot | Words | Own


@kernel
def keeps(word: Array, guess: Array, secret: Array) -> bool:
    """Hard mode: whether a word keeps the greens and yellows that the secret gave the guess."""
    for slot, letter in enumerate(guess):
        in_word = in_guess = in_secret = 0
        for other in range(len(guess)):
            in_word += word[other] == letter
            in_guess += guess[other] == letter
            in_secret += secret[other] == letter
        if in_word < min(in_guess, in_secret) or secret[slot] == letter != word[slot]:
            return False
    return True


def keeps_all(game: Game, guess: Array, earlier: list[Array], secret: Array) -> bool:
    return not game.hard or all(keeps(guess, each, secret) for each in earlier)


def parted(game: Game, turn: str) -> tuple[str, str]:
    """A turn's guess and response. A guess may hold `=` too, and so may a user's response."""
    if isinstance(game, Own):
        for name in game.names:
            if turn.startswith(f"{name}="):
                return name, turn.removeprefix(f"{name}=")
    guess, _, response = turn.rpartition("=")
    return guess, response


def game_of(rules: Record) -> Game:
    if re.fullmatch("(pegs|bulls|lock)(-blank-guesses)?", rules["game"]):
        return Pegs(rules)
    if re.fullmatch("(pegs|bulls|lock)-per-slot", rules["game"]):
        return PerSlot(rules)
    if rules["game"] in ("words", "jotto", "passwords", "daily"):
        return Words(rules)
    if rules["game"] == "custom":
        return Own(rules)
    raise UnreadableError(f"The checker does not know the game {rules['game']!r:.60}.")


def variants(record: Record) -> tuple[Record, Record | None, int]:
    """The plain rules of a file, their weights if any, and the most lies."""
    rules, weights, lies = field(record, "rules", dict), None, 0
    if rules.get("game") == "weighted":
        only(rules, "game rules weights")
        rules, weights = field(rules, "rules", dict), field(rules, "weights", dict)
    if rules.get("game") == "lying":
        only(rules, "game rules lies")
        rules, lies = field(rules, "rules", dict), field(rules, "lies", int)
        require(0 < lies <= 20 and not rules.get("hard"), "There is no such game with lies.")
    if field(rules, "game", str) == "daily" and weights is None:
        weights = field(rules, "weights", dict)
    return rules, weights, lies


class Start:
    """What a file is about: a game, and the secrets that fit its turns, with their weights."""

    def __init__(self, record: Record) -> None:
        rules, weights, self.lies = variants(record)
        self.game = game = game_of(rules)
        self.secrets, self.lists = game.secrets(), dict(game.lists)
        require(self.secrets.size, "The game has no secrets.")
        if record.get("goal") == "value":
            require(weights is None, "For the value, the rules must have no weights.")
            weights = field(record, "odds", dict)
        self.weights = np.ones(self.secrets.shape[1], np.int64)
        if weights is not None:
            self.weigh(weights)
        self.played: list[Array] = []
        self.turns = texts(field(record, "turns", list, []), 200, "The turns")
        told = " ".join([self.take(turn) for turn in self.turns])
        self.setting = f"On {game.name}, after {told}" if told else f"On {game.name}"
        if self.lies:
            self.setting += f", with up to {self.lies} of the responses false"
        self.weight, self.by_weight = None, ""
        if weights is not None and record.get("goal") != "worst":
            self.weight, digest = int(self.weights.sum()), self.lists["weights"]["sha256"]
            self.by_weight = f", counting each by its weight ({self.weight} together)"
            self.by_weight += f" in a list with SHA-256 {digest:.16}"

    def weigh(self, given: Record) -> None:
        """A secret that is left out has weight 0."""
        whole = all(type(weight) is int and weight >= 0 for weight in given.values())
        require(whole and sum(given.values()) <= MAX_WEIGHT, "The weights are out of range.")
        names = [self.game.write(code) for code in self.secrets.T.tolist()]
        require(given.keys() <= {*names}, "There is a weight for a code that is no secret.")
        self.weights = np.array([given.get(name, 0) for name in names], np.int64)
        self.lists["weights"] = summary(f"{name} {n}" for name, n in given.items() if n)

    def take(self, turn: str) -> str:
        """Play a turn, and return it as the verdict tells it. It may have been played elsewhere,
        with a word that these lists lack. With lies, section 5 says what it rules out."""
        game = self.game
        text, response = parted(game, turn)
        guess = np.array(game.read(text), np.int32)
        allowed = keeps_all(game, guess, self.played, self.secrets[:, 0])
        require(allowed and game.is_code(text), f"The guess in the turn {turn:.60} is not legal.")
        self.played.append(guess)
        given = game.respond(self.secrets, guess[:, None])
        numbers = range(game.responses) if self.lies else np.unique(given).tolist()
        number = next((number for number in numbers if game.say(number) == response), None)
        require(number is not None, f"No secret fits the turns up to {turn[:60]!r}.")
        fits = (given == number) | bool(self.lies)
        self.secrets, self.weights = self.secrets[:, fits], self.weights[fits]
        return plainly(turn) if game.is_legal(text) else f"{plainly(turn)} (not in the lists)"

    def guesses_of_a_proof(self) -> Array:
        """All the guesses, if a proof can hold so many."""
        guesses, size = self.game.guesses(), self.secrets.shape[1]
        if size * guesses.shape[1] > MAX_PAIRS:
            raise UnreadableError(f"A proof is limited to {MAX_PAIRS:,} pairs of secret and guess.")
        if (self.weight or size) * (size + 1) >= NEVER:
            raise UnreadableError("The weights are too large for so many secrets.")
        return guesses

    def verdict(self, shown: str, **facts: Any) -> Record:
        about = {"turns": self.turns, "lists": self.lists, "games": self.secrets.shape[1]}
        return {"statement": f"{self.setting}, {shown}.", **about, **facts}


# 2. Trees. A tree shows an upper bound.


def node_of(node: Any) -> tuple[str, Record]:
    only(node, "guess next")
    return field(node, "guess", str), dict(field(node, "next", dict, {}))


def play(game: Game, secrets: Array, played: list[Array], record: Record) -> tuple[Array, bool]:
    """Play all the secrets at once, a guess at a time. Returns the guesses that each takes, and
    whether every guess could have been the secret."""
    level = [(field(record, "root", dict), "", played)]  # A node, its turns, and their guesses.
    at = np.zeros(secrets.shape[1], np.int64)  # For each secret not yet found, its node.
    taken, waiting, only_possible = at.copy(), np.arange(len(at)), True
    while level:
        names, branches = zip(*(node_of(node) for node, _, _ in level), strict=True)
        guesses = np.array([game.read(name) for name in names], np.int32)
        for node, secret in enumerate(secrets.T[np.unique(at, return_index=True)[1]]):
            _, path, earlier = level[node]
            legal = game.is_legal(names[node]) and keeps_all(game, guesses[node], earlier, secret)
            require(legal, f"The guess in{path} {names[node]} is not legal.")
        wins = (secrets == guesses.T[:, at]).all(axis=0)
        taken[waiting] += 1
        only_possible &= int(wins.sum()) == len(level)
        secrets, at, waiting = secrets[:, ~wins], at[~wins], waiting[~wins]
        turns, at = np.unique(at << 32 | game.respond(secrets, guesses.T[:, at]), False, True)
        following = []
        for turn in turns.tolist():
            node, response = turn >> 32, game.say(turn % 2**32)
            _, path, earlier = level[node]
            path += f" {names[node]}={response}"
            require(response in branches[node], f"The tree has no branch for{path}.")
            earlier = [*earlier, guesses[node]] if game.hard else earlier
            following.append((branches[node].pop(response), path, earlier))
        for (_, path, _), name, unused in zip(level, names, branches, strict=True):
            require(not unused, f"After{path} {name}, a branch is for no possible response.")
        level = following
    return taken, only_possible


def check_tree(record: Record) -> Record:
    only(record, "format version rules turns root")
    if variants(record)[2]:
        start, taken, weights, only_possible = Liar(record).play(record)
    else:
        start = Start(record)
        taken, only_possible = play(start.game, start.secrets, start.played, record)
        weights = start.weights
    games, worst, total = len(taken), int(taken.max()), int(taken @ weights)
    shown = f"the tree finds each of the {games} secrets within {worst} guesses, "
    shown += "whatever the lies" if start.lies else f"with {total} guesses in all{start.by_weight}"
    facts = {"games": games, "total": total, "worst": worst, "only_possible": only_possible}
    weight = None if start.weight is None else int(weights.sum())
    return start.verdict(shown, opening=record["root"]["guess"], weight=weight, **facts)


def check_static(record: Record) -> Record:
    """Guesses that are made all at once: no two secrets may answer all of them alike."""
    only(record, "format version rules turns guesses lower proven key skipped")  # As `--json` has.
    start, names = Start(record), texts(field(record, "guesses", list), 1000, "The guesses")
    game, secrets = start.game, start.secrets
    require(not start.lies, "A static set needs a game without lies.")
    parts = np.zeros(secrets.shape[1], np.int64)
    for name in names:
        guess = np.array(game.read(name), np.int32)
        legal = game.is_legal(name) and keeps_all(game, guess, start.played, secrets[:, 0])
        require(legal, f"The guess {name} is not legal.")
        parts = np.unique(parts << 32 | game.respond(secrets, guess[:, None]), False, True)[1]
    alike = [game.write(code) for code in secrets.T[parts == np.bincount(parts).argmax()][:2]]
    require(len(alike) == 1, f"The secrets {' and '.join(alike)} answer every guess alike.")
    shown = f"{len(names)} guesses tell all {len(parts)} secrets apart"
    if "lower" in record or "proven" in record:
        shown += ". Whether fewer would do is not checked"
    return start.verdict(shown, guesses=names)


# 3. Bounds. From here on a code is a number, and the secrets are the guesses numbered lowest,
# heaviest first.


class Table(NamedTuple):
    """A whole game. Equal responses to a guess have equal numbers, and the win has 0."""

    responses: Array  # By secret, then by guess.
    width: int  # Every response is below this.
    codes: Array  # The pegs of each guess.
    ranks: Array  # Of each guess. Where several will do alike, the one of lowest rank is tried.
    weights: Array  # Of each secret.
    colours: Array  # In each slot of each secret. It has no slots if nothing may be renamed.
    matches: Array  # By secret, then by choice of colours: see `overfills`. It may have no columns.
    palette: int  # How many colours there are.
    slot_by_slot: bool  # Whether the colours of one slot may be renamed alone.
    hard: bool
    only_possible: bool
    drops_weightless: bool  # Whether a part with no limit leaves out its secrets of weight 0.


class Position(NamedTuple):
    secrets: Array  # In order, as are the guesses. The secrets are among the guesses.
    guesses: Array
    limit: int


class Survey(NamedTuple):
    """A guess *scores* one for each of its parts, and two if it can win. On fewer secrets, no
    guess has more parts or a higher score."""

    parts: Array  # Of each guess of a position.
    scores: Array
    branches: int  # The most parts of any.
    top: int  # The best score.


@inner_kernel
def ranked(keys: Array) -> Array:
    """The place of each in a stable sort."""
    ranks = np.zeros(len(keys), np.int64)
    for at in range(len(keys)):
        for other in range(len(keys)):
            ranks[at] += keys[other] - (other < at) < keys[at]
    return ranks


@inner_kernel
def place_in(ordered: Array, number: Whole) -> int:
    """The first place that has this number or a higher one."""
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if ordered[middle] < number else (low, middle)
    return low


@kernel
def renumber(given: Array, most: int, first: int, responses: Array) -> None:
    """Enter the responses to the guesses from `first` on, numbered from 1 for the commonest."""
    for guess, row in enumerate(given, first):
        numbers, rarities, found = np.zeros(most + 1, np.int64), np.zeros(len(row), np.int64), 0
        for secret, response in enumerate(row):
            if secret != guess and numbers[response] == 0:
                numbers[response] = found = found + 1
            rarities[numbers[response] - 1] -= secret != guess
        ranks = ranked(rarities[: max(found, 1)])
        for secret, response in enumerate(row):
            responses[secret, guess] = 0 if secret == guess else 1 + ranks[numbers[response] - 1]


@kernel
def after(table: Table, position: Position, guess: int, secret: int) -> Position:
    """The part of the position that answers the guess as this secret does."""
    secrets, guesses, size = position.secrets.copy(), position.guesses, 0
    for each in position.secrets:
        secrets[size] = each  # It stays only if `size` moves on.
        size += table.responses[each, guess] == table.responses[secret, guess]
    # To lift the limit or drop secrets can only lower the value, so a bound holds for the part.
    limit = position.limit - 1
    if limit >= size:  # A strategy that wastes no guess needs no more than there are secrets.
        limit = UNLIMITED
        while table.drops_weightless and size > 1 and table.weights[secrets[size - 1]] == 0:
            size -= 1
    secrets = secrets[:size].copy()
    if table.only_possible:
        guesses = secrets
    elif table.hard:
        guesses, size = guesses.copy(), 0
        for each in position.guesses:
            guesses[size] = each
            size += keeps(table.codes[each], table.codes[guess], table.codes[secret])
        guesses = guesses[:size].copy()
    return Position(secrets, guesses, limit)


@inner_kernel
def add_scores(responses: Array, rows: Array, start: Whole, width: int, scores: Array) -> None:
    """Score the columns from `start` on, for these rows. A bit marks each response that is seen."""
    if 3 * len(rows) < width - 16:
        add_scores_by_pairs(responses, rows, start, scores)
        return
    for group in range((width + 31) // 32):
        seen, first = np.zeros(len(scores), np.uint32), np.uint32(32 * group)
        for row in rows:
            given = responses[row, start : start + len(scores)]
            for at in range(len(seen)):
                among = np.uint32(given[at] ^ first) < np.uint32(32)
                seen[at] |= np.uint32(among) << np.uint32(given[at] & 31)
        for at in range(len(seen)):
            scores[at] += (seen[at] & (first == 0)) + bit_count(np.int64(seen[at]))


@inner_kernel
def add_scores_by_pairs(responses: Array, rows: Array, start: Whole, scores: Array) -> None:
    """The same, for few rows among many responses: count the rows that differ from all before."""
    differs, end = np.ones(len(scores), np.uint8), start + len(scores)
    for place, row in enumerate(rows):
        given = responses[row, start:end]
        for earlier in rows[:place]:
            other = responses[earlier, start:end]
            for at in range(len(differs)):
                differs[at] &= given[at] != other[at]
        for at in range(len(differs)):
            scores[at], differs[at] = scores[at] + differs[at] + (given[at] == 0), 1


@inner_kernel
def bit_count(bits: Whole) -> Whole:
    pairs = bits - (bits >> 1 & 0x55555555)
    fours = (pairs & 0x33333333) + (pairs >> 2 & 0x33333333)
    return (fours + (fours >> 4) & 0x0F0F0F0F) * 0x01010101 >> 24 & 0xFF


@inner_kernel
def columns(table: Table, position: Position) -> tuple[Array, Array]:
    """Responses with a column for each guess of the position, and the rows of its secrets."""
    secrets, guesses, _ = position
    if len(guesses) == len(table.codes):
        return table.responses, secrets
    responses, rows = np.empty((len(secrets), len(guesses)), table.responses.dtype), secrets.copy()
    copy(table, secrets, guesses, np.int64(0), responses)
    for row in range(len(rows)):
        rows[row] = row
    return responses, rows


@inner_kernel
def copy(table: Table, secrets: Array, guesses: Array, start: Whole, responses: Array) -> None:
    for row, secret in enumerate(secrets):
        source, target = table.responses[secret], responses[row, start:]
        for at in range(len(guesses)):
            target[at] = source[guesses[at]]


@kernel
def survey(table: Table, position: Position) -> Survey:
    scores, (responses, rows) = np.zeros(len(position.guesses), np.int32), columns(table, position)
    add_scores(responses, rows, np.int64(0), table.width, scores)
    parts = scores.copy()
    for secret in position.secrets:
        parts[place_in(position.guesses, np.int64(secret))] -= 2
    branches = top = 0
    for at in range(len(scores)):
        branches, top = max(branches, parts[at]), max(top, scores[at])
    return Survey(parts, scores, branches, top)


@inner_kernel
def counting(most: int, branches: int, top: int, limit: int) -> Array:
    """The first bound: any m secrets take at least `cost[1] + ... + cost[m]` guesses, for m up to
    `most`; a cost of -1 means that they cannot be won within the limit. With weights, apply this
    to the m heaviest for each m: at best, the heaviest secrets have the lowest costs.

    Let F(k) secrets be won within k guesses, so that the total is the sum of m - F(k) from k = 0.
    F(1) is 1 at most, and F(1) + F(2) is at most the first guess's score. A guess wins one secret
    and has `branches` parts at most, so if F(k) is at most f, F(k + 1) is at most 1 + branches * f.
    """
    cost = np.zeros(most + 1, np.int64)
    k, won = 1, 1
    for m in range(1, most + 1):
        if m > won:
            k, won = k + 1, 1 + max(branches, 1) * won if k > 1 else min(top, branches + 1)
        cost[m] = -1 if k > limit else k + (k == 2 and m >= top)
    return cost


@inner_kernel
def counted(table: Table, secrets: Array, guess: int, cost: Array, sizes: Array) -> int:
    """The sum in (*), with the first bound for each part. `sizes` is room to count in."""
    total = signs = 0
    for response in range(len(sizes)):
        sizes[response] = 0
    for secret in secrets:
        response = table.responses[secret, guess]
        sizes[response] = m = np.uint32(sizes[response] + (response > 0))  # The win is no part.
        total += table.weights[secret] * (1 + cost[m])
        signs |= cost[m]
    return NEVER if signs < 0 else total


@kernel
def promising(table: Table, position: Position, seen: Survey, value: int) -> Array:
    """The places of the guesses that tell something, and that the first bound may leave below
    `value`. It goes through all guesses at once, and counts only in part.

    A secret takes three guesses, but for one in each part, which takes two; and one that is won
    at once. In a part of m secrets, m + 1 - `top` take four.
    """
    secrets, n = position.secrets, len(position.secrets)
    by_parts = np.zeros(n + 1, np.int64)  # At best, the heaviest secrets take two.
    for secret in secrets:
        by_parts[0] += 3 * table.weights[secret]
    for at, secret in enumerate(secrets):
        by_parts[at + 1] = by_parts[at] - table.weights[secret]
    heaviest, lightest = table.weights[secrets[0]], table.weights[secrets[-1]]
    cost = counting(min(n, 255), seen.branches, seen.top, position.limit - 1)
    room = len(cost) - 1  # The most secrets that a part can have within the limit.
    while cost[room] < 0:
        room -= 1
    places, found = np.empty(len(seen.parts), np.int64), 0
    responses, rows = columns(table, position)
    for start in range(0, len(seen.parts), 1024):
        parts, scores = seen.parts[start : start + 1024], seen.scores[start : start + 1024]
        least, count = np.empty(len(parts), np.int64), 0
        for at in range(len(parts)):
            least[at] = by_parts[np.uint32(parts[at])] - (scores[at] - parts[at]) * heaviest
            count += least[at] < value
        if count > 100 and n > 2 * seen.top:  # It is worth sizing the commonest parts.
            for response in range(1, min(table.width, 11)):
                sizes = sizes_of(responses, rows, start, len(parts), response)
                for at in range(len(parts)):
                    size = np.int64(sizes[at])
                    fourth = lightest * max(0, size + 1 - seen.top)
                    least[at] = NEVER if size > room else least[at] + fourth
        for at in range(len(parts)):
            places[found] = start + at  # It stays only if `found` moves on.
            found += least[at] < value and scores[at] > 1
    return places[:found]


@inner_kernel
def sizes_of(responses: Array, rows: Array, start: Whole, count: int, response: int) -> Array:
    """For some columns, how many of the rows have this response. Past 255 it comes out too low."""
    sizes, wanted = np.zeros(count, np.uint8), responses.dtype.type(response)
    for row in rows:
        given = responses[row, start : start + count]
        for at in range(count):
            sizes[at] = np.uint8(np.int32(sizes[at]) + (given[at] == wanted) & 255)
    return sizes


@inner_kernel
def overfills(table: Table, secrets: Array, room: int) -> bool:
    """Whether every guess surely leaves a part of more than `room` secrets. How many pegs match, in
    place or not, depends only on a guess's colours, and t matches allow only t + 1 responses."""
    choices = table.matches.shape[1]
    fitting = np.ones(choices, np.uint8)
    for matched in range(table.codes.shape[1] + 1):
        sizes = sizes_of(table.matches, secrets[:255], np.int64(0), choices, matched)
        left = 0
        for at in range(choices):
            fitting[at] &= sizes[at] <= (matched + 1) * room
            left += int(fitting[at])
        if left == 0:
            return bool(choices)
    return False


@kernel
def glance(table: Table, position: Position) -> int:
    """The second bound: try every guess in (*), with the first bound for each part."""
    secrets, guesses, limit = position
    n = len(secrets)
    sizes = np.zeros(table.width, np.uint32)
    least = NEVER
    weight = 0
    cost = counting(n, n, n + 2, limit - 1)
    if n <= table.width + 1:  # A few secrets may need no other guess.
        for guess in secrets:
            least = min(least, counted(table, secrets, guess, cost, sizes))
            weight += table.weights[guess]
    # That is exact if it leaves one pair at most. A guess that cannot win takes 2 * weight.
    if least <= 2 * weight - table.weights[secrets[0]] + table.weights[secrets[-1]]:
        return least
    seen = survey(table, position)
    cost, best = counting(n, seen.branches, seen.top, limit - 1), 0
    while seen.scores[best] < seen.top:
        best += 1
    least = counted(table, secrets, guesses[best], cost, sizes)
    for at in promising(table, position, seen, least):
        least = min(least, counted(table, secrets, guesses[at], cost, sizes))
    return least


class Parts(NamedTuple):
    """Those of one guess, by their responses."""

    places: Array  # Of the secrets in their position, part by part.
    starts: Array  # Where each part is in `places`, and where the last ends.
    bounds: Array


@inner_kernel
def split(
    table: Table, secrets: Array, guess: int, cost: Array, sizes: Array, parts: Parts
) -> None:
    """After `counted`, which leaves the sizes: list the parts, each with the first bound."""
    for part in range(1, table.width):
        parts.starts[part + 1] = parts.starts[part] + sizes[part]
        sizes[part] = parts.bounds[part] = 0
    for place, secret in enumerate(secrets):
        part = table.responses[secret, guess]
        if part > 0:
            parts.places[parts.starts[part] + sizes[part]] = place
            sizes[part] += 1
            parts.bounds[part] += table.weights[secret] * cost[sizes[part]]


@inner_kernel
def raised(parts: Parts, part: int, bound: int) -> int:
    """Take a part's new bound if it is higher, and return the gain."""
    gain: int = max(0, bound - parts.bounds[part])
    parts.bounds[part] += gain
    return gain


class Scorers(NamedTuple):
    """The guesses of a position: first those that can win, and then by their score, best first."""

    guesses: Array
    scores: Array  # Then come 64 zeros.
    responses: Array  # By the secret's place in the position. Columns are copied when needed.
    copied: Array  # One number: how many have been.


def scorers_of(table: Table, position: Position, seen: Survey) -> Scorers:
    keys = np.where(seen.parts < seen.scores, 0, seen.top + 1 - seen.scores)
    order = np.argsort(keys.astype(np.uint16), kind="stable")
    room = np.empty((len(position.secrets), len(order) + 64), table.responses.dtype)
    scores = np.append(seen.scores[order], np.zeros(64, np.int32))
    return Scorers(position.guesses[order], scores, room, np.zeros(1, np.int64))


@inner_kernel
def by_scores(
    table: Table, position: Position, seen: Survey, scorers: Scorers, parts: Parts, needed: int
) -> int:
    """The third bound: the first, with a part's own best score. Returns what the bounds gain.

    That score is at most the best seen so far, or else the next guess's score on the whole. So go
    through the guesses only until the gain is what is needed.
    """
    room = np.zeros((3, table.width), np.int64)
    tops, best, done = room[0], room[1], room[2]  # A top of 0 is that of the whole.
    end, gain = len(position.secrets), 0
    while True:
        end = min(end + -end % 32, len(scorers.guesses))
        for part in range(1, table.width):
            rows = parts.places[parts.starts[part] : parts.starts[part + 1]]
            unseen = min(len(rows), scorers.scores[end])  # From `end` on, no guess can win.
            if (
                len(rows) <= 2
                or max(best[part], unseen) >= (tops[part] or seen.top)
                or gain >= needed
            ):
                continue
            copied = scorers.copied[0]
            if copied < end:
                copy(
                    table, position.secrets, scorers.guesses[copied:end], copied, scorers.responses
                )
                scorers.copied[0] = end
            scores = np.zeros(end - done[part], np.int32)
            add_scores(scorers.responses, rows, done[part], table.width, scores)
            for score in scores:
                best[part] = max(best[part], score)
            top = tops[part] = max(best[part], unseen)
            cost = counting(len(rows), min(top, seen.branches), top, position.limit - 1)
            done[part] = end
            bound = NEVER
            if cost[-1] >= 0:
                bound = 0
                for m, row in enumerate(rows, 1):
                    bound += table.weights[position.secrets[row]] * cost[m]
            gain += raised(parts, part, min(bound, parts.bounds[part] + needed - gain))
        if end == len(scorers.guesses) or gain >= needed:
            return gain
        score = scorers.scores[end]
        while scorers.scores[end] >= score - score // 24 and end < len(scorers.guesses):
            end += 32


@inner_kernel
def relabelling(table: Table, secrets: Array) -> Array:
    """An order of slots and a renaming of colours, as what each slot and colour adds to the number
    of a code. Any such change keeps the value, so the proof rests only on the last four lines. The
    rest tries to give the same numbers to positions that differ only by such a change."""
    slots, palette, colours = table.colours.shape[1], table.palette, table.colours
    counts, uses = np.zeros((slots, palette), np.int64), np.zeros((slots, palette), np.int64)
    for secret in secrets:
        for slot in range(slots):
            counts[slot, colours[secret, slot]] += 1
    for secret in secrets:
        common = 0
        for slot in range(slots):
            common += counts[slot, colours[secret, slot]]
        for slot in range(slots):
            uses[slot, colours[secret, slot]] += common * common
    slot_keys, colour_keys = np.zeros(slots, np.int64), np.zeros(palette, np.int64)
    for colour in range(palette):
        spread = 0
        for slot in range(slots):
            uses[slot, colour] %= 65521
            spread += uses[slot, colour] ** 2
        for slot in range(slots):
            slot_keys[slot] += uses[slot, colour] ** 2 * (table.slot_by_slot or spread % 65521)
    for slot, place in enumerate(ranked(slot_keys)):
        for colour in range(palette):
            colour_keys[colour] += uses[slot, colour] * (place + 2) ** 5
    for slot, place in enumerate(ranked(slot_keys)):
        for colour, name in enumerate(ranked(uses[slot] if table.slot_by_slot else colour_keys)):
            counts[slot, colour] = name * palette**place
    return counts


@kernel
def key_of(table: Table, position: Position) -> tuple[int, Array]:
    """All that a position's value depends on, as a set of numbers; and a digest to find it by."""
    secrets, guesses, limit = position
    key, digest = np.zeros(len(secrets) + 1 + len(guesses) * table.hard, np.uint32), 0
    numbers, slots = relabelling(table, secrets), table.colours.shape[1]
    for at, secret in enumerate(secrets):
        key[at] = secret * (slots == 0)
        for slot in range(slots):
            key[at] += numbers[slot, table.colours[secret, slot]]
    key[len(secrets)] = 2**30 + max(limit, 0)  # Above the number of any code.
    for at in range(len(guesses) * table.hard):
        key[len(secrets) + 1 + at] = 2**31 + guesses[at]
    for number in key:
        digest += (int(number) % 1000003 + 99991) ** 3 % (2**41 - 21)
    return digest, key


class Claimed(NamedTuple):
    """Claims, in the order of their digests."""

    digests: Array
    values: Array
    starts: Array  # Where each one's key is in `keys`, and where the last ends.
    keys: Array  # Each in order.


@inner_kernel
def claimed_value(table: Table, claimed: Claimed, position: Position) -> int:
    """The fourth bound: a claim with the same key. Section 4 confirms every claim."""
    (digest, key), bound = key_of(table, position), 0
    at = place_in(claimed.digests, digest)
    while at < len(claimed.digests) and claimed.digests[at] == digest:
        other = claimed.keys[claimed.starts[at] : claimed.starts[at + 1]]
        same = len(other) == len(key)
        for number in key:
            same = same and other[place_in(other, np.int64(number)) % len(other)] == number
        if same:
            bound = max(bound, claimed.values[at])
        at += 1
    return bound


@inner_kernel
def part_of(table: Table, position: Position, guess: int, parts: Parts, part: int) -> Position:
    return after(table, position, guess, position.secrets[parts.places[parts.starts[part]]])


@inner_kernel
def has_lower_twin(table: Table, position: Position, seen: Survey, at: int, parts: Parts) -> bool:
    """Whether a guess of lower rank has the same parts, and so the same sum. Neither can win."""
    guess, secrets = position.guesses[at], position.secrets
    for place, other in enumerate(position.guesses):
        same = seen.parts[place] == seen.scores[place] == seen.scores[at] == seen.parts[at]
        same &= table.ranks[other] < table.ranks[guess] and not table.hard
        for secret in secrets:  # With as many parts, it is enough that it splits none of these.
            first = secrets[parts.places[parts.starts[table.responses[secret, guess]]]]
            if not same or table.responses[secret, other] != table.responses[first, other]:
                break
        else:
            return True
    return False


@kernel
def first_open(
    table: Table,
    claimed: Claimed,
    position: Position,
    value: int,
    seen: Survey,
    scorers: Scorers,
    places: Array,
    alone: bool,  # Whether a guess must be closed by its own parts, and not by a lower twin.
) -> int:
    """The first of the guesses at these places whose sum in (*) all four bounds leave below the
    value, or -1. The cheapest bounds go first."""
    secrets = position.secrets
    cost = counting(len(secrets), seen.branches, seen.top, position.limit - 1)
    sizes, room = np.zeros(table.width, np.uint32), np.zeros((2, table.width + 1), np.int64)
    parts = Parts(np.zeros(len(secrets), np.uint32), room[0], room[1])
    two = min(seen.top, seen.branches + 1)  # The most secrets that two guesses can win.
    for at, place in enumerate(places):
        guess = position.guesses[place]
        short = value - counted(table, secrets, guess, cost, sizes)
        if short <= 0:
            continue
        split(table, secrets, guess, cost, sizes, parts)
        if position.limit == 4:  # After the next guess in a part, two are left.
            for part in range(1, table.width):
                if short > 0 and sizes[part] > 4 * two:
                    members = part_of(table, position, guess, parts, part).secrets
                    if overfills(table, members, two):
                        short -= raised(parts, part, NEVER)
        for large in (True, False):  # A small part is quicker to score than to look up.
            for part in range(1, table.width):
                if short > 0 and sizes[part] > 2 and large == (sizes[part] >= 3 * seen.top):
                    later = part_of(table, position, guess, parts, part)
                    short -= raised(parts, part, claimed_value(table, claimed, later))
            if short > 0 and large:
                short -= by_scores(table, position, seen, scorers, parts, short)
        if short > 0 and not alone and has_lower_twin(table, position, seen, place, parts):
            continue
        for part in range(1, table.width):
            if short > 0 and sizes[part] > 2:  # Counting is exact for the rest.
                later = part_of(table, position, guess, parts, part)
                short -= raised(parts, part, glance(table, later))
        if short > 0:
            return at
    return -1


# 4. Proofs. A claim says that a position's value is at least so much.
# To confirm one, try every guess in (*), with a bound in place of each part's value. A guess
# whose one part is the whole position is a waste, and is not tried. So a claim leans only on
# claims about fewer secrets, and all are true by induction on the number of secrets.


@dataclass(slots=True)
class Claim:
    position: Position
    value: int
    symmetries: tuple[str, ...] = ()
    opening: int | None = None  # The one guess that claim 0 may be confined to.


def weighed_by_shape(secrets: Array, weights: Array) -> bool:
    """Whether secrets that repeat their colours equally often weigh the same. Then no order of
    slots or renaming of colours that turns one secret into another changes its weight."""
    shapes = np.sort((secrets[:, :, None] == secrets[:, None, :]).sum(axis=2), axis=1)
    weighed = np.column_stack([shapes, weights])
    return len(np.unique(shapes, axis=0)) == len(np.unique(weighed, axis=0))


class Board:
    """The start of a proof: its game as a table, and the names of the codes."""

    def __init__(self, record: Record, each: Each = map, tick: Tick = lambda: None) -> None:
        self.start = start = Start(record)
        game, guesses, size = start.game, start.guesses_of_a_proof(), start.secrets.shape[1]
        weights = np.ones(size, np.int64) if start.weight is None else start.weights
        heaviest = np.argsort(-weights, kind="stable")
        secrets, weights = start.secrets[:, heaviest], weights[heaviest]
        distinct = dict.fromkeys(map(tuple, np.hstack([secrets, guesses]).T.tolist()))
        codes = np.array(list(distinct), np.int32)
        codes = codes[[keeps_all(game, code, start.played, codes[0]) for code in codes]]
        self.names = [game.write(code) for code in codes.tolist()]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        require(len(self.numbers) == len(codes), "Two codes are written alike.")

        def enter(first: int) -> None:
            given = game.respond(secrets[:, None], codes[first : first + step].T[:, :, None])
            renumber(np.ascontiguousarray(given, np.int32), int(given.max()), first, responses)

        # The spare columns keep the rows from competing for one place in the processor's cache.
        wide = not isinstance(game, Pegs) and game.responses > 255
        responses = np.zeros((size, len(codes) + 64), np.uint16 if wide else np.uint8)
        secrets, step = np.ascontiguousarray(secrets), 1 + 2**18 // size
        list(each(enter, range(0, len(codes), step)))
        only_possible = field(record, "only_possible", bool, False)
        width = int(responses.max()) + 1
        ranks = np.arange(len(codes))
        version = record.get("version", 1)
        if version >= 2:  # By their pegs. In version 1, the secrets rank lowest.
            ranks[np.lexsort(codes.T[::-1])] = ranks.copy()
        pegs = game if isinstance(game, Pegs) else None
        renamed = pegs and (start.weight is None or weighed_by_shape(codes[:size], weights))
        colours = np.bitwise_count(codes[:size, : game.slots if renamed else 0] - 1)
        palette = pegs.colours if pegs else 0
        apart = bool(pegs and pegs.fit_only and pegs.repeats and len(pegs.symbols) == palette)
        apart = apart and start.weight is None
        matches: Any = np.zeros((size, 0), np.uint8)
        limited = record.get("goal") == "worst" or "max_guesses" in record
        if limited and pegs and len(pegs.symbols) == palette and not pegs.fit_only:
            held = (codes[:, :, None] == 1 << np.arange(palette)).sum(axis=1, dtype=np.uint8)
            matches = sum(map(np.minimum.outer, held[:size].T, np.unique(held, axis=0).T), 0)
        self.table = Table(
            responses=responses,
            width=width,
            codes=codes,
            ranks=ranks,
            weights=weights,
            colours=colours,
            matches=matches,
            palette=palette,
            slot_by_slot=apart,
            hard=game.hard,
            only_possible=only_possible,
            drops_weightless=version >= 3 and not only_possible,
        )
        self.claimed = self.index([])[0]
        self.game, self.size, self.tick = game, size, tick
        remembered = lru_cache(2**25 // len(codes))
        self.image, self.lowest = remembered(self.image_under), remembered(self.lowest_under)

    def first_claim(self, record: Record) -> Claim:
        """Claim 0, which is what the proof sets out to show."""
        goal, lower = field(record, "goal", str), field(record, "lower", int)
        limit = field(record, "max_guesses", int, UNLIMITED)
        require(goal in ("average", "worst", "value"), "The goal is not known.")
        in_range = (self.start.weight != 0) <= lower < NEVER and 0 < limit <= UNLIMITED
        require(in_range, "A bound or limit is out of range.")
        if goal == "worst":  # To need w guesses for some secret is to have no strategy in w - 1.
            lower, limit = NEVER, lower - 1
        secrets, guesses = (np.arange(n, dtype=np.uint32) for n in (self.size, len(self.names)))
        name = field(record, "opening", str, None)
        opening = None if name is None else self.find(name, guesses)
        if self.table.only_possible:  # A forced opening need not be possible.
            guesses = guesses[(guesses < self.size) | (guesses == opening)]
        return Claim(Position(secrets, guesses, limit), lower, (), opening)

    def find(self, name: object, among: Array) -> Any:
        number = self.numbers.get(name, -1) if type(name) is str else -1
        require(number in among, f"The code {name!r:.60} is not possible or not legal there.")
        return np.uint32(number)

    def index(self, claims: list[Claim]) -> tuple[Claimed, list[int]]:
        """Of claims with the same key only the highest counts. Also returns the places of those."""
        highest: dict[tuple[int, bytes], int] = {}
        for place, claim in enumerate(claims):
            self.tick()
            digest, key = key_of(self.table, claim.position)
            name = int(digest), np.sort(key).tobytes()
            highest[name] = max(highest.get(name, place), place, key=lambda at: claims[at].value)
        names = sorted(highest)
        digests = np.array([digest for digest, _ in names], np.int64)
        values = np.array([claims[highest[name]].value for name in names], np.int64)
        starts = np.cumsum([0, *(len(key) // 4 for _, key in names)])
        keys = np.frombuffer(bytearray().join(key for _, key in names), np.uint32)
        return Claimed(digests, values, starts, keys), sorted(highest.values())

    def image_under(self, symmetry: str) -> Array:
        """What each guess becomes. `bac/cba` swaps slots 1 and 2, and colours 1 and 3. Such a
        change, made to both secret and guess, never alters the response. Where only fits are told,
        nor does `abc/cba/b`, which renames the colours of slot 2 alone."""
        game, codes = self.game, self.table.codes
        thirds = f"{symmetry}//".split("/")[:3]
        slots, colours, only = ([ord(c) - ord("a") for c in third] for third in thirds)
        orders = [[*range(game.slots)], [*range(game.colours)]] if isinstance(game, Pegs) else None
        known = [sorted(slots), sorted(colours)] == orders and self.table.slot_by_slot >= bool(only)
        require(known, f"{symmetry!r:.60} is no symmetry.")
        images: Any = sum((codes[:, slots] >> old & 1) << new for old, new in enumerate(colours))
        if only:
            images = np.where(np.isin(range(game.slots), only), images, codes[:, slots])
        image = np.empty(len(codes), np.uint32)
        image[np.lexsort(images.T)] = np.lexsort(codes.T)  # Both list every guess once.
        return image

    def lowest_under(self, symmetries: tuple[str, ...]) -> Array:
        """For each guess, the lowest rank that any product of the symmetries gives it."""
        images, lowest = [self.image(symmetry) for symmetry in symmetries], self.table.ranks
        while any((lowest[image] < lowest).any() for image in images):
            for image in images:
                lowest = np.minimum(lowest, lowest[image])
        return lowest

    def open_guesses(self, claim: Claim, share: slice = ALL) -> Iterator[str]:
        """Each guess that the bounds leave below the claim. Threads may each take a share."""
        table, weights, position = self.table, self.table.weights, claim.position
        secrets, guesses, limit = position
        for symmetry in claim.symmetries:
            images = self.image(symmetry)[secrets]
            kept = np.array_equal(np.sort(images), secrets)
            kept = kept and np.array_equal(weights[images], weights[secrets])
            require(kept, f"The symmetry {symmetry} changes the secrets or their weights.")
        seen, forced = survey(table, position), claim.opening is not None
        places = promising(table, position, seen, claim.value)
        # Of guesses that a symmetry of the position joins, all have the same sum. Try the lowest.
        tried, lowest = guesses[places], self.lowest(claim.symmetries)
        places = places[lowest[tried] == table.ranks[tried]]
        if forced:
            places = np.flatnonzero(guesses == claim.opening)
        places = places[np.argsort(-seen.scores[places], kind="stable")][share]
        if not len(places) or limit <= 0:  # With no guess left, the value is NEVER.
            return
        scorers = scorers_of(table, position, seen)

        def first_of(some: Array, alone: bool) -> int:
            self.tick()
            return first_open(
                table, self.claimed, position, claim.value, seen, scorers, some, alone
            )

        while len(places):
            some = places[: 1 + 2**32 // (len(secrets) * len(guesses) * table.width)]
            at = first_of(some, forced)
            places = places[at + 1 if at >= 0 else len(some) :]
            if at >= 0:  # The claims may be about the parts of another guess with the same sum.
                guess = guesses[some[at]]
                joined = np.flatnonzero(lowest[guesses] == lowest[guess])
                if forced or all(first_of(np.array([place]), True) == 0 for place in joined):
                    yield self.names[guess]


def read_claims(board: Board, record: Record) -> list[Claim]:
    """Each claim after claim 0 is about a part of the position of an earlier one."""
    claims = [board.first_claim(record)]
    claims[0].symmetries = texts(field(record, "symmetries", list, []), 64, "Symmetries")
    for line in field(record, "claims", list):
        name = f"Claim {len(claims)}"
        require(type(line) is list and len(line) >= 4, f"{name} is too short.")
        parent, guess, secret, value, *names = line
        require(type(parent) is int and 0 <= parent < len(claims), f"{name} has no earlier parent.")
        require(value is None or (type(value) is int and 0 <= value < NEVER), f"{name} is damaged.")
        whole = claims[parent].position
        guess, secret = board.find(guess, whole.guesses), board.find(secret, whole.secrets)
        part = after(board.table, whole, guess, secret)
        claims.append(
            Claim(part, NEVER if value is None else value, texts(names, 64, "Symmetries"))
        )
    return claims


def check_mix(board: Board, first: Claim, record: Record) -> Fraction:
    """The highest mean that any secret can expect from a codebreaker who draws a tree by its share,
    and relabels it by a random product of the symmetries of claim 0. The secret then fares like a
    random one of its class."""
    secrets, mix = board.table.codes[: board.size].T, field(record, "mix", list)
    require(0 < len(mix) <= 1000 and first.opening is None, "A mix has 1 to 1000 free trees.")
    totals, shares = np.zeros(board.size, object), [field(tree, "share", int) for tree in mix]
    for share, tree in zip(shares, mix, strict=True):
        only(tree, "share root")
        taken, only_possible = play(board.game, secrets, board.start.played, tree)
        kept = taken.max() <= first.position.limit and only_possible >= board.table.only_possible
        require(kept and 0 < share < 10**400, "A tree breaks the conditions, or has no share.")
        totals += taken.astype(object) * share
    classes = board.lowest(first.symmetries)[: board.size]
    members = (totals[classes == lowest] for lowest in np.unique(classes))
    return max(Fraction(each.sum(), len(each) * sum(shares)) for each in members)


def check_proof(record: Record, each: Each = map, tick: Tick = lambda: None) -> Record:
    keys = "format version rules turns goal lower opening symmetries claims"
    if variants(record)[2]:
        only(record, keys)
        return Liar(record, each, tick).check_proof(record)
    sides = "odds mix" if record.get("goal") == "value" else ""
    only(record, f"{keys} only_possible max_guesses {sides}")
    board = Board(record, each, tick)
    start, claims = board.start, read_claims(board, record)
    board.claimed, used = board.index(claims[1:])  # Claim 0 may be confined to an opening.

    def left_open(claim: Claim, share: slice = ALL) -> str | None:
        return next(board.open_guesses(claim, share), None)

    def confirm(batch: tuple[list[int], slice]) -> None:
        numbers, share = batch
        for number in numbers:
            guess = left_open(claims[number], share)
            require(guess is None, f"Claim {number} is not shown for guess {guess}.")

    numbers, step = [place + 1 for place in used], 1 + len(used) // 1000
    shares = 1 if claims[0].symmetries else 16  # With no symmetry, claim 0 is much of the work.
    work = [([0], slice(share, None, shares)) for share in range(shares)]
    work += [(numbers[at : at + step], ALL) for at in range(0, len(numbers), step)]
    list(each(confirm, work))

    goal, lower, opening = record["goal"], record["lower"], record.get("opening")
    limit = None if goal == "worst" else record.get("max_guesses")
    only_possible = board.table.only_possible
    terms = [] if opening is None else [f" that opens with {plainly(opening)}"]
    if only_possible:
        terms.append(f" that {'then guesses' if terms else 'guesses'} only possible codes")
    if limit is not None:
        terms.append(f" that always wins within {limit}")
    facts = {"goal": goal, "lower": lower, "claims": len(claims), "weight": start.weight}
    facts |= {"opening": opening, "only_possible": only_possible, "max_guesses": limit}
    such, weight = " and".join(terms), int(board.table.weights.sum())
    if goal == "value":
        require(weight, "The odds give no secret a chance.")
        least, most = Fraction(lower, weight), check_mix(board, claims[0], record)
        facts["value"] = f"{least.numerator}/{least.denominator}" if least == most else None
        shown = (
            f"the codemaker's odds hold every strategy{such} to a mean of at least {least}, and "
            f"the mix of trees finds each of the {board.size} secrets in a mean of at most {most}"
        )
        if least == most:
            shown += f". So the value is {least}"
    # No total within the limit is above limit times weight. Or the claims may show NEVER itself.
    elif limit and (lower > limit * weight or not left_open(replace(claims[0], value=NEVER))):
        shown, facts["lower"] = f"no strategy exists{such}", None
    else:
        secrets = f"{'for one of' if goal == 'worst' else 'in all for'} the {board.size} secrets"
        shown = f"every strategy{such} needs at least {lower} guesses {secrets}{start.by_weight}"
    return start.verdict(shown, **facts)


# 5. Lies. A false response is one that another secret gives to the guess, and never the win.
# A position is an array of the lies that each secret has left, with -1 for one that is ruled out.
# Its parts overlap: a secret keeps its lies in one, and has one fewer in each of the others.


def volumes(limit: int, lies: int, branches: int) -> tuple[list[int], int]:
    """A secret's volume, by its lies left from -1 up, and the most volume that `limit` guesses win.

    One guess wins one secret, and two win one more for each part. Beyond that, a secret's volume
    is the sum of its volumes in the parts. So the parts hold all the volume but the guess's own,
    and each must be won. If they are fewer than `branches`, add parts in which every secret has
    lied: each lies within a true part, so it is won as well.
    """
    each, room = [0] + [1] * (lies + 1), (0, 1, 1 + branches)[min(limit, 2)]
    for _ in range(2, limit):
        each = [0] + [true + (branches - 1) * false for false, true in pairwise(each)]
        room = branches * room + each[-1]
    return each, room


class Liar:
    def __init__(self, record: Record, each: Each = map, tick: Tick = lambda: None) -> None:
        self.board = board = Board(record, each, tick)
        self.lies_in = lru_cache(2**26 // (board.size * board.table.width))(self.lies_for)
        self.start = np.full(board.size, board.start.lies, np.int8)
        for turn in board.start.turns:
            self.start = self.after(self.start, *parted(board.game, turn))

    def lies_for(self, guess: str) -> tuple[list[str], Array]:
        """The responses but the win, and the lies that each takes from each secret. The last row
        is for any other response. The guess itself loses more lies than there are."""
        game, secrets = self.board.game, self.board.table.codes[: self.board.size].T
        code = np.array(game.read(guess), np.int32)[:, None]
        given, wins = game.respond(secrets, code), (secrets == code).all(axis=0)
        responses = np.unique(given[~wins]).tolist()
        taken = np.where(wins, 99, given != np.array([*responses, -1])[:, None])
        return [game.say(response) for response in responses], taken.astype(np.int8)

    def parts(self, position: Array, guess: str) -> dict[str, Array]:
        responses, taken = self.lies_in(guess)
        parts = np.maximum(position - taken[:-1], -1)
        return {responses[at]: parts[at] for at in np.flatnonzero(parts.max(axis=1) >= 0)}

    def after(self, position: Array, guess: str, response: str) -> Array:
        (responses, taken), game = self.lies_in(guess), self.board.game
        secret = self.board.table.codes[:1].T
        win = game.say(int(game.respond(secret, secret)[0]))
        part = position - taken[responses.index(response) if response in responses else -1]
        going_on = part.max() >= 0 and (response in responses or response != win)
        require(going_on, f"The game cannot go on after {guess:.60}={response:.60}.")
        return cast(Array, np.maximum(part, -1))

    def play(self, record: Record) -> tuple[Start, Array, Array, bool]:
        """With the start, each possible secret's longest game and weight, and whether every guess
        could have been the secret."""
        board, waiting = self.board, [(field(record, "root", dict), self.start, "", 1)]
        longest, only_possible = np.zeros(board.size, np.int64), True
        while waiting:
            node, position, path, depth = waiting.pop()
            guess, branches = node_of(node)
            require(guess in board.numbers, f"The guess in{path} {guess:.60} is not legal.")
            number, parts = board.numbers[guess], self.parts(position, guess)
            if number < board.size and position[number] >= 0:
                longest[number] = max(longest[number], depth)
            else:
                only_possible = False
            for response in sorted(parts.keys() ^ branches.keys()):
                fault = "has no branch" if response in parts else "has a branch that cannot occur"
                raise InvalidError(f"The tree {fault} for{path} {guess}={response:.60}.")
            waiting += [(branches[r], parts[r], f"{path} {guess}={r}", depth + 1) for r in parts]
        possible = self.start >= 0
        return board.start, longest[possible], board.table.weights[possible], only_possible

    def open_guesses(self, position: Array, limit: int, symmetries: Any) -> Iterator[str]:
        """The guesses after which no part has too much volume, one of each symmetric class."""
        board, secrets = self.board, np.flatnonzero(position >= 0)
        for symmetry in texts(symmetries, 64, "Symmetries"):
            kept = position[board.image(symmetry)[: board.size]] == position
            require(kept.all(), f"The symmetry {symmetry} changes the position.")
        each, room = volumes(limit - 1, int(position.max()), max(1, board.table.width - 1))
        require(each[-1] * board.size < 2**53, "The volumes are too large to add exactly.")
        true, false = (np.array(each)[position[secrets] + step] for step in (1, 0))
        for guess in np.flatnonzero(board.lowest(tuple(symmetries)) == board.table.ranks).tolist():
            board.tick()
            given = board.table.responses[secrets, guess]
            most = np.bincount(given, true - false, 2)[1:].max() + false[given > 0].sum()
            if int(most) <= room:
                yield board.names[guess]

    def check_proof(self, record: Record) -> Record:
        """A claim says that a position cannot be won within a limit. For each guess, some part has
        too much volume or has a claim. All are true by induction on the limit."""
        lower, opening = field(record, "lower", int), field(record, "opening", str, None)
        require(record.get("goal") == "worst", "With lies, the goal must be `worst`.")
        require(0 < lower <= 200, "The bound is out of range.")
        require(opening is None or opening in self.board.numbers, "The opening is not legal.")
        claims = [(self.start, lower - 1, field(record, "symmetries", list, []))]
        for line in field(record, "claims", list):
            name, kinds = f"Claim {len(claims)}", [int, str, str]
            require(type(line) is list and [*map(type, line[:3])] == kinds, f"{name} is damaged.")
            require(0 <= line[0] < len(claims), f"{name} has no earlier parent.")
            require(len(claims) * self.board.size < MAX_PAIRS, "There are too many claims.")
            whole, limit, _ = claims[line[0]]
            claims.append((self.after(whole, *line[1:3]), limit - 1, line[3:]))
        claimed = {(position.tobytes(), limit) for position, limit, _ in claims}
        for number, (position, limit, symmetries) in enumerate(claims):
            confined = number == 0 and opening is not None
            guesses = self.open_guesses(position, limit, [] if confined else symmetries)
            for guess in guesses if limit > 0 else ():
                parts = self.parts(position, guess).values()
                shown = any((part.tobytes(), limit - 1) in claimed for part in parts)
                spared = confined and guess != opening
                require(shown or spared, f"Claim {number} is not shown for guess {guess}.")
        games = int((self.start >= 0).sum())
        such = "" if opening is None else f" that opens with {plainly(opening)}"
        needs = f"needs at least {lower} guesses for one of the {games} secrets"
        facts = {"games": games, "goal": "worst", "lower": lower, "claims": len(claims)}
        return self.board.start.verdict(f"every strategy{such} {needs}", opening=opening, **facts)


# 6. Files.

CHECKS: dict[str, Callable[[Record], Record]] = {
    "pegwise-tree": check_tree,
    "pegwise-static": check_static,
    "pegwise-proof": check_proof,
}


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            data = stream.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise UnreadableError(f"{getattr(error, 'strerror', None) or error}.") from None
    if len(data) > MAX_BYTES or sum(map(data.count, b"[{")) > MAX_BRACKETS:
        limits = f"{MAX_BYTES // 10**6} MB unzipped, or {MAX_BRACKETS:,} brackets"
        raise UnreadableError(f"It is over the limit of {limits}.")
    return data


def parse(data: bytes) -> Record:
    try:
        record = json.loads(data)
    except (ValueError, RecursionError):
        raise UnreadableError("It is not JSON, or is cut short, or is nested too deep.") from None
    if type(record) is not dict or record.get("format") not in [*CHECKS]:
        raise UnreadableError("It is neither a pegwise-tree, a pegwise-proof nor a pegwise-static.")
    if type(record.get("version")) is not int or record["version"] < 1:
        raise UnreadableError("`version` must be a whole number, such as 1, with no quotes.")
    if record["version"] > (3 if record["format"] == "pegwise-proof" else 1):
        raise UnreadableError(f"Version {record['version']} is not known. Upgrade pegwise.")
    return record


def main(arguments: list[str]) -> int:
    try:
        if len(arguments) != 1:
            raise UnreadableError("Name one file.")
        record = parse(read(Path(arguments[0])))
        check = CHECKS[record["format"]]
        status, verdict = 0, f"Valid. {check(record)['statement']}"
    except InvalidError as error:
        status, verdict = 1, f"Not valid. {error}"
    except (UnreadableError, ImportError, MemoryError) as error:
        status, verdict = 2, f"Cannot check it. {error}"
    verdict = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in verdict)
    encoding = sys.stdout.encoding or "ascii"
    print(verdict.encode(encoding, "backslashreplace").decode(encoding))
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
