"""Counts of fit and misplaced in words: `2B1W`, `XXO`, `One digit is right and in its place`.

A table gives each word its kind, and one grammar reads the kinds:

    clue := key+ | (count phrase)+ | (phrase count)+
"""

import re
import unicodedata

from pegwise._model.errors import InputError
from pegwise._model.text import folded

FIT, MISPLACED, PRESENT, ABSENT = "fit", "misplaced", "present", "absent"
ALL, REST = -1, -2


class UnclearResponseError(InputError):
    """Text that is surely a response, but may be any of several."""

    def __init__(self, message: str, *readings: str) -> None:
        super().__init__(message)
        self.readings = readings


_COUNTS = {
    0: "zero no none nothing neither not_one not_a_single no_one null kein keine nichts rien nada "
    "aucun ningún cero",
    1: "one a an ein eine eins un une uno una another another_one one_more one_other a_second "
    "other_one other_is other_digit other_number other_peg",
    2: "two other_two two_others two_more zwei deux dos due",
    3: "three other_three all_three all_3 drei trois tres tre",
    4: "four all_four all_4 vier quatre cuatro quattro",
    **dict(enumerate(("five", "six", "seven", "eight", "nine", "ten"), 5)),
    ALL: "all both everything every each",
    REST: "other others rest",
}
_WORDS = {
    # Key pegs for a fit, and for a misplaced peg.
    "F": "black blacks red reds bull bulls fit fits exact hit hits strike strikes fermi likeness "
    "full perfect schwarz schwarze schwarzer noir noirs negro negros negra negras nero neri "
    "preto pretos zwart svart czarne черный черные чёрный чёрные бык быка быки 黑 黒",
    "M": "white whites cow cows misplaced near close partial blow blows ball balls pico elsewhere "
    "almost colour_only color_only another_place another_position another_spot another_slot "
    "somewhere_else out_of_place out_of_position out_of_order displaced weiss weisse weisser "
    "blanc blancs blanco blancos blanca blancas bianco bianchi branco brancos wit vit białe белый "
    "белые корова коровы 白",
    # Right, wrong, place, colour, not.
    "R": "right correct correctly well good proper properly rightly true valid present richtig "
    "perfectly in_the_code in_the_combination in_the_secret in_the_number "
    "richtige richtigen richtiger bien bon bonne bons corrects correctos correcto correcta",
    "W": "wrong wrongly incorrect incorrectly badly bad different absent falsch falsche "
    "falschen falscher mal mauvaise",
    "P": "place places placed placement position positions positioned spot spots slot slots "
    "location locations located order platz platziert stelle placé placés colocado colocados "
    "posición",
    "C": "colour colours color colors farbe couleur",
    "!": "not isn't aren't isnt arent",
    "": "peg pegs pin pins key digit digits number numbers letter letters value values match "
    "matches is are was were it it's its they they're their them these those which that the in "
    "in_a at_a on at of and but yet though also only just exactly single there own has have with "
    "belongs sits stands contains { } "
    "ok und aber ist sind zahl zahlen ziffer ziffern der et mais est sont chiffre chiffres y pero "
    "es son número números . · _ ( ) ! &",
}
_KEYS = {"F": "a f r k x + ⚫ 🔴 ● ⬛", "M": "w m c o - ⚪ ○ ◯ ⬜"}
"""These may also be run together."""

_PHRASES = {
    FIT: "[RC]*(F|FR?P|P)[RC]*|F[RC]+P",
    MISPLACED: "[RC]*(M|M?[RC]*(WP|PW|!R?P|!PR))[RC]*",
    PRESENT: "[RC]+",
    ABSENT: "C?(W|!R?)C?",
}


def _by_word(table: dict[str, str] | dict[int, str]) -> dict[str, str]:
    return {
        word.replace("_", " ").strip() or word: str(key)
        for key, words in table.items()
        for word in words.split()
    }


