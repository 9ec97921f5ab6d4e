"""The plain checker, for a sceptic to read:  python _plain_checker.py FILE [SAMPLE [SEED]]

It checks a tree or a proof of a peg game with Python and NumPy, and shares no code with the search
or the fast checker. It knows the definition, the counting bound, symmetry and claims. Where those
fall short, it searches.

A *position* is a set of n secrets and a limit on the guesses. Its *value* is the least total of
any strategy, or infinite if none keeps the limit. A guess splits the secrets that it does not win
into *parts*, each a position with one guess less. So

    value = n + the least, over all guesses, of the sum of the values of the guess's parts.    (*)
"""

import gzip
import json
import random
import string
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import permutations, product
from math import inf, perm
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Record = dict[str, Any]
Found = tuple[int, float]
Finest = tuple[int, int]
Tick = Callable[[], None]
LETTERS = string.ascii_lowercase
MAX_CODES = 2**15
MAX_SAMPLED = 2**23  # Secrets times guesses. A larger claim can take hours.


class InvalidError(Exception):
    """The file does not show what it says."""


class UnknownError(Exception):
    """The file is of a kind that only the fast checker knows."""


def require(truth: object, otherwise: str) -> None:
    if not truth:
        raise InvalidError(otherwise)


def whole(number: Any, least: int) -> int:
    require(type(number) is int and least <= number < 2**50, f"{number!r:.60} is out of range.")
    return int(number)


# 1. The game. A code is known by its place in the list of all codes.


class Game:
    def __init__(self, rules: Record) -> None:
        known = {"game", "slots", "symbols", "repeats", "fit_only", "colours", "key_pegs"}
        is_plain = rules["game"] in ("pegs", "bulls", "lock") and rules.keys() <= known
        if not is_plain or not set(rules["symbols"]) <= {*string.ascii_letters, *string.digits}:
            raise UnknownError("It knows only plain pegs, no repeats and fit only.")
        self.slots, symbols = whole(rules["slots"], 1), rules["symbols"]
        self.colours, repeats, self.fit_only = len(symbols), rules["repeats"], rules["fit_only"]
        require(2 <= len(set(symbols)) == self.colours <= 26, "The symbols are bad.")
        require(type(repeats) is type(self.fit_only) is bool, "The rules are damaged.")
        count = self.colours ** min(self.slots, 99) if repeats else perm(self.colours, self.slots)
        if self.slots > 9 or not 0 < count <= MAX_CODES:
            raise UnknownError(f"It knows only boards of up to 9 slots and {MAX_CODES:,} codes.")
        self.can_rename_one_slot = self.fit_only and repeats
        colours, slots = range(self.colours), self.slots
        codes = [*(product(colours, repeat=slots) if repeats else permutations(colours, slots))]
        self.codes = np.array(codes, np.uint8)
        self.counts = np.array([(self.codes == c).sum(axis=1) for c in colours], np.uint8).T
        self.names = ["".join(symbols[colour] for colour in code) for code in codes]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.everything = np.arange(count)
        self.row = cache(lambda secret: self.respond(self.everything, secret))
        self.name = f"{self.slots}x{self.colours}"
        if not repeats:
            self.name += ", no repeats"
        if self.fit_only:
            self.name += ", fit only"
        if not LETTERS.startswith(symbols):
            self.name += f", with the symbols {symbols}"

    def respond(self, codes: Array, other: int) -> Array:
        """Each response as a number. It is the same whichever of the two is the secret."""
        fit = (self.codes[codes] == self.codes[other]).sum(axis=1)
        shared = np.minimum(self.counts[codes], self.counts[other]).sum(axis=1, dtype=int)
        numbers: Array = fit if self.fit_only else shared * (shared + 1) // 2 + fit
        return numbers.astype(np.uint8)

    def say(self, secret: int, guess: int) -> str:
        fit = (self.codes[secret] == self.codes[guess]).sum()
        shared = np.minimum(self.counts[secret], self.counts[guess]).sum(dtype=int)
        return f"{fit}" if self.fit_only else f"{fit},{shared - fit}"

    def number(self, name: Any) -> int:
        require(name in self.numbers, f"{name!r:.60} is no code of {self.name}.")
        return self.numbers[name]

    def parts(self, secrets: Array, guess: int) -> list[Array]:
        secrets = secrets[secrets != guess]
        responses = self.respond(secrets, guess)
        return [secrets[responses == response] for response in np.unique(responses)]


class Position(NamedTuple):
    secrets: Array
    limit: float

    def after(self, part: Array) -> "Position":
        """A best strategy needs no more guesses than there are secrets, so such a limit is none."""
        return Position(part, self.limit - 1 if self.limit - 1 < len(part) else inf)


# 2. The counting bound.


