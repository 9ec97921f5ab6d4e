"""What an output may take the place of. Every file that pegwise writes is checked here."""

import gzip
import io
import json
import os
import re
import zlib
from collections.abc import Mapping
from pathlib import Path

from pegwise._model.errors import InputError, quote

GZIP_MARK = b"\x1f\x8b"
HEAD = 1000
"""The bytes that are enough to tell the format of a file as we write it."""
LARGEST = 500_000_000
OTHER_JSON = "JSON"

_FORMAT_FIRST = re.compile(rb'\{\s*"format"\s*:\s*"(pegwise-[a-z-]+)"')
_BEFORE_JSON = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # Byte-order marks, and blanks.

_inputs: set[tuple[int, ...]] = set()
"""The files that this process has read, as they were then."""


def note_input(status: os.stat_result) -> None:
    _inputs.add(_state(status))


def _state(status: os.stat_result) -> tuple[int, ...]:
    """The same by every path and link to a file, until it is changed."""
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


def check_replaceable(target: Path, format: str | None) -> None:
    """`format` is that of the new file if it is JSON. A file of that format may be brought up to
    date. No other JSON file is replaced, and no other file that was read."""
    if not target.is_file():
        return
    held = format_of(contents(target, HEAD))
    if held == OTHER_JSON:  # An editor may have sorted its keys.
        held = _parsed_format(contents(target))
    if held == format and held not in (None, OTHER_JSON):
        return
    if _state(target.stat()) in _inputs:
        reason = "it is an input, which would be lost"
    elif held == OTHER_JSON:
        reason = "it holds JSON of another kind, which would be lost"
    elif held is not None:
        reason = f"it is a {held} file, which would be lost"
    else:
        return
    raise InputError(f"Cannot write {quote(target, 200)}: {reason}. Name another file.")


def check_distinct(outputs: Mapping[str, Path]) -> None:
    """Refuse two outputs, given by their labels, that lead to one file."""
    labels: dict[object, str] = {}
    for label, path in outputs.items():
        target = path.expanduser().resolve()
        identity = _state(target.stat()) if target.exists() else target
        if identity in labels:
            raise InputError(
                f"{labels[identity]} and {label} both lead to {quote(path, 200)}. Give each a file "
                "of its own."
            )
        labels[identity] = label


def contents(target: Path, limit: int = LARGEST) -> bytes:
    """The start of a file that is about to be replaced, unzipped. Nothing if it is unreadable."""
    try:
        if not target.is_file():
            return b""
        with target.open("rb") as file:
            zipped = file.peek().startswith(GZIP_MARK)
            return read_at_most(gzip.GzipFile(fileobj=file) if zipped else file, limit)
    except (OSError, EOFError, zlib.error):
        return b""


def read_at_most(file: io.BufferedIOBase, limit: int) -> bytes:
    """In pieces, since `read` sets aside room for all that it is asked for."""
    data = bytearray()
    while piece := file.read(min(limit - len(data), 1 << 22)):
        data += piece
    return bytes(data)


def format_of(data: bytes) -> str | None:
    """By the start of a file: one of our formats, `OTHER_JSON`, or None if it is not JSON."""
    head = data[:HEAD].lstrip(_BEFORE_JSON)
    if ours := _FORMAT_FIRST.match(head):
        return ours[1].decode()
    return OTHER_JSON if head.startswith((b"{", b"[")) else None


def _parsed_format(data: bytes) -> str | None:
    try:
        record = json.loads(data)
    except (ValueError, RecursionError):  # A tree as text may start with an either-or peg.
        return OTHER_JSON if data.lstrip(_BEFORE_JSON).startswith(b"{") else None
    named = record.get("format") if isinstance(record, dict) else None
    return format_of(json.dumps({"format": named}).encode())
