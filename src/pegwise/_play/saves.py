"""The saved game, as a file and as a link."""

import base64
import json
import os
import re
import zlib
from typing import Any

from pegwise._files.decoding import Decoded, decode
from pegwise._files.files import MEGABYTE, FilePath, read_bytes
from pegwise._games.boards import stored_rules
from pegwise._games.linked import Files, files_needed
from pegwise._games.words.spelling import letters
from pegwise._model.errors import InputError, LimitError, quote
from pegwise._model.records import Record, check_record, field, optional_field, read_record
from pegwise._model.rules import Rules
from pegwise._reading.lines import check_size

FORMAT = "pegwise-game"
VERSION = 1
HEADER: Record = {"format": FORMAT, "version": VERSION}

MAX_BYTES = 20 * MEGABYTE
"""Room for a game that carries its own word list."""

LINK_VERSION = "1"
MAX_LINK_BYTES = MEGABYTE
_ADDRESS = re.compile(r"(?:#|%23)/game/")
_WRAPPING = "<>()\"'`.,!"


def read(record: Any, rules: Rules | str | None) -> tuple[Record, bool]:
    """The arguments of `Game`, and whether it was revealed. Trusts nothing in the record."""
    check_record(record, FORMAT, VERSION)
    turns = field(record, "turns", list)
    if not all(isinstance(turn, str) for turn in turns):
        raise InputError("Each of `turns` must be text, such as `aabb=1,0`.")
    rules = stored_rules(record.get("rules"), rules)
    arguments = {"rules": rules, "turns": turns, "codemaker": field(record, "codemaker", str)}
    for key, kind in (("secret", str), ("seed", int), ("guesses", int)):
        arguments[key] = optional_field(record, key, kind)
    if arguments["codemaker"] == "computer" and arguments["secret"] is None:
        raise InputError("`secret` is missing.")
    return arguments, record.get("revealed") is True


def to_text(record: Record) -> str:
    return json.dumps(record, ensure_ascii=False, indent=1) + "\n"


def read_file(path: FilePath, encoding: str | None) -> Decoded:
    """A saved game is in UTF-8. Only it may be large, and a large history is not even decoded."""
    data = read_bytes(path, MAX_BYTES)
    if FORMAT.encode() not in data.replace(b"\0", b""):
        check_size(len(data))
    is_ours = f'"{FORMAT}"'.encode() in data
    return decode(data, path, encoding or ("utf-8" if is_ours else None))


def is_saved_game(text: str) -> bool:
    """Or meant as one. Other JSON may be a history, with a `guess` in each turn."""
    of_turns = '"guess"' in text.lower() and '"format"' not in text
    return (text.lstrip().startswith("{") and not of_turns) or f'"{FORMAT}"' in text


def from_text(text: str) -> Record:
    """A game pasted from a chat may still have its code fence."""
    return read_record(re.sub(r"(?m)^```.*", "", text), FORMAT, VERSION)


def to_link(record: Record) -> str:
    kept = {key: value for key, value in record.items() if value is not None and key != "format"}
    packed = zlib.compress(json.dumps(kept, ensure_ascii=False, separators=(",", ":")).encode())
    return f"{LINK_VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def is_link(text: str) -> bool:
    """Whether the text is meant as a link, whole or not. All zlib's output here begins with eJ."""
    start = text.lstrip()[:1000].lstrip(_WRAPPING)
    return bool(re.match(rf"[0-9]{{1,9}}\.eJ[\w-]{{20}}|[^\s{{]*{_ADDRESS.pattern}", start))


def link_and_needs(path: str) -> tuple[str, list[str]]:
    """The link in a file or in the place of its path, and the files that it needs. No stream is
    read, since it could not be read again."""
    is_file = os.path.isfile(path)  # noqa: PTH113 (this one cannot raise)
    text = read_bytes(path, MAX_BYTES).decode("utf-8-sig", "replace") if is_file else path
    return (text, files_needed(from_link(text).get("rules"))) if is_link(text) else ("", [])


def with_files(record: Record, files: Files) -> Record:
    """A link's record, with the words and the weights that it only names."""
    check_record(record, FORMAT, VERSION)
    codes = [str(turn).partition("=")[0] for turn in field(record, "turns", list)]
    code = optional_field(record, "secret", str) or next(iter(codes), "")
    rules = files.rules_of(record.get("rules"), len(letters(code)) or None)
    return record | {"rules": rules.record()}


def from_link(link: str) -> Record:
    """A link may come after its address, in brackets or quotes, and broken into lines."""
    bare = "".join(_ADDRESS.split(link)[-1].split()).strip(_WRAPPING)
    parts = re.fullmatch(r"([0-9]{1,9})\.([\w-]+)", bare, re.ASCII)
    if parts and parts[1] != LINK_VERSION:
        raise InputError(f"This link has version {quote(parts[1])}. Upgrade pegwise to open it.")
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(parts[2] + "==") if parts else b""
        text = unpacker.decompress(packed, MAX_LINK_BYTES)
        if unpacker.unconsumed_tail:
            raise LimitError("This link is over the limit of 1 MB. Share a saved game instead.")
        record = json.loads(text) if unpacker.eof else None
    except (ValueError, zlib.error, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise InputError("This link is damaged or cut short. Copy the whole of it.")
    return {"format": FORMAT, **record}
