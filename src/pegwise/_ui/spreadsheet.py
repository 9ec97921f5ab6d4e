"""Evaluations as CSV."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pegwise._files.files import FilePath
from pegwise._files.spreadsheet import write_csv
from pegwise._model.records import Record
from pegwise._ui.entrants import Results, evaluations_of, labels_of

if TYPE_CHECKING:
    from pegwise import Evaluation


def save_csv(evaluations: Results, path: FilePath, *, labels: Sequence[str] | None = None) -> None:
    """Write a row for each evaluation, with the histogram in `won_in_1`, `won_in_2` and so on.

    Text that a spreadsheet would run or alter, such as `=1+1` or `0123`, gets a leading `'`.
    """
    results = evaluations_of(evaluations)
    rows = list(map(_figures, results))
    if labels is not None:
        for row, label in zip(rows, labels_of(results, labels), strict=True):
            row["strategy"] = label
    lengths = range(1, max(each.worst for each in results) + 1)
    figures = dict.fromkeys(key for row in rows for key in row)
    table: list[list[object]] = [[*figures, *(f"won_in_{guesses}" for guesses in lengths)]]
    for each, row in zip(results, rows, strict=True):
        games = [each.histogram.get(guesses, 0) for guesses in lengths]
        table.append([*map(row.get, figures), *games])
    write_csv(path, table)


def save_each(evaluations: Results, path: FilePath) -> None:
    """Write a row of CSV for each game of each evaluation. A lost game has no `guesses`."""
    rows: list[Sequence[object]] = [("board", "strategy", "opening", "secret", "guesses")]
    for result in evaluations_of(evaluations):
        player = result.rules.name, result.strategy, result.opening
        rows += [(*player, outcome.secret, outcome.guesses) for outcome in result.each]
    write_csv(path, rows)


def _figures(evaluation: "Evaluation") -> Record:
    record = evaluation.record() | {"forced": ", ".join(evaluation.forced)}
    return {key: value for key, value in record.items() if not isinstance(value, dict | list)}
