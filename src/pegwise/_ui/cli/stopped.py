"""Whether a file holds a better answer than the one at which a search was stopped."""

from contextlib import suppress
from pathlib import Path

import pegwise
from pegwise._files.endings import tree_form
from pegwise._files.overwriting import contents
from pegwise._files.tree_text import Move, moves_in


def holds_better_tree(path: Path, solution: "pegwise.Solution", found: "pegwise.Tree") -> bool:
    old = _saved_moves(path, solution)
    new = _moves(found)
    if _depths(old).keys() != _depths(new).keys() or not _keeps_to_the_terms(old, solution):
        return False
    if solution.goal == "value":  # Each tree replies to odds of its own, so none is known to gain.
        return True
    return _cost(old, solution) < _cost(new, solution)


def proves_the_value(path: Path, solution: "pegwise.Solution") -> bool:
    """Only the checker can tell whether the two sides of such a proof meet."""
    if b'"value"' not in contents(path.expanduser()):
        return False
    with suppress(pegwise.Error):
        verdict = pegwise.verify(path)
        rules = solution.position.rules.record()
        return (
            verdict.value is not None
            and verdict.rules in (rules, rules.get("rules"))
            and verdict.turns == tuple(map(str, solution.position.turns))
            and verdict.opening == solution.forced_opening
            and verdict.only_possible == solution.only_possible
            and verdict.max_guesses == solution.max_guesses
        )
    return False


def _saved_moves(path: Path, solution: "pegwise.Solution") -> list[Move]:
    """Only JSON tells its rules. In another form, a tree of the same secrets counts as a rival."""
    form = tree_form(path)
    rules = solution.position.rules
    data = contents(path.expanduser())
    if not data:
        return []
    if form != "json":
        return moves_in(data, form)
    with suppress(pegwise.Error):
        saved = pegwise.Tree.load(path, rules)
        if solution.goal == "value" or saved.rules.record() == rules.record():
            return _moves(saved)
    return []


def _moves(tree: "pegwise.Tree") -> list[Move]:
    return [Move(depth, node.guess, node.wins) for depth, _, node in tree.root.walk()]


def _depths(moves: list[Move]) -> dict[str, int]:
    """The guesses that each secret needs, with the lies that delay it most."""
    return {move.guess: move.depth for move in sorted(moves) if move.wins}


def _keeps_to_the_terms(moves: list[Move], solution: "pegwise.Solution") -> bool:
    opening = solution.forced_opening
    limit = solution.max_guesses
    if opening is not None and moves[0].guess != opening:
        return False
    if limit is not None and max(moves).depth > limit:
        return False
    chosen = [move for move in moves if move.depth > 1 or opening is None]
    return not solution.only_possible or all(move.wins for move in chosen)


def _cost(moves: list[Move], solution: "pegwise.Solution") -> tuple[int, ...]:
    weight_of = solution.position.rules.weight_of
    depths = _depths(moves)
    total = sum(depth * weight_of(secret) for secret, depth in depths.items())
    worst = max(depths.values())
    longest = list(depths.values()).count(worst)
    return (worst, total) if solution.goal == "worst" else (total, worst, longest)
