import hashlib

import pytest

import pegwise

SPLIT, PAIR = "case split", {"comparing two clues", "nothing misplaced", "what a clue leaves"}


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
@pytest.mark.parametrize(
    ("board", "options"),
    [("classic", {}), ("lock", {}), ("bulls", {}), ("super", {}), ("4x4", {"fit_only": True})],
)
def test_one_answer_no_needless_clue_and_the_grade_of_the_hardest_rule(board, options, grade):
    rules = pegwise.board(board, **options)
    for seed in range(4):
        puzzle = pegwise.puzzle(rules, grade, seed=seed)
        position = pegwise.possible(rules, puzzle.turns)
        assert list(position) == [puzzle.secret]
        for turn in puzzle.turns:
            assert turn.guess != puzzle.secret
            assert pegwise.possible(rules, set(puzzle.turns) - {turn}).count.value > 1
        reasoning = pegwise.deduce(position)
        used = {step.rule for step in reasoning.steps}
        assert grade == ("hard" if SPLIT in used else "medium" if used & PAIR else "easy")
        assert (puzzle.grade, reasoning.secret) == (grade, puzzle.secret)


def test_a_seed_gives_the_same_puzzle_everywhere():
    puzzle = pegwise.puzzle("lock", seed=2)
    assert " ".join(map(str, puzzle.turns)) == "653=1,0 264=0,1 604=1,1 602=1,0"
    assert pegwise.puzzle("lock", puzzle.grade, seed=2) == puzzle


def test_a_link_for_a_class_keeps_its_puzzles():
    """It holds only a seed, so the grading must never change what a seed gives."""
    records = (
        pegwise.puzzle(board, grade, seed=seed).record()
        for board in ("classic", "lock", "bulls")
        for grade in ("easy", "medium", "hard", None)
        for seed in range(12)
    )
    digest = hashlib.sha1("".join(map(repr, records)).encode()).hexdigest()
    assert digest == "986b21a9385eab478203434ba542aac3953b2801"


@pytest.mark.parametrize(
    ("board", "grade", "error", "message"),
    [
        ("classic", "hrad", pegwise.InputError, "Did you mean `hard`"),
        ("words", None, pegwise.InputError, "pegs or digits"),
        (pegwise.board("2x2", weights={"ab": 1}), None, pegwise.InputError, "--weights"),
        ("8x12", None, pegwise.LimitError, "too large"),
        ("2x2", "hard", pegwise.LimitError, "No hard puzzle"),
    ],
)
def test_refusals(board, grade, error, message):
    with pytest.raises(error, match=message):
        pegwise.puzzle(board, grade)
