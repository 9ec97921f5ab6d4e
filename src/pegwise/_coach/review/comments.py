"""Why a guess got its grade, in one sentence."""

from collections.abc import Sequence

from pegwise._coach.deduction.facts import Fact
from pegwise._coach.deduction.survey import clauses
from pegwise._coach.phrases import symbols_of
from pegwise._coach.review.grading import Grade
from pegwise._model.errors import plural
from pegwise._model.text import percent
from pegwise._positions.position import Position


def why(position: Position, grade: Grade, facts: Sequence[Sequence[Fact]]) -> str:
    """`facts` has what was known after each of the position's turns."""
    played = grade.played
    best = grade.best.split
    guess, other = (f"`{position.rules.say(split.guess)}`" for split in (played, best))
    if position.count.exact and position.count.value == 1 and played.possible:
        left = "word left on the list" if position.rules.notation.from_a_list else "code left"
        return f"{guess} was the only {left}."
    unlisted = position.rules.notation.from_a_list and not position.ruled_out_by(played.guess)
    if not grade.lost:
        praise = f"no guess {'' if grade.exact else 'that was tried '}does better"
        if played.possible:
            return f"{guess} could be the secret, and {praise}."
        if unlisted:
            return f"{guess} is not on the list of secrets, but {praise}."
        return f"{guess} could not be the secret, but {praise}."
    if played.exact and played.parts == 1 and position.count.value > 1:
        return f"{guess} told nothing new: every possible code gives it the same response."
    if best.possible and not played.possible:
        if unlisted:
            return f"{guess} fits every response, but is not on the list of secrets."
        return f"{guess} could not be the secret: {_ruled_out(position, played.guess, facts)}."
    if best.chance > 2 * played.chance > 0 and best.chance > 0.2:
        chances = percent(played.chance), percent(best.chance)
        return f"The chance of {guess} was {chances[0]}, and that of {other} {chances[1]}."
    if played.exact and best.exact and played.worst > best.worst:
        worst = plural(played.worst, "code")
        return f"{guess} could leave up to {worst}; {other} leaves {best.worst:,} at most."
    if not grade.exact and played.entropy < best.entropy:
        told, most = _apart(played.entropy, best.entropy, 2)
        bits = f"{told} bits; {other} tells {most}"
        if not played.exact:
            bits += " (estimates)"
        return f"{guess} is expected to tell {bits}."
    if played.parts < best.parts:
        return f"{guess} splits the codes {played.parts} ways; {other} splits them {best.parts}."
    fewer, more = _apart(grade.best.mean, grade.best.mean + grade.lost, 3)
    means = f"{fewer} guesses on average, against {more}"
    if not grade.exact:
        means += " (estimates)"
    return f"{guess} splits the codes well, but {other} leads to a quicker finish: {means}."


def _apart(first: float, second: float, places: int) -> tuple[str, str]:
    """Two figures, with as many more places as it takes to tell them apart."""
    places = next((p for p in range(places, 7) if round(first, p) != round(second, p)), places)
    return f"{first:.{places}f}", f"{second:.{places}f}"


def _ruled_out(position: Position, guess: str, facts: Sequence[Sequence[Fact]]) -> str:
    rules = position.rules
    if not rules.is_secret(guess):
        return "it is not among the secrets of this game"
    symbols = symbols_of(rules, guess)
    for number, known in enumerate(facts, 1):
        if broken := [fact for fact in known if not fact.holds_for(symbols)]:
            return f"turn {number} shows that {clauses(rules, broken[:1])[0]}"
    number = position.ruled_out_by(guess)[0]
    turn = position.turns[number - 1]
    otherwise = rules.describe(rules.respond(guess, turn.guess))
    return f"turn {number} would then have got {otherwise}"
