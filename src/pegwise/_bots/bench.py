"""Playing a bot against seeded secrets, and measuring each of its guesses against the best."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pegwise._bots.copies import Copies
from pegwise._bots.process import Bot, Forfeit
from pegwise._bots.protocol import Question, seconds_for_a_move
from pegwise._bots.report import BotGame, BotReport, report_of
from pegwise._bots.runs import GAME_NOTES, Run, read_game
from pegwise._coach.review.reviewer import review
from pegwise._files.files import FilePath
from pegwise._games.boards import as_rules
from pegwise._model.errors import InputError
from pegwise._model.limits import Limits, Progress
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code
from pegwise._play.game import Game
from pegwise._strategies.evaluation import game_seed, seeded_secrets

GAMES = 100


def evaluate_bot(
    rules: Rules | str,
    command: str | Sequence[str],
    *,
    games: int | None = None,
    seed: int = 0,
    opening: str | None = None,
    guesses: int | None = None,
    move_time: float | None = None,
    review_time: float | None = None,
    folder: FilePath | None = None,
    jobs: int = 1,
    threads: int | None = None,
    progress: Progress | None = None,
) -> BotReport:
    """Play a program against the secrets that `evaluate` draws for the same `games` and `seed`.

    `command` is a line for the shell, or a program and its arguments. It gets `move_time` seconds
    for each answer, and `guesses` in each game. Each game is then reviewed, within any
    `review_time`, and saved in a new run in `folder`, if one is given. If an unfinished
    run there has the same settings, it is resumed. `jobs` copies of the program play at a time.
    A game in which the bot says that it could not answer is left out, and the run is unfinished.
    Raises `InputError` if the bot cannot start, and `Error` if that leaves no game.
    """
    rules, limits = as_rules(rules), Limits.within(threads, None, progress)
    secrets = seeded_secrets(rules, GAMES if games is None else games, seed)
    bots = Copies(command, jobs)
    bench = _Bench(
        rules,
        None if opening is None else rules.read_guess(opening),
        max(20, math.ceil(1.5 * math.log2(rules.size))) if guesses is None else guesses,
        seconds_for_a_move(move_time),
        review_time,
        seed,
        limits.threads,
    )
    settings = {"bot": bots.name, "games": len(secrets), "seed": seed, **bench.settings()}
    run = None if folder is None else Run.resumed_or_new(folder, settings)
    numbers = range(1, len(secrets) + 1)
    saved = (run.load(n, read_game, rules, secrets[n - 1]) for n in numbers) if run else ()
    played = {each.number: each for each in saved if each}
    missing = [number for number in numbers if number not in played]
    with bots:
        limits.report("Playing the bot", len(played), len(secrets))
        for game, unreviewed in bots.map(
            lambda bot, n: bench.play(bot, n, secrets[n - 1]), missing, len(played)
        ):
            # One review at a time, so that its time goes as far with any number of jobs.
            played[unreviewed.number] = reviewed = bench.reviewed(unreviewed)
            if run:
                run.save(reviewed.number, game, {key: getattr(reviewed, key) for key in GAME_NOTES})
            limits.report("Playing the bot", len(played), len(secrets))
    in_order = tuple(played[number] for number in sorted(played))
    report = report_of(rules, bots.name, in_order, run.folder if run else None)
    report = replace(
        report, unanswered=dict(sorted(bots.unanswered.items())), forced_opening=bool(opening)
    )
    if run and not report.unanswered:
        run.finish("pegwise-bot-report", report.record())
    return report


@dataclass(frozen=True)
class _Bench:
    rules: Rules
    opening: Code | None
    guesses: int
    move_time: float
    review_time: float | None
    seed: int
    threads: int

    def __post_init__(self) -> None:
        if self.review_time is not None and not self.review_time >= 0:
            raise InputError("The time for a review must be 0 seconds or more.")
        Game(self.rules, guesses=self.guesses)  # It refuses a bad limit before a run is made.

    def settings(self) -> dict[str, object]:
        """What must be the same for a run to be resumed."""
        keys = ("opening", "guesses", "move_time")
        return {**{key: getattr(self, key) for key in keys}, "rules": self.rules.record()}

    def play(self, bot: Bot, number: int, secret: Code) -> tuple[Game, BotGame]:
        game = Game(
            self.rules, secret=secret, seed=game_seed(self.seed, number - 1), guesses=self.guesses
        )
        illegal: list[str] = []
        contradictions = []
        cause, detail = None, ""
        if self.opening is not None:
            game.play(self.opening)
        try:
            while game.status == "playing":
                question = Question(game, number, self.guesses - len(game.turns))
                guess = question.put_to(bot, self.move_time, illegal)
                if game.warning(guess):
                    contradictions.append(len(game.turns) + 1)
                game.play(guess)
            if game.status == "lost":
                raise Forfeit("out of guesses", f"It had not won after guess {self.guesses}.")
        except Forfeit as forfeit:
            cause, detail = forfeit.cause, forfeit.detail
            game.reveal()
        faults = tuple(illegal), tuple(contradictions)
        return game, BotGame(number, secret, game.turns, cause, detail, *faults, (), True)

    def reviewed(self, game: BotGame) -> BotGame:
        if not game.turns:
            return game
        turns = review(
            self.rules, game.turns, threads=self.threads, time_limit=self.review_time
        ).turns
        lost = tuple(float(turn.lost) for turn in turns)
        return replace(game, lost=lost, lost_exact=all(turn.exact for turn in turns))
