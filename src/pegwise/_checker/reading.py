"""Reading a file and its fields, and the two ways in which that can fail."""

import gzip
import json
import zlib
from itertools import islice
from pathlib import Path
from typing import Any

Record = dict[str, Any]
MAX_BYTES = 600_000_000
MAX_BRACKETS = 12_000_000  # Ten million claims take about 6 GB.
VERSIONS = {"pegwise-tree": 1, "pegwise-static": 1, "pegwise-proof": 4}  # The latest of each.


class InvalidError(Exception):
    """The file does not show what it says."""


class UnreadableError(Exception):
    """The file is no tree or proof that can be checked."""


def require(truth: object, otherwise: str) -> None:
    if not truth:
        raise InvalidError(otherwise)


def field(record: Any, key: str, kind: type, *default: Any) -> Any:
    """A value of the right type from a JSON object. With a default, it may be left out."""
    require(type(record) is dict, f"An object with `{key}` is expected.")
    if default and record.get(key) is None:
        return default[0]
    require(type(record.get(key)) is kind, f"`{key}` is missing, or is no {kind.__name__}.")
    return record[key]


def only(record: Any, keys: str) -> None:
    """Refuse a key that would go unchecked, as a reader might take it to be part of the verdict."""
    require(type(record) is dict, "An object is expected.")
    for key in record:
        require(key in keys.split(), f"The key {key!r:.60} is not known there.")


def texts(values: list[Any], most: int, name: str) -> tuple[str, ...]:
    require(len(values) <= most and {*map(type, values)} <= {str}, f"{name}: up to {most} texts.")
    return tuple(values)


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            # In pieces, since `read` sets aside room for all that it is asked for.
            pieces = iter(lambda: stream.read(2**20), b"")
            data = b"".join(islice(pieces, 1 + MAX_BYTES // 2**20))
    except (OSError, EOFError, zlib.error) as error:
        raise UnreadableError(f"{getattr(error, 'strerror', None) or error}.") from None
    if len(data) > MAX_BYTES or sum(map(data.count, b"[{")) > MAX_BRACKETS:
        limits = f"{MAX_BYTES // 10**6} MB unzipped, or {MAX_BRACKETS:,} brackets"
        raise UnreadableError(f"It is over the limit of {limits}.")
    return data


def parse(data: bytes) -> Record:
    try:
        record = json.loads(data)
    except (ValueError, RecursionError):
        raise UnreadableError("It is not JSON, or is cut short, or is nested too deep.") from None
    if type(record) is not dict or record.get("format") not in [*VERSIONS]:
        raise UnreadableError("It is neither a pegwise-tree, a pegwise-proof nor a pegwise-static.")
    if type(record.get("version")) is not int or record["version"] < 1:
        raise UnreadableError("`version` must be a whole number, such as 1, with no quotes.")
    if record["version"] > VERSIONS[record["format"]]:
        raise UnreadableError(f"Version {record['version']} is not known. Upgrade pegwise.")
    return record
