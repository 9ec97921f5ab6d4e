"""Make the lists of the board `daily` from SCOWL and wordfreq: `python -m tools.daily_words`.

A puzzle's setter is taken to choose evenly among the words that people know, and to avoid some
kinds of word. The numbers below come from that reasoning alone. None is fitted to any puzzle's
answers.
"""

import math
import re
from functools import cache

from wordfreq import zipf_frequency

from tools.english_words import (
    COMMON,
    KNOWN,
    LEGAL,
    SCOWL,
    SHIPPED,
    is_past,
    is_plural,
    left_out,
    without_accents,
)
from tools.newer_words import newer_words

CREDIT = """\
# Made from SCOWL (Kevin Atkinson) and wordfreq (Robyn Speer; with SUBTLEX, Google Books Ngrams,
# OpenSubtitles, Wikipedia and others). Licence: CC BY-SA 4.0. Keep it with DAILY-NOTICE and NOTICE.
"""
COLUMNS = "# A word, its weight as the answer, and how many people in 100 are taken to know it.\n"
ADDITIONS = "# The list daily-2 is daily-1 and these words, which count as rare as any.\n"

EVEN_ZIPF = 2.25
"""Half of all people are taken to know the median word of SCOWL's medium dictionary, level 50.
This is its frequency: log10 of its uses in a billion words."""
LEAST_ZIPF = 1.0
"""wordfreq counts no word that is rarer."""
FOR_A_ZIPF, FOR_A_LEVEL = 2.0, 0.1
"""What each adds to the log odds of being known. So the two sources have about equal say:
from everyday words to those of word games, they span 3.5 and 70."""
CLIPPED = 55
"""Up to this level, SCOWL's lower-case abbreviations are mostly spoken as words: `maths`."""

PLURAL, PAST, AVOIDED = 0.01, 0.05, 0.1
"""How often a setter takes such a word, against a plain one. A past tense may pass for an
adjective. The avoided are spellings that are not American, and the words of `left_out.txt`."""
HEAVIEST = 1000


@cache
def levels(files: str) -> dict[str, int]:
    """The lowest level of each word in some of SCOWL's files. Accents are dropped."""
    found: dict[str, int] = {}
    for path in sorted(SCOWL.iterdir(), key=lambda path: path.suffix, reverse=True):
        if re.fullmatch(files, path.stem) and int(path.suffix[1:]) <= LEGAL:
            words = re.findall(r"(?m)^.[a-z]{1,7}$", without_accents(path))
            found |= dict.fromkeys(words, int(path.suffix[1:]))
    return found


def make() -> dict[str, str]:
    """The text of each file, by its name."""
    names = {word.lower(): n for word, n in levels(r"\w+-(upper|proper-names)").items()}
    clipped = {word: n for word, n in levels(r"\w+-abbreviations").items() if n <= CLIPPED}
    words = levels(r"\w+-words") | clipped
    american = levels(r"(english|american)-(words|abbreviations)")
    unwanted = left_out()
    never, avoided = unwanted["slurs"] | unwanted["abbreviations"], set().union(*unwanted.values())
    stems = {n: {word for word in words if words[word] <= max(n, KNOWN)} for n in {*words.values()}}
    lines = []
    for word in sorted(set(filter(re.compile("[a-z]{5}").fullmatch, words)) - never):
        level, zipf = words[word], zipf_frequency(word, "en")
        if names.get(word, math.inf) <= level:  # Most of its uses may be the name's.
            zipf = min(zipf, EVEN_ZIPF)
        odds = FOR_A_ZIPF * (max(zipf, LEAST_ZIPF) - EVEN_ZIPF) + FOR_A_LEVEL * (KNOWN - level)
        known = 1 / (1 + math.exp(-odds))
        no_rarer = stems[level]  # `genus` is no plural, though there is a `genu`.
        kind = PLURAL if is_plural(word, no_rarer) else PAST if is_past(word, no_rarer) else 1
        if word in avoided or word not in american:
            kind *= AVOIDED
        lines.append(f"{word} {max(1, round(HEAVIEST * known * kind))} {round(100 * known)}\n")
    newer = newer_words({word for word in words if words[word] <= COMMON}) - words.keys() - avoided
    return {
        "daily-1.txt": COLUMNS + CREDIT + "".join(lines),
        "daily-2.txt": ADDITIONS + CREDIT + "\n".join(sorted(newer)) + "\n",
    }


if __name__ == "__main__":
    for name, text in make().items():
        (SHIPPED / name).write_text(text, newline="\n")
