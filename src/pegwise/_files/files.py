"""Reading files within a limit, and writing them whole or not at all."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from pegwise._files.best_kept import check_no_better
from pegwise._files.endings import check_ending
from pegwise._files.overwriting import (
    GZIP_MARK,
    OTHER_JSON,
    check_replaceable,
    format_of,
    note_input,
)
from pegwise._model.errors import InputError, LimitError, quote

FilePath = str | os.PathLike[str]

MEGABYTE = 1_000_000

_STREAM_FOLDERS = ("/dev", "/dev/fd", "/proc/self/fd")


def read_text(path: FilePath, limit: int = MEGABYTE) -> str:
    """The text of a file in one of our own formats, which are all UTF-8."""
    try:
        return read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(
            f"{quote(path, 200)} is not in UTF-8, as the files of pegwise are. Save it as UTF-8."
        ) from None


def read_bytes(path: FilePath, limit: int = MEGABYTE) -> bytes:
    """The contents of a file, gzipped or not, or of standard input for `-`."""
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limit + 1)
            with suppress(io.UnsupportedOperation):  # A program may have put text in its place.
                note_input(os.fstat(sys.stdin.fileno()))
        else:
            with Path(path).expanduser().open("rb") as file:
                data = file.read(limit + 1)
                note_input(os.fstat(file.fileno()))
        if data.startswith(GZIP_MARK) and len(data) <= limit:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except (OSError, ValueError, RuntimeError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {quote(path, 200)}: {_reason(error)}.") from None
    if len(data) > limit:
        raise LimitError(f"{quote(path, 200)} is over the limit of {limit // MEGABYTE} MB.")
    return data


def check_writable(path: FilePath) -> None:
    """Refuse a path now, rather than after long work whose result it was to hold."""
    try:
        target = Path(path).expanduser()
        if target.is_dir():
            reason = "it is a folder, so name a file in it"
        elif not target.exists() and not target.resolve().parent.is_dir():
            reason = "its folder does not exist"
        elif not os.access(target if target.exists() else target.parent, os.W_OK):
            reason = "permission denied"
        else:
            return
    except (OSError, ValueError, RuntimeError) as error:
        reason = _reason(error)
    raise InputError(f"Cannot write {quote(path, 200)}: {reason}.")


def is_stream(target: Path) -> bool:
    return target.exists() and (not target.is_file() or str(target.parent) in _STREAM_FOLDERS)


@contextmanager
def replacing(path: FilePath, format: str | None = None) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is complete, and never that of an input
    or of JSON in another `format`."""
    check_writable(path)
    try:
        target = Path(path).expanduser()
        if is_stream(target):
            with target.open("ab") as stream:  # A device or a pipe must not be replaced.
                yield stream
            return
        check_replaceable(target, format)
        target = target.resolve()
        draft = target.with_name(f".pegwise-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot write {quote(path, 200)}: {_reason(error)}.") from None


def write_text(path: FilePath, text: str) -> None:
    """Write UTF-8 atomically, gzipped if the name ends in `.gz`."""
    check_writable(path)
    data = text.encode()
    format = format_of(data)
    if format not in (None, OTHER_JSON):
        check_ending(path, "json")
        check_no_better(Path(path).expanduser(), format, text)
    if os.fspath(path).lower().endswith(".gz"):
        data = gzip.compress(data, mtime=0)
    with replacing(path, format) as file:
        file.write(data)


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
