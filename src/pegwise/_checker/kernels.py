"""Compiling with Numba, where it is installed. That changes a function's speed, not its meaning."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function, **options: Any) -> Function:
    try:
        import numba

        from . import vectors  # noqa: F401 (It teaches Numba the lanes.)
    except ImportError:
        return function
    compiler = numba.njit(error_model="numpy", nogil=True, no_cfunc_wrapper=True, **options)
    return cast(Function, compiler(function))


def kernel(function: Function) -> Function:
    """One that Python calls."""
    return compiled(function, _nrt=True)


def inner_kernel(function: Function) -> Function:
    """One that only kernels call. It is quicker to compile."""
    return compiled(function, _nrt=True, no_cpython_wrapper=True)


def lean_kernel(function: Function) -> Function:
    """An inner kernel that makes and returns no array, and so need not count references."""
    return compiled(function, _nrt=False, no_cpython_wrapper=True)


def tight_kernel(function: Function) -> Function:
    """A lean kernel that becomes part of its caller."""
    return compiled(function, _nrt=False, no_cpython_wrapper=True, forceinline=True)


def step(function: Function) -> Function:
    """A step of the one kernel that calls it. Numba compiles each kernel again within each caller,
    so large ones are best not nested."""
    return compiled(function, inline="always")
