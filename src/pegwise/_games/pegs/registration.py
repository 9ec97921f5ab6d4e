"""The peg boards: their names and options, their record, and how they split."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pegwise._games.pegs.responses import BULL_WORDS, PEG_WORDS, PICTURE_WORDS
from pegwise._games.pegs.rules import KEY_PEGS, LOCK_WORDS, Pegs, check_board_size
from pegwise._games.pegs.symbols import DIGITS, HOLE, LETTERS, Symbols, initials, read_names
from pegwise._games.registration import Offer, Registration
from pegwise._model.errors import InputError, quote, unknown
from pegwise._model.messages import Remedy, Use, allowing
from pegwise._model.records import Record, field, optional_field
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Wording

_EDITIONS = {
    "original": {"colours": "red,green,blue,yellow,black,white", "key_pegs": "black"},
    "super-mastermind": {
        "colours": "red,green,blue,yellow,black,white,orange,brown",
        "key_pegs": "black",
    },
    "modern": {"colours": "red,yellow,green,blue,orange,white,purple,pink", "key_pegs": "red"},
    "kids": {"colours": "red,yellow,green,blue,orange,purple", "key_pegs": "red"},
}
"""The options that each boxed set comes with. docs/reference/boards.md has the sources."""

_A_BOXED_SET = Use({"board": "original"}, "or another boxed set")
_OPTIONS = ("colours", "key_pegs", "symbols", "blanks", "no_repeat", "fit_only")
_SIZES = {
    "classic": "4x6", "solvemind": "4x8", "super": "5x8", "bulls": "4x10", "lock": "3x10",
    "original": "4x6", "super-mastermind": "5x8", "modern": "4x8", "kids": "3x6",
}  # fmt: skip
_SIZE = re.compile(r"([0-9]{1,30}) ?[x\u00d7] ?([0-9]{1,30})")
_WORDINGS = {words.game: words for words in (PEG_WORDS, BULL_WORDS, LOCK_WORDS)}


class PegRegistration(Registration):
    boards: Mapping[str, Offer] = {
        "classic": Offer("4 pegs, 6 colours", _OPTIONS),
        "solvemind": Offer("4 pegs, 8 colours", _OPTIONS),
        "super": Offer("5 pegs, 8 colours", _OPTIONS),
        "bulls": Offer("Bulls and Cows: 4 different digits", ("symbols", "fit_only")),
        "lock": Offer("A lock: 3 digits", ("symbols", "no_repeat", "fit_only")),
        "original": Offer("The box of the 1970s: 4 pegs, 6 colours with black and white", _OPTIONS),
        "super-mastermind": Offer("The Super or Deluxe box: 5 pegs, 8 colours", _OPTIONS),
        "modern": Offer("Today's box: 4 pegs, 8 colours, red and white key pegs", _OPTIONS),
        "kids": Offer("The children's box: 3 pegs, 6 colours", _OPTIONS),
    }
    rules = "pegwise._games.pegs.rules:Pegs"
    splitter = "pegwise._games.pegs.splitter:PegSplitter"
    unlisted: str | None = "pegwise._games.pegs.huge.position:Huge"

    def options(self, name: str) -> tuple[str, ...] | None:
        """Bulls and Cows does not offer `no_repeat`, which it always has, but takes it."""
        if name in ("bulls", "lock"):
            return (*self.boards[name].options, "no_repeat")
        return self.boards["classic"].options if _SIZE.fullmatch(_SIZES.get(name, name)) else None

    def implied(self, options: Mapping[str, Any]) -> str:
        return f"4x{len(_names(options) or Symbols.parse(options.get('symbols', '')) or 'abcdef')}"

    def board(self, name: str, options: Mapping[str, Any]) -> Rules:
        slots, colours = map(int, _SIZE.findall(_SIZES.get(name, name))[0])
        check_board_size(slots, colours)
        options = {**_EDITIONS.get(name, {}), **options}
        names = _names(options)
        repeats = name != "bulls" and "no_repeat" not in options
        usual = _usual_symbols(name, names, colours)
        symbols = Symbols.parse(options.get("symbols", usual), names)
        if len(symbols) != colours:
            given = f"{len(symbols)} {'colours' if names else 'symbols'} are given"
            size = f"{slots}x{len(symbols)}"
            typed = "" if names else str(symbols)
            raise InputError(
                f"Board {name} has {colours} colours, but {given}: "
                f"{quote(symbols.span if names else symbols, 200)}.",
                allowing(Use({"board": size, "no_repeat": not repeats, "symbols": typed})),
            )
        symbols = symbols.with_hole if "blanks" in options else symbols
        wording = _wording(name, options.get("key_pegs"), symbols)
        rules = self.make_for(options, slots, symbols, repeats, "fit_only" in options, wording)
        assert isinstance(rules, Pegs)
        # The program of that name ranks by minimax, and its players expect the same figures.
        return replace(rules, usual_strategy="minimax") if name == "solvemind" else rules

    def make_for(self, options: Mapping[str, Any], *fields: object) -> Rules:
        """`options` are those of `board`, or a record."""
        return self.make(*fields)

    def options_of(self, rules: Rules, by_size: bool) -> dict[str, Any]:
        assert isinstance(rules, Pegs)
        each = rules.symbols.each
        names = rules.symbols.names
        game = rules.wording.game
        blanks = game == PEG_WORDS.game and _has_added_hole(rules.symbols)
        if blanks:
            each = each[:-1]
            names = names[:-1]
        options: dict[str, Any] = {
            "symbols": "".join(each),
            "colours": ",".join(names),
            "key_pegs": rules.record().get("key_pegs"),
            "blanks": blanks,
            "no_repeat": not rules.repeats and game != BULL_WORDS.game,
            "fit_only": rules.fit_only,
        }
        size = f"{rules.slots}x{len(each)}"
        name = _name_for(size, options, by_size) if game == PEG_WORDS.game else game
        implied = {"symbols": _usual_symbols(name, names, len(each)), **_EDITIONS.get(name, {})}
        needed = {key: value for key, value in options.items() if value != implied.get(key)}
        return {"board": name, **needed}

    def owns(self, record: Record) -> bool:
        return record.get("game") in list(_WORDINGS)

    def from_record(self, record: Record) -> Rules:
        colours = record.get("colours", ())  # In a record, only a comma parts two names.
        names = read_names(colours.split(",") if isinstance(colours, str) else colours)
        symbols = Symbols.parse(field(record, "symbols", str), names)
        return self.make_for(
            record,
            field(record, "slots", int),
            symbols,
            field(record, "repeats", bool),
            field(record, "fit_only", bool),
            _wording(record["game"], optional_field(record, "key_pegs", str), symbols),
        )


def _usual_symbols(board: str, names: Sequence[str], colours: int) -> str:
    return initials(names) or (DIGITS if board in _WORDINGS else LETTERS[:colours])


def _has_added_hole(symbols: Symbols) -> bool:
    """Whether the last colour is what `blanks` adds to a board of the others."""
    named_so = not symbols.names or symbols.names[-1] == HOLE.name
    return (
        len(symbols) > 2
        and symbols.hole == len(symbols) - 1
        and symbols.each[-1] == HOLE.symbol
        and named_so
    )


def _name_for(size: str, options: Mapping[str, Any], by_size: bool) -> str:
    """The boxed set that has these colours, or else a plain board of this size."""
    names = [name for name in _SIZES if _SIZES[name] == size and name not in _WORDINGS]
    for name in names:
        if options["key_pegs"] and _EDITIONS.get(name, {}).get("colours") == options["colours"]:
            return name
    plain = [name for name in names if name not in _EDITIONS]
    return plain[0] if plain and not by_size else size


def _names(options: Mapping[str, Any]) -> tuple[str, ...]:
    names = read_names(options.get("colours", ()))
    if "colours" in options and len(names) < 2:
        raise InputError(
            f"{quote(options['colours'])} does not name two colours.",
            Remedy("write them as in red,green,blue", _A_BOXED_SET),
        )
    return names


def _wording(game: str, key_pegs: str | None, symbols: Symbols) -> Wording:
    if key_pegs is None:
        wording = _WORDINGS.get(game, PEG_WORDS)
        pictures = not symbols.names and not any(peg.paints for peg in symbols.pegs)
        return PICTURE_WORDS if pictures and wording == PEG_WORDS else wording
    if key_pegs not in KEY_PEGS:
        raise unknown("key peg", str(key_pegs), KEY_PEGS)
    return KEY_PEGS[key_pegs]
