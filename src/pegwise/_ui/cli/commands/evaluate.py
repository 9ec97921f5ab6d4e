import sys
from collections import Counter
from collections.abc import Mapping
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

import pegwise
from pegwise._model.errors import plural
from pegwise._ui.as_asked import note_spelling
from pegwise._ui.cli import options
from pegwise._ui.cli.output import BAD_INPUT, INTERRUPTED, print_json
from pegwise._ui.cli.outputs import TREE, Writes

Strategies = Annotated[
    list[str] | None, options.strategy_option("Repeat to compare several. Default: entropy. Any of")
]
Bot = Annotated[
    str | None,
    Option(help="Measure a program: it reads JSON lines and writes guesses.", metavar="COMMAND"),
]
Games = Annotated[
    int | None,
    Option(help="Play so many seeded secrets. Default: all; with a bot, 100.", metavar="N"),
]
MoveTime = Annotated[
    float | None, Option(help="The time limit for each move. A bot gets 30.", metavar="SECONDS")
]
Guesses = Annotated[
    int | None,
    Option(help="A bot loses after so many. Default: 20, more on huge boards.", metavar="N"),
]
ReviewTime = Annotated[
    float | None,
    Option(help="The time limit to review each game of a bot. Default: 10.", metavar="SECONDS"),
]
Mode = Annotated[
    str,
    Option(
        "--mode",
        help="A bot may play, or answer puzzles: deduce, choose or choose-close.",
        metavar="MODE",
    ),
]
Grade = Annotated[
    str | None,
    Option("--grade", help="Of the puzzles: easy, medium or hard. Default: all.", metavar="GRADE"),
]
Jobs = Annotated[int, Option(help="Run so many copies of the bot at a time.", metavar="N")]
Save = Annotated[Path, Option(help="Where a bot's runs are saved, and resumed.", metavar="FOLDER")]


