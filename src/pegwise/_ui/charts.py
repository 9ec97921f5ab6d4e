"""The two kinds of plot: histograms one above another, and means across boards."""

import io
import textwrap
import warnings
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import IO, TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.figure import Figure  # Unlike pyplot, it has no global state and no window.
from matplotlib.ticker import MaxNLocator

from pegwise._model.errors import printable

if TYPE_CHECKING:
    from pegwise import Evaluation

PAINTS = ("#2563eb", "#d92d3a", "#15803d", "#9333ea", "#ea7a17", "#0f766e", "#c026d3", "#854d0e")
MARKERS = "os^Dv<>"
"""They tell lines apart in black and white. There is one fewer than paints, so pairs last long."""
INK, FAINT_INK, RULE = "#18181b", "#52525b", "#d4d4d8"
MAX_LABELLED_BARS = 16


class Chart(Figure):
    """A figure that Jupyter shows even if pyplot has never been imported."""

    def _repr_png_(self) -> bytes:
        image = io.BytesIO()
        write(self, image, "png", dpi=100)
        return image.getvalue()


def write(figure: Figure, file: IO[bytes], format: str, dpi: int = 160) -> None:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(file, format=format, dpi=dpi)


def histograms(results: Sequence["Evaluation"], names: Sequence[str], title: str | None) -> Figure:
    boards = dict.fromkeys(each.rules.name for each in results)
    captions = [[*each.forced, *each.figures()] for each in results]
    if len(boards) > 1:
        captions = [
            [each.rules.name, *lines] for each, lines in zip(results, captions, strict=True)
        ]
    if title is None:
        title = f"Games won on {_short(' and '.join(boards), 60)}"
    row_height = 0.7 + 0.2 * max(map(len, captions))
    figure = _titled(1 + row_height * len(results), title)
    rows = figure.subplots(len(results), sharex=True, sharey=True, squeeze=False)[:, 0]
    worst = max(max(each.histogram, default=1) for each in results)
    tallest = max(max(each.chances.values(), default=1) for each in results)
    for row, axes in enumerate(rows):
        paint = PAINTS[row % len(PAINTS)]
        _histogram(axes, results[row], paint, worst <= MAX_LABELLED_BARS)
        _caption(axes, names[row], captions[row], paint)
    rows[-1].set(xlim=(0.4, worst + 0.6), ylim=(0, 1.25 * tallest), yticks=[])
    rows[-1].xaxis.set_major_locator(MaxNLocator(20, integer=True, min_n_ticks=1))
    rows[-1].set_xlabel("Guesses needed, the winning one included (▲ the mean)", color=FAINT_INK)
    return figure


def means(results: Sequence["Evaluation"], names: Sequence[str], title: str | None) -> Figure:
    boards = list(dict.fromkeys(each.rules for each in results))
    lines: dict[str, list[Evaluation]] = defaultdict(list)
    for result, name in zip(results, names, strict=True):
        lines[", ".join([name, *result.forced])].append(result)
    figure = _titled(max(4.5, 1 + 0.3 * len(lines)), "Mean guesses" if title is None else title)
    axes = figure.subplots()
    drawn = []
    for line, points in enumerate(lines.values()):
        points.sort(key=lambda each: boards.index(each.rules))
        drawn.append(
            axes.errorbar(
                [boards.index(each.rules) for each in points],
                [each.mean for each in points],
                None if all(each.exact for each in points) else [e.margin or 0 for e in points],
                color=PAINTS[line % len(PAINTS)],
                marker=MARKERS[line % len(MARKERS)],
                capsize=3,
            )
        )
    ticks = [textwrap.fill(_short(rules.name, 48), 16) for rules in boards]
    axes.set_xticks(range(len(boards)), ticks, parse_math=False)
    axes.set_xlim(-0.4, len(boards) - 0.6)
    measure = "Guesses on average, the winning one included"
    if not all(each.exact for each in results):
        measure += "\n(estimates have 95% intervals)"
    axes.set_ylabel(measure, color=FAINT_INK)
    axes.spines[:].set_visible(False)
    axes.grid(axis="y", color=RULE)
    axes.tick_params(length=0, pad=7, labelcolor=FAINT_INK)
    labels = [textwrap.fill(_short(label, 120), 32) for label in lines]
    legend = axes.legend(drawn, labels, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)
    return figure


def _titled(height: float, title: str) -> Figure:
    figure = Chart(figsize=(8, height))
    figure.set_layout_engine("constrained", w_pad=0.15, h_pad=0.08)
    if title:
        style = {"color": INK, "size": 14, "weight": "bold", "parse_math": False}
        figure.suptitle(printable(title), x=0.02, ha="left", **style)
    return figure


def _histogram(axes: Axes, evaluation: "Evaluation", paint: str, labelled: bool) -> None:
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


def _caption(axes: Axes, name: str, lines: Sequence[str], paint: str) -> None:
    figures = "\n".join(_short(line, 40) for line in lines)
    write_at = partial(
        axes.annotate,
        xy=(1.02, 0.9),
        xycoords="axes fraction",
        textcoords="offset points",
        va="top",
        parse_math=False,
    )
    write_at(_short(name, 28), xytext=(0, 0), color=paint, size=11, weight="bold")
    write_at(figures, xytext=(0, -16), color=FAINT_INK, size=9, linespacing=1.4)


def _short(text: str, longest: int) -> str:
    text = printable(text)
    return text if len(text) <= longest else text[: longest - 1] + "…"
