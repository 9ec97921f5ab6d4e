"""The exact search in plain Python: branch and bound, to be read from top to bottom.

The *total* of a position is the sum, over its possible codes, of the guesses that each takes, times
its weight if it has one. A guess costs the position's weight, which is else its size, and splits
the codes that it does not find into parts. So

    total(position) = the least, over all guesses, of weight + the sum of total(part).

Each position is asked only whether it beats a *budget*, and most guesses fail to by counting alone.
The compiled search in `_native/search` does the same with more shortcuts, and is tested against
this one.
"""

from collections.abc import Callable, MutableMapping
from dataclasses import dataclass, field
from itertools import islice

from pegwise._model.limits import NO_LIMITS, Limits
from pegwise._model.vocabulary import Code
from pegwise._native.search.counting import IMPOSSIBLE, one_less
from pegwise._positions.listed import Listed
from pegwise._search.plans import parts_after
from pegwise._search.survey import Survey, likeliest, plain_bound, weight_of
from pegwise._search.tasks import EXACT, SearchParams

Result = tuple[int, Code | None]
"""A total and the guess that gives it; or a lower bound, and no guess."""


@dataclass
class Reference:
    only_possible: bool = False
    limits: Limits = NO_LIMITS
    on_node: Callable[[Listed], object] = lambda position: None
    """Called before each position is searched. It may raise, to stop the search."""
    on_bound: Callable[[Listed, int], object] = lambda position, lower: None
    """Called once a position has been searched, for the log of a proof."""
    memo: MutableMapping[object, Result] = field(default_factory=dict)

    def best(
        self, position: Listed, params: SearchParams = EXACT, budget: int = IMPOSSIBLE
    ) -> Result:
        """The least total if it is below the budget. Else a bound that reaches the budget."""
        # 1. One or two codes are guessed in turn, the likelier first, if so many guesses are left.
        size = len(position.codes)
        if size <= 2 or params.left <= 1:
            total = plain_bound(position, 1, params.left)
            return total, likeliest(position) if total < IMPOSSIBLE else None

        # 2. The same codes come up after many different guesses, so look them up in the memo.
        key = position.codes.tobytes(), _legal_guesses(position), params
        total, guess = self.memo.get(key, (0, None))
        if guess is not None or total >= budget:
            return total, guess

        # 3. Bound every guess by counting. Those with the lowest bounds are the likeliest to be
        #    best, and the sooner a good one is found, the more of the others it cuts off.
        self.limits.check_time()
        self.on_node(position)
        survey = Survey(position, self.limits, self.only_possible)
        guesses = survey.promising(one_less(params.left))

        # 4. Try each guess whose bound beats the best total so far. A beam search tries only the
        #    first few, and so proves nothing.
        for tried, bound in islice(guesses, params.width or None):
            if bound >= budget or (params.any_strategy and guess is not None):
                break
            total = self.after(position, tried, params, budget, survey.branching)
            if total < budget:
                budget, guess = total, tried

        # 5. Either the budget is now the total, or no guess beats it. Both are worth remembering.
        self.on_bound(position, budget)
        self.memo[key] = budget, guess
        return budget, guess

    def after(
        self, position: Listed, guess: Code, params: SearchParams, budget: int, branching: int
    ) -> int:
        """Like `best`, for one guess. No guess makes more than `branching` parts here."""
        # 6. Start from the counting bound of each part.
        parts = sorted(parts_after(position, guess).values(), key=lambda part: -len(part.codes))
        bounds = [plain_bound(part, branching, one_less(params.left)) for part in parts]
        total = weight_of(position) + sum(bounds)

        # 7. Replace each bound by the part's real total, largest part first, and give up as soon
        #    as the sum reaches the budget. A part's own budget is what the others leave it. A
        #    search that only wants a bound stops at its depth, and keeps the counting bounds.
        for part, bound in zip(parts, bounds, strict=True):
            if total >= budget or params.depth == 1:
                break
            allowed = IMPOSSIBLE if budget == IMPOSSIBLE else budget - total + bound
            total += self.best(part, params.below(len(part.codes)), allowed)[0] - bound
        return min(total, IMPOSSIBLE)


def _legal_guesses(position: Listed) -> bytes:
    """In hard mode, two positions with the same codes may allow different guesses."""
    legal = position.splitter.legal(position.turns)
    return b"" if legal is position.splitter.everything else legal.tobytes()
