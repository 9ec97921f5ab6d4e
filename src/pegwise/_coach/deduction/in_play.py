"""What a player is told of the secret: steps where the rules give any, and else bare facts."""

from collections.abc import Sequence

from pegwise._coach.deduction.constraints import EASY, MEDIUM, constraints, grid_for
from pegwise._coach.deduction.deduce import Deduction, clues_of, only_code, reason_about
from pegwise._coach.deduction.facts import Fact, Kind
from pegwise._coach.deduction.inference import propagate
from pegwise._coach.deduction.survey import clauses, news, sentences
from pegwise._coach.phrases import listing
from pegwise._model.limits import Limits
from pegwise._positions.position import Count, Position

STEPS_SHOWN = 3


def first_hint(position: Position, facts: list[Fact], limits: Limits) -> str:
    """Something of the secret, but never all of it. `facts` are all that are certain."""
    step = _hint_step(position, limits)
    return step.text if step else _without_reason(position, facts)


def learnt(
    position: Position, known: Sequence[Fact], facts: Sequence[Fact], limits: Limits
) -> list[str]:
    """What the last turn showed. `known` was certain before it, and `facts` are after it."""
    rules = position.rules
    steps = [] if limits.expired else _latest_steps(position, limits)[:STEPS_SHOWN]
    texts = [step.text for step in steps]
    if only := only_code(position):
        where = " on the list" if rules.notation.from_a_list else ""
        return [*texts, f"Only `{rules.say(only)}`{where} fits."]
    rest = news(facts, [*known, *(fact for step in steps for fact in step.facts)])
    if not steps:
        return sentences(rules, rest)
    if more := clauses(rules, [fact for fact in rest if fact.kind < Kind.NOT_IN_SLOT]):
        texts.append(f"A search also shows that {listing(more)}.")
    return texts


def _latest_steps(position: Position, limits: Limits) -> list[Deduction]:
    """The steps of a game that only its last turn allows, with no case split."""
    steps = reason_about(position, "turn", limits).steps
    if not steps or not (grid := grid_for(position.rules)):
        return []
    earlier = clues_of(position, grid)[:-1]
    known = propagate(grid, constraints(grid, earlier, MEDIUM), 0)[1]
    return [step for step in steps if grid.literals(step.facts) & ~known]


def _hint_step(position: Position, limits: Limits) -> Deduction | None:
    """The first step that rests on the last turn, or else any, but none that tells the secret."""
    steps = reason_about(position, "turn", limits, only_code(position)).steps
    if not steps or not (grid := grid_for(position.rules)):
        return None
    for step in sorted(steps, key=lambda step: len(position.turns) not in step.clues):
        told = [fact for one in (step, *(steps[n - 1] for n in step.steps)) for fact in one.facts]
        known = grid.closure(grid.literals(told))
        if not grid.solved(propagate(grid, constraints(grid, [], EASY), known)[1]):
            return step
    return None


def _without_reason(position: Position, facts: list[Fact]) -> str:
    """Where the rules of deduction do not apply, or show nothing."""
    rules = position.rules
    if position.count != Count(1):
        return " ".join(sentences(rules, facts)[:2]) or _nothing_certain(position)
    # Any other fact might give it away. On a board of few colours, so might these.
    absent = [fact for fact in facts if fact.kind == Kind.ABSENT and rules.notation.from_a_list]
    return " ".join([*sentences(rules, absent), "The turns so far are enough to find the secret."])


def _nothing_certain(position: Position) -> str:
    if not position.turns:
        return f"Nothing is known yet: any of {position.count} may be the secret."
    if position.count.unknown:
        return "Nothing could be deduced in the time."
    if not position.rules.has_pegs:
        return f"The responses leave {position.count}."
    share, slot, symbol = max(
        (share, -slot, position.rules.say(symbol))
        for slot, shares in enumerate(position.odds(), 1)
        for symbol, share in shares.items()
    )
    odds = f"{share:.0%}" if position.odds_are_exact else f"about {share:.0%} (estimate)"
    if position.chances(1):
        return f"Nothing is proven yet, but the chance of `{symbol}` in slot {-slot} is {odds}."
    return (
        f"Nothing is proven yet, but {odds} of the possible codes have `{symbol}` in slot {-slot}."
    )
