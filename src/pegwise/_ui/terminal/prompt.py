"""Reading lines: with editing, history and completion at a terminal, and plainly from a pipe."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from getpass import getpass

Ask = Callable[[str], str]
"""Shows a prompt and gives the line. Raises `EOFError` when the input ends."""

LONGEST_LINE = 10_000


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def line_reader(commands: Mapping[str, Iterable[str] | None]) -> Ask:
    """`commands` gives the words that may follow each command, or None where a file does."""
    if not is_interactive():
        return _read_plainly
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import NestedCompleter, PathCompleter, WordCompleter
    from prompt_toolkit.output import ColorDepth

    class Completer(NestedCompleter):
        def get_completions(self, document, event):  # type: ignore[no-untyped-def]
            if " " in document.text.lstrip():
                return super().get_completions(document, event)
            return WordCompleter(list(commands), WORD=True).get_completions(document, event)

    paths = PathCompleter(expanduser=True)
    following = {
        name: paths if words is None else WordCompleter(list(words))
        for name, words in commands.items()
    }
    editor: PromptSession[str] = PromptSession(
        completer=Completer(dict(following)),
        complete_while_typing=False,
        erase_when_done=True,
        reserve_space_for_menu=4,
        color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
    )
    return editor.prompt


def agrees(question: str) -> bool:
    try:
        return line_reader({})(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def read_hidden(prompt: str) -> str:
    """A line that is neither shown nor remembered."""
    return getpass(prompt) if sys.stdin.isatty() else _read_plainly(prompt)


def _read_plainly(prompt: str) -> str:
    sys.stdout.flush()
    line = rest = sys.stdin.readline(LONGEST_LINE)
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(LONGEST_LINE)
    if not line:
        raise EOFError
    return line.lstrip("\ufeff")
