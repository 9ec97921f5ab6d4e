import csv
from dataclasses import replace

import pandas
import pytest

import pegwise

RULES = pegwise.board("3x4")


def test_pandas_reads_back_the_figures(tmp_path):
    results = [pegwise.evaluate(RULES, name) for name in ("minimax", "sweep")]
    pegwise.save_csv(results, tmp_path / "games.csv")
    table = pandas.read_csv(tmp_path / "games.csv", index_col="strategy")
    for result in results:
        row = table.loc[result.strategy]
        assert (row["board"], row["opening"], row["total"]) == ("3x4", result.opening, result.total)
        wins = enumerate(row.filter(like="won_in_"), 1)
        assert {guesses: games for guesses, games in wins if games} == result.histogram


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((text, f"'{text}") for text in ("=1+1", "+-+", "-a", "@a", " =1", "0123", "1e10")),
        *((text, f"'{text}") for text in ("1/2", "TRUE", "false", "1-2", "1:2", "12%", "(12)")),
        *((text, f"'{text}") for text in ("1,2", "$12", "MAR1", "1dec", "1e-5", "1 PM", "#N/A")),
        *((text, f"'{text}") for text in ("'tis", "1.50", "١٢", "123456789012")),
        *((text, text) for text in ('a,"b"', "1234", "🍎🍋", "march", "12=1,0", "4x6", "ab12")),
        ("a\r=1", "a\\r=1"),
    ],
)
def test_text_stays_text_in_a_spreadsheet(tmp_path, text, cell):
    result = replace(pegwise.evaluate(RULES, "first"), strategy=text, opening=text)
    pegwise.save_csv(result, tmp_path / "games.csv")
    with (tmp_path / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["board"], row["strategy"], row["opening"]) == ("3x4", cell, cell)
