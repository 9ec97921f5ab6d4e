import sys
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from functools import partial
from itertools import product
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

import pegwise
from pegwise._model.errors import plural, quote
from pegwise._ui.as_asked import note_spelling
from pegwise._ui.cli import options
from pegwise._ui.cli.groups import From
from pegwise._ui.cli.output import BAD_INPUT, INTERRUPTED, print_json
from pegwise._ui.cli.outputs import TREE, Writes
from pegwise._ui.entrants import differences
from pegwise._ui.paper import table_form
from pegwise._ui.plot import check_rows

Strategies = Annotated[
    list[str] | None, options.strategy_option("Repeat to compare several. Default: entropy. Any of")
]
Openings = Annotated[
    list[str] | None,
    Option(help="Force the first guess. Repeat to compare several.", metavar="CODE"),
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
    Option(help="The time limit to review each game of a bot. Default: none.", metavar="SECONDS"),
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
Writer = Callable[[list["pegwise.Evaluation"], Path], object]


def _board_names(
    board: Annotated[
        list[str] | None,
        Option(
            help=f"SLOTSxCOLOURS, {', '.join(pegwise.BOARDS)}, or your own MODULE:CLASS. "
            "Repeat to compare several. Default: classic (4x6).",
            metavar="B",
            autocompletion=lambda incomplete: [
                b for b in pegwise.BOARDS if b.startswith(incomplete)
            ],
        ),
    ] = None,
) -> list[str]:
    return board or []


def _fields(
    given: options.BoardOptions,
    names: Annotated[list[str], From(_board_names)],  # Its --board takes the place of the usual.
    play_tree: Annotated[
        list[Path] | None,
        Option(help="Play a saved tree too. It may be repeated.", metavar="FILE"),
    ] = None,
) -> "Fields":
    named = [options.rules_of(given | {"board": name}) for name in dict.fromkeys(names)]
    boards = [rules for rules in named or [options.rules_of(given)] if rules]
    fields: Fields = {rules: {} for rules in boards}
    for path in play_tree or []:
        try:
            tree = pegwise.Tree.load(path)
        except pegwise.InputError as error:
            raise pegwise.InputError(
                f"Cannot play {quote(path, 200)}, which must be a tree saved as JSON:",
                error.message,
            ) from None
        game = tree.rules.plain.record()
        homes = [rules for rules in boards if rules.plain.record() == game]
        if boards and not homes:
            raise pegwise.InputError(
                f"{quote(path, 200)} is a tree of {tree.rules.name}, which is not among the "
                "boards. Add that board, or leave out the board options."
            )
        for rules in homes or [tree.rules]:
            fields.setdefault(rules, {})[str(path)] = tree
    return fields or {pegwise.board(): {}}


Fields = dict[pegwise.Rules, dict[str, "pegwise.Tree"]]
"""Each board, with the saved trees that play on it, by their names."""


def evaluate(
    boards: Annotated[Fields, From(_fields)],
    strategy: Strategies = None,
    opening: Openings = None,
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
        Path | None, options.output_file("Draw the results: .png, .svg or .pdf."), Writes()
    ] = None,
    csv: Annotated[
        Path | None, options.output_file("Write the table as CSV."), Writes("csv")
    ] = None,
    table: Annotated[
        Path | None, options.output_file("Write the table: .csv, .md or .tex."), Writes()
    ] = None,
    each: Annotated[
        Path | None, options.output_file("Write every game as a row of CSV."), Writes("csv")
    ] = None,
    tree: Annotated[
        Path | None,
        options.output_file("Write the tree: .json, .txt, .lines, .csv, .svg or .dot."),
        TREE,
    ] = None,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Play strategies against every secret, and compare them. Or measure a bot.

    Every strategy plays on every board, from every opening.

    \b
    Examples:
      pegwise evaluate --strategy entropy --strategy minimax --plot games.png
      pegwise evaluate --opening aabb --opening aabc --table openings.tex
      pegwise evaluate --board 4x5 --board 4x6 --board 4x7 --plot boards.pdf
      pegwise evaluate --board 8x12 --games 20
      pegwise evaluate --bot "python bot.py" --strategy optimal --games 50
      pegwise evaluate --bot "python bot.py" --mode deduce --jobs 4
    """
    from pegwise._ui.terminal.console import console, progress_bar
    from pegwise._ui.terminal.evaluations import quiz_table

    rules = next(iter(boards))
    openings = list(dict.fromkeys(opening or []))
    trees = sum(map(len, boards.values()))
    if bot is not None and (len(boards) > 1 or len(openings) > 1):
        raise pegwise.InputError("A bot plays one board from one opening. Run it once for each.")
    if mode != "play":
        unfit: dict[str, object] = {"strategy": strategy, "opening": opening, "guesses": guesses}
        unfit |= {"only-possible": only_possible or None, "review-time": review_time}
        unfit |= {"plot": plot, "csv": csv, "tree": tree, "table": table, "each": each}
        unfit |= {"play-tree": trees or None}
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
    if not names and bot is None and (openings or not all(boards.values())):
        names = ["entropy"]
    entrants = len(boards) * len(names) * max(1, len(openings)) + trees
    if tree and (entrants > 1 or games is not None or bot is not None):
        raise pegwise.InputError("--tree needs one strategy and every secret: leave out the rest.")
    if table:
        table_form(table)
    if plot and len(boards) == 1:
        check_rows(entrants + (bot is not None))
    if plot and plot.suffix.lower()[1:] not in pegwise.PLOT_FORMATS:
        raise pegwise.InputError(f"End --plot in one of .{', .'.join(pegwise.PLOT_FORMATS)}.")
    if bot is None and (guesses is not None or review_time is not None):
        raise pegwise.InputError("--guesses and --review-time are for a bot. Add --bot COMMAND.")
    if bot is None and jobs != 1:
        raise pegwise.InputError("--jobs is for a bot. Add --bot COMMAND, or use --threads.")
    if bot is not None and only_possible and not names:
        raise pegwise.InputError("--only-possible is for strategies: a bot chooses for itself.")
    for board, text in product(boards, openings):
        note_spelling(board, text, board.read_guess(text))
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
                opening=openings[0] if openings else None,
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
        play = partial(
            pegwise.evaluate,
            games=games,
            seed=seed,
            sample_size=sample_size,
            depth=depth,
            move_time=move_time,
            threads=threads,
            progress=progress,
        )
        runs: list[Callable[[], pegwise.Evaluation]] = []
        for board, saved in boards.items():
            firsts: list[str | None] = [*dict.fromkeys(map(board.read_guess, openings))]
            for chosen, first in product(strategies, firsts or [None]):
                runs.append(
                    partial(play, board, chosen, opening=first, only_possible=only_possible)
                )
            runs += [partial(play, board, given, name=name) for name, given in saved.items()]
        for run in runs:
            try:
                results.append(run())
            except pegwise.Error as error:
                failures.append(str(error))
            except KeyboardInterrupt:
                interrupted = True
                break
    for cause in dict.fromkeys(failures):
        print(f"pegwise: {cause}", file=sys.stderr)
    if results:
        files: list[tuple[Path | None, Writer]] = [
            (tree, lambda results, path: results[0].tree.save(path)),
            (csv, pegwise.save_csv),
            (table, pegwise.save_table),
            (each, pegwise.save_each),
            (plot, pegwise.save_plot),
        ]
        _report(results, files, json)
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
    files: list[tuple[Path | None, Writer]],
    json: bool,
) -> None:
    from pegwise._ui.terminal.console import console
    from pegwise._ui.terminal.evaluations import evaluation_table

    try:  # The files come first, so that a closed pipe loses none of them.
        for path, write in files:
            if path:
                write(results, path)
    finally:
        if json:
            gaps = [
                {"result": place, "minus": first, **gap.record()}
                for place, first, gap in differences(results)
            ]
            compared = {"differences": gaps} if len(results) > 1 else {}
            print_json({"results": [result.record() for result in results], **compared})
        else:
            console.print(evaluation_table(results))
