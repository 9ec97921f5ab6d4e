"""Reading a JSON object that anyone may have written."""

import json
from typing import Any, TypeVar

from pegwise._model.errors import InputError, quote

Record = dict[str, Any]
"""A JSON object."""

Value = TypeVar("Value")


def read_record(text: str, format: str, newest: int) -> Record:
    """Parse one of our JSON formats, and check its name and its version."""
    try:
        record = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno} is not valid JSON: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise InputError(f"This is not a {format} file: it is too large or too deep.") from None
    return check_record(record, format, newest)


def check_record(record: Any, format: str, newest: int) -> Record:
    if not isinstance(record, dict) or record.get("format") != format:
        raise InputError(f"This is not a {format} file.")
    version = record.get("version")
    if type(version) is not int or version < 1:
        found = quote(json.dumps(version)) if "version" in record else "missing"
        raise InputError(
            f"In this {format} file, `version` is {found}. It must be a whole number without "
            f"quotation marks, such as {newest}."
        )
    if version > newest:
        raise InputError(
            f"This {format} file has version {quote(version)}, and this release reads up to "
            f"version {newest}. Upgrade pegwise."
        )
    return record


def field(record: Record, key: str, kind: type[Value]) -> Value:
    value = record.get(key)
    if type(value) is not kind:
        raise InputError(f"`{key}` is missing, or is not of type {kind.__name__}.")
    return value


def optional_field(record: Record, key: str, kind: type[Value]) -> Value | None:
    return None if record.get(key) is None else field(record, key, kind)
