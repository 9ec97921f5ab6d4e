"""Writing the certificate of a lower bound. Its format is in docs/studying/proofs.md."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from pegwise._files.files import FilePath, check_writable, write_text
from pegwise._model.errors import LimitError
from pegwise._model.limits import Limits, Progress
from pegwise._model.records import Record
from pegwise._native.search.counting import UNLIMITED

if TYPE_CHECKING:
    from pegwise._proofs.claim import Claim
    from pegwise._search.solution import Goal, Solution

FORMAT = "pegwise-proof"
VERSION = 4
VERSION_WITH_LIES = 1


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
    Raises `LimitError` for a game that the checker cannot hold.
    """
    from pegwise._proofs.checker import checker
    from pegwise._proofs.own_game import with_own_game

    limits = Limits.within(threads, time_limit, progress)
    check_writable(path)
    statement = _statement(solution)
    checked = with_own_game(statement, solution.position.rules)
    try:
        checker.Start(checked).guesses_of_a_proof()
    except (checker.InvalidError, checker.UnreadableError) as error:
        raise LimitError(f"No proof can be written. {error}") from None
    claims: Iterable[Claim]
    if solution.position.rules.lies:
        from pegwise._proofs.lies import claims_with_lies

        version = VERSION_WITH_LIES
        lower, claims = claims_with_lies(checked, solution.position, limits)
    else:
        version = VERSION
        lower, claims = _claims_from_a_log(solution, statement, limits)
    header = {"format": FORMAT, "version": version, **statement, "lower": lower}
    write_text(path, proof_text(header, claims))
    return lower


def _statement(solution: "Solution") -> Record:
    from pegwise._search.value import GameValue, both_sides

    goal, lower, max_guesses = solution.goal, solution.lower, solution.max_guesses
    sides = both_sides(solution) if isinstance(solution, GameValue) else {}
    if goal == "value" and not sides:  # No tree was found, so there are no odds.
        goal = "average"
    if not solution.feasible and max_guesses is not None:
        goal = "worst"
        lower = max_guesses + 1
    if goal == "worst" or (max_guesses or 0) >= UNLIMITED:  # The search took that for no limit.
        max_guesses = None
    conditions = {
        "turns": [str(turn) for turn in solution.position.turns],
        "opening": solution.forced_opening,
        "only_possible": solution.only_possible,
        "max_guesses": max_guesses,
    }
    given = {key: value for key, value in conditions.items() if value}
    return {
        "rules": solution.position.rules.record(),
        **given,
        "goal": goal,
        "lower": lower,
    } | sides


def _claims_from_a_log(
    solution: "Solution", statement: Record, limits: Limits
) -> tuple[int, Iterable["Claim"]]:
    """The bound that they show, and the claims."""
    from pegwise._proofs.logged import logged_claims
    from pegwise._search.solve import certificate_for
    from pegwise._search.tables import searchable, without_weights

    goal: Goal = "worst" if statement["goal"] == "worst" else "average"
    certificate = certificate_for(solution, goal, statement["lower"], limits)
    start = searchable(solution.position, solution.only_possible)
    if goal == "worst":
        start = without_weights(start)
    claims = logged_claims(certificate, start, solution.only_possible, statement.get("max_guesses"))
    return min(certificate.lower, statement["lower"]), claims


def proof_text(header: Record, claims: Iterable["Claim"]) -> str:
    """JSON with a line for each claim. Claim 0 comes first, and a parent before its parts."""
    claims = iter(claims)
    first = next(claims)
    numbers = {first.path: 0}
    lines = []
    for path, fields, symmetries in claims:
        lines.append(_compact([numbers[path[:-1]], *fields, *symmetries]))
        numbers[path] = len(lines)
    opened = _compact(header | {"symmetries": first.symmetries}).removesuffix("}")
    return opened + ',"claims":[\n' + ",\n".join(lines) + "]}\n"


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
