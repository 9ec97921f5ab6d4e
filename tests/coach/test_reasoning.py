import random
import re
from functools import cache, reduce
from operator import and_

import pytest

import pegwise
from pegwise._coach.deduction.constraints import Rule
from pegwise._coach.deduction.wording.steps import text_of
from pegwise._coach.phrases import symbols_of

pytestmark = pytest.mark.usefixtures("clock")

LOCK = ["682=1,0", "614=0,1", "206=0,2", "738=0,0", "780=0,1"]


def deduce(rules, *turns):
    return pegwise.deduce(pegwise.possible(rules, turns))


def check_wording(text):
    """The sums are right, no number is negative, and no sentence runs on."""
    for terms, result in re.findall(r"(\d+(?: [+-] \d+)+) = (\d+)", text):
        numbers = re.findall(r"-?\d+", terms.replace("- ", "-"))
        assert sum(map(int, numbers)) == int(result), text
    assert not re.search(r"-\d|  | [.,]", text), text
    for sentence in text.split(". "):
        assert len(re.findall(r"\b(?:[Ss]o|because)\b", sentence)) <= 1, text


class Codes:
    """Sets of a board's codes, a bit for each, from the rules alone."""

    def __init__(self, rules):
        self.rules, self.codes = rules, [symbols_of(rules, code) for code in rules.secrets()]
        self.all = (1 << rules.size) - 1
        self.holding, self.fitting = cache(self.holding), cache(self.fitting)

    def holding(self, fact):
        return sum(1 << n for n, code in enumerate(self.codes) if fact.holds_for(code))

    def fitting(self, turn):
        return sum(1 << self.rules.index(code) for code in pegwise.possible(self.rules, [turn]))

    def check(self, turns, reasoning):
        for number, step in enumerate(reasoning.steps, 1):
            assert all(earlier < number for earlier in step.steps)
            cited = [fact for earlier in step.steps for fact in reasoning.steps[earlier - 1].facts]
            given = [*map(self.holding, cited), *(self.fitting(turns[n - 1]) for n in step.clues)]
            left = reduce(and_, given, self.all)
            assert step.facts
            assert not any(left & ~self.holding(fact) for fact in step.facts), (turns, step)
            named = re.findall(r"[Cc]lues? (\d+(?:(?:, | and )\d+)*)", step.text)
            assert set(map(int, re.findall(r"\d+", " ".join(named)))) == set(step.clues)
            check_wording(step.text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "options", "count"),
    [
        ("classic", {}, 300),
        ("lock", {}, 350),
        ("4x5", {"no_repeat": True}, 50),
        ("5x3", {}, 50),
        ("3x4", {"fit_only": True}, 100),
        ("3x4", {}, 1150),
        ("4x4", {"per_slot": True}, 40),
    ],
)
def test_each_step_follows_from_what_it_cites(board, options, count):
    rules = pegwise.board(board, **options)
    codes = Codes(rules)
    for seed in range(count):
        puzzle = pegwise.puzzle(rules, seed=seed)
        reasoning = deduce(rules, *puzzle.turns)
        assert (reasoning.secret, reasoning.grade) == (puzzle.secret, puzzle.grade)
        codes.check(puzzle.turns, reasoning)
        used = {earlier for step in reasoning.steps for earlier in step.steps}
        marks = {mark for step in reasoning.steps for mark in step.ruled_out}
        for number, step in enumerate(reasoning.steps, 1):
            assert number in used or any(fact.kind.name == "IN_SLOT" for fact in step.facts)
        assert len(marks) == rules.slots * (rules.colours - 1)
        assert not marks & set(enumerate(puzzle.secret))