@cache
def counting(n: int, branches: int, score: int, limit: float) -> float:
    """A guess *scores* one for each part, and two if it can win. Let no guess have more parts than
    `branches`, or score more than `score`. Then the same holds on every subset.

    Let F(k) secrets be found within k guesses. The total is the sum of n - F(k), from k = 0. F(1)
    is at most 1, F(1) + F(2) is at most the score, and F(k + 1) is at most 1 + branches * F(k).
    """
    if n <= 1:
        return n if n <= limit else inf
    total = n + (n - 1) + max(0, n + 1 - score)
    guesses, found = 2, min(score, 1 + branches)
    while found < n:
        guesses, found = guesses + 1, 1 + branches * found
        total += max(0, n - found)
    return total if guesses <= limit else inf


# 3. Symmetry. To reorder slots and rename colours, in secret and guess alike, keeps every response.


def image_under(game: Game, symmetry: str) -> Array:
    """What each code becomes. Where only fits are told, some slots may be renamed alone."""
    slots, colours, *only = ([LETTERS.index(c) for c in third] for third in symmetry.split("/"))
    is_change = sorted(slots) == [*range(game.slots)] and sorted(colours) == [*range(game.colours)]
    require(is_change and (game.can_rename_one_slot or not only), f"{symmetry:.60} is no symmetry.")
    images = game.codes[:, slots]
    renamed = only[0] if only else range(game.slots)
    images[:, renamed] = np.array(colours)[images[:, renamed]]
    powers = game.colours ** np.arange(game.slots)[::-1]
    return np.searchsorted(game.codes @ powers, images @ powers)


def unlike_guesses(game: Game, secrets: Array, symmetries: list[str]) -> Array:
    """If a symmetry keeps the secrets, a guess and its image have the same sum in (*). So only the
    lowest guess of each orbit need be tried."""
    images = [image_under(game, symmetry) for symmetry in symmetries]
    for symmetry, image in zip(symmetries, images, strict=True):
        require({*image[secrets]} == {*secrets}, f"The symmetry {symmetry} changes the secrets.")
    lowest = game.everything
    while any((lowest[image] < lowest).any() for image in images):
        for image in images:
            lowest = np.minimum(lowest, lowest[image])
    return np.flatnonzero(lowest == game.everything)


def key_of(game: Game, position: Position) -> tuple[bytes, float]:
    """The position, with its slots and colours sorted by how it uses them. Positions with one key
    differ only by symmetry, and so have one value. How well they are sorted needs no trust."""
    codes = game.codes[position.secrets]
    has = codes[:, :, None] == np.arange(game.colours)
    typical = (has * has.sum(axis=0)).sum(axis=(1, 2))
    uses = (has * typical[:, None, None] ** 2).sum(axis=0)
    slots = np.lexsort(np.sort(uses * uses.sum(axis=0), axis=1).T)
    colours = np.argsort(np.lexsort(uses[slots]))
    renamed = colours[codes[:, slots]] @ game.colours ** np.arange(game.slots)
    return np.sort(renamed).tobytes(), position.limit


# 4. Trying every guess.


