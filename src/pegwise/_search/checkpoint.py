"""Saving a search as it goes: the bounds proved, the best plan, and where each task stands."""

import base64
import hashlib
import json
from dataclasses import asdict
from pathlib import Path

from pegwise._files.checkpoints import read_checkpoint, refusal
from pegwise._files.files import MEGABYTE, FilePath, check_writable, write_text
from pegwise._model.records import Record
from pegwise._native.search.counting import IMPOSSIBLE
from pegwise._search.claim_log import ClaimLog
from pegwise._search.root_search import Incumbent, RootSearch
from pegwise._search.scheduler import Scheduler
from pegwise._search.solution import SolveQuestion
from pegwise._search.tasks import Batch, Found, SearchParams, SearchTask

FORMAT = "pegwise-checkpoint"
VERSION = 3
MAX_BYTES = 256 * MEGABYTE


class Checkpoint:
    """A file for one question. One that holds anything else is refused, and never written to."""

    def __init__(self, path: FilePath, question: SolveQuestion) -> None:
        position = question.position
        place = [position.rules.record(), position.turns, position.count.value]
        self._path = path
        self._question = _digest({**vars(question), "position": place})
        check_writable(path)
        self.saved = self._read() if Path(path).expanduser().exists() else None

    def _read(self) -> Record:
        record = read_checkpoint(self._path, FORMAT, VERSION, MAX_BYTES)
        seal = record.pop("sha256", None)
        if seal != _digest(record) or not isinstance(record.get("search"), dict):
            raise refusal(self._path, "is damaged")
        if record.get("question") != self._question:
            raise refusal(self._path, "is of other rules, turns or options")
        return record

    def restore(self, search: RootSearch) -> None:
        if self.saved is not None:
            state = self.saved["search"]
            version = self.saved["version"]
            try:
                for upgrade in (_from_version_1, _from_version_2)[version - 1 :]:
                    state = upgrade(state)
                _restore(search, state)
            except (KeyError, IndexError, TypeError, ValueError):
                raise refusal(self._path, "is damaged") from None

    def save(self, search: RootSearch) -> None:
        header = {"format": FORMAT, "version": VERSION, "question": self._question}
        record = json.loads(json.dumps({**header, "search": _record(search)}))
        write_text(self._path, json.dumps({**record, "sha256": _digest(record)}) + "\n")


def _digest(record: Record) -> str:
    return hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()


def _record(search: RootSearch) -> Record:
    kept = search.incumbent
    plan = [[*key, guess] for key, guess in kept.plan.items()] if kept else []
    claims = None
    if search.log and not search.log.is_full:
        claims = [base64.b64encode(chunk).decode() for chunk in search.log.pack()]
    keys = ("params", "lower", "best", "widened")
    return {
        "params": search.bounds.params,
        "nodes": search.nodes,
        "scheduler": asdict(search.scheduler),
        "problems": [{key: getattr(each, key) for key in keys} for each in search.bounds.problems],
        "tasks": [task._asdict() for task in search.batch.tasks],
        "done": list(search.batch.lowers.items()),
        "claims": claims,
        "incumbent": kept and {"total": kept.total, "opening": kept.opening, "plan": plan},
    }


def _restore(search: RootSearch, saved: Record) -> None:
    search.begin(SearchParams(*saved["params"]))
    search.nodes = saved["nodes"]
    search.scheduler = Scheduler(**saved["scheduler"])
    tasks = [
        SearchTask(**each | {"params": SearchParams(*each["params"])}) for each in saved["tasks"]
    ]
    search.batch = Batch(tasks, dict(saved["done"]))
    for problem, fields in zip(search.bounds.problems, saved["problems"], strict=True):
        problem.params = SearchParams(*fields["params"])
        problem.best = Found(*fields["best"])
        problem.lower = max(problem.lower, fields["lower"])
        problem.widened = fields["widened"]
    claims = saved["claims"]
    search.log = None if claims is None else ClaimLog([*map(base64.b64decode, claims)])
    if kept := saved["incumbent"]:
        plan = {(first, size): guess for first, size, guess in kept["plan"]}
        search.incumbent = Incumbent(kept["total"], kept["opening"], plan)


def _from_version_1(saved: Record) -> Record:
    """The search that wrote version 1 could miss a guess. So its strategies stand, but none of its
    lower bounds do, nor the tasks that were raising them."""

    def total(written: int) -> int:
        return written if written < 1 << 30 else IMPOSSIBLE

    anew = {"target": 0, "stride": 0, "over": False, "upper_before": IMPOSSIBLE}
    problems = [
        {
            "params": each["terms"],
            "lower": 0,
            "best": [total(each["upper"]), each["order"], each["guess"]],
            "widened": each["widened"],
        }
        for each in saved["problems"]
    ]
    return {
        "params": saved["terms"],
        "nodes": saved["nodes"],
        "scheduler": saved["agenda"] | anew,
        "problems": problems,
        "incumbent": saved["kept"],
    }


def _from_version_2(saved: Record) -> Record:
    """Its bounds stand, but it has no claims for them. Its stacks are those of another search."""
    return saved | {"tasks": [], "done": [], "claims": None}
