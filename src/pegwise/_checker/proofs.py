"""Confirming a proof. A claim says that a position's value is at least so much.

To confirm one, try every guess in (*), with a bound in place of each part's value. A guess whose
one part is the whole position is a waste, and is not tried. So a claim leans only on claims about
fewer secrets, and all are true by induction on the number of secrets.
"""

from dataclasses import replace
from fractions import Fraction

from .board import ALL, Board, Claim, Each, Tick
from .games.rules import variants
from .lies import Liar
from .reading import Record, field, only, require, texts
from .table import NEVER, after
from .value import check_mix
from .wording import plainly


def read_claims(board: Board, record: Record) -> list[Claim]:
    """Each claim after claim 0 is about a part of the position of an earlier one."""
    claims = [board.first_claim(record)]
    claims[0].symmetries = texts(field(record, "symmetries", list, []), 64, "Symmetries")
    for line in field(record, "claims", list):
        name = f"Claim {len(claims)}"
        require(type(line) is list and len(line) >= 4, f"{name} is too short.")
        parent, guess, secret, value, *names = line
        require(type(parent) is int and 0 <= parent < len(claims), f"{name} has no earlier parent.")
        require(value is None or (type(value) is int and 0 <= value < NEVER), f"{name} is damaged.")
        whole = claims[parent].position
        guess, secret = board.find(guess, whole.guesses), board.find(secret, whole.secrets)
        part = after(board.table, whole, guess, secret)
        claims.append(
            Claim(part, NEVER if value is None else value, texts(names, 64, "Symmetries"))
        )
    return claims


def check_proof(record: Record, each: Each = map, tick: Tick = lambda: None) -> Record:
    keys = "format version rules turns goal lower opening symmetries claims"
    if variants(record)[2]:
        only(record, keys)
        return Liar(record, each, tick).check_proof(record)
    sides = "odds mix" if record.get("goal") == "value" else ""
    only(record, f"{keys} only_possible max_guesses {sides}")
    board = Board(record, each, tick)
    start, claims = board.start, read_claims(board, record)
    board.claimed, used = board.index(claims[1:])  # Claim 0 may be confined to an opening.

    def left_open(claim: Claim, share: slice = ALL) -> str | None:
        return next(board.open_guesses(claim, share), None)

    def confirm(batch: tuple[list[int], slice]) -> None:
        numbers, share = batch
        for number in numbers:
            guess = left_open(claims[number], share)
            require(guess is None, f"Claim {number} is not shown for guess {guess}.")

    numbers, step = [place + 1 for place in used], 1 + len(used) // 1000
    shares = 1 if claims[0].symmetries else 16  # With no symmetry, claim 0 is much of the work.
    work = [([0], slice(share, None, shares)) for share in range(shares)]
    work += [(numbers[at : at + step], ALL) for at in range(0, len(numbers), step)]
    list(each(confirm, work))

    goal, lower, opening = record["goal"], record["lower"], record.get("opening")
    limit = None if goal == "worst" else record.get("max_guesses")
    only_possible = board.table.only_possible
    terms = [] if opening is None else [f" that opens with {plainly(opening)}"]
    if only_possible:
        terms.append(f" that {'then guesses' if terms else 'guesses'} only possible codes")
    if limit is not None:
        terms.append(f" that always wins within {limit}")
    facts = {"goal": goal, "lower": lower, "claims": len(claims), "weight": start.weight}
    facts |= {"opening": opening, "only_possible": only_possible, "max_guesses": limit}
    such, weight = " and".join(terms), int(board.table.weights.sum())
    if goal == "value":
        require(weight, "The odds give no secret a chance.")
        least, most = Fraction(lower, weight), check_mix(board, claims[0], record)
        facts["value"] = f"{least.numerator}/{least.denominator}" if least == most else None
        shown = (
            f"the codemaker's odds hold every strategy{such} to a mean of at least {least}, and "
            f"the mix of trees finds each of the {board.size} secrets in a mean of at most {most}"
        )
        if least == most:
            shown += f". So the value is {least}"
    # No total within the limit is above limit times weight. Or the claims may show NEVER itself.
    elif limit and (lower > limit * weight or not left_open(replace(claims[0], value=NEVER))):
        shown, facts["lower"] = f"no strategy exists{such}", None
    else:
        secrets = f"{'for one of' if goal == 'worst' else 'in all for'} the {board.size} secrets"
        shown = f"every strategy{such} needs at least {lower} guesses {secrets}{start.by_weight}"
    return start.verdict(shown, **facts)
