"""The worst case where responses may be false. docs/studying/lies.md explains the search."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import count
from operator import le
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pegwise._games.positions import replay
from pegwise._games.tree import Tree
from pegwise._model.cached import cached_property
from pegwise._model.errors import InputError, LimitError
from pegwise._model.limits import Limits
from pegwise._model.messages import OnCommandLine, Remedy, Use
from pegwise._model.tree import Node
from pegwise._model.variant import unweighted
from pegwise._model.vocabulary import Code, Turn
from pegwise._positions.lying import LyingPosition
from pegwise._positions.measure import Numbers
from pegwise._positions.position import Position
from pegwise._positions.tables import Answers, part_sizes, part_weights
from pegwise._reading.history import MAX_TURNS
from pegwise._search.solution import Solution, SolveQuestion

MAX_PAIRS = 1 << 26
MAX_GAMES = 2_000_000
"""A tree has a branch for each secret with each way to lie about it."""
WIDTH = 2
"""The guesses that the first, quick search tries in each position."""
FEW = 3
"""With so few guesses left, trying them all costs less than finding the symmetries."""
BYTES_A_STATE = 1000
MEMORY = 1 << 30


class LyingState(NamedTuple):
    """A `LyingPosition`, without the chances."""

    rows: Numbers
    lies_left: NDArray[np.int8]
    turns: tuple[Turn, ...]


class Win(NamedTuple):
    root: Node
    worst: int


@cache
def volumes(guesses: int, lies: int, branching: int) -> tuple[NDArray[np.float64], float]:
    """The volume of a code by its lies left, and the most that so many guesses can win.

    A code's volume is the sum of its volumes in the parts: it keeps its lies in one, and has one
    fewer in all the others. The guess itself is in none.
    """
    if guesses <= 2:
        return np.ones(lies + 1), (0, 1, 1 + branching)[guesses]
    each, room = volumes(guesses - 1, lies, branching)
    each = each + (branching - 1) * np.append(0, each[:-1])
    return each, branching * room + each[-1]


class LyingSearch:
    def __init__(self, weighted: Position, limits: Limits) -> None:
        # Weights do not bear on the worst case, and would cost symmetries.
        position = replay(unweighted(weighted.rules), weighted.turns)
        assert isinstance(position, LyingPosition)
        self.splitter = splitter = position.splitter
        self.limits = limits
        self.codes = position.codes
        if len(self.codes) * splitter.guess_count > MAX_PAIRS:
            raise LimitError(
                f"With lies, the possible codes times the legal guesses must be at most "
                f"{MAX_PAIRS:,}. Play some turns first, or choose a smaller board."
            )
        table = splitter.table(splitter.everything, self.codes)
        self.width = splitter.answer_count + 1
        self.answers = table.T.astype(np.min_scalar_type(self.width), order="C") + 1
        """A row for each possible code: the splitter's answers plus one, and 0 for the win."""
        self.answers[np.arange(len(self.codes)), self.codes] = 0
        sizes = part_sizes(self.answers.T, self.width)
        self.branching = max(1, int(np.count_nonzero(sizes[:, 1:], axis=1).max()))
        self.givable = cache(self._givable)
        rows = np.arange(len(self.codes), dtype=np.int32)
        self.start = LyingState(rows, position.lies_left, position.turns)
        self.won: dict[object, Win] = {}
        self.lost: dict[object, int] = {}
        """For each state, the most guesses that were found to be too few."""
        self.nodes = 0
        self._remembered = (limits.memory or MEMORY) // BYTES_A_STATE

    def volume(self, state: LyingState, left: int) -> tuple[float, float]:
        """That of the state, and the most that can be won."""
        each, room = volumes(left, int(state.lies_left.max()), self.branching)
        return each[state.lies_left].sum(), room

    def win(
        self, state: LyingState, left: int, width: int | None = None, opening: int | None = None
    ) -> Win | None:
        """A strategy that wins within `left` guesses. With a `width`, it may miss one."""
        key = state.rows.tobytes(), state.lies_left.tobytes(), opening
        if (known := self.won.get(key)) and known.worst <= left:
            return known
        if left <= self.lost.get(key, 0):
            return None
        self._count_node()
        for guess in self.promising(state, left, width) if opening is None else [opening]:
            following = {}
            worst = 0
            for response, part in self.parts(state, guess):
                if not (found := self.win(part, left - 1, width)):
                    break
                following[response] = found.root
                worst = max(worst, found.worst)
            else:
                wins = bool((self.codes[state.rows] == guess).any())
                found = Win(Node(self.splitter.code(guess), wins, following), worst + 1)
                self.won[key] = found
                return found
        self.lost[key] = left
        return None

    def _givable(self, guess: int) -> Answers:
        """What a lie may say: whatever another secret answers, be it ruled out or not."""
        secrets = self.splitter.secrets
        answers = self.splitter.answers(self.splitter.code(guess), secrets[secrets != guess])
        return np.unique(answers).astype(np.uint32) + np.uint32(1)

    def _count_node(self) -> None:
        self.nodes += 1
        self.limits.check_time()
        if len(self.won) + len(self.lost) > self._remembered:
            self.won = {}
            self.lost = {}

    def promising(self, state: LyingState, left: int, width: int | None) -> Iterator[int]:
        """The guesses that leave no part with too much volume, the most even first."""
        codes = self.codes[state.rows]
        if len(codes) <= min(2, left):
            yield int(codes[state.lies_left.argmax()])
            return
        if len(codes) <= self.branching + 1:  # A possible code mostly does, and is quick to find.
            yield from self.ranked(state, left, codes)[:1].tolist()
        if left > FEW:
            guesses = self.splitter.distinct(state.turns, codes)
        else:
            guesses = self.splitter.everything
        yield from self.ranked(state, left, guesses)[: width if left > FEW else None].tolist()

    def ranked(self, state: LyingState, left: int, guesses: Numbers) -> Numbers:
        each, room = volumes(left - 1, int(state.lies_left.max()), self.branching)
        if_false = np.append(0, each)[state.lies_left]
        table = self.answers[state.rows].take(guesses, axis=1).T
        parts = part_weights(table, self.width, each[state.lies_left] - if_false)[:, 1:]
        parts += ((table > 0) @ if_false)[:, None]
        largest = parts.max(axis=1)
        fits = np.flatnonzero(largest <= room)
        return guesses[fits[np.lexsort((np.square(parts[fits]).sum(axis=1), largest[fits]))]]

    def parts(self, state: LyingState, guess: int) -> Iterator[tuple[str, LyingState]]:
        """The states in which the game goes on, the commonest response first."""
        answers = self.answers[state.rows, guess]
        code = self.splitter.code(guess)
        rows, lies_left, answers = (each[answers > 0] for each in (*state[:2], answers))
        given = self.givable(guess) if lies_left.any() else np.unique(answers)
        sizes = (answers == given[:, None]) @ (1 + lies_left * np.int64(self.branching))
        for answer in given[np.argsort(-sizes, kind="stable")].tolist():
            left = lies_left - (answers != answer)
            turn = Turn(code, self.splitter.response(answer - 1))
            yield turn.response, LyingState(rows[left >= 0], left[left >= 0], (*state.turns, turn))


