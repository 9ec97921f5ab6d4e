"""How a verdict names codes and lists."""

import hashlib
from collections.abc import Iterable

from .reading import Record


def plainly(text: str) -> str:
    """Beyond ASCII, different symbols can look alike. So a verdict gives their numbers too."""
    return text if text.isascii() else f"{text} ({ascii(text)[1:-1]})"


def summary(lines: Iterable[str]) -> Record:
    """How a verdict names a list: its size, and what `LC_ALL=C sort | sha256sum` makes of it."""
    data = [f"{line}\n".encode(errors="surrogatepass") for line in sorted(lines)]
    return {"size": len(data), "sha256": hashlib.sha256(b"".join(data)).hexdigest()}
