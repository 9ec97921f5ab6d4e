"""Every line that Numba compiles. It is optional: see docs/developing/compiled-code.md."""

import os


def available() -> bool:
    """Whether kernels can be called. The first call loads them, or compiles them if it must."""
    if os.environ.get("PEGWISE_PLAIN"):
        return False
    from pegwise._native import loading

    return loading.library() is not None
