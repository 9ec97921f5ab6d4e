"""Families of guesses: their columns, their bounds, and the claims that they spare."""

import random
from collections import Counter

import numpy as np
import pytest

import pegwise
from pegwise._model.limits import Limits
from pegwise._native.search.state import GUESS_BITS
from pegwise._native.vectors import BLOCK
from pegwise._search.searcher import searchers
from pegwise._search.shortcuts import Shortcuts
from pegwise._search.tables import Tables
from pegwise._search.tasks import EXACT, SearchParams, SearchTask

BOARDS = ["2x9", "3x7", "4x6", "5x5", "6x4", "7x3"]


def seeded_position(board, seed, largest):
    chance, position = random.Random(seed), pegwise.possible(board)
    secret = position.rules.draw(seed)
    while position.count.value > largest:
        guess = position.rules.draw(chance.randrange(10**6))
        after = position.after(pegwise.Turn(guess, position.rules.respond(secret, guess)))
        position = after if after.count.value > 8 else position
    return position


def scores_on(answers):
    """Of each guess, from a row of answers for each code."""
    answers = np.sort(answers, axis=0)
    return 1 + (answers[1:] != answers[:-1]).sum(axis=0) + (answers[0] == 0)


@pytest.mark.parametrize("board", BOARDS)
def test_a_family_has_its_own_lanes_of_as_few_blocks_as_can_hold_it(board):
    tables = Tables(seeded_position(board, 0, 50), False, Limits())
    order = tables.families
    assert len(set(order.columns.tolist())) == len(tables.guesses)
    for family, (first, end) in enumerate(order.blocks.tolist()):
        guesses = np.flatnonzero(order.family_of == family)
        assert len({"".join(sorted(tables.code(guess))) for guess in guesses}) == 1
        assert end - first == -(-len(guesses) // BLOCK)
        lanes = [lane for lane in range(BLOCK) if int(order.lanes[family]) >> lane & 1]
        columns = [block * BLOCK + lane for block in range(first, end) for lane in lanes]
        assert [guess for guess in tables.in_column[columns] if guess >= 0] == guesses.tolist()


@pytest.mark.parametrize("board", BOARDS)
def test_the_kernel_bounds_each_family_as_the_definition_does(board):
    position = seeded_position(board, 1, 60)
    tables, slots = Tables(position, False, Limits()), position.rules.slots
    searcher = searchers(tables)(10**6)
    searcher.search(SearchTask(budget=1), position, bool)
    found = searcher.state.stack.family_bounds[0, 0]
    scores = scores_on(tables.answers[:, tables.places])
    assert searcher.state.stack.nodes[0]["top_score"] == scores.max()
    compared = 0
    for family in np.flatnonzero(found):  # The others have been scored.
        guesses = np.flatnonzero(tables.families.family_of == family)
        colours = Counter(tables.code(guesses[0]))
        classes = Counter((colours & Counter(code)).total() for code in position)
        bound = sum(min(count, matches + 1, slots) for matches, count in classes.items())
        assert found[family] == bound + (slots in classes) >= scores[guesses].max()
        compared += 1
    assert compared > len(tables.families.lanes) // 2


@pytest.mark.parametrize("params", [EXACT, SearchParams(4), SearchParams(width=3)])
@pytest.mark.parametrize("board", BOARDS)
def test_families_change_neither_a_total_nor_a_choice(board, params, monkeypatch):
    for seed in range(3):
        position, outcomes = seeded_position(board, seed, 300), []
        for families in (True, False):
            monkeypatch.setattr("pegwise._search.shortcuts.CHOSEN", Shortcuts(families=families))
            tables = Tables(position, False, Limits())
            assert bool(tables.families) == families
            outcome = searchers(tables)(10**7).search(SearchTask(params), position, bool)
            outcomes.append((outcome.lower, outcome.found))
        assert outcomes[0] == outcomes[1]


def test_the_checker_needs_none_of_the_claims_that_are_left_out(monkeypatch, tmp_path):
    monkeypatch.setattr("pegwise._search.root_bounds.MAX_LINES", 0)  # So that most claims are deep.
    claims = []
    for families in (True, False):
        monkeypatch.setattr("pegwise._search.shortcuts.CHOSEN", Shortcuts(families=families))
        pegwise.prove(pegwise.solve(pegwise.possible("4x7"), threads=1), tmp_path / "proof.json")
        verdict = pegwise.verify(tmp_path / "proof.json")
        assert (verdict.valid, verdict.lower) == (True, 11228)
        claims.append(verdict.claims)
    assert 10 * claims[0] < claims[1]


@pytest.mark.parametrize(
    "turn", ["4x7 abcd=2,1", "5x5 aabbc=3,0", "5x6 aabbc=0,4", "6x4 aabbcd=3,2"]
)
def test_classes_drop_only_guesses_that_the_scores_of_their_parts_refute(turn, monkeypatch):
    board, *turns = turn.split()
    position, queues = pegwise.possible(board, turns), []
    tables = Tables(position, False, Limits())
    budget = searchers(tables)(10**7).search(SearchTask(), position, bool).lower + 6
    for classes in (False, True):
        chosen = Shortcuts(classes=classes, symmetry=False, slice_effort=0)
        monkeypatch.setattr("pegwise._search.shortcuts.CHOSEN", chosen)
        searcher = searchers(tables)(10**7)
        searcher.search(SearchTask(budget=budget), position, lambda: True)
        stack = searcher.state.stack
        queues.append(set((stack.queue[0, : stack.nodes[0]["queued"]] % 2**GUESS_BITS).tolist()))
    assert queues[1] < queues[0]
    dropped, answers = sorted(queues[0] - queues[1]), tables.answers[:, tables.places]
    for guess in dropped[:: 1 + len(dropped) // 40]:
        parts = [answers[answers[:, guess] == each] for each in set(answers[:, guess]) - {0}]
        late = sum(max(0, len(part) + 1 - scores_on(part).max()) for part in parts)
        assert len(answers) + sum(2 * len(part) - 1 for part in parts) + late >= budget
