"""Five-letter words that people write now, by wordfreq's counts, for the daily list.

Most of what wordfreq counts and SCOWL lacks is names, slips and other languages, and no rule tells
them all from words. This one errs towards taking too many: a missing word loses a game, while a
false one has little weight. Its numbers come from reading what it takes, not from any answers.
"""

import re
from string import ascii_lowercase

from wordfreq import available_languages, get_frequency_dict, zipf_to_freq

from tools.english_words import SCOWL, scowl_words, stems, without_accents

OFTEN, SOMETIMES = zipf_to_freq(2.5), zipf_to_freq(1.5)
"""About once in 3 million words, and once in 30 million. The latter needs a second sign."""
RAREST = 95
"""SCOWL's last level, which is too full of oddities to take whole."""
ENDINGS = ("y", "ie", "er")

POSSESSIVE = 0.01
"""A word that takes `'s` in more than this share of its uses is a name."""
LANGUAGES = available_languages("small")
FOREIGN = 10
"""A word that is so many times commoner in another language belongs to that."""
MEANT = 30
"""A word that is one slip from another, which is so many times commoner, was meant as that."""


def newer_words(common: set[str]) -> set[str]:
    """Some of these are in SCOWL too. `common` has the words from which people coin others."""
    uses = get_frequency_dict("en")
    listed = scowl_words(SCOWL, RAREST, r"\w+")
    written = {
        word
        for word in filter(re.compile("[a-z]{5}").fullmatch, uses)
        if uses[word] >= OFTEN
        or (uses[word] >= SOMETIMES and (word in listed or is_coined(word, common)))
    }
    return {
        word
        for word in written - names_and_abbreviations()
        if not (is_name(word) or is_foreign(word) or is_noise(word) or is_slip(word))
    }


def names_and_abbreviations() -> set[str]:
    """All that SCOWL keeps apart from its words, with the parts of contractions: `doesn`."""
    kinds = r"\w+-(upper|proper-names|abbreviations|contractions|roman-numerals)"
    paths = [path for path in SCOWL.iterdir() if re.fullmatch(kinds, path.stem)]
    return {word for path in paths for word in re.findall(r"\w+", without_accents(path).lower())}


def is_coined(word: str, common: set[str]) -> bool:
    """Whether it is a common word with an ending, as `laggy`, or with `un`, as `unsee`."""
    roots = {word.removeprefix("un")}.union(*(stems(word, ending) for ending in ENDINGS))
    return any(len(root) >= 3 for root in roots & common)


def is_name(word: str) -> bool:
    uses = get_frequency_dict("en")
    return uses.get(word + "'s", 0) > POSSESSIVE * uses[word]


def is_foreign(word: str) -> bool:
    here = get_frequency_dict("en")[word]
    abroad = (get_frequency_dict(language, "small") for language in LANGUAGES)
    return any(uses.get(word, 0) > FOREIGN * here for uses in abroad)


def is_noise(word: str) -> bool:
    """Whether it has a letter three times running, or no vowel: `soooo`, `https`."""
    return bool(re.search(r"(.)\1\1|^[^aeiouy]+$", word))


def is_slip(word: str) -> bool:
    """Whether it is a far commoner word with a letter dropped, or with two swapped: `wierd`."""
    uses = get_frequency_dict("en")
    longer = [word[:at] + x + word[at:] for at in range(6) for x in ascii_lowercase + "'"]
    swapped = [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(4)]
    return any(uses.get(meant, 0) > MEANT * uses[word] for meant in longer + swapped)
