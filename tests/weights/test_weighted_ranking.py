"""Weighted chances, rankings and evaluations, against sums over the rules' own responses."""

import math
import random
from collections import Counter, defaultdict

import pytest

import pegwise
from pegwise._games.positions import splitter_for
from pegwise._model.variant import weighted
from pegwise._reading.weights import read_weights

WORDS = list(pegwise.board("words").secrets())


class Remainders(pegwise.Rules):
    def secrets(self):
        return map(str, range(10, 40))

    def respond(self, secret, guess):
        return "yes" if secret == guess else str(int(secret) * int(guess) % 5)


BOARDS = {
    "pegs": lambda: pegwise.board("3x4"),
    "no repeats": lambda: pegwise.board("3x5", no_repeat=True),
    "fit only": lambda: pegwise.board("4x3", fit_only=True),
    "either-or": lambda: pegwise.board("2x4", either_or=True),
    "words": lambda: pegwise.board(words=WORDS[::50], allowed=WORDS[7::70]),
    "few letters": lambda: pegwise.board(words=pegwise.board("4x3").secrets()),
    "hard": lambda: pegwise.board(words=WORDS[:40], hard=True),
    "long words": lambda: pegwise.board(words=[a + b for a in WORDS[:6] for b in WORDS[-6:]]),
    "jotto": lambda: pegwise.board("jotto", words=WORDS[::50]),
    "own": Remainders,
}
WEIGHTS = {
    "equal": lambda code, dice: 7,
    "skewed": lambda code, dice: dice.randrange(1, 40) ** 3,
    "zero": lambda code, dice: dice.choice([0, 0, 0, 1, 5]),
    "by kind": lambda code, dice: len(set(code)) ** 2 - 1,
    "first peg": lambda code, dice: 1 + 4 * (code[0] in "ab1"),
}


def made(board, kind):
    rules, dice = BOARDS[board](), random.Random(1)
    weights = {code: WEIGHTS[kind](code, dice) for code in rules.secrets()}
    return weighted(rules, read_weights(rules, weights))


def chances_of(position):
    weights = {code: position.rules.weight_of(code) for code in position}
    total = sum(weights.values())
    return {code: w / total if total else 1 / len(weights) for code, w in weights.items()}


def bits(chances):
    return -sum(p * math.log2(p) for p in chances if p)


def figures(rules, chances, guess):
    """The cost by each strategy, and the chance of each response."""
    parts = defaultdict(list)
    for code, chance in chances.items():
        parts[rules.respond(code, guess)].append(chance)
    costs = {
        "entropy": -bits(map(sum, parts.values())),
        "expected": sum(sum(part) * len(part) for part in parts.values()),
        "minimax": max(map(len, parts.values())),
        "parts": -len(parts),
    }
    return costs, {response: sum(part) for response, part in parts.items()}


def legal(position):
    for guess in position.rules.guesses():
        try:
            position.rules.check_guess(guess, position.turns)
        except pegwise.InputError:
            continue
        yield guess


