"""Histograms of evaluations, one above another on the same axes."""

import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pegwise._files.files import FilePath, replacing
from pegwise._model.errors import InputError, printable, quote

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from pegwise import Evaluation

PLOT_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg", "webp")
"""The suffixes that `save_plot` knows."""

PAINTS = ("#2563eb", "#d92d3a", "#15803d", "#9333ea", "#ea7a17", "#0f766e", "#c026d3", "#854d0e")
INK, FAINT_INK, RULE = "#18181b", "#52525b", "#d4d4d8"
MAX_ROWS = 40
MAX_LABELLED_BARS = 16


def save_plot(evaluations: "Evaluation | Iterable[Evaluation]", path: FilePath) -> None:
    """Draw how many guesses each strategy needs. The suffix chooses one of `PLOT_FORMATS`."""
    evaluations = list(evaluations) if isinstance(evaluations, Iterable) else [evaluations]
    format = Path(path).suffix.lower().lstrip(".")
    if format not in PLOT_FORMATS:
        suffixes = ", ".join(f".{known}" for known in PLOT_FORMATS)
        raise InputError(f"Cannot draw {quote(path, 200)}. End its name in one of {suffixes}.")
    if not 1 <= len(evaluations) <= MAX_ROWS:
        raise InputError(f"A plot takes from 1 to {MAX_ROWS} evaluations.")
    with replacing(path) as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        _figure(evaluations).savefig(file, format=format, dpi=160)


def _figure(evaluations: Sequence["Evaluation"]) -> "Figure":
    from matplotlib.figure import Figure  # Unlike pyplot, it has no global state and no window.
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(8, 1 + 1.3 * len(evaluations)))
    figure.set_layout_engine("constrained", w_pad=0.15, h_pad=0.08)
    rows = figure.subplots(len(evaluations), sharex=True, sharey=True, squeeze=False)[:, 0]
    worst = max(max(each.histogram, default=1) for each in evaluations)
    tallest = max(max(each.chances.values(), default=1) for each in evaluations)
    for row, (axes, evaluation) in enumerate(zip(rows, evaluations, strict=True)):
        _histogram(axes, evaluation, PAINTS[row % len(PAINTS)], worst <= MAX_LABELLED_BARS)
        _caption(axes, evaluation, PAINTS[row % len(PAINTS)])
    rows[-1].set(xlim=(0.4, worst + 0.6), ylim=(0, 1.25 * tallest), yticks=[])
    rows[-1].xaxis.set_major_locator(MaxNLocator(20, integer=True, min_n_ticks=1))
    rows[-1].set_xlabel("Guesses needed, the winning one included (▲ the mean)", color=FAINT_INK)
    boards = " and ".join(dict.fromkeys(each.rules.name for each in evaluations))
    title = f"Games won on {_short(boards, 60)}"
    figure.suptitle(title, x=0.02, ha="left", color=INK, size=14, weight="bold", parse_math=False)
    return figure


def _histogram(axes: "Axes", evaluation: "Evaluation", paint: str, labelled: bool) -> None:
    histogram = evaluation.histogram
    chances = evaluation.chances
    bars = axes.bar(list(chances), list(chances.values()), width=0.8, color=paint)
    if labelled:
        labels = [
            f"{p:.1%}" if evaluation.weighted else f"{histogram[n]:,}" for n, p in chances.items()
        ]
        axes.bar_label(bars, labels, padding=2, color=FAINT_INK, size=8)
    axes.plot(evaluation.mean, 0, "^", color=INK, markeredgecolor="white", ms=9, clip_on=False)
    axes.spines[["left", "right", "top"]].set_visible(False)
    axes.spines["bottom"].set(color=RULE, zorder=0)
    axes.tick_params(length=0, pad=7, labelcolor=FAINT_INK, labelbottom=True, labelsize=9)


def _caption(axes: "Axes", evaluation: "Evaluation", paint: str) -> None:
    figures = "\n".join(evaluation.figures())
    for text, height, style in (
        (_short(evaluation.strategy, 28), 0.8, {"color": paint, "size": 11, "weight": "bold"}),
        (figures, 0.6, {"color": FAINT_INK, "size": 9, "linespacing": 1.4}),
    ):
        axes.text(1.02, height, text, style, va="top", transform=axes.transAxes, parse_math=False)


def _short(text: str, longest: int) -> str:
    text = printable(text)
    return text if len(text) <= longest else text[: longest - 1] + "…"
