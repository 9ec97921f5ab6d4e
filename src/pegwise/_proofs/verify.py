"""The stand-alone checker's verdict, as the library gives it."""

import os
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pegwise._files.files import FilePath
from pegwise._games.boards import as_rules, board
from pegwise._model.errors import InputError, printable, quote
from pegwise._model.limits import Limits, Progress
from pegwise._model.records import Record
from pegwise._model.rules import Rules
from pegwise._model.text import characters
from pegwise._model.vocabulary import Code

_KEYS = {
    "tree": ("total", "worst", "mean", "games", "opening", "only_possible"),
    "static": ("guesses", "games"),
    "proof": ("lower", "goal", "games", "claims", "opening", "only_possible", "max_guesses"),
}
_JSON = re.compile(rb'\W*\{\W*"')  # In any of its encodings.
_LABELS = ("list", "fold", "colours", "key_pegs")
"""The keys of rules that the checker lets pass unread."""
_PLAIN = {"bulls": "pegs", "lock": "pegs", "daily": "words"}
"""Named boards, and the games that the checker takes them for."""


@dataclass(frozen=True)
class Verdict:
    """Whether a file shows what it says. The figures are None unless it does."""

    valid: bool
    kind: Literal["tree", "proof", "static"]
    statement: str
    """Exactly what was shown, or why the file fails."""
    rules: Record | None = None
    """The rules that were checked, as `Rules.record` writes them. A name is kept only if true."""
    turns: tuple[str, ...] = ()
    games: int | None = None
    """How many secrets fit the turns."""
    total: int | None = None
    worst: int | None = None
    goal: str | None = None
    lower: int | None = None
    """A proof's bound: on the total if its goal is `average`, else on the worst case. None
    if it shows that no strategy keeps to `max_guesses`, or if it was only sampled."""
    claims: int | None = None
    opening: Code | None = None
    """A tree's first guess, or the one that a proof's bound is confined to."""
    only_possible: bool = False
    """Whether a tree guesses only possible codes, or a proof speaks only of trees that do."""
    max_guesses: int | None = None
    weight: int | None = None
    """That of all the secrets, if they have weights. Totals are then of weight times guesses."""
    value: str | None = None
    """The value of the game as a fraction, if the proof shows it from both sides."""
    guesses: tuple[Code, ...] = ()
    """Those of a static set."""
    lists: Record | None = None
    """The `size` and `sha256` of a word game's `secrets` and `guesses`, and of any `weights`."""
    sampled: int | None = None
    """How many claims were drawn, if only a sample was checked. That is no proof of any bound."""

    @property
    def mean(self) -> float | None:
        return self.total / (self.weight or self.games) if self.total and self.games else None

    @property
    def reason(self) -> str | None:
        return None if self.valid else self.statement

    def record(self) -> Record:
        head: Record = {"valid": self.valid, "kind": self.kind}
        if self.sampled is not None:
            head["sampled"] = self.sampled
        if not self.valid:
            return {**head, "reason": self.reason}
        facts = {key: getattr(self, key) for key in _KEYS[self.kind]}
        extras = {"weight": self.weight, "value": self.value, "lists": self.lists}
        facts |= {key: value for key, value in extras.items() if value}
        rules = _brief(self.rules or {})
        return head | facts | {"rules": rules, "turns": [*self.turns], "statement": self.statement}


