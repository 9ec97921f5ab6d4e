"""Refuses a command's output files before its work, rather than after it."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from pegwise._files.endings import check_ending, tree_form
from pegwise._files.files import check_writable, is_stream
from pegwise._files.overwriting import check_distinct, check_replaceable


class Writes(NamedTuple):
    """`Annotated[Path | None, Option(...), Writes(...)]`: the option names a file to write."""

    form: str | None = None
    """The ending that suits the file, unless its name chooses the form."""
    format: str | None = None
    """What the file says it is, if it is JSON."""


TREE = Writes(format="pegwise-tree")
STATIC_SET = Writes("json", "pegwise-static")


def with_outputs_checked(command: Callable[..., None]) -> Callable[..., None]:
    """The check runs once the board and the history have been read, and are known as inputs."""
    outputs = {
        name: mark
        for name, parameter in inspect.signature(command).parameters.items()
        for mark in getattr(parameter.annotation, "__metadata__", ())
        if isinstance(mark, Writes)
    }

    @functools.wraps(command)
    def checked(**arguments: Any) -> None:
        named = {name: arguments[name] for name in outputs if arguments[name] is not None}
        files = {"standard output": Path("/dev/stdout")} if named else {}
        for name, path in named.items():
            check_writable(path)
            if not is_stream(path.expanduser()):  # A stream is added to, so it loses nothing.
                is_set = outputs[name] == TREE and arguments.get("static")
                _check(path, STATIC_SET if is_set else outputs[name])
                files[f"--{name}"] = path
        check_distinct(files)
        command(**arguments)

    return checked


def _check(path: Path, output: Writes) -> None:
    is_text = output == TREE and tree_form(path) != "json"
    check_replaceable(path.expanduser(), None if is_text else output.format)
    if output.form:
        check_ending(path, output.form)