_COUNT_OF, _KIND_OF, _KEY_OF = _by_word(_COUNTS), _by_word(_WORDS), _by_word(_KEYS)
_TABLE = dict.fromkeys(_COUNT_OF, "N") | _KIND_OF
_LONG = sorted((word for word in _TABLE if " " in word), reverse=True)
_TOKEN = re.compile(
    rf"(?:{'|'.join(_LONG)})\b|[0-9]+|[^\W\d_]+(?:'[a-z]+)?|[^\s,/;:=|]",
)
_AMONG = re.compile(r"\b(of (them|these|those)|which)\b")
_FURTHER = re.compile(r"other|more|second")
_DASHES = re.compile(r"(?:([0-9]{1,2}) ?)?(-(?:[ ,/]*-)*)")
_HOLES = "-._·"
_AUTOCORRECTED = str.maketrans(
    {
        "\N{MINUS SIGN}": "-",
        "\N{EN DASH}": "-",
        "\N{EM DASH}": "--",
        "\N{RIGHT SINGLE QUOTATION MARK}": "'",
    }
)
_SENTENCE = re.compile(r"\b(is|are|but)\b")


def plain(text: str) -> str:
    text = text.translate(_AUTOCORRECTED)
    return " ".join(folded(unicodedata.normalize("NFKC", text)).split()).strip("()[] ")


def kinds(text: str, b_is_cow: bool = False) -> list[tuple[str, str]]:
    """Each word that says something, with its kind: N for a count, and ? if it is not known."""
    words: list[str] = []
    for word in _TOKEN.findall(plain(text)):
        words += list(word) if word not in _TABLE and set(word) <= {"b", *_KEY_OF} else [word]
    words = [word for word in words if _KIND_OF.get(word) != ""]
    labels = {word for word in words if not word.isdecimal()}
    spelt_out = re.search(r"[^\W\d]{3}", text)
    signed = labels == {"+", "-"} or (labels == {"-"} and "- " not in plain(text))
    if spelt_out or not signed:
        words = [word for word in words if word != "-"]  # A hyphen, or a hole as in `BW--`.
    # B is a black or a bull beside W or C, a cow beside A, and on its own follows the game.
    keys = _KEY_OF | {"b": "M" if "a" in labels or (b_is_cow and labels <= {"b", "-"}) else "F"}
    if re.search(r"\ba .*[^\W\d]{3}", plain(text)):  # `a black`, but `1A2B`.
        del keys["a"]
    keys |= {word: "N" for word in words if word.isdecimal() and len(word) < 3}
    return [(word, keys.get(word) or _TABLE.get(word, "?")) for word in words]


def shape(text: str) -> str:
    """The kinds of the whole words, by which a clue shows even among other words."""
    words = [word for word in _TOKEN.findall(plain(text)) if word[1:] or word.isdecimal()]
    return "".join("N" if word.isdecimal() else _TABLE.get(word, "?") for word in words)


def has_count(text: str) -> bool:
    """Whether something is counted as in a clue, even among words that are not known."""
    return bool(re.search("N[FMRW]", shape(text)))


def dash_readings(text: str) -> list[tuple[int, int]]:
    """For `--` or `2 -`: the counts if a dash is no peg, and those if it is a misplaced one."""
    dashes = _DASHES.fullmatch(text)
    if not dashes or (dashes[1] and dashes[2] != "-"):
        return []
    if dashes[1]:
        return [(int(dashes[1]), 0), (0, int(dashes[1]))]
    return [(0, 0), (0, text.count("-"))]


def has_gaps(text: str, slots: int) -> bool:
    """Whether there is a sign for each slot, and a hole before a mark, as in `X-O-`."""
    signs = re.sub(r"[\s,|/]", "", text)
    marks = {word for word, kind in kinds(text) if kind in "FM"}
    holes = "".join(hole for hole in _HOLES if hole not in marks)
    one_each = len(signs) == slots and set(signs) <= {*marks, *holes}
    return one_each and any(hole in signs.rstrip(holes) for hole in holes)


def meaning(phrase: str) -> str:
    """What a run of kinds says of the pegs that are counted with it, if anything."""
    return next((name for name, form in _PHRASES.items() if re.fullmatch(form, phrase)), "")