class Search:
    def __init__(self, game: Game, only_possible: bool, tick: Tick) -> None:
        self.game, self.only_possible, self.tick = game, only_possible, tick
        self.known: dict[tuple[bytes, float], float] = {}  # Bounds, from claims and from searches.
        self.exact: set[tuple[bytes, float]] = set()
        self.bits = lru_cache(4096)(lambda secret: 1 << game.row(secret).astype(self.kind))
        self.kind = np.min_scalar_type(2 ** int(game.row(0).max()))

    def finest(self, secrets: Array) -> Finest:
        """The most parts of any guess, and the best score. A bit marks each response."""
        seen = np.zeros(len(self.game.codes), self.kind)
        for secret in secrets.tolist():
            seen |= self.bits(secret)
        parts = np.bitwise_count(seen)
        parts[secrets] -= 1  # The win is no part.
        branches = int((parts[secrets] if self.only_possible else parts).max())
        return branches, max(branches, int(parts[secrets].max()) + 2)

    def better_guess(self, position: Position, target: float, guesses: Array) -> Found | None:
        """One of these guesses whose sum in (*) stays below the target, and that sum."""
        secrets, limit = position
        n, finest = len(secrets), self.finest(secrets)
        if counting(n, *finest, limit) >= target:
            return None
        if self.only_possible:
            guesses = np.intersect1d(guesses, secrets)
        # Bound each part by counting, for all the guesses at once. A guess that leaves all the
        # secrets in one part is a waste: any strategy does better without it.
        costs = np.array([0, *(counting(m, *finest, limit - 1) for m in range(1, n)), inf])
        table = np.array([self.game.row(secret) for secret in secrets.tolist()])
        sums = np.full(len(self.game.codes), float(n))
        for response in range(self.game.row(0)[0]):  # The win is the highest.
            sums += costs[(table == response).sum(axis=0, dtype=np.uint16)]
        guesses = guesses[sums[guesses] < target]
        for guess in guesses[np.argsort(sums[guesses], kind="stable")].tolist():
            if (total := self.sum_for(position, guess, target, finest)) < target:
                return guess, total
        return None

    def sum_for(self, position: Position, guess: int, target: float, finest: Finest) -> float:
        """A bound on the guess's sum in (*). It is raised to the target, or until it is exact."""
        self.tick()
        n = len(position.secrets)
        smallest_first = sorted(self.game.parts(position.secrets, guess), key=len)
        parts = [position.after(part) for part in smallest_first]
        bounds = [counting(len(secrets), *finest, limit) for secrets, limit in parts]
        rising = [at for at, part in enumerate(parts) if len(part.secrets) > 2]
        for at in rising:  # Count again, by how finely the part itself can be split.
            if n + sum(bounds) < target:
                secrets, limit = parts[at]
                bounds[at] = counting(len(secrets), *self.finest(secrets), limit)
        step = 0.0  # At first, ask only for what is known. Several small gains are the cheapest.
        while rising:
            for at in rising.copy():
                if n + sum(bounds) >= target:
                    return n + sum(bounds)
                asked = bounds[at] + min(step, target - n - sum(bounds))
                bounds[at] = self.bound(parts[at], bounds[at], asked)
                if bounds[at] < asked:
                    rising.remove(at)
            step = inf if target == inf else max(1, 2 * step)
        return n + sum(bounds)

    def bound(self, position: Position, least: float, target: float) -> float:
        """A bound on a value that is `least` or more. It reaches the target if the value does."""
        key = key_of(self.game, position)
        least = max(least, self.known.get(key, 0))
        if least >= target or key in self.exact:
            return least
        while better := self.better_guess(position, target, self.game.everything):
            if target == inf:  # Only an infinite value would have been of use.
                return least
            target = better[1]
            self.exact.add(key)
        self.known[key] = max(least, target)
        return self.known[key]


# 5. Claims. Each says that a position's value is at least so much. No wasted guess is tried, so a
# claim leans only on claims about fewer secrets, and all are true by induction on that number.


class Claim(NamedTuple):
    position: Position
    value: float
    symmetries: list[str]


def read_claims(game: Game, secrets: Array, record: Record) -> list[Claim]:
    """Claim 0 is the statement. Each other is about a part of the position of an earlier one."""
    lower, limit = whole(record["lower"], 1), record.get("max_guesses")
    first = Position(secrets, inf if limit is None else whole(limit, 1))
    claims = [Claim(first, lower, record.get("symmetries", []))]
    if record["goal"] == "worst":  # To need w guesses for a secret is to have no strategy in w - 1.
        claims = [Claim(Position(secrets, lower - 1), inf, claims[0].symmetries)]
    for parent, guess, secret, value, *symmetries in record["claims"]:
        require(whole(parent, 0) < len(claims), f"Claim {len(claims)} has no earlier parent.")
        position, guess, secret = claims[parent].position, game.number(guess), game.number(secret)
        require(secret in position.secrets, f"Claim {len(claims)} is about no secrets.")
        responses = game.respond(position.secrets, guess)
        part = position.secrets[responses == responses[position.secrets == secret]]
        value = inf if value is None else whole(value, 0)
        claims.append(Claim(position.after(part), value, symmetries))
    return claims


