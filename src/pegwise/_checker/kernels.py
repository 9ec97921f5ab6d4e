"""Compiling with Numba where it is installed, and the types that kernels use."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Whole = int | np.int64  # Kernels say `np.int64` where Numba would compile twice, or lose the sign.
Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function, inner: bool = False) -> Function:
    """Compile a function. This changes its speed, and not its meaning."""
    try:
        import numba
    except ImportError:
        return function
    options = {"nogil": True, "no_cfunc_wrapper": True, "no_cpython_wrapper": inner}
    return cast(Function, numba.njit(function, error_model="numpy", **options))


def inner_kernel(function: Function) -> Function:
    """The same, for one that only kernels call. It is quicker to compile."""
    return kernel(function, inner=True)
