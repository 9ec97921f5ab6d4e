"""The files that a link needs, where it holds only the digest of a word list or of weights."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from pegwise._files.decoding import FileText
from pegwise._files.files import FilePath
from pegwise._games.boards import rules_from_record
from pegwise._games.words.spelling import ACCENTS
from pegwise._model.errors import InputError, MissingFileError, quote
from pegwise._model.messages import Message
from pegwise._model.records import Record, field, optional_field
from pegwise._model.rules import Rules
from pegwise._model.variant import weighted

if TYPE_CHECKING:
    from pegwise._games.words.lists import WordList

WordSource = FilePath | FileText | Iterable[str]
WeightSource = FilePath | Mapping[str, Any] | Iterable[str]

_CALLED = {"words": "the word list", "weights": "the weights"}


def files_needed(record: Any) -> list[str]:
    """Which of `words` and `weights` a link's rules need on another machine."""
    layers = _layers(record)
    needed = []
    if layers and "digest" in layers[-1]:
        from pegwise._games.words.lists import named_list, shipped_lists

        if not named_list(layers[-1], shipped_lists()):
            needed.append("words")
    if layers and isinstance(layers[0].get("weights"), str):
        needed.append("weights")
    return needed


def link_note(rules: Rules) -> str:
    """What whoever makes a link must be told. Empty if the link is all that a friend needs."""
    needed = [_CALLED[each] for each in files_needed(rules.link_record())]
    if not needed:
        return ""
    return (
        f"A link has no room for {' and '.join(needed)} of this game. Send your "
        f"{'files' if len(needed) > 1 else 'file'} too, or the link will not open."
    )


@dataclass(frozen=True)
class Files:
    """What a user has given for a link, as `board` takes it. A file that it needs is checked."""

    words: WordSource | None = None
    allowed: WordSource | None = None
    weights: WeightSource | None = None
    encoding: str | None = None

    def rules_of(self, record: Any, length: int | None = None) -> Rules:
        """`length` is that of the game's words, for a record that does not tell it."""
        layers = _layers(record)
        held = []  # A digest finds only a list that is in use.
        if layers and "digest" in layers[-1] and (self.words, self.allowed) != (None, None):
            held.append(self._word_list(layers[-1], length))
        if layers and isinstance(layers[0].get("weights"), str) and self.weights is not None:
            return self._weighted(layers[0], self.weights)
        return rules_from_record(record)

    def _word_list(self, record: Record, length: int | None) -> "WordList":
        from pegwise._games.words.lists import named_list
        from pegwise._games.words.reading import read_lists

        length = optional_field(record, "length", int) or length
        accents = record.get("fold") == ACCENTS
        wrong = f"This is not the game's word list, {quote(field(record, 'list', str))}."
        try:
            given, _ = read_lists(self.words, self.allowed, length, self.encoding, accents)
        except InputError as error:
            raise MissingFileError(Message(wrong, error.message)) from None
        if found := named_list(record, [given]):
            return found
        raise MissingFileError(
            f"{wrong} Its words differ from those that the link was made with. Give the file as "
            "it was then, with any file of further guesses."
        )

    def _weighted(self, record: Record, source: WeightSource) -> Rules:
        from pegwise._reading.weights import read_weights

        plain = rules_from_record(field(record, "rules", dict))
        wrong = "These are not the game's weights."
        try:
            weights = read_weights(_as_first_read(plain), source, self.encoding)
        except InputError as error:
            raise MissingFileError(Message(wrong, error.message), "weights") from None
        if weights.digest != record["weights"]:
            raise MissingFileError(
                f"{wrong} They differ from those that the link was made with. Give the file as it "
                "was then.",
                "weights",
            )
        return weighted(plain, weights)


def _as_first_read(rules: Rules) -> Rules:
    """The rules before any word was added: the file's weight for such a word was skipped."""
    from pegwise._games.words.base import WordGame

    plain = rules.plain
    if isinstance(plain, WordGame) and plain.words.origin:
        return replace(plain, words=plain.words.origin)
    return plain


def _layers(record: Any) -> list[Record]:
    """The rules from the outside in: any weights, any lies, and the plain game."""
    layers = []
    while isinstance(record, dict):
        layers.append(record)
        record = record.get("rules")
    return layers
