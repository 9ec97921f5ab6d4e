"""The codemaker's best odds against some trees, and the best mix of those trees.

Both come from one linear program: make the sum of the shares x as large as it can be, while for
each class of secrets the sum of x times a tree's total on the class is at most the class's size.
The value is 1 over that sum, and the dual solution is the odds. This is the simplex method, with
Bland's rule against cycling. All entries are whole numbers over one denominator, so it is exact.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd


class MatrixGame:
    def __init__(self, sizes: Sequence[int]) -> None:
        classes = range(len(sizes))
        self._rows = [[sizes[row], *(int(row == slack) for slack in classes)] for row in classes]
        """The right-hand side, a slack for each class, and then a column for each tree."""
        self._costs = [0] * (1 + len(sizes))
        self._basis = [1 + row for row in classes]
        self._denominator = 1
        self._slacks = slice(1, 1 + len(sizes))

    @property
    def value(self) -> Fraction:
        """The mean that the mix keeps every class within."""
        return Fraction(self._denominator, self._costs[0])

    @property
    def odds(self) -> list[int]:
        """The weight of one secret of each class, against which no tree beats the value."""
        return lowest_terms(self._costs[self._slacks])

    @property
    def mix(self) -> list[int]:
        """The share of each tree, in the order in which they were added."""
        shares = {column: row[0] for column, row in zip(self._basis, self._rows, strict=True)}
        trees = range(self._slacks.stop, len(self._costs))
        return lowest_terms([shares.get(column, 0) for column in trees])

    def add(self, totals: Sequence[int]) -> bool:
        """Add a tree, by its total on each class, if it beats the odds. Returns whether it did."""
        if weighed(self._costs[self._slacks], totals) >= self._denominator:
            return False
        for row in (*self._rows, self._costs):
            row.append(weighed(row[self._slacks], totals))
        self._costs[-1] -= self._denominator
        while column := next((at for at, cost in enumerate(self._costs) if cost < 0), 0):
            ratios = [
                (Fraction(row[0], row[column]), self._basis[at], at)
                for at, row in enumerate(self._rows)
                if row[column] > 0
            ]
            self._pivot(min(ratios)[-1], column)
        return True

    def _pivot(self, at: int, column: int) -> None:
        """Each division leaves no remainder, as every entry is a determinant (Bareiss)."""
        chosen = self._rows[at]
        pivot = self._rows[at][column]
        for row in (*self._rows, self._costs):
            if row is not chosen:
                pairs = zip(row, chosen, strict=True)
                factor = row[column]
                row[:] = [(a * pivot - b * factor) // self._denominator for a, b in pairs]
        self._basis[at] = column
        self._denominator = pivot


def weighed(weights: Sequence[int], amounts: Sequence[int]) -> int:
    return sum(weight * amount for weight, amount in zip(weights, amounts, strict=True))


def lowest_terms(numbers: Sequence[int]) -> list[int]:
    common = gcd(*numbers)
    return [number // common for number in numbers]
