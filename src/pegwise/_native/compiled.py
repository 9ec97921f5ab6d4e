"""The marks on functions that become machine code, and how Python calls them.

Nothing here needs Numba: the marked functions are compiled in another process.
"""

import inspect
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar, cast, get_args, get_type_hints

import numpy as np

from pegwise._model.cached import cached_property
from pegwise._native import loading

Function = TypeVar("Function", bound=Callable[..., Any])
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

FAILED = -(1 << 63)
"""What machine code returns if its kernel raises. Plus n: the nth parameter got a wrong value."""

KERNELS: "list[Kernel[Any, Any]]" = []
INLINED: list[Callable[..., Any]] = []


def inlined(function: Function) -> Function:
    """Compile into the kernels that call it. To Python it stays a plain function."""
    INLINED.append(function)
    return function


def kernel(function: Callable[Arguments, Result]) -> "Kernel[Arguments, Result]":
    """Run as machine code, without the GIL. The annotations are the signature."""
    KERNELS.append(compiled := Kernel(function))
    return compiled


class Parameter(NamedTuple):
    """Of a kernel, or of a named tuple that it takes."""

    name: str
    kind: Any
    """`int`, `bool`, `float`, a named tuple's class, or the dtype of an array."""
    dimensions: int = 0
    fields: "tuple[Parameter, ...]" = ()


class Kernel(Generic[Arguments, Result]):
    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self.function, self.__doc__ = function, function.__doc__

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        return _parameters(self.function, self.function.__name__)

    @cached_property
    def checked(self) -> list[Parameter]:
        """`np.ndarray`, then the parameters and their fields, as the machine code numbers them."""
        return [Parameter("", np.ndarray), *_with_fields(self.parameters)]

    @property
    def symbol(self) -> str:
        """It covers the signature, so that code built for other types is never called."""
        shapes = [
            (each.name, each.dimensions and (each.kind.kind, each.kind.itemsize, each.dimensions))
            for each in self.checked
        ]
        name = f"{self.function.__module__}.{self.function.__name__}".replace(".", "_")
        return f"{name}_{zlib.crc32(repr(shapes).encode()):08x}"

    def __call__(self, *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        values: tuple[object, ...] = arguments
        if named or len(values) != len(self.parameters):
            bound = inspect.signature(self.function).bind(*arguments, **named)
            bound.apply_defaults()
            values = bound.args
        result = self._entry(values)
        if result < FAILED + len(self.checked):
            raise self._failure(result - FAILED)
        return self._converted(result)

    def bind(self, *arguments: Arguments.args, **named: Arguments.kwargs) -> Callable[[], Result]:
        return partial(self, *arguments, **named)

    @cached_property
    def _entry(self) -> Callable[[tuple[object, ...]], int]:
        kinds = tuple(parameter.kind for parameter in self.checked)
        return partial(loading.entry(self.symbol), object.__basicsize__, kinds)

    @cached_property
    def _converted(self) -> Callable[[int], Result]:
        kind = get_type_hints(self.function)["return"]
        return cast(Callable[[int], Result], kind if kind in (int, bool) else lambda _: None)

    def _failure(self, number: int) -> Exception:
        if not number:
            return RuntimeError(f"The kernel {self.function.__name__} raised an exception.")
        name, kind, dimensions, _ = self.checked[number]
        if dimensions:
            return TypeError(f"{name} must be a contiguous {dimensions}-D array of {kind}.")
        return TypeError(f"{name} must be a {kind.__name__}.")


def _parameters(owner: object, path: str) -> tuple[Parameter, ...]:
    hints = get_type_hints(owner, include_extras=True)
    return tuple(_parameter(f"{path}.{name}", hints[name]) for name in hints if name != "return")


def _parameter(name: str, hint: Any) -> Parameter:
    if hint in (int, bool, float):
        return Parameter(name, hint)
    if hasattr(hint, "_fields"):
        return Parameter(name, hint, fields=_parameters(hint, name))
    match get_args(hint):
        case _, int(dimensions), record:
            return Parameter(name, record, dimensions)
        case array, int(dimensions):
            scalar = get_args(array)[-1]  # The scalar type or its dtype, by NumPy's version.
            return Parameter(name, np.dtype(*get_args(scalar) or [scalar]), dimensions)
    raise TypeError(f"{name} must be int, bool, float, a named tuple, or a type from `arrays`.")


def _with_fields(parameters: tuple[Parameter, ...]) -> Iterator[Parameter]:
    for parameter in parameters:
        yield parameter
        yield from _with_fields(parameter.fields)
