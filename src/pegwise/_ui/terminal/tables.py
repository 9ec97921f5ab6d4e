"""Counts and rankings, as text and tables."""

from __future__ import annotations

from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

import pegwise
from pegwise._model.codemaker import ASSUMED
from pegwise._ui.terminal.board import code_text, figure


def count_in_words(count: pegwise.Count) -> str:
    if count.unknown:
        return str(count).capitalize()
    if count.exact:
        alike = ""
        if count.weight == 0 and count.value > 1:
            alike = " (each of weight 0, so all count alike)"
        return f"{count} possible{alike}, {count.bits:.1f} bits"
    return f"{str(count).capitalize().replace(' (', ' possible (')}, about {count.bits:.1f} bits"


def percent(chance: float) -> str:
    """Rounding makes nothing look impossible, or sure."""
    if 0 < chance < 1 and not 0.0005 <= chance < 0.9995:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{chance:.1%}"


def table(first: str, *figures: str) -> Table:
    """A column of names, then columns of figures."""
    columns = [Column(heading, justify="right", overflow="fold") for heading in figures]
    names = Column(first, no_wrap=True)
    return Table(names, *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def ranking_table(rules: pegwise.Rules, ranking: pegwise.Ranking) -> RenderableType:
    """With the adviser's guess above it, if that is better than the first."""
    columns = {
        "guesses" if ranking.proven else "guesses (est.)": _means(ranking),
        "loses": ["" if lost is None else f"{lost:.3f}" for lost in ranking.lost],
    }
    ahead = {heading: cells for heading, cells in columns.items() if any(cells)}
    rows = table("guess", *ahead, "bits", "worst", "expected", "parts", "may win")
    for place, split in enumerate(ranking.guesses):
        about = "" if split.exact else "~"
        rows.add_row(
            code_text(rules, split.guess),
            *(cells[place] for cells in ahead.values()),
            f"{about}{split.entropy:.3f}",
            about + figure(split.worst, exact=split.exact),
            about + figure(split.expected, 1, exact=split.exact),
            f"{about}{split.parts}",
            (percent(split.chance) if rules.codemaker.weights else "yes")
            if split.possible
            else "no",
        )
    advice = [advice_text(rules, better)] if (better := ranking.better) else []
    title = Text(f"{count_in_words(ranking.count)}. {_heading(ranking)}:")
    return Group(*advice, title, rows, *(Text(note, "dim") for note in _notes(ranking)))


def advice_text(rules: pegwise.Rules, advice: pegwise.Advice) -> Text:
    return Text.assemble("Try ", code_text(rules, advice.guess), "  ", (advice.basis, "dim"))


def _means(ranking: pegwise.Ranking) -> list[str]:
    means = [f"{mean:.4f}" for mean in ranking.means]
    return means + [""] * (len(ranking.guesses) - len(means))


def _heading(ranking: pegwise.Ranking) -> str:
    if isinstance(ranking, pegwise.Advice):
        return "Best guesses"
    if ranking.cut_short:
        return "Best found in time, not proven optimal"
    return f"Best by {ranking.strategy}"


def _notes(ranking: pegwise.Ranking) -> Iterator[str]:
    if isinstance(ranking, pegwise.Advice):
        yield ranking.basis
        if 0 < len(ranking.means) < len(ranking.guesses):
            yield "The runners-up are by entropy."
    if ranking.position.rules.lies:
        yield ASSUMED
    if not all(split.exact for split in ranking.guesses):
        yield "~ marks an estimate from a sample of the possible codes."
    elif not ranking.exhaustive and not isinstance(ranking, pegwise.Advice):
        yield "These are the best found: not every guess was tried."
