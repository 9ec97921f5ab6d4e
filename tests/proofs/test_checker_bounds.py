"""Each bound of the fast checker, on seeded positions, against a search that prunes nothing."""

import importlib.util
import random
import sys
from math import inf

import numpy as np
import pytest

import pegwise
from pegwise._proofs.checker import checker

NEVER, NONE = checker.table.NEVER, checker.table.NONE


@pytest.fixture(scope="session")
def pure():
    """A copy of the checker that is not compiled, so that every step can be called."""
    spec = importlib.util.spec_from_file_location("pure_checker", checker.__file__)
    package = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "numba", None)
        spec.loader.exec_module(package)
    return package


def start_of(package, rules, **statement):
    record = {"version": 4, "rules": rules.record(), "goal": "average", "lower": 1} | statement
    board = package.board.Board(record)
    return board, package.proofs.statement_of(board, record).position


def positions(package, board, start, count):
    chance = random.Random(2)
    for _ in range(count):
        position = start._replace(limit=chance.choice([2, 3, 4, 5, start.limit]))
        for _ in range(chance.randint(0, min(2, position.limit - 1))):
            guess, secret = map(int, map(chance.choice, (position.guesses, position.secrets)))
            position = package.table.after(board.table, position, guess, secret)
        yield position


def parts_of(rules, guess, secrets):
    return len({rules.respond(secret, guess) for secret in secrets if secret != guess})


def score_of(rules, guess, secrets):
    return parts_of(rules, guess, secrets) + 2 * (guess in secrets)


