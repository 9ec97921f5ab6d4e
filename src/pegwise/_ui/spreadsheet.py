"""Evaluations as CSV."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pegwise._files.files import FilePath
from pegwise._files.spreadsheet import write_csv
from pegwise._model.records import Record

if TYPE_CHECKING:
    from pegwise import Evaluation


def save_csv(evaluations: "Evaluation | Iterable[Evaluation]", path: FilePath) -> None:
    """Write a row for each evaluation, with the histogram in `won_in_1`, `won_in_2` and so on.

    Text that a spreadsheet would run or alter, such as `=1+1` or `0123`, gets a leading `'`.
    """
    evaluations = list(evaluations) if isinstance(evaluations, Iterable) else [evaluations]
    worst = max((max(each.histogram, default=0) for each in evaluations), default=0)
    rows = [{"board": each.rules.name, **_figures(each)} for each in evaluations]
    wins = [f"won_in_{guesses}" for guesses in range(1, worst + 1)]
    figures = dict.fromkeys(key for row in rows for key in row)
    table: list[list[object]] = [[*figures, *wins]]
    for each, row in zip(evaluations, rows, strict=True):
        games = [each.histogram.get(guesses, 0) for guesses in range(1, worst + 1)]
        table.append([*map(row.get, figures), *games])
    write_csv(path, table)


def _figures(evaluation: "Evaluation") -> Record:
    record = evaluation.record()
    return {key: value for key, value in record.items() if not isinstance(value, dict | list)}
