"""Evaluations of strategies and of a bot, as tables."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.text import Text

import pegwise
from pegwise._ui.entrants import differences
from pegwise._ui.terminal.board import code_text
from pegwise._ui.terminal.tables import percent, table


def evaluation_table(results: Sequence[pegwise.Evaluation]) -> RenderableType:
    """A section for each board."""
    sections: list[RenderableType] = []
    for _, of_board in groupby(results, lambda result: result.rules):
        sections += [Text(), _board_table(list(of_board))]
    return Group(*sections[1:])


def _board_table(results: Sequence[pegwise.Evaluation]) -> RenderableType:
    first = results[0]
    played = f"all {first.games:,} secrets"
    if first.weighted:
        played += ", each counted by its weight"
    if not first.exact:
        left_out = len(first.unanswered) if isinstance(first, pegwise.BotReport) else 0
        played = (
            f"{first.games + left_out:,} seeded secrets. Means are estimates, with 95% intervals"
        )
    sections = [Group(Text(f"{first.rules.name}, {played}:"), _summary(results))]
    if forced := dict.fromkeys(phrase for result in results for phrase in result.forced):
        sections.append(Group(Text(f"Forced: {'; '.join(forced)}.")))
    if not first.exact and (gaps := differences(results)):
        paired = table("strategy", "opening", "difference", "games")
        for place, _, gap in gaps:
            paired.add_row(
                _name(results[place]), _opening(results[place]), str(gap), str(gap.games)
            )
        title = "More guesses than the first row on the same secrets, with paired 95% intervals:"
        sections.append(Group(Text(), Text(title), paired))
    if any(result.won for result in results):
        sections.append(Group(Text(), _histogram(results)))
    sections += [_bot(result) for result in results if isinstance(result, pegwise.BotReport)]
    return Group(*sections)


def _name(result: pegwise.Evaluation) -> str:
    return "bot" if isinstance(result, pegwise.BotReport) else result.strategy


def _opening(result: pegwise.Evaluation) -> Text:
    return code_text(result.rules, result.opening) if result.opening else Text("-")


def _summary(results: Sequence[pegwise.Evaluation]) -> RenderableType:
    summary = table("strategy", "opening", "total", "mean", "sd", "worst")
    for result in results:
        mean = f"{result.mean:.4f}" + (f" ± {result.margin:.3f}" if result.margin else "")
        figures = (str(result.total), mean, f"{result.sd:.3f}", str(result.worst))
        summary.add_row(_name(result), _opening(result), *(figures if result.won else "----"))
    return summary


def _histogram(results: Sequence[pegwise.Evaluation]) -> RenderableType:
    names = list(map(_name, results))
    if len(set(names)) < len(names):
        names = [f"{name}\n{each.opening}" for name, each in zip(names, results, strict=True)]
    histogram = table("guesses", *names)
    lengths = {length for result in results for length in result.histogram}
    for length in range(min(lengths), max(lengths) + 1):
        histogram.add_row(str(length), *(_games(result, length) for result in results))
    if any(result.won < result.games for result in results):
        histogram.add_row("lost", *(str(result.games - result.won or "") for result in results))
    return histogram


def _games(result: pegwise.Evaluation, length: int) -> str:
    if length not in result.histogram:
        return ""
    chance = f" ({percent(result.chances[length])})" if result.weighted else ""
    return f"{result.histogram[length]}{chance}"


def _causes(report: "pegwise.BotReport | pegwise.QuizReport") -> Iterator[str]:
    for cause, games in report.causes.items():
        first = next(game for game in report.played if game.cause == cause)
        yield f"  {cause}: {games:,}. In game {first.number}: {first.detail}"
    if report.unanswered:
        yield f"Left out of every figure, as the bot could not answer: {len(report.unanswered):,}."


def _bot(report: pegwise.BotReport) -> Group:
    lines = [f"The bot won {report.won:,} of {report.games:,}."]
    if 0 < report.won < report.games:
        lines[0] += " Its figures above cover only those games."
    lines += _causes(report)
    lines.append(f"Illegal guesses: {report.illegal:,}. Legal guesses: {report.guesses:,}.")
    lines.append(f"Guesses that contradict an earlier response: {report.contradictions:,}.")
    if report.first_contradiction is not None:
        lines[-1] += f" The first comes on turn {report.first_contradiction:.1f} on average."
    parts: list[RenderableType] = [Text(), *map(Text, lines)]
    if report.lost is not None:
        estimate = "" if report.lost_exact else " (estimate)"
        lost = f"Guesses lost each turn against optimal play: {report.lost:.3f}{estimate}."
        turns = table("turn", "games", "contradictions", "first ones", f"lost{estimate}")
        for row in report.by_turn():
            counts = ("turn", "games", "contradictions", "first_contradictions")
            turns.add_row(*(str(row[key]) for key in counts), f"{row['lost']:.3f}")
        parts += [Text(lost), Text(), turns]
    if report.folder:
        example = report.folder / f"game-{report.played[0].number}.json"
        parts += [Text(), Text(f"The games are saved. Try: pegwise review --history {example}")]
    return Group(*parts)


def quiz_table(report: "pegwise.QuizReport") -> RenderableType:
    record = report.record()
    scores = table("grade", "puzzles", "solved", "score", "95% interval")
    for row in (*record["by_grade"], {**record, "grade": "all"}):
        score, low, high = (percent(row[key]) for key in ("score", "low", "high"))
        scores.add_row(row["grade"], str(row["games"]), str(row["won"]), score, f"{low} to {high}")
    missed = [each.number for each in report.played if not each.won]
    lines = [
        f"Blind guessing scores {percent(record['chance'])}.",
        f"Illegal answers: {record['illegal']:,}.",
        f"The bot missed {len(missed):,} of {report.games:,}.",
        *_causes(report),
    ]
    if report.folder:
        example = report.folder / f"game-{min(missed, default=report.played[0].number)}.json"
        lines += ["", f"The puzzles are saved. Try: pegwise possible --explain --history {example}"]
    title = f"{report.rules.name}, seeded puzzles, mode {report.mode}:"
    return Group(Text(title), scores, Text(), *map(Text, lines))
