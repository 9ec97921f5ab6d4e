"""The rules that count pegs, in one clue or in none.

Every such constraint is read alike: at least `gap` more of the `wanted` pegs are right than of the
`rivals`. So it shows either that the wanted pegs which are left must be right, or that there is no
room for another rival. Each rule adds only where its numbers come from.
"""

from collections.abc import Iterator

from pegwise._coach.deduction.findings import Finding
from pegwise._coach.deduction.literals import Literals, each
from pegwise._coach.deduction.wording.places import cannot_fit
from pegwise._coach.deduction.wording.terms import Terms, worked


class Counting:
    """A finding that counts. A peg is right if it fits, or for other rules if the secret has it."""

    whose = "its"

    def __init__(self, terms: Terms, finding: Finding) -> None:
        grid = terms.grid
        literals = finding.constraint.literals
        positive = grid.cells | grid.counts
        held = grid.closure(finding.premises) & literals
        self.terms = terms
        self.finding = finding
        self.wanted = grid.opposite(literals) & positive
        self.rivals = literals & positive
        self.gap = self.wanted.bit_count() - finding.constraint.most
        self.left = self.wanted & ~grid.opposite(held)
        """The wanted pegs that may still be right."""
        self.found = self.rivals & held
        """The rivals that are known to be right."""
        self.gained = finding.shows & positive
        self.lost = finding.shows & ~positive
        self.in_slots = bool((self.wanted | self.rivals) & grid.cells)
        """Whether it counts the pegs that fit."""

    @property
    def need(self) -> int:
        """The fewest wanted pegs that are right."""
        return self.gap + self.found.bit_count()

    @property
    def room(self) -> int:
        """The most rivals that are right."""
        return self.left.bit_count() - self.gap

    def clauses(self) -> Iterator[str]:
        yield from self.opening()
        if self.gained or (self.wanted and not self.lost):
            yield from self.why_needed()
            yield from self.too_few()
            if self.lost:
                yield from self.nothing_more()
        else:
            yield from self.why_no_room()
            yield from self.too_many()

    def opening(self) -> Iterator[str]:
        raise NotImplementedError

    def why_needed(self) -> Iterator[str]:
        """How `need` comes about, if the opening has not said it."""
        yield from ()

    def why_no_room(self) -> Iterator[str]:
        """How `room` comes about, if the opening has not said it."""
        yield from ()

    def nothing_more(self) -> Iterator[str]:
        """Why `lost` follows, once `gained` is shown."""
        yield from self.no_room_for(self.excess())

    def no_room_for(self, pegs: Literals) -> Iterator[str]:
        yield f"so {self.terms.say(self.lost)}"

    def ruled_out(self) -> Iterator[str]:
        """Why only `left` remains of the wanted pegs."""
        terms, grid = self.terms, self.terms.grid
        if self.in_slots:
            yield from cannot_fit(terms, self.finding, self.wanted - self.left, self.whose)
        elif self.left != self.wanted:
            yield terms.recall(self.finding.known & grid.opposite(grid.counts))

    def recall_found(self) -> str:
        return self.terms.recall(self.terms.grid.strongest(self.found))

    def too_few(self) -> Iterator[str]:
        terms, grid = self.terms, self.terms.grid
        yield from self.ruled_out()
        if not self.gained:
            left = f"only {terms.pegs(self.left)}" if self.left else "none"
            yield f"that leaves {left}, but it takes {self.need}"
        elif self.left.bit_count() == self.need:
            if self.left != self.wanted:
                yield f"that leaves just {self._so_many(self.left)}"
            yield f"so {terms.say(self.gained)}"
        else:
            for count in each(self.gained):
                rest = self.left & ~grid.opposite(grid.implies[grid.opposite(count)])
                if rest:
                    yield f"without {terms.pegs(count)}, only {terms.pegs(rest)} would be left"
                    yield f"that is fewer than {self.need}, so {terms.say(count)}"
                else:
                    yield f"only {terms.colours(count)} can give that, so {terms.say(count)}"

    def _so_many(self, pegs: Literals) -> str:
        return self.terms.slots(pegs) if self.in_slots else self.terms.pegs(pegs)

    def too_many(self) -> Iterator[str]:
        found = self.found.bit_count()
        if not self.lost:
            if found:
                yield f"but {self.recall_found()}, which makes {found}"
            return
        if found == self.room > 0:
            yield f"{self.recall_found()}, so {self._all_found()}"
        elif found:
            yield f"{self.recall_found()}, which leaves {worked(self.room, -found)}"
        if found == self.room:
            yield from self.no_room_for(self.excess())
        else:
            for fewer in each(self.lost):
                excess = self.terms.pegs(self.excess(fewer))
                yield f"that is too few for {excess}, so {self.terms.say(fewer)}"

    def excess(self, lost: Literals = 0) -> Literals:
        """The further rivals that would be right, if what is lost held after all."""
        grid = self.terms.grid
        return grid.closure(grid.opposite(lost or self.lost)) & self.rivals & ~self.found

    def _all_found(self) -> str:
        grid = self.terms.grid
        one = self.room == 1
        if not self.in_slots and grid.closure(self.found) & ~self.found:  # Such as a second `a`.
            return f"{'it is' if one else 'they are'} {self.terms.pegs(self.found)}"
        return "that is the one" if one else f"those are the {self.room}"


class Length(Counting):
    def opening(self) -> Iterator[str]:
        has = "has only" if self.rivals else "needs"
        yield f"the secret {has} {self.terms.peg_count(self.terms.grid.slots)}"


class Fits(Counting):
    def opening(self) -> Iterator[str]:
        [clue] = self.finding.constraint.clues
        fit = self.terms.clues[clue].fit
        has = "has only" if self.rivals and fit else "has"
        yield f"{self.terms.named(clue)} {has} {self.terms.fit_count(fit)}"


class Matches(Counting):
    def opening(self) -> Iterator[str]:
        terms = self.terms
        [clue] = self.finding.constraint.clues
        _, _, fit, matches, _ = terms.clues[clue]
        if not matches:
            yield f"nothing is right in {terms.named(clue)}"
            return
        score = f"{terms.fit_count(fit)} + {terms.misplaced_count(matches - fit)}"
        many = f"only {matches}" if self.rivals else str(matches)
        are = "is" if matches == 1 else "are"
        pegs = f"{terms.words.peg}s"
        yield f"{terms.named(clue)} has {score}, so {many} of its {pegs} {are} in the secret"


class Unmatched(Counting):
    def opening(self) -> Iterator[str]:
        terms = self.terms
        [clue] = self.finding.constraint.clues
        _, _, fit, matches, _ = terms.clues[clue]
        assert matches
        score = f"{terms.fit_count(fit)} + {terms.misplaced_count(matches - fit)}"
        slots = terms.grid.slots
        yield (
            f"{terms.named(clue)} has {score}, "
            f"so it has {matches} of the secret's {terms.peg_count(slots)}"
        )
        if matches < slots:
            yield f"that leaves {worked(slots, -matches)} that it lacks"

    def no_room_for(self, pegs: Literals) -> Iterator[str]:
        [clue] = self.finding.constraint.clues
        terms = self.terms
        yield f"{terms.named(clue)} lacks {terms.pegs(pegs)}, so {terms.say(self.lost)}"
