"""The rules that count pegs in two clues at once."""

from collections.abc import Iterator

from pegwise._coach.deduction.findings import Finding
from pegwise._coach.deduction.literals import Literals
from pegwise._coach.deduction.wording.counting import Counting
from pegwise._coach.deduction.wording.terms import Terms, worked
from pegwise._model.errors import plural


class Comparing(Counting):
    whose = "the"

    def __init__(self, terms: Terms, finding: Finding) -> None:
        super().__init__(terms, finding)
        self.pair = finding.constraint.clues
        clues = [terms.clues[at] for at in self.pair]
        first, second = (clue.cells if self.in_slots else clue.counts for clue in clues)
        self.shared = first & second
        self.scores = [clue.fit if self.in_slots else clue.matches or 0 for clue in clues]

    def score(self, count: int) -> str:
        terms = self.terms
        if self.in_slots:
            return terms.fit_count(count)
        return f"{terms.peg_count(count)} in the secret"

    def both_scores(self) -> str:
        first, second = map(self.terms.named, self.pair)
        return f"{first} has {self.score(self.scores[0])}, and {second} has {self.scores[1]}"

    def displaced(self) -> Iterator[str]:
        """A rival that fitted would also push a wanted peg out of its slot, so count without it."""
        terms, grid = self.terms, self.terms.grid
        supposed = grid.opposite(self.lost)
        if self.in_slots and self.room > self.found.bit_count():
            pushed = self.left & grid.opposite(grid.closure(supposed))
            self.left -= pushed
            rival = f"{terms.slots(supposed)} is {terms.colours(supposed, 'or')}"
            yield f"if {rival}, then {terms.colours(pushed)} cannot fit there"


class Difference(Comparing):
    """What both clues have scores the same in each, so any difference is due to the rest."""

    def __init__(self, terms: Terms, finding: Finding) -> None:
        super().__init__(terms, finding)
        in_order = self.pair if finding.constraint.upper else self.pair[::-1]
        self.needy, self.rival = map(terms.named, in_order)

    def opening(self) -> Iterator[str]:
        terms = self.terms
        yield self.both_scores()
        if self.in_slots:
            yield f"they differ only in {terms.slots(self.wanted | self.rivals)}"
        else:
            yield f"they share {terms.pegs(self.shared)}"
            yield (
                f"apart from that, {self.needy} has {self._own(self.wanted)}, "
                f"while {self.rival} has {self._own(self.rivals)}"
            )
        if not self.gap:
            yield "the scores are level, so each gets just as many from where they differ"
            return
        ahead, own = (self.needy, self.wanted) if self.gap > 0 else (self.rival, self.rivals)
        lead = worked(max(self.scores), -min(self.scores))
        yield f"so {ahead} must get its {lead} extra from {self._own(own)}"

    def _own(self, pegs: Literals) -> str:
        return self.terms.pegs(pegs) if pegs else "nothing"

    def why_needed(self) -> Iterator[str]:
        if found := self.found.bit_count():
            yield f"{self.recall_found()}, which scores {found} for {self.rival}"
            needed = worked(self.gap, found)
            yield f"so {self.needy} needs {needed} from {self.terms.pegs(self.wanted)}"

    def why_no_room(self) -> Iterator[str]:
        terms = self.terms
        yield from self.ruled_out()
        yield from self.displaced()
        left = self.left.bit_count()
        if left:
            yield f"{self.needy} can get at most {left}, from {terms.pegs(self.left)}"
        else:
            yield f"that leaves {self.needy} none"
        most = f"at most {worked(left, -self.gap)}" if self.room else "none"
        yield f"so {self.rival} gets {most} from {terms.pegs(self.rivals)}"

    def nothing_more(self) -> Iterator[str]:
        pegs = self.terms.pegs(self.excess(), "or")
        yield f"with {pegs} too, {self.rival} would score too much, so {self.terms.say(self.lost)}"


