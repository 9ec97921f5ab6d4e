"""Why a guess got its response: which peg matched which."""

from dataclasses import asdict, dataclass

from pegwise._coach.phrases import listing, spelt, symbols_of
from pegwise._games.boards import as_rules
from pegwise._model.records import Record
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Mark, Match, Response, Turn
from pegwise._reading.history import read_revealed


@dataclass(frozen=True)
class Matched:
    """What became of one peg of the guess. Slots are counted from 0."""

    slot: int
    mark: Mark
    secret_slot: int | None
    text: str


@dataclass(frozen=True)
class Explanation:
    """A response, peg by peg."""

    secret: Code
    guess: Code
    response: Response
    solved: bool
    described: str
    """The response in words."""
    matches: tuple[Matched, ...]
    """One for each peg of the guess. Empty for rules that do not say how pegs match."""

    def record(self) -> Record:
        return asdict(self) | {"matches": [asdict(match) for match in self.matches]}


def explain(rules: Rules | str, secret: str, guess: str) -> Explanation:
    """The response to a guess, and the part that each peg had in it."""
    rules = as_rules(rules)
    secret, guess = read_revealed(rules, secret), rules.notation.read_played(guess)
    response = rules.respond(secret, guess)
    found = {match.guess_slot: match for match in rules.matches(secret, guess)}
    held, played = symbols_of(rules, secret), symbols_of(rules, guess)
    slots = range(len(played) if rules.matches(secret, secret) else 0)
    matches = tuple(_matched(rules, slot, held, played, found) for slot in slots)
    solved = rules.wins(Turn(guess, response))
    return Explanation(secret, guess, response, solved, rules.describe(response), matches)


def _matched(
    rules: Rules, slot: int, held: list[str], played: list[str], found: dict[int, Match]
) -> Matched:
    peg = f"`{rules.say(played[slot])}` in slot {slot + 1}"
    if match := found.get(slot):
        where = "the same slot" if match.secret_slot == slot else f"slot {match.secret_slot + 1}"
        name = rules.wording.fit if match.mark == "fit" else rules.wording.misplaced
        other = rules.say(held[match.secret_slot])
        text = f"{peg} matches the secret's `{other}` in {where}: {name}."
        return Matched(slot, match.mark, match.secret_slot, text)
    alike = [place for place, symbol in enumerate(held) if symbol in played[slot]]
    takers = [match.guess_slot + 1 for match in found.values() if match.secret_slot in alike]
    if not alike:
        reason = "the secret has none"
    elif len(takers) < len(alike):
        reason = "the secret has it in another slot, and that does not count here"
    else:
        slots = f"slot {takers[0]} has" if len(takers) == 1 else f"slots {listing(takers)} have"
        them = "it" if len(takers) == 1 else "them"
        reason = f"the secret has only {spelt(len(alike))}, and {slots} already matched {them}"
    return Matched(slot, "none", None, f"{peg} gets nothing: {reason}.")
