"""Any game, with weights on its secrets."""

import json
import zlib
from typing import Any
from weakref import WeakValueDictionary

from pegwise._core.cached import cached_property
from pegwise._core.errors import InputError, MissingFileError, quote
from pegwise._core.records import Record, field
from pegwise._core.rules import Rules, shared
from pegwise._core.variants.base import Variant
from pegwise._core.weights import IGNORED, MAX_TOTAL, Weights

MAX_LINKED = 9000
"""Weights that pack into this many bytes go into a link whole."""

_in_use: WeakValueDictionary[int, Weights] = WeakValueDictionary()
"""The weights in use in this process, among which a link may find those that it names."""


class Weighted(Variant):
    _weights: Weights

    def _added_to(self, plain: Rules) -> Rules:
        return weighted(plain, self._weights)

    @property
    def _unweighted(self) -> Rules:
        return self._plain

    @property
    def name(self) -> str:
        return f"{self._plain.name}, weighted"

    @property
    def notes(self) -> tuple[str, ...]:
        notes = (note for note in self._plain.notes if not note.endswith(IGNORED))
        return (*notes, *self._weights.notes)

    @property
    def instructions(self) -> str:
        return f"{self._plain.instructions} Some secrets are likelier than others."

    def record(self) -> Record:
        """It is a game of its own, so that a release without weights refuses it."""
        weights = dict(self._weights.positive)
        return {"game": "weighted", "rules": self._plain.record(), "weights": weights}

    def _short_record(self) -> Record:
        return {"game": "weighted", "rules": self._plain._short_record(), **self._linked}

    @cached_property
    def _linked(self) -> Record:
        """Where most secrets have weights, these are listed in order. Too many are only named."""
        weights: object = self._weights.positive
        if self.size < 4 * len(self._weights.positive):
            weights = [self._weights[secret] for secret in self._secret_list]
        text = json.dumps(weights, separators=(",", ":")).encode()
        if len(text) < 50 * MAX_LINKED and len(zlib.compress(text)) <= MAX_LINKED:
            return {"weights": weights}
        return {"weights": self._weights.digest}

    @property
    def _key(self) -> tuple[Rules, str]:
        return self._plain, self._weights.digest

    def __reduce__(self) -> tuple[Any, ...]:
        return weighted, (self._plain, self._weights)


def weighted(rules: Rules, weights: Weights) -> Rules:
    """The same game with these weights, in place of any that it had. Each must be of a secret."""
    plain = rules._unweighted
    _in_use[id(weights)] = weights
    made = Weighted._mixed_into(plain, _weights=weights)
    return shared(made, made.notes)


def weighted_by_record(plain: Rules, record: Record) -> Rules:
    """The inverse of `record` and `_short_record`, given the inner rules. Trusts nothing."""
    plain._require_listable("With weights")
    given = record.get("weights")
    if isinstance(given, str):
        held = (reference() for reference in _in_use.valuerefs())
        found = next((each for each in held if each and each.digest == given), None)
        if found is None:
            raise MissingFileError(
                "This game's weights are too many for its link, so it needs the file that they "
                "came from. Give that to --weights.",
                "weights",
            )
        given = found.positive
    elif isinstance(given, list):
        if len(given) != plain.size:
            raise InputError(f"`weights` must have a number for each of {plain.size:,} secrets.")
        given = dict(zip(plain.secrets(), given, strict=True))
    else:
        given = field(record, "weights", dict)
    if not all(type(n) is int and 0 <= n <= MAX_TOTAL for n in given.values()):
        raise InputError(f"Each of `weights` must be a whole number from 0 to {MAX_TOTAL}.")
    kept = {code: n for code, n in given.items() if n}
    if not kept:
        raise InputError("One of `weights` must be above 0.")
    for code in kept:
        if plain.read_secret(code) != code:
            raise InputError(f"{quote(code)} in `weights` is not written as this board writes it.")
    return weighted(plain, Weights.of(kept))
