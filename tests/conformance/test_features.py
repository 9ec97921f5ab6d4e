"""Every game, plain, weighted and with lies, through every feature.

Each cell works, or is one of the refusals in tools/features.py, from which the docs' table is made.
"""

import json
import sys
from functools import cache

import pytest

import pegwise
from pegwise import InputError, Turn
from tests.conformance.games import GAMES, LISTS, SECRETS, Coins
from tools import features


class NoRepeatedStart(Coins):
    def check_guess(self, guess, turns):
        if turns and guess[0] == turns[-1].guess[0]:
            raise InputError("It starts as the last guess did.")


FEWER = LISTS | {"words": SECRETS[1::2]}  # With lies, a proof for all has thousands of claims.
ALL_GAMES = GAMES | {
    "long words": pegwise.board(words=[word + word[::-1] for word in FEWER["words"]]),
    "jotto": pegwise.board("jotto", **FEWER),
    "jotto, no repeats": pegwise.board("jotto", no_repeat=True, **FEWER),
    "a user's, forbidding": NoRepeatedStart(),
}
CODEMAKERS = ("plain", "weighted", "lies", "weighted, lies")
BOT = """
import json, sys
for ask in map(json.loads, sys.stdin):
    print(json.loads(sys.argv[1])[" ".join(ask["turns"])], flush=True)
"""


@cache
def rules_of(game, codemaker):
    plain = ALL_GAMES[game]
    if plain.record()["game"] == "custom":
        pegwise.register(plain)
    weights = {code: number % 4 for number, code in enumerate(plain.secrets())}
    return pegwise.board(
        plain, weights=weights if "weighted" in codemaker else None, lies=int("lies" in codemaker)
    )


def advised(game):
    """To the end, and a game refuses any guess that is not legal."""
    while game.status == "playing":
        game.play(pegwise.advise(game.position, top=1).guess)
    return game


def play(rules, folder):
    for seed in range(3):
        game = advised(pegwise.Game(rules, seed=seed))
        assert game.status == "won"
        assert len(game.false_turns) <= rules.lies
        assert all(game.secret in game.rewound(n).position for n in range(len(game.turns)))


def hints(rules, folder):
    game = pegwise.Game(rules, codemaker="adversary", seed=1, guesses=30)
    while game.status == "playing":
        found = pegwise.hints(game.position)
        assert found.guess == pegwise.advise(game.position).guess
        game.play(found.guess)
    assert game.status == "won"


def diagnosis(rules, folder):
    game = advised(pegwise.Game(rules, seed=4))
    assert pegwise.diagnose(rules, game.turns).status == "fits"
    guess = next(code for code in rules.secrets() if code != game.secret)
    wrong = Turn(guess, rules.respond(guess, guess))
    found = pegwise.diagnose(rules, [wrong], secret=game.secret)
    assert [each.responses for each in found.suspects] == [[rules.respond(game.secret, guess)]]
    if not rules.forbids_guesses:  # One slip more than the lies allow.
        others = (rules.respond(code, guess) for code in rules.secrets() if code != guess)
        first, second, *_ = dict.fromkeys(others)
        slips = [Turn(guess, first), Turn(guess, second)] * (rules.lies + 1)
        clash = pegwise.diagnose(rules, slips)
        assert clash.status == "clash"
        assert {each.turn for each in clash.suspects} == set(range(1, len(slips) + 1))


def review(rules, folder):
    game = pegwise.Game(rules, seed=5)
    game.play(rules.secret_at(0))
    found = advised(game).review()
    assert all(turn.lost == 0 for turn in found.turns[1:])
    assert all(turn.best != turn.guess for turn in found.turns if turn.lost)
    assert found.optimum + found.lost - found.luck == pytest.approx(len(game.turns))
    assert found.exact or "estimate" in found.summary
    assert found.optimal_play[-1].guess == game.secret


def seeded_evaluation(rules, folder):
    for strategy in ("auto", "entropy", "minimax", "sampled"):
        result = pegwise.evaluate(rules, strategy, games=6, seed=1, sample_size=3)
        assert (result.games, result.exact) == (6, False)


def whole_evaluation(rules, folder):
    result = pegwise.evaluate(rules, "auto")
    assert (result.games, result.exact) == (rules.size, True)
    result.tree.save(folder / "tree.json")
    assert pegwise.verify(folder / "tree.json", rules=rules).total == result.total


