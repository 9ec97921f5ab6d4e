"""Drawing pegs and rows. Without colour, each is its plain text."""

import re
from collections.abc import Sequence
from contextlib import suppress

from rich.text import Text

import pegwise
from pegwise._ui.as_asked import as_asked
from pegwise._ui.terminal.console import console

KEY_PEGS = {"fit": ("●", "bold red"), "misplaced": ("○", "bold"), "none": ("·", "dim")}
BOXED_KEY_PEGS = {"black": "#000000", "red": "#d92d3a", "white": "#ffffff"}
TILES = {"fit": "#15803d", "misplaced": "#facc15", "none": "#52525b"}
ROW_WITHOUT_PEGS = 64


def figure(value: float, decimals: int = 0, *, exact: bool = True) -> str:
    """An estimate, or a very large number, keeps three significant digits."""
    if value >= 1e9:
        return f"{value:.2e}".replace("+0", "").replace("+", "")
    if not exact and value >= 100:
        value = float(f"{value:.3g}")
        decimals = 0
    return f"{value:,.{decimals}f}"


def _in_colour() -> bool:
    return console.color_system is not None and not console.no_color


def _painted(text: str, paint: str) -> Text:
    red, green, blue = bytes.fromhex(paint[1:])
    ink = "#000000" if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else "#ffffff"
    return Text(text, f"bold {ink} on {paint}")


def _peg(symbol: str, paints: tuple[str, ...], padded: bool = True) -> Text:
    face = f" {symbol} " if padded and len(paints) < 2 else symbol
    if not paints:
        return Text(face, "bold")
    half = len(face) // 2
    return Text().join([_painted(face[:half], paints[0]), _painted(face[half:], paints[-1])])


def _roomy(rules: pegwise.Rules) -> bool:
    """Whether a row of wide pegs, key pegs and counts fits the terminal."""
    return 4 * rules.slots + ROW_WITHOUT_PEGS <= console.width or rules.slots <= 5


def _names_text(rules: pegwise.Rules, code: str) -> Text:
    """A code by its colours' names, each on its own paint."""
    said = rules.say(code)
    paints = {peg.name: peg.paints for peg in rules.palette if _in_colour()}
    names = "|".join(map(re.escape, sorted(paints, key=len, reverse=True)))
    pieces = re.split(f"({names})", said) if names else [said]
    return Text().join(_peg(piece, paints.get(piece, ()), False) for piece in pieces)


def key_peg(rules: pegwise.Rules, mark: str) -> Text:
    """A set's own key pegs lie on grey, where black and white both show."""
    paint = BOXED_KEY_PEGS.get(rules.wording.fit if mark == "fit" else rules.wording.misplaced)
    face, style = KEY_PEGS[mark]
    if paint and mark != "none" and _in_colour():
        return Text(face, f"{paint} on #9ca3af")
    return Text(face, style)


def code_text(rules: pegwise.Rules, code: str) -> Text:
    if as_asked(rules).notation.has_names:
        return _names_text(as_asked(rules), code)
    if not _in_colour():
        return Text(code)
    return Text().join(_peg(peg.symbol, peg.paints, _roomy(rules)) for peg in rules.pegs(code))


def palette_text(rules: pegwise.Rules) -> Text:
    """The pegs on offer, where they have colours to show."""
    painted = [peg for peg in rules.palette if len(peg.paints) == 1 and _in_colour()]
    return Text(" ").join(_peg(peg.symbol, peg.paints) for peg in painted)


def prose(rules: pegwise.Rules, sentence: str, style: str = "") -> Text:
    """A sentence of the library's, with the codes and symbols in backticks drawn as pegs."""
    pieces = enumerate(sentence.split("`"))
    drawn = (_quoted(as_asked(rules), piece) if at % 2 else Text(piece) for at, piece in pieces)
    return Text("" if _in_colour() else "`", style).join(drawn)


def _quoted(rules: pegwise.Rules, piece: str) -> Text:
    """Pegs without their padding, so that a line never wraps within a code."""
    with suppress(pegwise.InputError):
        if rules.notation.has_names:
            return _names_text(rules, piece)
        if _in_colour():
            return Text(" " if " " in piece else "").join(
                _peg(symbol, paints, False) if paints else Text(symbol, "bold cyan")
                for symbol, _, paints in rules.pegs(piece)
            )
    return Text(piece)


def _key(symbol: str, known: str | None) -> Text:
    if known == "none":
        return Text("·", "dim")
    return _painted(symbol, TILES[known]) if known else Text(symbol)


def keyboard_text(rules: pegwise.Rules, turns: Sequence[pegwise.Turn]) -> Text:
    """What the responses have shown of each letter, in games that show that."""
    keys = sorted(
        (key for row in rules.keyboard(turns) for key in row),
        key=lambda key: key.peg,
    )
    if not _in_colour() or not any(key.known for key in keys):
        return Text()
    drawn = (_key(key.peg.symbol, key.known) for key in keys)
    return Text.assemble("    ", Text(" ").join(drawn))


def turn_text(rules: pegwise.Rules, turn: pegwise.Turn) -> Text:
    marks = rules.marks(turn.response)
    words = Text(rules.describe(turn.response))
    guess = code_text(rules, turn.guess)
    if marks.in_slots and any(peg.paints for peg in rules.palette):
        keys = Text().join(key_peg(rules, kind) for kind in marks.kinds)
        return Text.assemble(guess, "  ", keys + " " if console.is_terminal else "", turn.response)
    if marks.in_slots and _in_colour():
        tiles = zip(rules.pegs(turn.guess), marks.kinds, strict=True)
        guess = Text().join(_peg(peg.symbol, (TILES[kind],), _roomy(rules)) for peg, kind in tiles)
    if marks.in_slots:
        return Text.assemble(guess, "  ", turn.response)
    keys = Text.assemble(
        *(key_peg(rules, kind) for kind in marks.kinds), " " if marks.kinds else ""
    )
    with_keys = console.is_terminal and 2 * rules.slots + ROW_WITHOUT_PEGS <= console.width
    return Text.assemble(guess, "  ", keys if with_keys else "", words)


def step_text(rules: pegwise.Rules, number: int, step: pegwise.Step) -> Text:
    row = row_text(rules, number, step.turn)
    after = step.after
    about = "" if step.after.exact else "about "
    if step.information is None:
        verdict = "   no code fits" if after.exact else "   no code found in time"
        return Text.assemble(row, ("" if rules.wins(step.turn) else verdict, "red"))
    left = (
        figure(after.value)
        if after.exact
        else f"about {figure(after.value, exact=False)} (estimate)"
    )
    told = f"{about if step.before.exact else 'about '}+{step.information:.1f} bits"
    return Text.assemble(
        row, (f"   {left} left, {about}{after.bits:.1f} bits", "dim"), "  ", (told, "cyan")
    )


def row_text(rules: pegwise.Rules, number: int, turn: pegwise.Turn) -> Text:
    return Text.assemble((f"{number:>2}  ", "dim"), turn_text(rules, turn))
