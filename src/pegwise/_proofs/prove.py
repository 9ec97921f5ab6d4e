"""Writing the certificate of a lower bound. Its format is in docs/proofs.md."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from pegwise._core.errors import InputError, LimitError
from pegwise._core.files import FilePath, check_writable, write_text
from pegwise._core.limits import NO_LIMITS, Limits, Progress
from pegwise._core.records import Record
from pegwise._games.positions import splitter_for
from pegwise._native.search.counting import IMPOSSIBLE

if TYPE_CHECKING:
    from pegwise._search.solve import Solution

FORMAT = "pegwise-proof"
VERSION = 2
SMALL_TABLE = 16
"""In the checker's steps, of a few milliseconds each. Such a table is built however late."""


def prove(
    solution: "Solution",
    path: FilePath,
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> int:
    """Write a proof of `solution.lower` that `verify` can check; gzipped if the name ends in `.gz`.

    Returns the bound that the file proves. It is lower only if the time limit ran out first.
    Where no strategy meets `max_guesses`, the proof is that the worst case needs one more.
    The proof of a `GameValue` holds the odds and the mix of trees, and so shows both its bounds.
    Raises `LimitError` for a game that the checker cannot hold, or does not know.
    """
    limits = Limits.within(threads, time_limit, progress)
    check_writable(path)
    if solution.position.rules.lies:
        from pegwise._proofs.lies import proof_with_lies

        body = proof_with_lies(_statement(solution), solution.position, limits)
        proof = {"format": FORMAT, "version": 1, **body}
    else:
        landmarks, statement = splitter_for(solution.position.rules).landmarks, _statement(solution)
        proof = _from_log(solution, statement) or proof_of(statement, limits, landmarks)
    claims = ",\n".join(map(_compact, proof.pop("claims")))
    write_text(path, f'{_compact(proof)[:-1]},"claims":[\n{claims}]}}\n')
    return int(proof["lower"])


def _statement(solution: "Solution") -> Record:
    from pegwise._search.value import GameValue

    rules, goal, lower = solution.position.rules, solution.goal, solution.lower
    sides = solution._sides() if isinstance(solution, GameValue) else {}
    if goal == "value" and not sides:  # No tree was found, so there are no odds.
        rules, goal = rules._unweighted, "average"
    if not solution.feasible and solution.max_guesses is not None:
        goal, lower = "worst", solution.max_guesses + 1
    conditions = {
        "turns": [str(turn) for turn in solution.position.turns],
        "opening": solution.forced_opening,
        "only_possible": solution.only_possible,
        "max_guesses": None if goal == "worst" else solution.max_guesses,
    }
    given = {key: value for key, value in conditions.items() if value}
    return {"rules": rules.record(), **given, "goal": goal, "lower": lower} | sides


def _from_log(solution: "Solution", statement: Record) -> Record | None:
    """The proof that the search logged, if it has one of this statement."""
    from pegwise._proofs.logged import logged_claims
    from pegwise._search.tables import searchable

    certificate, goal = solution._certificate, statement["goal"]
    if certificate is None or goal == "value":
        return None
    shown = certificate.left + 1 if certificate.lower == IMPOSSIBLE else certificate.lower
    if shown != statement["lower"] or (goal == "worst") != (certificate.lower == IMPOSSIBLE):
        return None
    body = logged_claims(certificate, searchable(solution.position, solution.only_possible))
    return {"format": FORMAT, "version": VERSION, **statement, **body}


def proof_of(statement: Record, limits: Limits, landmarks: Iterable[Sequence[int]] = ()) -> Record:
    """A proof of the statement or, when time runs out, of the highest bound reached by then.
    Only the symmetries that keep the `landmarks` are cited."""
    from pegwise._proofs.checker import checker
    from pegwise._proofs.claims import Bounded, ClaimSearch, symmetries_of, written_claims

    def proof(lower: int, symmetries: Iterable[str] = (), claims: Iterable[object] = ()) -> Record:
        body = {"lower": lower, "symmetries": list(symmetries), "claims": list(claims)}
        return {"format": FORMAT, "version": VERSION, **statement, **body}

    def each(function: Callable[[int], None], steps: Sequence[int]) -> list[None]:
        allowed = limits if len(steps) > SMALL_TABLE else NO_LIMITS
        return allowed.to_the_end("Scoring guesses", function, steps)

    def tick() -> None:
        if found:  # The first bound needs no search, and is the proof to fall back on.
            limits.check_time()
        limits.report(f"Proving {lower:,}: {len(search.known):,} positions", 0, 0)

    worst, wanted = statement["goal"] == "worst", statement["lower"]
    try:
        board = checker.Board(statement | {"version": VERSION}, each, tick)
        start = board.first_claim(statement).position
    except (checker.InvalidError, checker.UnreadableError) as error:
        raise LimitError(f"No proof can be written. {error}") from None
    except LimitError:  # With no table: the first guess wins one secret at most.
        weights = checker.Start(statement).weights.tolist()
        return proof(1 if worst else min(wanted, 2 * sum(weights) - max(weights)))

    played = tuple(map(tuple, [*landmarks, *(guess.tolist() for guess in board.start.played)]))
    search, steps = ClaimSearch(board), [wanted]
    if limits.timed:
        steps = _steps(1 if worst else min(checker.glance(board.table, start), wanted), wanted)
    found: Record = {}
    for lower in steps:
        claim = board.first_claim(statement | {"lower": lower})
        root = Bounded(claim.position, played, claim.opening)
        if statement["goal"] == "value":  # The mix needs them, however few the secrets.
            root.symmetries = symmetries_of(board, start.secrets, played)
        try:
            if search.raise_bound(root, claim.value) < claim.value:
                raise InputError(f"The lower bound {lower} is false: a strategy does better.")
        except LimitError:
            break
        found = proof(lower, root.symmetries, written_claims(board, root))
        if limits.expired:
            break
    return found


def _steps(low: int, high: int) -> list[int]:
    """Bounds from low to high, ever closer together, as each is harder to prove than the last."""
    return sorted({high - int((high - low) * 0.7**step) for step in range(12)} | {high})


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
