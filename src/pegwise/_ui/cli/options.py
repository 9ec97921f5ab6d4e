"""The options that commands share, so that each means the same everywhere."""

import inspect
import os
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from typer import Argument, Option

import pegwise
from pegwise._ui.as_asked import as_asked, note_spelling
from pegwise._ui.cli.groups import From
from pegwise._ui.cli.output import about_input

Read = TypeVar("Read", pegwise.Rules, pegwise.Game)

_FILE_OPTIONS = {
    "words": ("words", "allowed", "length", "fold", "encoding"),
    "weights": ("weights", "encoding"),
}
"""The options that only give a link a file that it needs. Any other must agree with its rules."""


def _completing(names: Iterable[str]) -> Any:
    return lambda incomplete: [name for name in names if name.startswith(incomplete)]


def _writable(path: Path | None) -> Path | None:
    if path is not None and not os.access(path, os.W_OK):
        folder = os.path.expanduser(path.parent)  # noqa: PTH111 (this one cannot raise)
        if not os.access(f"{folder}{os.sep}.", os.W_OK):
            raise typer.BadParameter(f"{folder!r} is not a folder that can be written to.")
    return path


def output_file(help: str) -> Any:
    """An option for a file to write. A bad path is refused before the work, not after it."""
    return Option(help=help, metavar="FILE", dir_okay=False, writable=True, callback=_writable)


def strategy_option(help: str, *names: str) -> Any:
    known = f"{', '.join(pegwise.STRATEGIES)}, or your own MODULE:FUNCTION."
    complete = _completing(pegwise.STRATEGIES)
    return Option(*names, help=f"{help}: {known}", metavar="NAME", autocompletion=complete)


Json = Annotated[bool, Option("--json", help="Print one JSON object, and nothing else.")]
Threads = Annotated[int | None, Option(help="Threads to use. Default: every core.", metavar="N")]
TimeLimit = Annotated[
    float | None, Option(help="Stop after so long, with the best so far.", metavar="SECONDS")
]
OnlyPossible = Annotated[
    bool, Option("--only-possible", help="Guess only codes that may still be the secret.")
]
Opening = Annotated[str | None, Option(help="Force the first guess.", metavar="CODE")]
Seed = Annotated[int, Option(help="The seed of every random choice.", metavar="N")]
SampleSize = Annotated[int, Option(help="Guesses that `sampled` tries.", metavar="N")]
Depth = Annotated[int, Option(help="Moves that `lookahead` looks ahead.", metavar="K")]
Encoding = Annotated[
    str | None, Option(help="Of the text files read, if not UTF-8: cp1251.", metavar="NAME")
]


def _board_options(
    board: Annotated[
        str | None,
        Option(
            help=f"SLOTSxCOLOURS, {', '.join(pegwise.BOARDS)}, or your own MODULE:CLASS. "
            "Default: classic (4x6).",
            metavar="B",
            autocompletion=_completing(pegwise.BOARDS),
        ),
    ] = None,
    colours: Annotated[
        str | None,
        Option("--colours", "--colors", help="Your own, by name: red,green,black.", metavar="LIST"),
    ] = None,
    key_pegs: Annotated[
        str | None, Option(help="The key peg for a fit: black or red.", metavar="COLOUR")
    ] = None,
    symbols: Annotated[
        str | None, Option(help="The colours' symbols, in order: RGBYOP.", metavar="TEXT")
    ] = None,
    blanks: Annotated[bool, Option("--blanks", help="An empty hole (-) is a colour too.")] = False,
    blank_guesses: Annotated[
        bool, Option("--blank-guesses", help="A guess may leave holes empty; a secret never does.")
    ] = False,
    no_repeat: Annotated[bool, Option("--no-repeat", help="No colour twice in a code.")] = False,
    fit_only: Annotated[bool, Option("--fit-only", help="Respond with fit alone.")] = False,
    either_or: Annotated[bool, Option("--either-or", help="Allow pegs such as [ab].")] = False,
    per_slot: Annotated[
        bool, Option("--per-slot", help="Respond with a mark for each slot: G.Y.")
    ] = False,
    hard: Annotated[bool, Option("--hard", help="Words: reuse the letters shown.")] = False,
    words: Annotated[Path | None, Option(help="Words: the secrets.", metavar="FILE")] = None,
    allowed: Annotated[Path | None, Option(help="Words: further guesses.", metavar="FILE")] = None,
    length: Annotated[int | None, Option(help="Words: their length.", metavar="N")] = None,
    fold: Annotated[bool, Option("--fold", help="Words: ignore accents.")] = False,
    weights: Annotated[
        Path | None, Option(help="How likely each secret is: lines of `aabb 2.5`.", metavar="FILE")
    ] = None,
    lies: Annotated[
        int | None, Option(help="Up to N responses may be false; never the win.", metavar="N")
    ] = None,
    encoding: Encoding = None,
) -> dict[str, Any]:
    encoding = encoding if words or allowed or weights else None  # Or else it is the history's.
    return {
        name: value for name, value in locals().items() if value is not None and value is not False
    }


