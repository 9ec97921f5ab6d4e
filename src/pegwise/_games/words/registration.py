"""The word boards: their names and options, their records, and how they split."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pegwise._games.registration import Offer, Registration
from pegwise._games.words.spelling import ACCENTS, FINALS
from pegwise._model.errors import InputError
from pegwise._model.messages import LeaveOut, Own, Remedy
from pegwise._model.records import Record, field, optional_field
from pegwise._model.rules import Rules, shared

_OPTIONS = ("words", "allowed", "length", "encoding", "fold")


class ListRegistration(Registration):
    """A game that is played on a word list, and has one flag."""

    flag: str
    """Its key in a record."""

    def from_options(self, options: Mapping[str, Any], flag: bool) -> Rules:
        from pegwise._games.words.reading import read_lists

        words, fold = read_lists(*map(options.get, _OPTIONS))
        return self._made(words, flag, fold)

    def from_record(self, record: Record) -> Rules:
        from pegwise._games.words.lists import list_from_record

        fold = optional_field(record, "fold", str) or ""
        if fold not in ("", FINALS, ACCENTS):
            raise InputError(f"`fold` must be `{FINALS}` or `{ACCENTS}`.")
        return self._made(list_from_record(record), field(record, self.flag, bool), fold)

    def options_of(self, rules: Rules, by_size: bool) -> dict[str, Any]:
        [(name, offer)] = self.boards.items()
        record = rules.link_record()
        record["no_repeat"] = record.get("repeats") is False
        switches = {option: True for option in offer.options if record.get(option) is True}
        if self.board(name, switches) == rules:
            return {"board": name, **switches}
        board = name if "words" in offer.options else None
        return {
            "board": board,
            "words": Own.FILE,
            **switches,
            "fold": record.get("fold") == ACCENTS,
        }

    def _made(self, words: object, flag: bool, fold: str) -> Rules:
        rules: Any = self.make(words, flag)
        return shared(replace(rules, fold=fold) if fold else rules, rules.notes)


class WordsRegistration(ListRegistration):
    boards: Mapping[str, Offer] = {
        "words": Offer("A word, with a colour for each letter", ("hard", *_OPTIONS))
    }
    rules = "pegwise._games.words.tiles:Words"
    splitter = "pegwise._games.words.splitter:WordSplitter"
    flag = "hard"

    def implied(self, options: Mapping[str, Any]) -> str | None:
        return "words" if "words" in options or "allowed" in options else None

    def board(self, name: str, options: Mapping[str, Any]) -> Rules:
        return self.from_options(options, "hard" in options)


class PasswordsRegistration(ListRegistration):
    """Fit only is an option of the word board."""

    boards: Mapping[str, Offer] = {
        "words": Offer(WordsRegistration.boards["words"].summary, ("hard", "fit_only", *_OPTIONS))
    }
    rules = "pegwise._games.words.passwords:Passwords"
    splitter = "pegwise._games.words.splitter:PasswordSplitter"
    flag = "fit_only"

    def make(self, *fields: object) -> Rules:
        return super().make(fields[0])

    def board(self, name: str, options: Mapping[str, Any]) -> Rules:
        if "hard" in options:
            raise InputError(
                "A count of fits shows no letter for hard mode to keep.",
                Remedy(LeaveOut("fit_only"), LeaveOut("hard")),
            )
        return self.from_options(options, True)

    def owns(self, record: Record) -> bool:
        return record.get("game") == "passwords"


class DailyRegistration(ListRegistration):
    boards: Mapping[str, Offer] = {
        "daily": Offer("The daily word: any word, but a common one is likelier", ("hard",))
    }
    rules = "pegwise._games.words.daily:Daily"
    splitter = WordsRegistration.splitter
    flag = "hard"

    def board(self, name: str, options: Mapping[str, Any]) -> Rules:
        from pegwise._games.words.lists import DAILY

        return self.from_record({"list": DAILY[-1], "hard": "hard" in options})


class JottoRegistration(ListRegistration):
    boards: Mapping[str, Offer] = {
        "jotto": Offer("A word, with a count of the letters in common", ("no_repeat", *_OPTIONS))
    }
    rules = "pegwise._games.words.jotto:Jotto"
    splitter = "pegwise._games.words.splitter:JottoSplitter"
    flag = "repeats"

    def board(self, name: str, options: Mapping[str, Any]) -> Rules:
        return self.from_options(options, "no_repeat" not in options)