def verify(
    path: FilePath,
    *,
    rules: Rules | str | None = None,
    plain: bool = False,
    sample: int | None = None,
    seed: int = 0,
    checkpoint: FilePath | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Verdict:
    """Check a tree, a static set or a proof, gzipped or not. Given `rules`, it must be of those.
    A tree as text, with one game a line or in Selby's columns, needs them. So does a file of your
    own game, whose `respond` is then trusted.

    With `plain`, the plain checker does it, on one thread. It knows only the peg games, and is
    slow. With `sample` too, it confirms only so many of a proof's small claims, drawn by `seed`.

    A `checkpoint` keeps which claims are confirmed, so that the same call goes on after a stop.
    Those claims are taken on trust, so use only a checkpoint of your own.

    Raises `InputError` for a file that cannot be read at all, and `LimitError` if a proof is
    still being checked at the time limit.
    """
    from pegwise._proofs.checker import checker
    from pegwise._proofs.lines import tree_record
    from pegwise._proofs.own_game import check_guesses, with_own_game

    if sample is not None and (not plain or sample < 1):
        raise InputError("A sample is for the plain checker: give --plain, and --sample 1 or more.")
    if plain and checkpoint is not None:
        raise InputError("The plain checker has no checkpoint. Leave out --plain or --checkpoint.")
    limits = Limits.within(threads, time_limit, progress)
    rules = None if rules is None else as_rules(rules)
    kind: Any = "tree"
    try:
        data = checker.read(Path(os.path.expanduser(path)))  # noqa: PTH111 (cannot raise)
        if _JSON.match(data[:1000]):
            record = checker.parse(data)
            listed = None
        elif rules is not None:
            record, listed = tree_record(data, rules)
        else:
            raise checker.UnreadableError(
                "It is not a JSON object. A tree as text holds no rules, so name them with "
                "--board, or with --words and --allowed."
            )
        kind = record["format"].removeprefix("pegwise-")
        if rules is not None and _for_play(record) != _for_play({"rules": rules.record()}):
            raise checker.InvalidError(f"The file is about other rules than {rules.name}.")
        if sample is not None and kind != "proof":
            raise checker.UnreadableError("Only a proof has claims to sample. Leave out --sample.")
        if plain:
            facts = _plainly(record, sample, seed, limits)
        elif kind == "proof":
            facts = _check_proof(with_own_game(record, rules), data, checkpoint, limits)
        else:
            facts = checker.CHECKS[record["format"]](with_own_game(record, rules))
        check_guesses(record, rules)
        lacking = f"It has games for {listed} secrets, and there are {facts['games']}."
        checker.require(listed in (None, facts["games"]), lacking)
    except checker.InvalidError as error:
        return Verdict(False, kind, printable(str(error)), sampled=sample)
    except checker.UnreadableError as error:
        raise InputError(f"Cannot check {quote(path, 200)}. {printable(str(error))}") from None
    facts["statement"] = printable(facts["statement"])
    return Verdict(True, kind, rules=_checked(record["rules"]), **facts)


def _check_proof(
    record: Record, data: bytes, checkpoint: FilePath | None, limits: Limits
) -> Record:
    from pegwise._proofs.checker import checker
    from pegwise._proofs.confirmed import Confirmed

    if checkpoint is None:
        pool = _StoppablePool(limits, lambda: None)
        return checker.check_proof(record, pool.each, pool.tick)
    confirmed = Confirmed(checkpoint, data, 1 + len(checker.field(record, "claims", list, [])))
    pool = _StoppablePool(limits, confirmed.save_if_due)
    try:
        facts = checker.check_proof(record, pool.each, pool.tick, confirmed.claims)
    finally:
        confirmed.save()
    if confirmed.earlier:
        facts["statement"] += f" Claims taken from the checkpoint: {confirmed.earlier:,}."
    return facts


def _plainly(record: Record, sample: int | None, seed: int, limits: Limits) -> Record:
    """The plain checker's facts, or its errors as the fast one would raise them."""
    from pegwise import _plain_checker as plain
    from pegwise._proofs.checker import checker

    try:
        return plain.check(record, sample, seed, limits.check_time) | {"lists": {}}
    except plain.InvalidError as error:
        raise checker.InvalidError(error) from None
    except plain.UnknownError as error:
        advice = f"The plain checker cannot do this one. {error} Leave out --plain."
        raise checker.UnreadableError(advice) from None


class _StoppablePool:
    """Threads for the checker. One claim can take minutes, so each thread is told when to stop."""

    def __init__(self, limits: Limits, after_each: Callable[[], None]) -> None:
        self._limits = limits
        self._after_each = after_each
        self._stopped = threading.Event()

    def each(self, function: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
        with ThreadPoolExecutor(self._limits.threads) as pool:
            try:
                for done, result in enumerate(pool.map(function, items), 1):
                    yield result
                    self._after_each()
                    self._limits.check_time()
                    self._limits.report("Checking", done, len(items))
            except BaseException:
                self._stopped.set()
                pool.shutdown(cancel_futures=True)
                raise

    def tick(self) -> None:
        self._limits.check_time()
        if self._stopped.is_set():
            raise CancelledError


def _brief(rules: Record) -> Record:
    """A record of rules, less its long lists."""
    kept = {k: v for k, v in rules.items() if k not in ("secrets", "allowed", "weights")}
    return kept | {"rules": _brief(kept["rules"])} if isinstance(kept.get("rules"), dict) else kept


def _checked(rules: Record) -> Record:
    """Rules that the checker has passed, less each name that it took on trust and is not true."""
    from pegwise._games.words.lists import DAILY, SHIPPED, shipped

    kept = {key: value for key, value in rules.items() if key not in _LABELS and value is not None}
    if "rules" in rules:
        return kept | {"rules": _checked(rules["rules"])}
    if "secrets" in rules:
        name = rules.get("list")
        true = name in (*SHIPPED, *DAILY) and shipped(name).record().items() <= rules.items()
        kept["list"] = name if true else "unnamed"
    if (name := rules["game"].partition("-")[0]) in _PLAIN:
        own, given = (_for_play({"rules": each}) for each in (board(name).record(), rules))
        if any(own.get(key) != given.get(key) for key in {*own, "repeats"} - {"game"}):
            kept["game"] = rules["game"].replace(name, _PLAIN[name])
    return kept


def _for_play(record: Record) -> Record:
    """The rules of a file, less what makes no difference to play."""
    from pegwise._proofs.checker import checker

    rules, weights, lies = checker.variants(record)
    name, *_ = rules["game"].partition("-")
    kept: Record = rules | {"weights": weights, "lies": lies}
    kept["game"] = rules["game"].replace(name, _PLAIN.get(name, name))
    if isinstance(kept.get("symbols"), str):
        kept["symbols"] = len(characters(kept["symbols"][:1000]))
    return {k: v for k, v in kept.items() if k not in _LABELS and v not in (None, False)}
