"""Counts and rankings, as text and tables."""

from __future__ import annotations

from rich import box
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

import pegwise
from pegwise._core.variants.lying import ASSUMED
from pegwise._ui.terminal.board import code_text, figure


def count_in_words(count: pegwise.Count) -> str:
    if count.unknown:
        return str(count).capitalize()
    if count.exact:
        alike = " (each of weight 0, so all count alike)" * (count.weight == 0 and count.value > 1)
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
    ahead = ["guesses" if ranking.proven else "guesses (est.)"] * bool(ranking.means)
    rows = table("guess", *ahead, "bits", "worst", "expected", "parts", "may win")
    for place, split in enumerate(ranking.guesses):
        about = "" if split.exact else "~"
        rows.add_row(
            code_text(rules, split.guess),
            *(f"{mean:.4f}" for mean in ranking.means[place : place + 1]),
            f"{about}{split.entropy:.3f}",
            about + figure(split.worst, exact=split.exact),
            about + figure(split.expected, 1, exact=split.exact),
            f"{about}{split.parts}",
            (percent(split.chance) if rules._weights else "yes") if split.possible else "no",
        )
    notes = [ASSUMED] * bool(rules.lies)
    if not all(split.exact for split in ranking.guesses):
        notes.append("~ marks an estimate from a sample of the possible codes.")
    elif not ranking.exhaustive:
        notes.append("These are the best found: not every guess was tried.")
    basis = "found in time, not proven optimal" if ranking.cut_short else f"by {ranking.strategy}"
    basis = "known" if ranking.strategy == "book" else basis
    title = f"{count_in_words(ranking.count)}. Best {basis}:"
    return Group(Text(title), rows, *(Text(note, "dim") for note in notes))
