"""Playing a strategy against every secret, or against a seeded sample of them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from pegwise._games.boards import as_rules
from pegwise._games.positions import start
from pegwise._games.tree import Tree
from pegwise._model.errors import InputError, LimitError, quote
from pegwise._model.limits import NO_LIMITS, Limits, Progress
from pegwise._model.messages import Own, Remedy, Use
from pegwise._model.rules import Rules
from pegwise._model.seeds import seeded_number
from pegwise._model.tree import Node, Performance
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._positions.listed import Listed
from pegwise._positions.position import Position
from pegwise._reading.history import MAX_TURNS
from pegwise._search.solution import Solution
from pegwise._strategies.catalogue import find_strategy
from pegwise._strategies.following import following
from pegwise._strategies.results import Evaluation, Outcome
from pegwise._strategies.strategy import DEPTH, SAMPLE_SIZE, Function, Options, Strategy

MAX_GAMES = 1_000_000
PLAYING = "Playing the secrets"


def evaluate(
    rules: Rules | str,
    strategy: str | Function | Tree | Solution = "entropy",
    *,
    name: str | None = None,
    opening: str | None = None,
    only_possible: bool = False,
    games: int | None = None,
    seed: int = 0,
    sample_size: int = SAMPLE_SIZE,
    depth: int = DEPTH,
    memory: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    move_time: float | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Play a strategy against every secret, or against `games` secrets drawn with the seed.

    The strategy is a name or a function, as for `best`. It is asked once in each position. It may
    also be a `Tree` or a `Solution` of this board. `name` is what tables and plots call it.
    `move_time` is the time limit for each move of those games. Raises `LimitError` if the whole
    run passes `time_limit`, or if there are too many secrets to play them all.
    """
    rules = as_rules(rules)
    limits = Limits.within(threads, time_limit, progress, memory)
    Limits.within(threads, move_time)  # Refuses a bad limit, also where no move is timed.
    options = Options(1, only_possible, None, seed, sample_size, depth, limits)
    opening = None if opening is None else rules.read_guess(opening)
    if opening is not None:
        rules.check_guess(opening, ())
    if isinstance(strategy, Tree | Solution):
        terms = Evaluation.of(strategy)
        chosen = following(terms.strategy, terms.tree, rules, opening, only_possible)
    else:
        chosen = find_strategy(strategy)
        terms = Evaluation(rules, chosen.name, "", {})
    result = partial(
        Evaluation,
        rules,
        name or chosen.name,
        forced_opening=terms.forced_opening or opening is not None,
        only_possible=terms.only_possible or only_possible,
        max_guesses=terms.max_guesses,
    )
    position = start(rules)
    player = _Player(chosen, options, move_time, games or rules.size)
    if games is not None:
        secrets = seeded_secrets(rules, games, seed, limits)
        opening = opening or player.choose(position)
        played = [Seeded(n + 1, secret, game_seed(seed, n)) for n, secret in enumerate(secrets)]
        sample = sorted(player.play(position, played, opening))
        lengths = Counter(outcome.guesses for outcome in sample if outcome.guesses)
        return result(opening, dict(sorted(lengths.items())), sample=sample)
    if not isinstance(position, Listed):
        raise LimitError(
            f"Board {rules.name} has too many secrets to play them all.",
            Remedy(Use({"games": Own.VALUE}), verb="set"),
        )
    if rules.lies:
        raise LimitError(
            "With lies there are too many games to play them all.",
            Remedy(Use({"games": Own.VALUE}), verb="set"),
        )
    numbered = opening is None or position.splitter.number(opening) is not None
    performance = None
    if chosen.play_all and numbered and position.listed():
        performance = chosen.play_all(position, opening, options)
    return result(*(performance or Performance.of(player.tree(position, opening))))


def seeded_secrets(rules: Rules, games: int, seed: int, limits: Limits = NO_LIMITS) -> list[Code]:
    """Independent secrets, each by its chance. Every player gets the same ones for a seed."""
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"The number of games must be from 1 to {MAX_GAMES:,}.")
    numbers = limits.checking(range(games))
    return [rules.codemaker.draw(seed, game) for game in numbers]


def game_seed(seed: int, game: int) -> int:
    """What decides the codemaker's lies in one of the seeded games."""
    return seeded_number(2**48, "game", seed, game)


class Seeded(NamedTuple):
    """A game that repeats."""

    number: int
    secret: Code
    seed: int


@dataclass
class _Player:
    """Asks a strategy once in each position that some secret reaches."""

    strategy: Strategy
    options: Options
    move_time: float | None
    games: int
    won: int = 0

    def choose(self, position: Position) -> Code:
        limits = self.options.limits
        limits.check_time()
        if len(position.turns) >= MAX_TURNS:
            raise LimitError(
                f"Strategy {quote(self.strategy.name)} had not won after {MAX_TURNS} guesses: it "
                f"last guessed {quote(position.turns[-1].guess)}, with {position.count} left. "
                "A strategy must narrow the codes down, and guess the last one."
            )
        move = limits.untimed() if self.move_time is None else limits.at_most(self.move_time)
        options = replace(self.options, limits=replace(move, progress=None))
        ranking = self.strategy.ranking(position, options)
        limits.check_time()
        if ranking.cut_short and self.strategy.name == "optimal":
            raise LimitError(
                "A move was not proven optimal in its time.",
                Remedy(Use({"move_time": Own.VALUE}), verb="raise"),
            )
        return ranking.guess

    def tree(self, position: Listed, guess: Code | None = None) -> Node:
        guess = guess or self.choose(position)
        node = Node(guess, guess in position)
        for response, part in position.parts(guess).items():
            if position.rules.wins(Turn(guess, response)):
                self._count_wins(1)
            else:
                node.next[response] = self.tree(part)
        return node

    def play(self, position: Position, games: Sequence[Seeded], guess: Code) -> list[Outcome]:
        """How each of the games ends, in no order."""
        turn = len(position.turns) + 1
        outcomes = [Outcome(game.number, guess, turn) for game in games if game.secret == guess]
        self._count_wins(len(outcomes))
        parts: dict[Response, list[Seeded]] = defaultdict(list)
        for game in self.options.limits.checking(games):
            if game.secret != guess:
                response = position.rules.codemaker.respond(
                    game.secret, guess, position.turns, game.seed
                )
                parts[response].append(game)
        for response, part in parts.items():
            after = position.after(Turn(guess, response))
            outcomes += self.play(after, part, self.choose(after))
        return outcomes

    def _count_wins(self, wins: int) -> None:
        self.won += wins
        self.options.limits.report(PLAYING, self.won, self.games)