class LyingSolution(Solution):
    """Each secret counts with the most guesses that lies can make it take."""

    @cached_property
    def _longest_games(self) -> dict[Code, int]:
        return self.tree.root.longest_games() if self.tree else {}

    @cached_property
    def histogram(self) -> dict[int, int]:
        return dict(sorted(Counter(self._longest_games.values()).items()))

    @cached_property
    def total(self) -> int | None:
        if not self.tree:
            return None
        weight_of = self.position.rules.weight_of
        return sum(guesses * weight_of(secret) for secret, guesses in self._longest_games.items())

    @property
    def mean(self) -> float | None:
        if not self.total:
            return None
        return self.total / sum(map(self.position.rules.weight_of, self._longest_games))


def solve_with_lies(question: SolveQuestion, elsewhere: object, limits: Limits) -> Solution:
    """A quick search finds a good strategy. A whole one then tries each smaller worst case."""
    rules, opening = question.position.rules, question.forced_opening
    if question.goal != "worst":
        raise InputError(
            "With lies, only the worst case can be solved.",
            Remedy(Use({"goal": "worst"}), verb="add"),
        )
    if question.only_possible or elsewhere:
        raise InputError(
            "A search with lies tries every guess, in one run on one machine.",
            OnCommandLine(
                "Each of --only-possible, --checkpoint and --scheduler needs a game without lies."
            ),
        )
    position = question.position
    position.require_codes()
    search = LyingSearch(position, limits)
    lower = next(n for n in count(1) if le(*search.volume(search.start, n)))
    if search.volume(search.start, lower + 1)[0] > MAX_GAMES:
        raise LimitError(
            f"A strategy for {rules.name} would have over {MAX_GAMES:,} branches. Allow fewer "
            "lies, or choose a smaller board."
        )
    first = None if opening is None else search.splitter.number(opening)
    best = None
    interrupted = False
    most = question.max_guesses or MAX_TURNS
    try:
        for width in [question.width] if question.width else [WIDTH, None]:
            search.lost.clear()
            for left in range(lower, best.worst if best else most + 1):
                limits.report(f"Worst case: at least {lower}, trying {left}", 0, 0)
                if found := search.win(search.start, left, width, first):
                    best = found
                    break
                lower = lower if width else left + 1
    except (KeyboardInterrupt, LimitError) as stop:
        interrupted = isinstance(stop, KeyboardInterrupt)
    return LyingSolution(
        **vars(question),
        tree=best and Tree(rules, best.root, position.turns),
        lower=lower,
        feasible=lower <= most,
        interrupted=interrupted,
        nodes=search.nodes,
    )