def check_proof(
    game: Game, secrets: Array, record: Record, sample: int | None, seed: int, tick: Tick
) -> Record:
    only_possible, opening = record.get("only_possible", False), record.get("opening")
    require(record["goal"] in ("average", "worst") and type(only_possible) is bool, "Bad goal.")
    claims, search = read_claims(game, secrets, record), Search(game, only_possible, tick)
    highest = {}  # Of claims about one position, only the highest is used.
    for number in sorted(range(1, len(claims)), key=lambda number: claims[number].value):
        highest[key_of(game, claims[number].position)] = number
    search.known = {key: claims[number].value for key, number in highest.items()}

    sizes = {number: len(claims[number].position.secrets) for number in [0, *highest.values()]}
    numbers = sorted(sizes, key=sizes.__getitem__)
    if sample is not None:
        small = sum(size * len(game.codes) <= MAX_SAMPLED for size in sizes.values())
        drawn_from = numbers[: max(sample, small)]
        numbers = random.Random(seed).sample(drawn_from, min(sample, len(drawn_from)))
    for number in numbers:
        position, value, symmetries = claims[number]
        guesses = unlike_guesses(game, position.secrets, symmetries)
        if number == 0 and opening is not None:
            total = search.sum_for(position, game.number(opening), value, search.finest(secrets))
            require(total >= value or position.limit < 1, f"Claim 0 is false for guess {opening}.")
        elif better := search.better_guess(position, value, guesses):
            raise InvalidError(f"Claim {number} is false for guess {game.names[better[0]]}.")

    lower, limit = record["lower"], None if record["goal"] == "worst" else record.get("max_guesses")
    terms = [] if opening is None else [f" that opens with {opening}"]
    if only_possible:
        terms.append(f" that {'then guesses' if terms else 'guesses'} only possible codes")
    if limit is not None:
        terms.append(f" that always wins within {limit}")
    needs = f"{lower} guesses {'for one of' if record['goal'] == 'worst' else 'in all for'}"
    shown = f"every strategy{' and'.join(terms)} needs at least {needs} the {len(secrets)} secrets"
    facts = {"goal": record["goal"], "lower": lower, "claims": len(claims), "opening": opening}
    facts |= {"only_possible": only_possible, "max_guesses": limit, "statement": shown}
    if sample is not None:
        shown = (
            f"a sample of {len(numbers)} claims holds, if those that it leans on do. It was drawn "
            f"with seed {seed} from the {len(drawn_from)} smallest of the {len(sizes)} "
            f"distinct claims, which have up to {sizes[drawn_from[-1]]} secrets. "
            f"This is no proof of what the file says: that {shown}"
        )
        facts |= {"sampled": len(numbers), "lower": None, "statement": shown}
    return facts


# 6. Trees, and files.


def play(game: Game, secrets: Array, node: Record) -> tuple[int, int, bool]:
    """A tree's total and worst case, and whether each of its guesses could have been the secret."""
    guess, branches = game.number(node["guess"]), node.get("next") or {}
    parts = {game.say(part[0], guess): part for part in game.parts(secrets, guess)}
    is_whole = parts.keys() == branches.keys() and node.keys() <= {"guess", "next"}
    require(is_whole, f"After a guess {node['guess']}, the branches are not the responses.")
    below = [play(game, part, branches[response]) for response, part in parts.items()]
    total = len(secrets) + sum(total for total, _, _ in below)
    worst = 1 + max((worst for _, worst, _ in below), default=0)
    return total, worst, guess in secrets and all(possible for _, _, possible in below)


def check(
    record: Record, sample: int | None = None, seed: int = 0, tick: Tick = lambda: None
) -> Record:
    """The facts that a file shows. `tick` is called often, and may stop the work by raising."""
    keys = {
        "pegwise-tree": "root",
        "pegwise-proof": "goal lower opening only_possible max_guesses symmetries claims",
    }
    try:
        if record["format"] not in keys or record.get("goal") == "value":
            raise UnknownError("It knows only trees, and proofs of a total or a worst case.")
        game, turns = Game(record["rules"]), record.get("turns") or []
        known = f"format version rules turns {keys[record['format']]}".split()
        require(record.keys() <= {*known}, "The file has a key that is not known.")
        secrets = game.everything
        for turn in turns:
            name, response = turn.split("=")
            guess = game.number(name)
            secrets = secrets[[game.say(secret, guess) == response for secret in secrets]]
            require(len(secrets), f"No secret fits the turns up to {turn:.60}.")
        if record["format"] == "pegwise-proof":
            facts = check_proof(game, secrets, record, sample, seed, tick)
        else:
            total, worst, only_possible = play(game, secrets, record["root"])
            facts = {"total": total, "worst": worst, "only_possible": only_possible}
            facts["opening"] = record["root"]["guess"]
            facts["statement"] = (
                f"the tree finds each of the {len(secrets)} secrets within {worst} guesses, "
                f"with {total} guesses in all"
            )
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
        raise InvalidError(f"The file is damaged: {error!r:.100}.") from None
    setting = f"{game.name}, after {' '.join(turns)}" if turns else game.name
    statement = f"On {setting}, {facts['statement']}."
    return facts | {"statement": statement, "turns": tuple(turns), "games": len(secrets)}


if __name__ == "__main__":
    try:
        if len(sys.argv) < 2:
            raise ValueError("Name a file.")
        data = Path(sys.argv[1]).read_bytes()
        text = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        options: list[Any] = [int(number) for number in sys.argv[2:4]]
        if options and options[0] < 1:
            raise ValueError("A sample has 1 claim or more.")
        statement = check(json.loads(text), *options)["statement"]
        print(f"No fault found. {statement}" if options else f"Valid. {statement}")
    except InvalidError as error:
        print(f"Not valid. {ascii(str(error))[1:-1]}")
        sys.exit(1)
    except (UnknownError, OSError, EOFError, ValueError) as error:
        print(f"Cannot check it. {error}\nUsage: python _plain_checker.py FILE [SAMPLE [SEED]]")
        sys.exit(2)
