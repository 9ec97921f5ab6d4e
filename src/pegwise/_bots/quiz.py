"""Setting a bot puzzles, whose secret it must name or choose. After MastermindEval, by Golde,
Haller, Barth and Akbik (arXiv:2503.05891)."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from pegwise._bots.copies import Copies
from pegwise._bots.process import Bot, Forfeit
from pegwise._bots.protocol import LABELS, Question, seconds_for_a_move
from pegwise._bots.quiz_report import Attempt, QuizReport
from pegwise._bots.runs import Run, read_attempt
from pegwise._coach.deduction.constraints import GRADES
from pegwise._coach.puzzles.setter import Puzzle, puzzle
from pegwise._files.files import FilePath
from pegwise._games.boards import as_rules
from pegwise._model.errors import InputError, LimitError, unknown
from pegwise._model.limits import Limits, Progress
from pegwise._model.rules import Rules
from pegwise._model.seeds import seeded_number
from pegwise._model.vocabulary import Code
from pegwise._play.game import Game

MODES = ("deduce", "choose", "choose-close")
PUZZLES = 100
MAX_PUZZLES = 10_000
DRAWS = 200


def quiz_bot(
    rules: Rules | str,
    command: str | Sequence[str],
    mode: str = "deduce",
    *,
    grade: str | None = None,
    games: int | None = None,
    seed: int = 0,
    move_time: float | None = None,
    folder: FilePath | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
) -> QuizReport:
    """Set a program `games` puzzles: of one `grade`, or of each that the board has, in turn.

    It must `deduce` the secret, or `choose` it from four codes, which in `choose-close` are much
    alike. Every mode has the same puzzles for a seed. All else is as in `evaluate_bot`.
    """
    rules, limits = as_rules(rules), Limits.within(progress=progress)
    bots, seconds = Copies(command, jobs), seconds_for_a_move(move_time)
    games = PUZZLES if games is None else games
    if mode not in MODES:
        raise unknown("mode", mode, MODES)
    if not 1 <= games <= MAX_PUZZLES:
        raise InputError(f"The number of puzzles must be from 1 to {MAX_PUZZLES:,}.")
    grades = _grades(rules) if grade is None else [grade]
    unasked = {}
    for number in range(1, games + 1):  # All first, so that no run fails when half paid for.
        limits.report("Setting puzzles", number - 1, games)
        own_seed = seeded_number(2**32, "quiz", seed, number)
        made = puzzle(rules, grades[(number - 1) % len(grades)], seed=own_seed)
        choices = () if mode == "deduce" else _choices(made, close=mode == "choose-close")
        unasked[number] = Attempt(number, made, choices)
    settings = {"bot": bots.name, "games": games, "seed": seed, "rules": rules.record()}
    settings |= {"mode": mode, "grade": grade, "move_time": seconds}
    run = None if folder is None else Run.resumed_or_new(folder, settings)
    saved = (run.load(number, read_attempt, rules) for number in unasked) if run else ()
    asked = {each.number: each for each in saved if each}
    missing = [number for number in unasked if number not in asked]
    with bots:
        limits.report("Asking the bot", len(asked), games)
        for attempt in bots.map(
            lambda bot, n: _ask(bot, unasked[n], mode, seconds), missing, len(asked)
        ):
            asked[attempt.number] = attempt
            if run:
                run.save(attempt.number, _game(attempt.puzzle), attempt.record())
            limits.report("Asking the bot", len(asked), games)
    attempts = tuple(asked[number] for number in sorted(asked))
    unanswered = dict(sorted(bots.unanswered.items()))
    report = QuizReport(rules, bots.name, mode, attempts, run.folder if run else None, unanswered)
    if run and not unanswered:
        run.finish("pegwise-bot-quiz", report.record())
    return report


def _grades(rules: Rules) -> Sequence[str]:
    """A small board may lack a grade. If a board has none, setting the first puzzle says why."""
    grades = []
    for grade in GRADES:
        with suppress(LimitError):
            grades.append(puzzle(rules, grade).grade)
    return grades or GRADES


def _choices(puzzle: Puzzle, close: bool) -> tuple[Code, ...]:
    """The secret and three other codes that no clue has guessed, in a seeded order.

    Close ones all differ in the same slots, as few as can be. If each differed from the secret in
    a slot of its own, the secret would be the one in their midst, and the clues needless.
    """
    rules = puzzle.rules
    taken = {puzzle.secret, *(turn.guess for turn in puzzle.turns)}
    slots = sorted(range(rules.slots), key=lambda s: seeded_number(2**32, "slot", puzzle.seed, s))
    for free in range(1 if close else rules.slots, rules.slots + 1):
        others = (c for c in _redrawn(puzzle, slots[:free]) if c not in taken)
        if len(found := [*islice(others, len(LABELS) - 1)]) == len(LABELS) - 1:
            found.insert(seeded_number(len(LABELS), "place", puzzle.seed), puzzle.secret)
            return tuple(found)
    raise InputError(f"{rules.name} has too few codes for a choice. Choose a larger board.")


def _redrawn(puzzle: Puzzle, slots: Sequence[int]) -> Iterator[Code]:
    """Different legal codes that are like the secret but in these slots."""
    rules, seen = puzzle.rules, set()
    for draw in range(DRAWS):
        drawn = rules.secret_at(seeded_number(rules.size, "choice", puzzle.seed, draw))
        pairs = enumerate(zip(rules.pegs(puzzle.secret), rules.pegs(drawn), strict=True))
        code = "".join(pair[slot in slots].symbol for slot, pair in pairs)
        if code not in seen:
            seen.add(code)
            with suppress(InputError):
                yield rules.notation.read_secret(code)


def _game(puzzle: Puzzle) -> Game:
    return Game(puzzle.rules, puzzle.turns, secret=puzzle.secret)


def _ask(bot: Bot, attempt: Attempt, mode: str, seconds: float) -> Attempt:
    question = Question(_game(attempt.puzzle), attempt.number, 1, mode, attempt.choices)
    illegal: list[str] = []
    try:
        attempt = replace(attempt, answer=question.put_to(bot, seconds, illegal))
    except Forfeit as forfeit:
        attempt = replace(attempt, cause=forfeit.cause, detail=forfeit.detail)
    if attempt.answer and not attempt.won:
        said = question.spoken.say(attempt.answer)
        detail = question.game.warning(said) or f"{said} is never the secret."
        attempt = replace(attempt, cause="wrong", detail=detail)
    return replace(attempt, illegal=tuple(illegal))
