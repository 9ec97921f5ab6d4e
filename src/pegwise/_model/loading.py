"""Running a user's own code, named as `module:name` or `file.py:name`."""

import importlib
import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from pegwise._model.errors import InputError, printable, quote, unknown

_PACKAGE = str(Path(__file__).parents[1])


@contextmanager
def blaming(what: str, reminder: str = "") -> Iterator[None]:
    """Turn whatever a user's code raises into one line that says where it happened."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if not frame.filename.startswith((_PACKAGE, "<frozen"))]
        place = f" ({Path(own[0].filename).name}, line {own[0].lineno})" if own else ""
        cause = printable(f"{type(error).__name__}: {str(error)[:300]}{place}")
        advice = reminder if isinstance(error, AttributeError | TypeError) else ""
        raise InputError(f"{what}: {cause}. {advice}".strip()) from error


def load_named(text: str, kind: Literal["function", "class"]) -> Any:
    """What the text names. This runs the module, so the text must never come from a stranger."""
    home, _, name = text.strip().rpartition(":")
    if not home or not all(part.isidentifier() for part in name.split(".")):
        raise InputError(f"Write {quote(text)} as module:{kind}, or as file.py:{kind}.")
    with blaming(f"Cannot load {quote(home, 200)}"):
        module = _module(home)
    if module is None:
        raise InputError(f"There is no module {quote(home, 200)}, in this folder or installed.")
    try:
        return reduce(getattr, name.split("."), module)
    except AttributeError:
        of_kind = inspect.isclass if kind == "class" else inspect.isfunction
        known = [key for key, value in vars(module).items() if of_kind(value)]
        raise unknown(f"{kind} in {quote(home)} named", name, known or ["none"]) from None


def _module(home: str) -> ModuleType | None:
    """A file comes before an installed module, so that a user's `test.py` is not Python's."""
    file = Path(home if home.endswith(".py") else f"{home}.py").expanduser().absolute()
    # Last on the path, so that nothing in the folder takes the place of a module that we need.
    folder = str(file.parent if file.is_file() else Path.cwd())
    if folder not in sys.path:
        sys.path.append(folder)
    importlib.invalidate_caches()
    if file.is_file():
        module = ModuleType(f"pegwise_own_{file.stem}")
        module.__file__ = str(file)
        sys.modules[module.__name__] = module
        exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
        return module
    if not all(part.isidentifier() for part in home.split(".")):
        return None
    try:
        return __import__(home, fromlist=["__name__"])
    except ModuleNotFoundError as error:
        if f"{home}.".startswith(f"{error.name}."):
            return None
        raise
