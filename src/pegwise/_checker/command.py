"""The check for each kind of file, and the checker as a program."""

import sys
from collections.abc import Callable
from pathlib import Path

from .games.rules import variants
from .lies import Liar
from .proofs import check_proof
from .reading import InvalidError, Record, UnreadableError, only, parse, read
from .start import Start
from .static import check_static
from .trees import play


def check_tree(record: Record) -> Record:
    only(record, "format version rules turns root")
    if variants(record)[2]:
        start, taken, weights, only_possible = Liar(record).play(record)
    else:
        start = Start(record)
        taken, only_possible = play(start.game, start.secrets, start.played, record)
        weights = start.weights
    games, worst, total = len(taken), int(taken.max()), int(taken @ weights)
    shown = f"the tree finds each of the {games} secrets within {worst} guesses, "
    shown += "whatever the lies" if start.lies else f"with {total} guesses in all{start.by_weight}"
    facts = {"games": games, "total": total, "worst": worst, "only_possible": only_possible}
    weight = None if start.weight is None else int(weights.sum())
    return start.verdict(shown, opening=record["root"]["guess"], weight=weight, **facts)


CHECKS: dict[str, Callable[[Record], Record]] = {
    "pegwise-tree": check_tree,
    "pegwise-static": check_static,
    "pegwise-proof": check_proof,
}


def main(arguments: list[str]) -> int:
    try:
        if len(arguments) != 1:
            raise UnreadableError("Name one file.")
        record = parse(read(Path(arguments[0])))
        check = CHECKS[record["format"]]
        status, verdict = 0, f"Valid. {check(record)['statement']}"
    except InvalidError as error:
        status, verdict = 1, f"Not valid. {error}"
    except (UnreadableError, ImportError, MemoryError) as error:
        status, verdict = 2, f"Cannot check it. {error}"
    verdict = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in verdict)
    encoding = sys.stdout.encoding or "ascii"
    print(verdict.encode(encoding, "backslashreplace").decode(encoding))
    return status