def own_strategies(rules, folder):
    def by_scores(sizes, chances):
        assert chances.sum(axis=1) == pytest.approx(1)
        return -(sizes * chances).sum(axis=1)

    def by_position(position):
        return pegwise.best(position, top=1).guess

    assert pegwise.evaluate(rules, by_scores, games=4).won == 4
    same = [pegwise.evaluate(rules, each, games=4).histogram for each in (by_position, "entropy")]
    assert same[0] == same[1]


def searching_strategies(rules, folder):
    start = pegwise.possible(rules)
    means = [pegwise.best(start, name, top=1).means[0] for name in ("optimal", "lookahead")]
    assert pegwise.advise(start).means[0] == pytest.approx(means[0])
    assert means[1] >= means[0] - 1e-9


def bots(rules, folder):
    """A bot that replays a strategy's choices meets the same secrets, and the same lies."""
    choices = {}

    def recorded(position):
        choices[" ".join(map(str, position.turns))] = pegwise.advise(position, top=1).guess
        return choices[" ".join(map(str, position.turns))]

    played = pegwise.evaluate(rules, recorded, games=3)
    command = [sys.executable, "-S", "-c", BOT, json.dumps(choices)]
    report = pegwise.evaluate_bot(rules, command, games=3, folder=folder)
    assert report.histogram == played.histogram
    assert all(not any(game.lost) for game in report.played)


def matches(rules, folder):
    game, played = pegwise.Game(rules), []
    for number, options in enumerate([{"names": ["Ada", "Bo"], "rounds": 1}, {}]):
        game = advised(pegwise.challenge(game, rules.draw(number), **options))
        played.append(game)
        game = pegwise.Game.from_link(game.link())
    standing = pegwise.standing(game)
    assert [each.game.turns for each in standing.games] == [each.turns for each in played]
    assert standing.scores == tuple(len(each.turns) + (each.status != "won") for each in played)


def saves_and_links(rules, folder):
    whole = advised(pegwise.Game(rules, seed=6))
    whole.rewound(1).save(folder / "game.json")
    link = whole.rewound(1).link()
    for opened in pegwise.Game.load(folder / "game.json"), pegwise.Game.from_link(link):
        assert opened.rules == rules
        assert advised(opened).record() == whole.record()


def solved(rules, folder, goal):
    solution = pegwise.solve(pegwise.possible(rules), goal=goal, threads=1)
    solution.tree.save(folder / "tree.json")
    pegwise.prove(solution, folder / "proof.json")
    tree, proof = (pegwise.verify(folder / f, rules=rules) for f in ("tree.json", "proof.json"))
    assert solution.proven
    assert tree.total == solution.total
    assert proof.lower == (tree.total if goal == "average" else tree.worst)


FEATURES = {
    "play and advice": play,
    "hints": hints,
    "diagnosis": diagnosis,
    "review": review,
    "evaluation on seeded games": seeded_evaluation,
    "evaluation over every secret": whole_evaluation,
    "strategies of your own": own_strategies,
    "`optimal` and `lookahead`": searching_strategies,
    "bots": bots,
    "matches": matches,
    "saves and links": saves_and_links,
    "the best average": lambda rules, folder: solved(rules, folder, "average"),
    "the best worst case": lambda rules, folder: solved(rules, folder, "worst"),
}


def is_refused(game, codemaker, feature):
    applies = {
        features.LIES: "lies" in codemaker,
        features.FORBIDDING: game in ("words, hard", "a user's, forbidding"),
        features.OWN_RULE: game == "a user's, forbidding",
    }
    return any(applies[each.games] and feature in each.features for each in features.REFUSALS)


@pytest.mark.parametrize("codemaker", CODEMAKERS)
@pytest.mark.parametrize("game", ALL_GAMES)
def test_every_feature_works_or_is_refused_for_its_listed_reason(game, codemaker, tmp_path):
    if "lies" in codemaker and is_refused(game, codemaker, "lies"):
        with pytest.raises(InputError, match="could forbid"):
            rules_of(game, codemaker)
        return
    for number, (name, feature) in enumerate(FEATURES.items()):
        rules, folder = rules_of(game, codemaker), tmp_path / str(number)
        folder.mkdir()
        if is_refused(game, codemaker, name):
            with pytest.raises(pegwise.Error, match=r"lies|order of the turns"):
                feature(rules, folder)
        else:
            feature(rules, folder)


def test_the_table_in_the_docs_is_made_from_the_list():
    assert features.PAGE.read_text("utf-8") == features.page(), "Run `python -m tools.features`."
    assert {name for each in features.REFUSALS for name in each.features} <= {*FEATURES, "lies"}