class Together(Comparing):
    """Two scores, less what both count, and with what neither has, make up the secret."""

    @property
    def whole(self) -> str:
        return f"the secret's {self.units(self.terms.grid.slots)}"

    @property
    def missed(self) -> str:
        return "where neither fits" if self.in_slots else f"that neither {self.terms.noun} has"

    def units(self, count: int) -> str:
        return plural(count, "slot") if self.in_slots else self.terms.peg_count(count)

    def cover(self, amount: str) -> str:
        return f"together they {'fit in' if self.in_slots else 'have'} {amount} of {self.whole}"

    def opening(self) -> Iterator[str]:
        yield self.both_scores()

    def sharing(self) -> str:
        if self.shared:
            return f"they share only {self.terms.pegs(self.shared)}"
        return "they differ in every slot" if self.in_slots else "they share nothing"


class Overlap(Together):
    """The scores are too high for the secret, unless the clues share what is right."""

    def why_needed(self) -> Iterator[str]:
        if self.found:
            yield f"{self.recall_found()}, but neither has {self.terms.pegs(self.found, 'or')}"
        yield from self._counted_in_both(self.found.bit_count())

    def _counted_in_both(self, others: int) -> Iterator[str]:
        total = sum(self.scores) + others
        extra = total - self.terms.grid.slots
        yield f"that makes {worked(*self.scores, others)}, which is more than {self.whole}"
        were = "was" if extra == 1 else "were"
        yield f"so {self.units(extra)} {were} counted in both {self.terms.noun}s"
        yield self.sharing()

    def why_no_room(self) -> Iterator[str]:
        if not self.shared:
            covered = worked(*self.scores)
            yield f"{self.sharing()}, so {self.cover(covered)}"
        else:
            yield from self._counted_in_both(0) if self.gap > 0 else [self.sharing()]
            yield from self.ruled_out()
            yield from self.displaced()
            yield self._covered()
        if self.room > 0:
            slots = self.terms.grid.slots
            yield f"that leaves only {worked(slots, self.room - slots)} {self.missed}"

    def _covered(self) -> str:
        twice = self.left.bit_count()
        covered = worked(*self.scores, -twice)
        if not self.room:
            return f"together they cover {covered}, which is the whole secret"
        return self.cover(f"at least {covered}")

    def nothing_more(self) -> Iterator[str]:
        yield self._covered()
        yield from self.no_room_for(self.excess())

    def no_room_for(self, pegs: Literals) -> Iterator[str]:
        terms = self.terms
        if self.in_slots:
            slots = "each other slot" if self.found else "each slot"
            yield f"in {slots}, one of the two {terms.noun}s must fit"
            yield f"so {terms.say(self.lost)}"
        else:
            yield f"neither has {terms.pegs(pegs, 'or')}, so {terms.say(self.lost)}"


class Shortfall(Together):
    """The scores are too low for the secret, unless it has what neither clue has."""

    def why_needed(self) -> Iterator[str]:
        if self.found:
            yield f"{self.recall_found()}, so {self.terms.pegs(self.found)} counted in both"
        covered = worked(*self.scores, -self.found.bit_count())
        slots = self.terms.grid.slots
        yield self.cover(f"at most {covered}")
        yield f"so the secret needs {worked(slots, self.need - slots)} {self.missed}"

    def why_no_room(self) -> Iterator[str]:
        yield from self.ruled_out()
        slots = self.terms.grid.slots
        covered = slots - self.left.bit_count()
        if self.left:
            yield f"the secret can have only {self.terms.pegs(self.left)} {self.missed}"
            yield "so " + self.cover(f"at least {worked(slots, covered - slots)}")
        else:
            yield "so " + self.cover("all")
        yield f"so at most {worked(*self.scores, -covered)} can be counted in both"
        yield self.sharing()

    def nothing_more(self) -> Iterator[str]:
        pegs = self.terms.pegs(self.excess(), "or")
        yield f"with {pegs} counted in both, it would need more, so {self.terms.say(self.lost)}"