def assert_no_bound_is_too_high(pure, rules, plain, **statement):
    board, start = start_of(pure, rules, **statement)
    table, chance = board.table, random.Random(3)
    for position in positions(pure, board, start, 5):
        value = plain.value_at(board, position)
        seen = pure.survey.survey(table, position, NONE)
        counted = pure.bounds.counting.weighted_counting(
            seen.weights, seen.rows, seen.branches, seen.top, position.limit
        )
        assert counted <= value

        parts = pure.parts.room_for_parts(seen)
        column = chance.choice(np.flatnonzero(seen.sheet.guesses != NONE).tolist())
        pure.blocks.find_lines(seen.sheet, seen.rows, column // 64, parts.lines)
        scoring = table.families, seen, parts, column % 64, NEVER, 999
        short, count = pure.bounds.scores.short_after_scores(*scoring)
        for part in range(count if short > 0 else 0):
            later = pure.parts.part_of(
                table, position, seen, seen.sheet.guesses[column], parts, part
            )
            assert parts.bounds[part] <= plain.value_at(board, later)


def test_counting_and_scores_are_never_above_the_value(pure, small_game, exhaustive):
    assert_no_bound_is_too_high(pure, small_game, exhaustive(small_game))
    assert_no_bound_is_too_high(pure, small_game, exhaustive(small_game, True), only_possible=True)


def test_nor_with_weights(pure, weighted_game, exhaustive):
    assert_no_bound_is_too_high(pure, weighted_game, exhaustive(weighted_game))


def test_a_glance_is_never_above_the_value(small_game, weighted_game, exhaustive):
    for rules in (small_game, weighted_game):
        board, start = start_of(checker, rules)
        for position in positions(checker, board, start, 8):
            value = exhaustive(rules).value_at(board, position)
            bound = checker.bounds.glance.glance(board.table, position, NONE, NEVER - 1)
            assert bound <= value
            assert bound == value or len(position.secrets) > 3 or value == inf


@pytest.mark.parametrize("name", ["1x4", "2x9", "3x4", "5x3", "5x5", "7x2", "7x3"])
def test_families_have_the_responses_of_the_rules_and_never_score_above_their_caps(pure, name):
    rules, chance = pegwise.board(name), random.Random(5)
    board, _ = start_of(pure, rules)
    table, sheet = board.table, board.table.sheet
    assert sorted(sheet.guesses[sheet.guesses != NONE]) == list(range(rules.size))
    for size in (1, 4, 9, 40):
        secrets = np.array(sorted(chance.sample(range(rules.size), min(size, rules.size))))
        names = [board.names[secret] for secret in secrets]
        caps = np.full(table.families.matches.shape[1], 255, np.uint8)
        pure.bounds.families.cap_by_families(table.families, secrets, np.zeros(99, int), caps, caps)
        for guess in [*secrets[:9], *chance.choices(range(rules.size), k=30)]:
            block, lane = divmod(table.columns[guess], 64)
            scores = pure.blocks.block_scores(sheet.pool, sheet.lines[secrets, block], sheet.width)
            assert scores[lane] == score_of(rules, board.names[guess], names) <= caps[block]


def left_by_screening(pure, board, seen, value):
    screen, parts = pure.screening.screen_for(seen, value), pure.parts.room_for_parts(seen)
    left = set()
    for block in pure.screening.open_blocks(board.table.families, seen, screen):
        pure.blocks.find_lines(seen.sheet, seen.rows, block, parts.lines)
        mask = pure.screening.open_lanes(board.table.families, seen, screen, block, parts)
        left |= {seen.sheet.guesses[64 * block + at] for at in range(64) if mask >> at & 1}
    return left


@pytest.mark.parametrize(("name", "turn"), [("5x4", "aabbc=1,2"), ("5x5", "aabbc=3,0")])
def test_classes_close_guesses_that_counting_leaves_and_only_such_as_scores_close(pure, name, turn):
    board, start = start_of(pure, pegwise.board(name), turns=[turn])
    guesses = range(len(board.names))
    given = np.array(
        [[pure.table.response_to(board.table, s, g) for g in guesses] for s in start.secrets]
    )

    def top_on(rows):
        rows = np.sort(rows, axis=0)
        return (1 + (rows[1:] != rows[:-1]).sum(axis=0) + (rows[0] == 0)).max()

    def sum_with(guess, top_of):
        parts = [given[given[:, guess] == each] for each in set(given[:, guess]) - {0}]
        return len(given) + sum(2 * len(p) - 1 + max(0, len(p) + 1 - top_of(p)) for p in parts)

    seen = pure.survey.survey(board.table, start, NONE)
    counted = [sum_with(guess, lambda _: seen.top) for guess in guesses]
    value = sorted(counted)[len(counted) // 4]
    closed = {g for g in guesses if counted[g] < value} - left_by_screening(
        pure, board, seen, value
    )
    assert closed
    assert all(sum_with(guess, top_on) >= value for guess in closed)


@pytest.mark.parametrize(
    ("rules", "turns"),
    [
        (pegwise.board("3x6"), []),
        (pegwise.board("4x5"), ["aabc=0,2"]),
        (pegwise.board("4x5", no_repeat=True), []),
        (pegwise.board("3x4", per_slot=True), []),
    ],
    ids=str,
)
def test_screening_closes_only_guesses_that_counting_closes(pure, rules, turns, monkeypatch):
    monkeypatch.setattr(pure.screening, "has_three", lambda _: False)  # No classes.
    board, start = start_of(pure, rules, turns=turns)
    names = board.names[: board.size]
    sizes = [
        np.unique([rules.respond(s, guess) for s in names if s != guess], return_counts=True)[1]
        for guess in board.names
    ]
    for limit in (3, 4, start.limit):
        seen = pure.survey.survey(board.table, start._replace(limit=limit), NONE)
        assert seen.top == max(len(each) + 2 * (at < len(names)) for at, each in enumerate(sizes))
        counting = pure.bounds.counting.counting
        sums = [
            len(names) + sum(counting(int(m), seen.branches, seen.top, limit - 1) for m in each)
            for each in sizes
        ]
        value = min(sorted(sums)[len(sums) // 4] + 1, NEVER)
        left = left_by_screening(pure, board, seen, value)
        assert {guess for guess, total in enumerate(sums) if total < value} <= left
        assert len(left - {NONE}) < len(sums) or value == NEVER or len(set(sums)) == 1


@pytest.mark.parametrize("name", ["4x5", "7x3", "words"])
def test_compiled_lanes_do_what_numpy_does(pure, name):
    """With few responses, with more than 21, and with so many that pairs are compared."""
    words = sorted(pegwise.board("words").secrets())[::8]
    rules = pegwise.board(words=words) if name == "words" else pegwise.board(name)
    turns = ["aaabbcc=3,4"] if name == "7x3" else []
    bounds = []
    for package in (pure, checker):
        board, start = start_of(package, rules, turns=turns)
        seen = package.survey.survey(board.table, start, NONE)
        part = package.table.after(board.table, start, 7, board.size - 1)
        glanced = package.bounds.glance.glance(board.table, part, NONE, NEVER - 1)
        bounds.append((seen.top, seen.branches, seen.caps.tolist(), glanced))
    assert bounds[0] == bounds[1]


def test_the_pigeonhole_closes_only_parts_that_three_guesses_cannot_win(pure):
    rules, chance, closed = pegwise.board("3x6"), random.Random(9), set()
    board, start = start_of(pure, rules, max_guesses=4)
    seen = pure.survey.survey(board.table, start, NONE)
    for _ in range(12):
        guess, secret = (board.names[chance.randrange(rules.size)] for _ in range(2))
        part = pegwise.possible(rules, [(guess, rules.respond(secret, guess))])
        rows = np.array(sorted(map(board.number_of, part)))
        if len(rows) > seen.top:
            overfills = pure.bounds.pigeonhole.overfills(board.table.families, seen, rows)
            assert not (overfills and pegwise.solve(part, goal="worst", max_guesses=3).feasible)
            closed.add(overfills)
    assert closed == {False, True}


def test_two_bytes_for_a_response_change_nothing(pure, long_words, monkeypatch):
    def glanced():
        board, start = start_of(pure, long_words)
        return board.table.sheet.pool.itemsize, pure.bounds.glance.glance(
            board.table, start, NONE, 99
        )

    _, bound = glanced()
    monkeypatch.setattr(pure.layouts, "MAX_NARROW", 0)
    assert glanced() == (2, bound)


def test_a_memo_compares_whole_sets_and_forgets_them_when_full(pure, monkeypatch):
    monkeypatch.setattr(pure.remembering, "NAMES", 5)
    memo, recall = pure.remembering.new_memo(), pure.remembering.recall
    pure.remembering.remember(memo, 7, np.array([1, 2, 3]), 4, 6, True)
    assert recall(memo, 7, np.array([3, 1, 2]), 4) == (6, True)
    assert (
        recall(memo, 7, np.array([1, 2, 4]), 4)
        == recall(memo, 7, np.array([1, 2, 3]), 5)
        == (0, False)
    )
    pure.remembering.remember(memo, 8, np.array([4, 5, 6]), 4, 5, False)
    assert recall(memo, 7, np.array([4, 5, 6]), 4) == (0, False)


def test_a_claim_serves_a_renamed_set_only_if_that_keeps_the_weights():
    def serves(weights, guess, secret):
        board, start = start_of(checker, pegwise.board("3x4", weights=weights))
        record = {"claims": [[0, "aab", "acc", 1], [0, "aab", "add", 2]]}
        claims = checker.claims.read_claims(board, record, start, 1).claims
        part = checker.table.after(board.table, start, *map(board.number_of, (guess, secret)))
        names = checker.renaming.renamed(board.table, part.secrets)
        return checker.bounds.claimed.claim_about(board.table, claims, part, names)

    codes = list(pegwise.board("3x4").secrets())
    assert serves(None, "aab", "acc") == serves(None, "dcc", "bbc") == 2  # The higher.
    assert serves(None, "aab", "cca") == 0
    assert serves({code: len(set(code)) for code in codes}, "dcc", "bbc") == 2
    assert serves({code: 1 + code.count("c") for code in codes}, "dcc", "bbc") == 0


def test_a_guess_is_spared_by_a_lower_twin(pure):
    """No code has c, d or e. So `ad` has the parts of `ac`, and `ca` has others."""
    board, start = start_of(pure, pegwise.board("2x5"), turns=["cd=0,0", "ee=0,0"])
    seen = pure.survey.survey(board.table, start, NONE)
    parts = pure.parts.room_for_parts(seen)

    def has_twin(name):
        guess = board.number_of(name)
        block, lane = divmod(int(board.table.columns[guess]), 64)
        pure.blocks.find_lines(seen.sheet, seen.rows, block, parts.lines)
        scoring = board.table.families, seen, parts, lane, 99, 999
        _, count = pure.bounds.scores.short_after_scores(*scoring)
        return pure.twins.has_lower_twin(board.table, seen, guess, parts, count)

    assert [has_twin(name) for name in ("ac", "ad", "ae", "ca", "ab")] == [0, 1, 1, 0, 0]
