"""Evaluations as a figure, and as its file. Matplotlib loads only when one is drawn."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pegwise._files.files import FilePath, replacing
from pegwise._model.errors import InputError, LimitError, quote, unknown
from pegwise._ui.entrants import Results, evaluations_of, labels_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PLOT_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg", "webp")
"""The suffixes that `save_plot` knows."""

MAX_ROWS = 40
Kind = Literal["histograms", "means"]


def plot(
    evaluations: Results,
    *,
    labels: Sequence[str] | None = None,
    title: str | None = None,
    kind: Kind | None = None,
) -> "Figure":
    """A Matplotlib figure: a histogram for each result or, across boards, a line of means for each
    label. `kind` chooses one of the two. The labels replace the strategies' names, and whatever
    was forced is stated all the same."""
    try:
        from pegwise._ui import charts
    except ModuleNotFoundError as error:  # Alpine on ARM installs without it.
        raise LimitError(
            f"A plot needs Matplotlib. Install it, or write a table: {error}."
        ) from None

    results = evaluations_of(evaluations)
    names = labels_of(results, [each.strategy for each in results] if labels is None else labels)
    if kind not in (None, "histograms", "means"):
        raise unknown("kind of plot", str(kind), ("histograms", "means"))
    if kind == "means" or (kind is None and len({each.rules for each in results}) > 1):
        return charts.means(results, names, title)
    check_rows(len(results))
    return charts.histograms(results, names, title)


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"A plot takes up to {MAX_ROWS} histograms. Write a table of the rest.")


def save_plot(
    evaluations: Results,
    path: FilePath,
    *,
    labels: Sequence[str] | None = None,
    title: str | None = None,
    kind: Kind | None = None,
) -> "Figure":
    """Write the figure of `plot`, and return it. The suffix chooses one of `PLOT_FORMATS`."""
    format = Path(path).suffix.lower().lstrip(".")
    if format not in PLOT_FORMATS:
        suffixes = ", ".join(f".{known}" for known in PLOT_FORMATS)
        raise InputError(f"Cannot draw {quote(path, 200)}. End its name in one of {suffixes}.")
    figure = plot(evaluations, labels=labels, title=title, kind=kind)
    from pegwise._ui.charts import write

    with replacing(path) as file:
        write(figure, file, format)
    return figure
