"""Rules, responses, games and rankings, with all that the page needs to draw them."""

import shlex
from copy import copy
from functools import lru_cache
from itertools import combinations

import pegwise
from pegwise._games.linked import link_note
from pegwise._service.chooser import board_flags, choices_for
from pegwise._service.links import link_of
from pegwise._service.schemas import Json
from pegwise._service.sharing import day_of, result_of
from pegwise._service.wording import for_page


@lru_cache(maxsize=16)
def rules_view(rules: pegwise.Rules) -> Json:
    keys = [key.peg for row in rules.keyboard() for key in row]
    palette = [_peg_view(peg) for peg in dict.fromkeys([*rules.palette, *keys])]
    for pair in combinations([peg.symbol for peg in rules.palette], 2):
        if peg := rules.notation.either(*pair):
            palette.append(_peg_view(peg, *pair))
    guess = rules.draw(1)
    example = pegwise.Turn(guess, rules.respond(rules.draw(2), guess))
    return {
        "name": rules.name,
        "options": choices_for(rules),
        "flags": shlex.join(board_flags(rules)),
        "instructions": rules.instructions,
        "notes": [for_page(note) for note in rules.notes],
        "link_note": link_note(rules),
        "lies": rules.lies,
        "slots": rules.slots,
        "size": rules.size,
        "palette": palette,
        "keyboard": [[key.peg.symbol for key in row] for row in rules.keyboard()],
        "marks": dict(rules.notation.legend),
        "named": rules.notation.has_names,
        "noun": rules.wording.peg if rules.has_pegs else "",
        "separator": " " if " " in guess else "",
        "fit": rules.wording.fit,
        "marks_in_slots": rules.marks(example.response).in_slots,
        "example": str(example),
    }


def _peg_view(peg: pegwise.Peg, *either: str) -> Json:
    return peg._asdict() | {"paints": list(peg.paints), "either": list(either)}


def response_view(rules: pegwise.Rules, response: str, **more: object) -> Json:
    marks = list(rules.marks(response).kinds)
    return {"response": response, "described": rules.describe(response), "marks": marks, **more}


def game_view(game: pegwise.Game) -> Json:
    rules = game.rules
    keys = [key for row in rules.keyboard(game.turns) for key in row]
    anyones = copy(game)
    anyones.players = None
    return {
        "link": link_of(game),
        "challenge": link_of(anyones.rewound(0)),
        "rules": rules_view(rules),
        "turns": [response_view(rules, response, guess=guess) for guess, response in game.turns],
        "known": {key.peg.symbol: key.known for key in keys if key.known},
        "guesses": game.guesses,
        "adversary": game.codemaker == "adversary",
        "assisted": game.codemaker == "person",
        "over": game.status != "playing",
        "won": game.status == "won",
        "secret": game.secret,
        "remark": game.remark,
        "false_turns": list(game.false_turns),
        "standing": _standing_view(game),
        "day": day_of(game),
        "result": result_of(game),
    }


def _standing_view(game: pegwise.Game) -> Json | None:
    standing = pegwise.standing(game)
    if standing is None or game.players is None:
        return None
    games = [each._asdict() | {"game": link_of(each.game)} for each in standing.games]
    lists = {"names": list(standing.names), "scores": list(standing.scores), "games": games}
    terms = {"given": list(game.players.names), "rounds": game.players.rounds}
    return vars(standing) | lists | terms


def ranking_view(ranking: "pegwise.Ranking") -> Json:
    return ranking.record() | {"sampled": not all(split.exact for split in ranking.guesses)}