def test_every_rule_is_sound_where_many_codes_are_left(monkeypatch):
    rules, dice, seen = pegwise.board(), random.Random(0), set()

    def watched(terms, findings):
        seen.update(part.constraint.rule for each in findings for part in (each, *each.case))
        return text_of(terms, findings)

    monkeypatch.setattr("pegwise._coach.deduction.deduce.text_of", watched)
    codes = Codes(rules)
    for seed in range(200):
        guesses = [rules.draw(dice.getrandbits(32)) for _ in range(dice.randint(1, 4))]
        position = pegwise.possible(
            rules, [(g, rules.respond(rules.draw(seed), g)) for g in guesses]
        )
        reasoning = pegwise.deduce(position)
        codes.check(position.turns, reasoning)
        assert not reasoning.secret or list(position) == [reasoning.secret]
    assert seen >= set(Rule) - {Rule.PLACED, Rule.MARKS}


def test_the_lock():
    reasoning = deduce("lock", *LOCK)
    assert (reasoning.secret, reasoning.summary) == ("042", "The secret is `042`.")
    assert reasoning.steps[0].text == "Nothing is right in clue 4, so there is no `3`, `7` or `8`."
    assert len(reasoning.steps) <= 7


def test_two_clues_are_compared_with_their_arithmetic():
    assert (
        deduce("classic", "ffae=2,0", "cecb=2,1")
        .steps[0]
        .text.startswith(
            "Clue 1 has 2 pegs in the secret, and clue 2 has 3. "
            "That makes 2 + 3 = 5, which is more than the secret's 4 pegs. "
            "So 1 peg was counted in both clues. They share only `e`. So the secret has `e`."
        )
    )


def test_a_case_is_laid_out_under_its_supposition():
    steps = deduce("lock", "740=1,0", "817=0,1", "665=1,1").steps
    [split] = [step for step in steps if step.case]
    supposition, *following, conclusion = split.case
    assert supposition == "Suppose `6` is not in slot 3."
    assert len(following) == 4
    assert "We know" not in "".join(following)
    assert conclusion == "That cannot be, so slot 3 is `6`."
    assert (split.rule, split.text) == ("case split", " ".join(split.case))


def test_a_board_has_its_own_words():
    def said(rules):
        puzzles = (pegwise.puzzle(rules, seed=seed) for seed in range(8))
        return " ".join(step.text for each in puzzles for step in deduce(rules, *each.turns).steps)

    bulls = said(pegwise.board("bulls"))
    assert "1 bull + " in bulls
    assert "of its digits" in bulls
    assert not re.search(r"\d fit\b|no fit\b|misplaced|colour|peg", bulls)
    assert "misplaced" not in said(pegwise.board(fit_only=True))


def test_where_the_rules_run_out_it_says_so(monkeypatch):
    reasoning = deduce("classic", "aabb=0,0")
    assert (len(reasoning.steps), reasoning.secret, reasoning.grade) == (1, None, None)
    assert reasoning.summary == "That is all that the rules show, short of splitting cases."
    hard = pegwise.puzzle("classic", "hard")
    monkeypatch.setattr("pegwise._coach.deduction.chains._best_split", lambda *_: [])
    stuck = deduce("classic", *hard.turns)
    assert stuck.secret is None
    assert stuck.summary.endswith(f"A search shows that only `{hard.secret}` fits.")


def test_where_the_rules_do_not_apply_it_says_so():
    either_or = pegwise.board(either_or=True)
    cases = {"words": "crane=.....", either_or: "[ab]aab=0,0", pegwise.board(lies=1): "aabb=0,0"}
    for reasoning in (deduce(*case) for case in cases.items()):
        assert not reasoning.steps
        assert "do not apply" in reasoning.summary
    assert deduce(either_or, "aaab=0,0").steps
    with pytest.raises(pegwise.ContradictionError):
        deduce("classic", "aabb=0,0", "abcd=2,2")


def test_a_huge_board_and_one_of_a_single_slot():
    assert deduce("10x12", "aaaaabbbbb=0,0", "ccdddeeffg=2,3").steps[0].rule == "nothing right"
    assert deduce("1x3", "b=1,0").secret == deduce("1x3", "a=0,0", "c=0,0").secret == "b"


def test_time_runs_out_in_a_case_split(clock):
    position = pegwise.possible("classic", pegwise.puzzle("classic", "hard").turns)
    clock.step = 1
    assert pegwise.deduce(position, time_limit=1).summary.startswith("Time ran out here.")
