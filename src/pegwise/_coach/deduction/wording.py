"""A step in plain sentences: what the clues say, what is known already, and what follows."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pegwise._coach.deduction.constraints import Clue, Constraint, Rule
from pegwise._coach.deduction.facts import Fact, grouped, stated
from pegwise._coach.deduction.findings import Finding
from pegwise._coach.deduction.literals import Grid, Literals, each
from pegwise._coach.phrases import listing, numbered, sentence, spelt
from pegwise._games.pegs.rules import KEY_PEGS
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Wording

ORDINALS = {1: "", 2: "a second ", 3: "a third ", 4: "a fourth "}


@dataclass(frozen=True)
class Writer:
    rules: Rules
    grid: Grid
    clues: Sequence[Clue]
    noun: str
    """`clue` in a puzzle, and `turn` in a game."""

    @property
    def words(self) -> Wording:
        """Where key pegs are called black or red, they must not be taken for colours."""
        words = self.rules.wording
        if words not in KEY_PEGS.values():
            return words
        return words._replace(
            fit=f"{words.fit} key", fits=f"{words.fit} keys", misplaceds=f"{words.misplaced} keys"
        )

    def text(self, steps: Sequence[Finding]) -> str:
        """Of one step; or of two, where the second goes straight on from the first."""
        *lead, step = steps
        if lead:
            return f"{self.text(lead)} {sentence(self._argument(step, lead[-1].shows))}"
        if not step.case:
            return sentence(self._argument(step))
        *following, failing = step.case
        parts = [f"suppose {self._say(step.constraint.literals)}", *map(self._argument, following)]
        parts += f"but {self._failure(failing)}", f"so {self._say(step.shows)}"
        return " ".join(map(sentence, parts))

    def basis(self, rule: str, clues: Collection[int], steps: Collection[int]) -> str:
        cited = {self.noun: clues, "step": steps}
        rule = rule.replace("colour", self.words.colour)
        return f"{rule}: " + "; ".join(numbered(noun, n) for noun, n in cited.items() if n)

    def _argument(self, step: Finding, just_said: Literals = 0) -> str:
        known, shows = self._known(step, just_said), self._say(step.shows)
        if step.constraint.rule is Rule.SLOT:
            colour = self._colour(self._facts(step.shows)[0].symbol)
            return f"{_joined(known)}, so only {colour} is left for {self._slots(step.shows)}"
        if step.constraint.rule in (Rule.PLACES, Rule.PLACED):
            return f"{_joined(known)}, so {shows}" if known else f"so {shows}"
        reason = self._reason(step.constraint)
        if step.constraint.rule is Rule.FITS and not step.constraint.upper and known:
            slots = self._slots(step.premises, "or")
            return f"{reason}, but not in {slots}: {_joined(known)}. So {shows}"
        if known and (len(known) > 1 or "," in reason):
            return f"{reason}. {sentence(f'{_joined(known)}, so {shows}')[:-1]}"
        return f"{_joined([reason, *known])}, so {shows}"

    def _failure(self, step: Finding) -> str:
        literals, rule, known = step.constraint.literals, step.constraint.rule, self._known(step)
        if rule in (Rule.PLACES, Rule.PLACED):
            colour = self._colour(self._facts(literals)[0].symbol)
            fault = "has no place left" if rule is Rule.PLACES else "is there too often"
            return f"then {colour} {fault}: {_joined(known)}"
        if rule is Rule.SLOT:
            return f"then nothing is left for {self._slots(literals)}: {_joined(known)}"
        reason, clues = self._reason(step.constraint), step.constraint.clues
        if not clues:
            return f"{reason}, yet {_joined(known)}"
        name, (fail, it) = self._named(clues), ("fail", "they") if clues[1:] else ("fails", "it")
        if rule is Rule.FITS and not step.constraint.upper:
            known[0] = f"not in {self._slots(step.premises, 'or')}, since {known[0]}"
        return f"then {name} {fail}: {reason.replace(name, it)}, yet {_joined(known)}"

    def _known(self, step: Finding, just_said: Literals = 0) -> list[str]:
        known, taken = step.known & ~just_said, 0
        if step.constraint.rule is Rule.PLACES:  # It does not matter what took them.
            taken = known & self.grid.cells
        clauses = stated(self.rules, self._facts(known - taken))
        if taken:
            clauses.append(f"{self._slots(taken)} {'are' if taken & taken - 1 else 'is'} taken")
        if step.used_up:
            colours = (self._colour(symbol) for symbol in sorted(step.used_up))
            clauses.append(f"every {listing(colours)} is already placed")
        if step.no_fit:
            clues = set(step.no_fit.values())
            source = f"{self._named(clues)} (no {self.words.fits})"
            clauses.append(
                f"{source} rule{'s' * (len(clues) == 1)} {self._out_of(sum(step.no_fit))}"
            )
        return clauses

    def _out_of(self, cells: Literals) -> str:
        """`a` out of slots 1 and 2; or `a` and `b` out of slot 3."""
        slots = grouped((self._colour(f.symbol), f.number) for f in self._facts(cells))
        colours = grouped((numbered("slot", numbers), name) for name, numbers in slots.items())
        return listing(f"{listing(names)} out of {where}" for where, names in colours.items())

    def _reason(self, constraint: Constraint) -> str:
        """What the constraint says, before anything else is known."""
        literals, _, rule, numbers, upper = constraint
        words, only = self.words, "only " * upper
        if rule is Rule.LENGTH:
            return f"the secret {'has room for only' if upper else 'needs'} {self._length}"
        if len(numbers) > 1:
            return self._comparison(constraint)
        name, (cells, counts, fit, matches) = self._named(numbers), self.clues[numbers[0]]
        if rule is Rule.NO_FIT or rule is Rule.FITS:
            return f"{name} scores {only * bool(fit)}{self._fits(fit)}"
        if not matches:
            return f"nothing is right in {name}"
        if rule is Rule.MATCHES:
            if matches > 1 and counts & self.grid.above and words.peg != words.colour:
                return f"{name} has {only}{spelt(matches)} {words.peg}s of a right {words.colour}"
            return f"{name} has {only}{spelt(matches)} right {words.colour}{'s' * (matches > 1)}"
        if rule is Rule.UNMATCHED:
            rest = self.grid.slots - matches
            others = f", which leaves {only}{spelt(rest)} for what it lacks" * bool(rest)
            return f"{name} matches {self._share(matches)}{others}"
        colour, its = self._colour_in(cells, literals)
        none = "nothing misplaced" if words.misplaceds == "misplaced" else f"no {words.misplaceds}"
        return f"{name} has {none}, so any {colour} that it matches is in {self._slots(its, 'or')}"

    def _comparison(self, constraint: Constraint) -> str:
        literals, _, rule, numbers, upper = constraint
        (a, b), both = (self.clues[number] for number in numbers), self._named(numbers)
        first, second = (self._named([number]) for number in numbers)
        words, matches = self.words, (a.matches or 0, b.matches or 0)
        if rule is Rule.SAME_SLOT:
            colour, its = self._colour_in(a.cells, literals)
            says = f"{first} says that any right {words.colour} is well placed"
            says += f" and {second} that none is"
            return f"{both} both have {colour} in {self._slots(its)}, but {says}"
        if rule is Rule.MORE_FITS:
            gain = _more(b.fit - a.fit, words.fit, words.fits)
            slots = self._slots(a.cells ^ b.cells)
            return f"{second} differs from {first} only in {slots}, and scores {gain}"
        if rule is Rule.MORE_MATCHES:
            new, old = self._pegs(b.counts & ~a.counts), self._pegs(a.counts & ~b.counts)
            gain = _more(matches[1] - matches[0], "match", "matches")
            return f"order aside, {second} is {first} with {new} instead of {old}, and has {gain}"
        if rule is Rule.ALL_FITS:
            total, shared = a.fit + b.fit, a.cells & b.cells
            if not shared:
                return f"{both} differ in every slot, and between them place {self._share(total)}"
            score, twice = f"score {self._fits(total)}", self._slots(shared)
        else:
            total, shared = sum(matches), a.counts & b.counts
            if not shared:
                return (
                    f"{both} share no {words.colour}, and between them match {self._share(total)}"
                )
            score, twice = f"have {spelt(total)} matches", self._pegs(shared)
        reason = f"{both} {score} between them, of which only {twice} can count twice"
        if upper and total - shared.bit_count() == self.grid.slots:
            return f"{reason}, and that takes {self._share(self.grid.slots)}"
        return f"{reason}, and the secret has {self._length}"

    def _colour(self, symbol: str) -> str:
        return f"`{self.rules.say(symbol)}`"

    def _colour_in(self, cells: Literals, literals: Literals) -> tuple[str, Literals]:
        """The one colour that the literals are about, and those of the cells that have it."""
        symbol = self._facts(literals)[0].symbol
        return self._colour(symbol), cells & self.grid.rows[self.grid.symbols.index(symbol)]

    @property
    def _length(self) -> str:
        return f"{spelt(self.grid.slots)} {self.words.peg}{'s' * (self.grid.slots > 1)}"

    def _share(self, count: int) -> str:
        return (
            f"{'all' if count == self.grid.slots else spelt(count)} of the secret's {self._length}"
        )

    def _fits(self, count: int) -> str:
        words = self.words
        return f"{spelt(count)} {words.fit if count == 1 else words.fits}"

    def _facts(self, literals: Literals) -> list[Fact]:
        return [self.grid.facts[literal] for literal in each(literals)]

    def _say(self, literals: Literals) -> str:
        return listing(stated(self.rules, self._facts(literals)))

    def _named(self, clues: Collection[int]) -> str:
        return numbered(self.noun, (clue + 1 for clue in clues))

    def _slots(self, cells: Literals, last: str = "and") -> str:
        return numbered("slot", {fact.number for fact in self._facts(cells)}, last)

    def _pegs(self, counts: Literals) -> str:
        """Pegs of a clue, wherever they stand: `a` and a second `b`."""
        pegs = []
        facts = sorted(self._facts(counts), key=lambda fact: fact.number)
        for symbol, copies in grouped((fact.symbol, fact.number) for fact in facts).items():
            several = f"{spelt(len(copies))} {'more ' * (copies[0] > 1)}"
            which = several if len(copies) > 1 else ORDINALS.get(copies[0], "another ")
            pegs.append(which + self._colour(symbol))
        return listing(pegs) if pegs else "an empty hole"


def _more(gain: int, noun: str, nouns: str) -> str:
    if not gain:
        return f"as many {nouns}"
    return (
        f"{spelt(abs(gain))} {noun if abs(gain) == 1 else nouns} {'more' if gain > 0 else 'fewer'}"
    )


def _joined(clauses: Sequence[str]) -> str:
    """With a comma before the last as well, since a clause may hold a list of its own."""
    return ", ".join([*clauses[:-1], "and " * (len(clauses) > 1) + clauses[-1]])
