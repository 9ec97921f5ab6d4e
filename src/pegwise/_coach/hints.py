"""Help in steps: a deduction, then the kind of guess to try, then the guess."""

from collections import Counter
from dataclasses import dataclass

from pegwise._coach.deduction.in_play import first_hint
from pegwise._coach.deduction.survey import certain, sentences
from pegwise._coach.phrases import listing, only_one, spelt, symbols_of
from pegwise._games.pegs.symbols import HOLE
from pegwise._model.errors import plural
from pegwise._model.limits import Limits, Progress
from pegwise._model.records import Record
from pegwise._model.vocabulary import Code
from pegwise._positions.position import Position, Split, require_position
from pegwise._strategies.auto import auto
from pegwise._strategies.strategy import Options

DEDUCTION_SECONDS = 1.0
"""To find a reason for the first hint. Without one, it states a bare fact."""


@dataclass(frozen=True)
class Hints:
    """Three hints for a position, and what they lead to."""

    steps: tuple[str, str, str]
    """Each gives more away than the one before."""
    guess: Code
    deductions: tuple[str, ...]
    """All that is known about the secret."""

    def record(self) -> Record:
        return {"steps": list(self.steps), "guess": self.guess, "deductions": list(self.deductions)}


def hints(
    position: Position,
    *,
    guesses: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Hints:
    """Three hints that lead to the guess of `advise`. Raises `ContradictionError` as it does."""
    require_position(position)
    limits = Limits.within(threads, time_limit, progress)
    position.require_codes(limits.untimed())
    facts = certain(position)
    deduction = first_hint(position, facts, limits.share(0.3).at_most(DEDUCTION_SECONDS))
    advice = auto(position, Options(rows=guesses, limits=limits))
    kind = _kind_of_guess(position, advice.guesses[0])
    steps = (deduction, kind, f"Play `{position.rules.say(advice.guess)}`. {advice.basis}")
    return Hints(steps, advice.guess, tuple(sentences(position.rules, facts)))


def _kind_of_guess(position: Position, split: Split) -> str:
    rules, count = position.rules, position.count
    if not rules.has_pegs:
        return _kind_without_pegs(position, split)
    if count.exact and count.value == 1:
        shape = _shape(position, split.guess)
        fits = "is left" if rules.lies else "fits every response"
        return f"Only one {only_one(rules)} {fits}. It has {shape}."
    if not position.turns:
        return f"Use {_shape(position, split.guess)}."
    played = {symbol for turn in position.turns for symbol in symbols_of(rules, turn.guess)}
    symbols = {peg.symbol for peg in rules.pegs(split.guess) if peg != HOLE or peg in rules.palette}
    fresh = len(symbols - played)
    new = {0: "none new", len(symbols): "all new"}.get(fresh, f"{spelt(fresh)} new")
    purpose = _purpose(position, split)
    return f"Try a guess that {purpose}. Use {_shape(position, split.guess, new)}."


def _purpose(position: Position, split: Split) -> str:
    rules = position.rules
    if split.possible:
        return "may be the secret" if rules.lies else "fits every response so far"
    no_win = "is unlikely to win" if rules.notation.from_a_list else "cannot win"
    return f"{no_win}, but tells more"


def _kind_without_pegs(position: Position, split: Split) -> str:
    if position.count.value == 1:
        return "Only one code is left. Try each response on the code that you have in mind."
    responses = plural(len(split.sizes), "different response")
    if not position.turns:
        return f"Try a guess that can get {responses}."
    return f"Try a guess that {_purpose(position, split)}, and that can get {responses}."


def _shape(position: Position, guess: Code, remark: str = "") -> str:
    """`three colours (none new), one of them twice`."""
    pegs = position.rules.pegs(guess)
    holes = 0 if HOLE in position.rules.palette else pegs.count(HOLE)
    counts = Counter(peg for peg in pegs if not holes or peg != HOLE).values()
    noun = position.rules.wording.colour
    repeats = sorted(Counter(count for count in counts if count > 1).items(), reverse=True)
    used = [f"{spelt(n)} {'twice' if k == 2 else spelt(k) + ' times'}" for k, n in repeats]
    if remark:
        remark = f" ({remark})"
    if holes:
        remark += f" and {plural(holes, 'empty hole')}"
    if len(counts) == 1:
        return f"a single {noun}{remark}"
    kinds = f"{spelt(len(counts))} different {noun}s{remark}"
    return f"{kinds}, with {listing(used)}" if used else kinds
