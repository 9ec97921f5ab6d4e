"""What a board calls its clues, pegs, slots and scores."""

from collections.abc import Iterable
from dataclasses import dataclass

from pegwise._coach.deduction.constraints import Clue
from pegwise._coach.deduction.facts import Fact, grouped, stated
from pegwise._coach.deduction.literals import Grid, Literals, each
from pegwise._coach.phrases import listing, numbered, spelt
from pegwise._games.pegs.rules import KEY_PEGS
from pegwise._model.errors import plural
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Wording

ORDINALS = {1: "", 2: "a second ", 3: "a third ", 4: "a fourth ", 5: "a fifth ", 6: "a sixth "}


def worked(*numbers: int) -> str:
    """A sum with its result, such as `3 + 2 = 5`. What is added comes first, and 0 is left out."""
    added = " + ".join(str(number) for number in numbers if number > 0)
    if len([number for number in numbers if number]) < 2:
        return str(sum(numbers))
    taken = "".join(f" - {-number}" for number in numbers if number < 0)
    return f"{added}{taken} = {sum(numbers)}"


@dataclass(frozen=True)
class Terms:
    rules: Rules
    grid: Grid
    clues: list[Clue]
    noun: str
    """`clue` in a puzzle, and `turn` in a game."""
    supposing: bool = False
    """Whether what is known rests on a supposition."""

    @property
    def words(self) -> Wording:
        """Where key pegs are called black or red, they must not be taken for colours."""
        words = self.rules.wording
        if words not in KEY_PEGS.values():
            return words
        return words._replace(
            fit=f"{words.fit} key",
            fits=f"{words.fit} keys",
            misplaced=f"{words.misplaced} key",
            misplaceds=f"{words.misplaced} keys",
        )

    def facts(self, literals: Literals) -> list[Fact]:
        return [self.grid.facts[literal] for literal in each(literals)]

    def say(self, literals: Literals) -> str:
        *others, last = stated(self.rules, self.facts(literals))
        return f"{', '.join(others)}, and {last}" if others else last

    def recall(self, literals: Literals) -> str:
        return f"{'in this case' if self.supposing else 'we know that'} {self.say(literals)}"

    def named(self, *clues: int) -> str:
        return numbered(self.noun, (clue + 1 for clue in clues))

    def colours(self, literals: Literals, last: str = "and") -> str:
        symbols = dict.fromkeys(fact.symbol for fact in self.facts(literals))
        return listing(map(self._colour, symbols), last)

    def slots(self, cells: Literals, last: str = "and") -> str:
        return numbered("slot", {fact.number for fact in self.facts(cells)}, last)

    def pegs(self, literals: Literals, last: str = "and") -> str:
        """Cells as `a` in slot 1. Counts as `a` and a second `b`, wherever they stand."""
        facts = sorted(self.facts(literals), key=lambda fact: fact.number)
        numbers = grouped((self._colour(fact.symbol), fact.number) for fact in facts)
        if not literals & self.grid.cells:
            return listing((_copies(colour, which) for colour, which in numbers.items()), last)
        placed = (f"{name} in {numbered('slot', slots, last)}" for name, slots in numbers.items())
        return listing(placed, last)

    def peg_count(self, count: int) -> str:
        return plural(count, self.words.peg)

    def fit_count(self, count: int) -> str:
        return plural(count, self.words.fit, self.words.fits)

    def misplaced_count(self, count: int) -> str:
        return plural(count, self.words.misplaced, self.words.misplaceds)

    def _colour(self, symbol: str) -> str:
        return f"`{self.rules.say(symbol)}`"


def _copies(colour: str, which: Iterable[int]) -> str:
    first, *more = which
    if not more:
        return ORDINALS.get(first, "another ") + colour
    return f"{spelt(1 + len(more))} {'more ' if first > 1 else ''}{colour}"