def readings(text: str, slots: int, b_is_cow: bool) -> set[tuple[int, int]]:
    """Every fit and misplaced that the text may mean."""
    if dashes := dash_readings(plain(text)):
        return set(dashes)
    words = kinds(text, b_is_cow)
    row = "".join(kind for _, kind in words)
    if re.fullmatch("[FM]+", row):
        one_name_each = len(set(words)) == len(set(row))
        return {(row.count("F"), row.count("M"))} if one_name_each else set()
    if row == "NN" and re.fullmatch("[a-z]{3,},? [a-z]{3,}", plain(text)):  # `two, one`.
        first, second = (int(_COUNT_OF[word]) for word, _ in words)
        return {(first, second)} if min(first, second) >= 0 and words[0][0] != "no" else set()
    if row == "N" and _COUNT_OF.get(words[0][0]) == "0":  # `Nothing matches`.
        return {(0, 0)}
    if not re.fullmatch("(N[^N]+)+|([^N]+N)+", row):
        return set()
    named = [word for word, kind in words if kind == "N"]
    counts = [int(_COUNT_OF.get(word, word)) for word in named]
    if counts[0] == ALL:
        counts[0] = 2 if named[0] == "both" else slots
    phrases = [phrase for phrase in row.split("N") if phrase]
    said = _counted(list(zip(map(meaning, phrases), counts, named, strict=True)))
    further = any(map(_FURTHER.search, named))
    # In `One is right, and another is in its place`, the first is not the total.
    if not said or (further and said.keys() == {PRESENT, FIT}):
        return set()
    if said == {FIT: 0} and "P" in row:  # `None is in its place` leaves the misplaced open.
        return {(0, 0), (0, 1)}
    if said == {PRESENT: slots} and "C" not in row:
        return {(slots, 0)}
    # `2 wrong` may be misplaced, unless it is all of them or the misplaced are counted too.
    if said.pop(ABSENT, REST) not in (REST, slots) and MISPLACED not in said:
        return set()
    found = (
        _with_present(said, slots, plain(text), "C" in row)
        if PRESENT in said
        else {_apart(said, slots)}
    )
    return {pair for pair in found if min(pair) >= 0}


def _counted(parts: list[tuple[str, int, str]]) -> dict[str, int]:
    """The count of each meaning. None may come twice, but for a further one: `and another`."""
    said: dict[str, int] = {}
    for name, count, word in parts:
        if not name or (name in said and not (_FURTHER.search(word) and count > 0)):
            return {}
        the_others = name == ABSENT and word.startswith("other")
        said[name] = REST if the_others else said.get(name, 0) + count
    return said


def _apart(said: dict[str, int], total: int) -> tuple[int, int]:
    """`all` and `the rest` are what the other count leaves of the total."""
    fit, misplaced = said.get(FIT, 0), said.get(MISPLACED, 0)
    return total - misplaced if fit < 0 else fit, total - fit if misplaced < 0 else misplaced


def _with_present(
    said: dict[str, int], slots: int, text: str, colours: bool
) -> set[tuple[int, int]]:
    """A bare `2 correct` is the total of both counts, or else the count that is not given."""
    present = said[PRESENT]
    given = [name for name in said if name != PRESENT]
    if not given:
        return {(present, 0), (0, present)}
    if len(given) == 2:
        return {pair for pair in [_apart(said, present)] if sum(pair) == present}
    count = said[given[0]]
    missing = FIT if given == [MISPLACED] else MISPLACED
    total = _apart({missing: REST, given[0]: present if count == ALL else count}, present)
    beside = _apart(said | {missing: present}, slots)
    if count == REST or count > present:
        return {beside}
    if count == ALL or _AMONG.search(text):
        return {total}
    if missing == FIT:
        return {beside, total} if count < present and _SENTENCE.search(text) else {beside}
    total_first = next(iter(said)) == PRESENT and (not colours or _SENTENCE.search(text))
    return {total} if total_first else {beside, total}
