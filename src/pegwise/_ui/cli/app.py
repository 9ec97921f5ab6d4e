"""Gathers the commands, and turns what goes wrong in them into messages and exit statuses."""

import functools
import importlib
import io
import os
import re
import sys
import threading
from collections import Counter
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

import pegwise
from pegwise._ui.as_asked import spellings
from pegwise._ui.cli.groups import expanded
from pegwise._ui.cli.options import BOARD_OPTIONS
from pegwise._ui.cli.output import BAD_INPUT, INTERRUPTED, NO, about_input
from pegwise._ui.cli.outputs import with_outputs_checked

COMMANDS = (
    *("play", "assist", "web", "review", "puzzle"),
    *("score", "possible", "split", "best", "evaluate"),
    *("solve", "combine", "bound", "verify"),
)
OWN_OPTIONS = ("-h", "--help", "--version", "--install-completion", "--show-completion")

app = typer.Typer(
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def run(arguments: list[str]) -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    try:
        app(with_default_command(arguments), prog_name="pegwise")
    except SystemExit as end:
        # Python's own shutdown can crash under a thread that is still compiling.
        if any(thread.daemon for thread in threading.enumerate()):
            sys.stdout.flush()
            os._exit(end.code if isinstance(end.code, int) else 0)
        raise


def with_default_command(arguments: list[str]) -> list[str]:
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in OWN_OPTIONS):
        return ["play", *arguments]
    return arguments


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """A code that starts with an empty hole is no option, as a space before it shows."""
        options = {f: p for p in self.get_params(ctx) for f in (*p.opts, *p.secondary_opts)}
        holes = {"--blanks", "--blank-guesses"}.intersection(args)
        code = re.compile(r"-(?!-?$)" if holes else r"-[^=]*=\d+,\d+$")

        def spaced(before: str, word: str) -> str:
            is_value = not getattr(options.get(before), "is_flag", True)
            is_option = get_close_matches(word.partition("=")[0], options, cutoff=0.85)
            return f" {word}" if code.match(word) and not (is_option or is_value) else word

        words = [*map(spaced, ["", *args], args)]
        if not ctx.resilient_parsing:
            self._refuse_repeats(ctx, words)
        return super().parse_args(ctx, words)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """The command's own options come first, and then those that all commands share."""
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": [], "Board": []}
        for parameter in self.get_params(ctx):
            if not (record := parameter.get_help_record(ctx)):
                continue
            if parameter.param_type_name == "argument":  # Typer would add its type in Python.
                sections["Arguments"].append((record[0].partition(" <")[0], record[1]))
            else:
                sections["Board" if parameter.name in BOARD_OPTIONS else "Options"].append(record)
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def _refuse_repeats(self, ctx: Any, words: list[str]) -> None:
        """The parser would keep the last value of an option, and drop the others unsaid."""
        given: list[Any] = self.make_parser(ctx).parse_args(args=[*words])[2]
        for option, times in Counter(given).items():
            if times > 1 and not (option.is_flag or option.multiple):
                ctx.fail(
                    f"{option.opts[0]} is given more than once, but takes one value. Keep one."
                )


def _print_version(wanted: bool) -> None:
    if wanted:
        print("pegwise", pegwise.__version__)
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_print_version)
    ] = False,
) -> None:
    """Play, understand and solve Mastermind. With no command, start a game.

    \b
    Examples:
      pegwise
      pegwise best aabb=1,0
      pegwise solve --board 4x7
    """
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _guarded(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def guarded(**arguments: Any) -> None:
        about_input.clear()
        spellings.clear()
        try:
            try:
                command(**arguments)
            finally:
                sys.stdout.flush()
        except pegwise.Error as error:
            print(f"pegwise: {error}", file=sys.stderr)
            said_no = isinstance(error, pegwise.ContradictionError)
            raise typer.Exit(NO if said_no else BAD_INPUT) from None
        except KeyboardInterrupt:
            raise typer.Exit(INTERRUPTED) from None
        except MemoryError:
            print("pegwise: Out of memory. Choose a smaller board or --memory.", file=sys.stderr)
            raise typer.Exit(BAD_INPUT) from None
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            print(f"pegwise: The system refused: {error}.", file=sys.stderr)
            raise typer.Exit(BAD_INPUT) from None

    return guarded


for _name in COMMANDS:
    _module = importlib.import_module(f"pegwise._ui.cli.commands.{_name}")
    _command = with_outputs_checked(getattr(_module, _name))
    app.command(_name, cls=_Command)(_guarded(expanded(_command)))