BOARD_OPTIONS = tuple(inspect.signature(_board_options).parameters)

BoardOptions = Annotated[dict[str, Any], From(_board_options)]
"""Those of the board options that were given."""


def rules_of(options: BoardOptions) -> pegwise.Rules | None:
    given = dict(options)
    board = given.pop("board", None)
    if board is not None and ":" in board:
        with redirect_stdout(sys.stderr):  # Its module may print.
            board = pegwise.load_board(board)
    return _noted(pegwise.board(board, **given)) if options else None


def _noted(read: Read) -> Read:
    for note in read.notes:
        typer.echo(note, err=True)
    return read


ChosenRules = Annotated[pegwise.Rules | None, From(rules_of)]
"""The rules that the board options name, or None if none is given."""


def _rules(chosen: ChosenRules) -> pegwise.Rules:
    return chosen or pegwise.board()


Board = Annotated[pegwise.Rules, From(_rules)]

History = Annotated[
    str | None,
    Option(help="A file of turns, a saved game or a link; - is standard input.", metavar="FILE"),
]


def load_game(
    history: str, options: dict[str, Any], encoding: str | None, threads: int | None
) -> pegwise.Game:
    link, needed = pegwise.Game.link_and_needs(history)
    if needed:
        files = {name: options.get(name) for name in ("words", "allowed", "weights", "encoding")}
        game = pegwise.Game.from_link(link, **files, threads=threads)
        if options.keys() <= {option for each in needed for option in _FILE_OPTIONS[each]}:
            return game
    chosen = rules_of(options)
    game = _noted(pegwise.Game.load(history, chosen, encoding=encoding, threads=threads))
    if game.skipped:
        about_input["skipped"] = [line._asdict() for line in game.skipped]
    if chosen is not None and game.rules.record() != chosen.record():
        raise pegwise.InputError(
            f"This saved game brings its own rules, {game.rules.name}, and the board options "
            f"give others, {chosen.name}. Leave those out."
        )
    return game


def _played(
    options: BoardOptions,
    turns: Annotated[
        list[str] | None,
        Argument(help="Each as GUESS=RESPONSE: aabb=1,0.", metavar="TURN", show_default=False),
    ] = None,
    history: History = None,
    encoding: Encoding = None,
    threads: Threads = None,
) -> pegwise.Game:
    if history is None and turns and pegwise.Game.is_link(turns[0]):
        history, *turns = turns
    if history is None:
        game = pegwise.Game(rules_of(options), codemaker="person", threads=threads)
    else:
        game = load_game(history, options, encoding, threads)
    written = " ".join(turns or [game.history])
    if turns:
        game = pegwise.Game(game.rules, [*game.turns, *turns], codemaker="person", threads=threads)
    if game.turns and written:
        note_spelling(game.rules, written, game.turns[-1].guess)
    if (speaking := as_asked(game.rules)).notation.has_names:
        about_input["key"] = {peg.symbol: peg.name for peg in speaking.palette}
    return game


Played = Annotated[pegwise.Game, From(_played)]
"""The game so far: from the board options, `--history` and the turns that follow it."""