@pytest.fixture(params=["kernels", "plain"])
def engine(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setenv("PEGWISE_PLAIN", "1")
    splitter_for.cache_clear()
    yield
    splitter_for.cache_clear()


@pytest.mark.parametrize("kind", WEIGHTS)
@pytest.mark.parametrize("board", BOARDS)
def test_figures_and_best_guesses(board, kind, engine):
    rules = made(board, kind)
    start = pegwise.possible(rules)
    opening = rules.secret_at(1)
    sizes = start.split(opening).sizes
    largest = sorted(sizes, key=sizes.get)[-2:]
    for position in [start, *(start.after(pegwise.Turn(opening, each)) for each in largest)]:
        chances = chances_of(position)
        assert position.chances() == pytest.approx(chances)
        assert list(position.chances(3)) == sorted(chances, key=lambda c: -chances[c])[:3]
        assert position.count.bits == pytest.approx(bits(chances.values()))
        firsts = Counter()
        for code, chance in chances.items():
            firsts[code[0]] += chance
        assert position.odds()[0] == pytest.approx(dict(firsts))
        known = {guess: figures(rules, chances, guess) for guess in legal(position)}
        for strategy in ("entropy", "expected", "minimax", "parts"):
            wanted = min(
                known, key=lambda g: (round(known[g][0][strategy], 9), -chances.get(g, -1))
            )
            for top in (1, 3):
                split = pegwise.best(position, strategy, top=top).guesses[0]
                assert split.guess == wanted, strategy
            costs, responses = known[wanted]
            assert split.chances == pytest.approx(responses)
            assert split.chance == pytest.approx(chances.get(wanted, 0))
            assert split.entropy == pytest.approx(-costs["entropy"])
            assert split.expected == pytest.approx(costs["expected"])


@pytest.mark.parametrize("kind", ["skewed", "zero", "by kind"])
@pytest.mark.parametrize("board", ["pegs", "either-or", "hard", "own"])
@pytest.mark.parametrize("strategy", ["entropy", "minimax"])
def test_evaluate_is_the_strategy_played_against_each_secret(board, kind, strategy):
    rules = made(board, kind)
    asked = pegwise.evaluate(rules, lambda position: pegwise.best(position, strategy, top=2).guess)
    result = pegwise.evaluate(rules, strategy)
    assert result.tree == asked.tree
    lengths = {}
    for secret in rules.secrets():
        node, lengths[secret] = result.tree.root, 1
        while node.guess != secret:
            node = node.next[rules.respond(secret, node.guess)]
            lengths[secret] += 1
    assert result.histogram == Counter(lengths.values())
    assert result.total == sum(rules.weight_of(code) * n for code, n in lengths.items())
    assert result.mean == result.total / sum(map(rules.weight_of, lengths))
    assert sum(n * chance for n, chance in result.chances.items()) == pytest.approx(result.mean)


@pytest.mark.parametrize("strategy", ["entropy", "expected", "parts", "first", "random", "sampled"])
def test_equal_weights_change_nothing(strategy):
    plain, equal = (pegwise.evaluate(r, strategy) for r in ("3x4", made("pegs", "equal")))
    assert (equal.tree.root, equal.total, equal.mean) == (
        plain.tree.root,
        7 * plain.total,
        plain.mean,
    )


@pytest.mark.parametrize("strategy", ["entropy", "first", "random", "sweep", "sampled"])
def test_secrets_with_no_chance_are_found_too(strategy):
    result = pegwise.evaluate(pegwise.board("3x4", weights={"dcb": 1}), strategy)
    assert (result.games, result.weight) == (64, 1)
    assert result.total == 1 or strategy in ("sweep", "sampled")


def test_symmetry_is_used_as_far_as_it_keeps_the_weights():
    def classes(weight):
        weights = {code: weight(code) for code in pegwise.board("4x6").secrets()}
        return len(pegwise.best(pegwise.possible(pegwise.board(weights=weights)), top=2000).guesses)

    assert classes(lambda code: len(set(code))) == 5
    assert classes(lambda code: 1 + code.count("a")) == 12  # 5 + 3 + 2 + 1 + 1 by the number of a
    assert classes(lambda code: int(code, 16)) == 1296


def test_a_scorer_is_offered_the_chances():
    def entropy(sizes, chances):
        return [bits(row) for row in chances]

    for rules in (made("pegs", "skewed"), made("words", "zero"), "3x4"):
        position = pegwise.possible(rules)
        assert pegwise.best(position, entropy).guesses == pegwise.best(position).guesses


def test_secrets_are_drawn_by_weight():
    rules = pegwise.board("3x4", weights={"aab": 1, "dcb": 3})
    drawn = Counter(map(rules.draw, range(400))), Counter(pegwise.possible(rules).sample(400))
    for counts in drawn:
        assert set(counts) == {"aab", "dcb"}
        assert 270 < counts["dcb"] < 330
    assert pegwise.evaluate(rules, "first", games=400).mean == pytest.approx(1.25, abs=0.07)


def test_a_response_tells_as_much_as_it_was_unlikely():
    rules = pegwise.board("3x4", weights={"aab": 1, "dcb": 3})
    start = pegwise.possible(rules)
    assert pegwise.Step(start, start.after("aaa=2,0")).information == 2
    assert pegwise.Step(start, start.after("aaa=3,0")).information == 6  # It had no chance.


def test_the_review_tells_the_bits_of_a_win_by_its_chance():
    rules = pegwise.board("2x3", weights={"ab": 3, "cc": 1})
    assert pegwise.review(rules, ["cc=2,0"]).turns[0].information == 2
