"""What the page of records says beside its tables, which tests/tools/test_records.py holds."""

import pytest

from tools import tables


@pytest.mark.slow
def test_each_record_is_below_the_published_total():
    for _, lower, total, _, published in tables.records()[1:]:
        assert lower <= total < published


@pytest.mark.slow
def test_5x8_needs_seven_guesses():
    assert tables.least_worst("", "5x8") == 7
