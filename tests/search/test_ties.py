from functools import cache

import pytest

import pegwise


def plain_best(rules, only_possible, opening):
    """The least total, and then the fewest games of each length from the longest down."""
    guesses, deepest = list(rules.secrets()), 6

    @cache
    def best(codes, depth):
        found = []
        allowed = codes if only_possible or len(codes) < 2 else guesses
        for guess in [opening] if opening and depth == 1 else allowed:
            parts = {}
            for code in codes:
                parts.setdefault(rules.respond(code, guess), []).append(code)
            if depth < deepest and (len(parts) > 1 or guess in codes):
                rows = [best(tuple(part), depth + 1) for part in parts.values() if part != [guess]]
                own = [sum(map(rules.weight_of, codes))]
                own += [guess in codes and length == depth for length in range(deepest, 0, -1)]
                found.append(tuple(map(sum, zip(own, *rows, strict=True))))
        return min(found, default=(10**6, *[0] * deepest))

    total, *games = best(tuple(guesses), 1)
    return total, {length: n for length, n in enumerate(reversed(games), 1) if n}


UNEVEN = {code: 1 + code.count("a") for code in pegwise.board("2x5").secrets()}


@pytest.mark.parametrize(
    ("rules", "only_possible", "opening"),
    [
        (pegwise.board("2x5"), False, None),
        (pegwise.board("2x5", weights=UNEVEN), False, None),
        (pegwise.board("3x3"), False, "aaa"),
        (pegwise.board("3x4"), True, None),
        (pegwise.board("4x2"), False, None),
    ],
)
def test_no_optimal_tree_has_fewer_longest_games(rules, only_possible, opening):
    terms = {"only_possible": only_possible, "opening": opening}
    found = pegwise.solve(pegwise.possible(rules), fewest_longest=True, **terms)
    total, histogram = plain_best(rules, only_possible, opening)
    assert (found.total, found.fewest_longest) == (total, True)
    assert max(found.histogram.items()) == max(histogram.items())


def test_the_classic_board_needs_only_one_game_of_six(run, tmp_path):
    found = run("solve", "--fewest-longest", "--tree", tmp_path / "tree.json", "--json").json
    assert (found["total"], found["histogram"]["6"], found["fewest_longest"]) == (5625, 1, True)
    assert pegwise.verify(tmp_path / "tree.json").total == 5625


@pytest.mark.parametrize("flags", ["--goal worst", "--width 3", "--static"])
def test_only_a_least_total_has_ties_to_break(run, flags):
    outcome = run("solve", "--board", "3x3", "--fewest-longest", *flags.split())
    assert outcome.status == 2
    assert "longest" in outcome.err
