"""A tree as a strategy."""

from pegwise._games.tree import Tree
from pegwise._model.errors import InputError, quote
from pegwise._model.rules import Rules
from pegwise._model.tree import Performance
from pegwise._model.vocabulary import Code
from pegwise._positions.position import Position
from pegwise._strategies.strategy import Options, Ranking, Strategy


def following(
    name: str, tree: Tree, rules: Rules, opening: Code | None, only_possible: bool
) -> Strategy:
    """Refuses a tree that cannot play these rules as asked. Its weights may be others."""
    root = tree.root
    if tree.rules.plain.record() != rules.plain.record() or tree.rules.lies != rules.lies:
        raise InputError(f"This tree is for {tree.rules.name}, so it cannot play {rules.name}.")
    if tree.turns:
        turns = quote(" ".join(map(str, tree.turns)), 200)
        raise InputError(f"This tree starts after {turns}. Use one that plays the whole game.")
    if opening not in (None, root.guess):
        raise InputError(f"This tree opens with {quote(root.guess)}. Force no other opening.")
    if only_possible and not all(node.wins for depth, _, node in root.walk() if depth > 1):
        raise InputError("This tree plays codes that cannot be the secret. Allow those.")

    def rank(position: Position, _: Options) -> Ranking:
        node = root
        for turn in position.turns:
            node = node.next[turn.response]
        return Ranking(position, [position.split(node.guess)])

    return Strategy(name, rank, lambda *_: Performance.of(root))