def evaluate(
    rules: options.Board,
    strategy: Strategies = None,
    opening: options.Opening = None,
    only_possible: options.OnlyPossible = False,
    games: Games = None,
    seed: options.Seed = 0,
    sample_size: options.SampleSize = 100,
    depth: options.Depth = 2,
    move_time: MoveTime = None,
    bot: Bot = None,
    mode: Mode = "play",
    grade: Grade = None,
    jobs: Jobs = 1,
    guesses: Guesses = None,
    review_time: ReviewTime = None,
    save: Save = Path("bot-games"),
    plot: Annotated[
        Path | None, options.output_file("Draw the histograms: .png, .svg or .pdf."), Writes()
    ] = None,
    csv: Annotated[
        Path | None, options.output_file("Write the table as CSV."), Writes("csv")
    ] = None,
    tree: Annotated[
        Path | None, options.output_file("Write the tree: .json, .txt, .lines, .csv or .dot."), TREE
    ] = None,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Play strategies against every secret, and compare them. Or measure a bot.

    \b
    Examples:
      pegwise evaluate --strategy entropy --strategy minimax --plot games.png
      pegwise evaluate --board 8x12 --games 20
      pegwise evaluate --bot "python bot.py" --strategy optimal --games 50
      pegwise evaluate --bot "python bot.py" --mode deduce --jobs 4
    """
    from pegwise._ui.terminal.console import console, progress_bar
    from pegwise._ui.terminal.evaluations import quiz_table

    if mode != "play":
        unfit: dict[str, object] = {"strategy": strategy, "opening": opening, "guesses": guesses}
        unfit |= {"only-possible": only_possible or None, "review-time": review_time}
        unfit |= {"plot": plot, "csv": csv, "tree": tree}
        if bot is None:
            raise pegwise.InputError("--mode is for a bot. Add --bot COMMAND.")
        if flags := [f"--{flag}" for flag, value in unfit.items() if value is not None]:
            raise pegwise.InputError(f"Leave out {', '.join(flags)}, or use --mode play.")
        with progress_bar() as progress:
            quiz = pegwise.quiz_bot(
                rules,
                bot,
                mode,
                grade=grade,
                games=games,
                seed=seed,
                move_time=move_time,
                folder=save,
                jobs=jobs,
                progress=progress,
            )
        if json:
            print_json({"results": [quiz.record()]})
        else:
            console.print(quiz_table(quiz))
        if quiz.unanswered:
            print(f"pegwise: {_unfinished(quiz.unanswered)}", file=sys.stderr)
            raise Exit(BAD_INPUT)
        return
    if grade is not None:
        raise pegwise.InputError("--grade is for puzzles. Add --mode deduce, or --mode choose.")
    names = strategy or []
    if not names and bot is None:
        names = ["entropy"]
    if tree and (len(names) > 1 or games is not None or bot is not None):
        raise pegwise.InputError("--tree needs one strategy and every secret: leave out the rest.")
    if plot and plot.suffix.lower()[1:] not in pegwise.PLOT_FORMATS:
        raise pegwise.InputError(f"End --plot in one of .{', .'.join(pegwise.PLOT_FORMATS)}.")
    if bot is None and (guesses is not None or review_time is not None):
        raise pegwise.InputError("--guesses and --review-time are for a bot. Add --bot COMMAND.")
    if bot is None and jobs != 1:
        raise pegwise.InputError("--jobs is for a bot. Add --bot COMMAND, or use --threads.")
    if bot is not None and only_possible and not names:
        raise pegwise.InputError("--only-possible is for strategies: a bot chooses for itself.")
    if opening:
        note_spelling(rules, opening, rules.read_guess(opening))
    results: list[pegwise.Evaluation] = []
    failures: list[str] = []
    interrupted = False
    # What a user's own strategy prints must not mix with the results.
    with progress_bar() as progress, redirect_stdout(sys.stderr):
        strategies = [pegwise.load_strategy(name) for name in names]
        if bot is not None:
            report = pegwise.evaluate_bot(
                rules,
                bot,
                games=games,
                seed=seed,
                opening=opening,
                guesses=guesses,
                move_time=move_time,
                review_time=review_time,
                folder=save,
                jobs=jobs,
                threads=threads,
                progress=progress,
            )
            results.append(report)
            games = report.games + len(report.unanswered)
            if report.unanswered:
                failures.append(_unfinished(report.unanswered))
        for each in strategies:
            try:
                result = pegwise.evaluate(
                    rules,
                    each,
                    opening=opening,
                    only_possible=only_possible,
                    games=games,
                    seed=seed,
                    sample_size=sample_size,
                    depth=depth,
                    move_time=move_time,
                    threads=threads,
                    progress=progress,
                )
                results.append(result)
            except pegwise.Error as error:
                failures.append(str(error))
            except KeyboardInterrupt:
                interrupted = True
                break
    for cause in dict.fromkeys(failures):
        print(f"pegwise: {cause}", file=sys.stderr)
    if results:
        _report(results, tree, csv, plot, json)
    if interrupted or failures:
        raise Exit(INTERRUPTED if interrupted else BAD_INPUT)


def _unfinished(unanswered: Mapping[int, str]) -> str:
    reasons = Counter(unanswered.values()).most_common(3)
    lines = [
        f"The run is unfinished. The bot could not answer in {plural(len(unanswered), 'game')}:"
    ]
    lines += [f"  {plural(games, 'game')}: {reason}" for reason, games in reasons]
    return "\n".join([*lines, "Give the same command again to play those that are missing."])


def _report(
    results: list["pegwise.Evaluation"],
    tree: Path | None,
    csv: Path | None,
    plot: Path | None,
    json: bool,
) -> None:
    from pegwise._ui.terminal.console import console
    from pegwise._ui.terminal.evaluations import evaluation_table

    try:  # The files come first, so that a closed pipe loses none of them.
        if tree:
            results[0].tree.save(tree)
        if csv:
            pegwise.save_csv(results, csv)
        if plot:
            pegwise.save_plot(results, plot)
    finally:
        if json:
            print_json({"results": [result.record() for result in results]})
        else:
            console.print(evaluation_table(results))
