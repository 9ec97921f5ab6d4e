"""Playing a one-move strategy against every secret, a whole level of its tree at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from pegwise._model.limits import Limits
from pegwise._model.tree import Node, Performance
from pegwise._model.vocabulary import Code
from pegwise._positions.listed import Listed
from pegwise._positions.measure import Measure, Numbers
from pegwise._positions.splitter import Criteria, Level, Splitter
from pegwise._positions.tables import Answers


def play_all(
    measure: Measure, start: Listed, opening: Code | None, only_possible: bool, limits: Limits
) -> Performance:
    def choose(level: Level, labelled: Limits) -> Numbers:
        return start.splitter.choose(level, Criteria(measure, 1, only_possible), labelled)

    return play_levels(choose, start, opening, limits)


def play_levels(
    choose: Callable[[Level, Limits], Numbers], start: Listed, opening: Code | None, limits: Limits
) -> Performance:
    """`choose` gives the guess of each position of a level."""
    splitter = start.splitter
    before = [turn.guess for turn in start.turns if splitter.number(turn.guess) is not None]
    guesses = np.array([[splitter.number(guess) for guess in before]], np.int32)
    answers = [splitter.answers(guess, start.codes[:1]) for guess in before]
    starts = np.array([0, len(start.codes)], np.int32)
    level = Level(start.codes, starts, guesses, np.hstack([np.empty(0, np.uint8), *answers])[None])
    forced = None if opening is None else splitter.number(opening)
    played: list[tuple[Level, Numbers]] = []
    histogram = {}
    while len(level.codes):
        depth = len(played) + 1
        if depth == 1 and forced is not None:
            chosen = np.array([forced], np.int32)
        else:
            labelled = replace(limits, progress=partial(_report, limits, depth))
            chosen = choose(level, labelled)
        played.append((level, chosen))
        below = _next_level(splitter, level, chosen, splitter.level_answers(level, chosen, limits))
        if won := len(level.codes) - len(below.codes):
            histogram[depth] = won
        level = below
        limits.check_time()
    opening = splitter.code(int(played[0][1][0]))
    return Performance(opening, histogram, partial(_tree, splitter, played))


def _report(limits: Limits, depth: int, _: str, done: float, total: float) -> None:
    limits.report(f"Choosing guess {depth}", done, total)


def _next_level(splitter: Splitter, level: Level, chosen: Numbers, answers: Answers) -> Level:
    parents = np.arange(len(chosen)).repeat(np.diff(level.starts))
    going_on = np.flatnonzero(level.codes != chosen[parents])
    # One sort of (parent, answer, place) in a single number is much faster than a stable argsort.
    places = len(level.codes).bit_length()
    keys = parents[going_on].astype(np.int64) * splitter.answer_count + answers[going_on]
    keys = np.sort(keys << places | going_on)
    order = (keys & ((1 << places) - 1)).astype(np.intp)
    starts = np.flatnonzero(np.diff(keys >> places, prepend=-1))
    firsts = order[starts]
    return Level(
        level.codes[order],
        np.append(starts, len(order)).astype(np.int32),
        np.column_stack([level.guesses, chosen]).take(parents[firsts], axis=0),
        np.column_stack([level.answers.take(parents[firsts], axis=0), answers[firsts]]),
    )


def _tree(splitter: Splitter, played: list[tuple[Level, Numbers]]) -> Node:
    nodes: dict[tuple[int, ...], Node] = {}
    for level, chosen in played:
        wins = np.logical_or.reduceat(
            level.codes == chosen.repeat(np.diff(level.starts)), level.starts[:-1]
        )
        paths = map(tuple, level.answers[:, played[0][0].answers.shape[1] :].tolist())
        for path, guess, won in zip(paths, chosen.tolist(), wins.tolist(), strict=True):
            nodes[path] = Node(splitter.code(guess), won)
            if path:
                nodes[path[:-1]].next[splitter.response(path[-1])] = nodes[path]
    return nodes[()]
