"""Improve a tree that is not proven: `python -m tools.polish records/5x8.json.gz CODES`.

Each of its positions of up to so many codes is solved exactly, smallest first. The file is
replaced whenever that saves a guess, so a run that is stopped loses little.
"""

import sys
from collections.abc import Iterator

import pegwise


def largest_within(
    position: pegwise.Position, node: pegwise.Node, codes: int
) -> Iterator[tuple[pegwise.Position, pegwise.Node]]:
    if position.count.value <= codes:
        yield position, node
        return
    for response, below in node.next.items():
        yield from largest_within(position.after(pegwise.Turn(node.guess, response)), below, codes)


def total_of(node: pegwise.Node) -> int:
    return sum(guesses * games for guesses, games in node.histogram().items())


def polish(path: str, codes: int) -> None:
    """No game gets longer than the tree's longest."""
    tree = pegwise.Tree.load(path)
    longest = max(tree.root.histogram())
    parts = largest_within(pegwise.possible(tree.rules, tree.turns), tree.root, codes)
    for position, node in sorted(parts, key=lambda part: part[0].count.value):
        played = len(position.turns) - len(tree.turns)
        solution = pegwise.solve(position)
        if solution.interrupted or not solution.tree:
            return
        if played + solution.worst > longest:
            solution = pegwise.solve(position, max_guesses=longest - played)
        if solution.tree and solution.total < total_of(node):
            better = solution.tree.root
            node.guess, node.wins, node.next = better.guess, better.wins, better.next
            tree.save(path)
            print(*position.turns, "gives", total_of(tree.root), flush=True)


if __name__ == "__main__":
    polish(sys.argv[1], int(sys.argv[2]))
