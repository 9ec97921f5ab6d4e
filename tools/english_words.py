"""Make the shipped English word list from SCOWL: `python -m tools.english_words`.

It reads Debian's `scowl` package, version 2020.12.07. SCOWL sorts words into levels, from 10 for
the commonest to 95 for the rarest, and keeps names and abbreviations apart from them.
"""

import argparse
import codecs
import re
import unicodedata
from pathlib import Path

NAME = "english-1"
SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
SHIPPED = Path(__file__).parents[1] / "src/pegwise/_games/words/english"

EVERYDAY, COMMON, KNOWN, LEGAL = 20, 40, 50, 80
"""SCOWL levels."""

LEFT_OUT = Path(__file__).with_name("left_out.txt")
VEILED = ("slurs", "offensive")


def scowl_words(folder: Path, level: int, spellings: str = "english|american") -> set[str]:
    words: set[str] = set()
    for path in folder.iterdir():
        name = re.fullmatch(rf"(?:{spellings})-words\.(\d+)", path.name)
        if name and int(name[1]) <= level:
            words.update(re.findall(r"(?m)^[a-z]+$", path.read_text("utf-8")))
    return words


def without_accents(path: Path) -> str:
    return unicodedata.normalize("NFD", path.read_text("utf-8")).encode("ascii", "ignore").decode()


def stems(word: str, ending: str) -> set[str]:
    """What the word would be without an ending, by the regular rules of spelling."""
    if not word.endswith(ending):
        return set()
    stem = word.removesuffix(ending)
    if ending == "s":
        return set() if stem.endswith("s") else {stem}
    undoubled = stem[:-1] if stem[-1] == stem[-2] else stem
    return {stem, stem + "e", undoubled, re.sub("i$", "y", stem), re.sub("v$", "f", stem)}


def is_plural(word: str, known: set[str]) -> bool:
    return not known.isdisjoint(stems(word, "s") | stems(word, "es"))


def is_past(word: str, known: set[str]) -> bool:
    """`speed` is none, since nobody is `speeing`."""
    return any(
        not known.isdisjoint({stem + "ing", stem.removesuffix("e") + "ing", word[:-2] + "ing"})
        for stem in stems(word, "ed") & known
    )


def is_comparative(word: str, known: set[str]) -> bool:
    return word[:-1] + "st" in known and not known.isdisjoint(stems(word, "er"))


def left_out() -> dict[str, set[str]]:
    """The words in each section of `left_out.txt`."""
    sections = re.findall(r"(?m)^\[(.*)\]([^\[]*)", LEFT_OUT.read_text())
    return {
        name: set((codecs.decode(words, "rot13") if name in VEILED else words).split())
        for name, words in sections
    }


def make(folder: Path = SCOWL) -> dict[str, str]:
    """The text of each file of the list, by its name."""
    everyday, common, known = (scowl_words(folder, level) for level in (EVERYDAY, COMMON, KNOWN))
    unwanted = left_out()
    legal = {word for word in scowl_words(folder, LEGAL, r"\w+") if len(word) == 5}
    legal -= unwanted["slurs"]  # Not even as guesses, so that no hint ever suggests one.
    secrets = {
        word
        for word in (common & legal).difference(*unwanted.values())
        if not is_plural(word, known) and not is_past(word, known)
        if word in everyday or not is_comparative(word, known)
    }
    parts = {"secrets": secrets, "allowed": legal - secrets}
    return {f"{NAME}-{part}.txt": "\n".join(sorted(words)) + "\n" for part, words in parts.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=SCOWL, help="the folder of SCOWL's lists")
    parser.add_argument("--notice", type=Path, default=NOTICE, help="SCOWL's copyright file")
    arguments = parser.parse_args()
    if not arguments.scowl.is_dir():
        parser.error(f"{arguments.scowl} is missing. Install Debian's scowl, or set --scowl.")
    for name, text in make(arguments.scowl).items():
        (SHIPPED / name).write_text(text, newline="\n")
        print(f"{name}: {len(text.split()):,} words")
    (SHIPPED / "NOTICE").write_bytes(arguments.notice.read_bytes())


if __name__ == "__main__":
    main()
