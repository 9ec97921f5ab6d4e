"""What the ending of a file's name promises."""

import os
from pathlib import PurePath

from pegwise._model.errors import InputError, quote

PROMISING = {
    *("png", "svg", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "ico", "avif", "heic"),
    *("pdf", "ps", "eps", "dot", "gv", "mmd", "graphml", "gml", "gexf", "drawio"),
    *("doc", "docx", "odt", "rtf", "ppt", "pptx", "odp", "md", "rst", "tex", "htm", "html"),
    *("csv", "tsv", "xls", "xlsx", "ods", "parquet", "db", "sqlite", "sql", "npy", "npz"),
    *("json", "jsonl", "ndjson", "xml", "yaml", "yml", "toml", "ini", "pkl", "pickle", "lines"),
    *("zip", "tar", "tgz", "bz2", "xz", "zst", "7z", "rar"),
    *("py", "ipynb", "js", "sh", "c", "cpp", "java", "rs"),
}
"""Endings by which other programs open a file. Any text may be `.txt`."""

TREE_FORMS = ("txt", "lines", "csv", "dot", "svg")
"""The endings under which a tree is not JSON."""


def ending_of(path: str | os.PathLike[str]) -> str:
    """Without its dot, and without `.gz`."""
    return PurePath(os.fspath(path).lower().removesuffix(".gz")).suffix.lstrip(".")


def check_ending(path: str | os.PathLike[str], form: str) -> None:
    """Refuse a name that promises another form than the one that the file will have."""
    ending = ending_of(path)
    if ending in PROMISING and ending != form:
        raise InputError(
            f"Cannot write {quote(path, 200)}: it would hold {form.upper()}, and its name promises "
            f"{ending.upper()}. End the name in .{form}."
        )


def tree_form(path: str | os.PathLike[str]) -> str:
    """The form in which a tree is written under this name."""
    ending = ending_of(path)
    if ending in TREE_FORMS:
        return ending
    if ending in PROMISING and ending != "json":
        raise InputError(
            f"Cannot write {quote(path, 200)}: a tree is not written as {ending.upper()}. End the "
            "name in .json, .txt, .lines or .csv, or in .svg or .dot for a picture."
        )
    return "json"
