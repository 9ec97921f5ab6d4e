"""The results that a table or a plot compares."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TypeAlias

import pegwise
from pegwise._model.errors import InputError, plural

if TYPE_CHECKING:
    from pegwise import Difference, Evaluation, Solution, Tree

Results: TypeAlias = "Evaluation | Solution | Tree | Iterable[Evaluation | Solution | Tree]"


def evaluations_of(results: Results) -> list["Evaluation"]:
    several = results if isinstance(results, Iterable) else [results]
    if evaluations := [pegwise.Evaluation.of(result) for result in several]:
        return evaluations
    raise InputError("There are no results to show. Give one evaluation or more.")


def labels_of(evaluations: Sequence["Evaluation"], labels: Sequence[str] | None) -> list[str]:
    if labels is None:
        return [evaluation.label for evaluation in evaluations]
    given = [labels] if isinstance(labels, str) else list(map(str, labels))
    if len(given) != len(evaluations):
        raise InputError(
            f"Give one label for each result, not {plural(len(given), 'label')} for "
            f"{plural(len(evaluations), 'result')}."
        )
    return given


def differences(evaluations: Sequence["Evaluation"]) -> list[tuple[int, int, "Difference"]]:
    """Each result against the first on its board: the places of the two, and their difference."""
    firsts: dict[pegwise.Rules, int] = {}
    found = []
    for place, evaluation in enumerate(evaluations):
        first = firsts.setdefault(evaluation.rules, place)
        if first != place:
            with suppress(InputError):  # A bot may have won no game.
                found.append((place, first, evaluation.minus(evaluations[first])))
    return found
