"""Writing CSV in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable

from pegwise._files.endings import check_ending
from pegwise._files.files import FilePath, write_text
from pegwise._model.errors import printable

_SIGNS = "=+-@'#\uff1d\uff0b\uff0d\uff20"
"""At the start of a cell they make a formula or an error, or are dropped."""
_TRUTHS = {
    *("true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "verdadeiro", "falso"),
    *("vero", "waar", "onwaar", "prawda", "fałsz", "sant", "falskt", "истина", "ложь"),
}
_KEPT_NUMBER = re.compile("0|[1-9][0-9]{0,10}")
_WORD = re.compile(r"[^\W\d_]+")
_OF_A_VALUE = re.compile(
    r"[aeptrz]|[ap]m|kr|(jan|ene|gen|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[yig]|mei|ju[nli]|giu|lug|aug"
    r"|ago|ao[uû]|se[pt]|o[cktu]t|nov|d[eéi][cz])\w*"
)
"""The words that may stand beside the digits of a number, a time, a price or a date."""


def write_csv(path: FilePath, rows: Iterable[Iterable[object]]) -> None:
    check_ending(path, "csv")
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    table = text.getvalue()
    write_text(path, table if table.isascii() else "\ufeff" + table)  # Excel needs the mark.


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return "'" + text if _would_be_altered(text) else text


def _would_be_altered(text: str) -> bool:
    bare = text.strip().lower()
    if bare.startswith(tuple(_SIGNS)) or bare in _TRUTHS:
        return True
    if _KEPT_NUMBER.fullmatch(text) or "=" in text or not any(map(str.isdigit, text)):
        return False
    return all(map(_OF_A_VALUE.fullmatch, _WORD.findall(bare)))
