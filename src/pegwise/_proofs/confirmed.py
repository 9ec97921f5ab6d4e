"""The checkpoint of a long check: which claims of one proof have been confirmed so far."""

import base64
import hashlib
import json
from pathlib import Path

import numpy as np

from pegwise._files.checkpoints import next_save, read_checkpoint, refusal, unusable
from pegwise._files.files import MEGABYTE, FilePath, check_writable, write_text
from pegwise._model.errors import Error
from pegwise._model.limits import now
from pegwise._model.records import field

FORMAT = "pegwise-check"
VERSION = 1
MAX_BYTES = 4 * MEGABYTE


class Confirmed:
    """A file that holds anything else is refused, and never written to."""

    def __init__(self, path: FilePath, proof: bytes, claims: int) -> None:
        self._path = path
        self._digest = hashlib.sha256(proof).hexdigest()
        self._due = next_save()
        self.claims = np.zeros(claims, bool)
        check_writable(path)
        if Path(path).expanduser().exists():
            self._read()
        self.earlier = int(self.claims.sum())

    def _read(self) -> None:
        record = read_checkpoint(self._path, FORMAT, VERSION, MAX_BYTES)
        try:
            proof, text = field(record, "proof", str), field(record, "confirmed", str)
        except Error as error:
            raise unusable(self._path, error) from None
        if proof != self._digest:
            raise refusal(self._path, "is of another proof")
        if record.get("sha256") != self._seal(text):
            raise refusal(self._path, "is damaged")
        bits = np.frombuffer(base64.b64decode(text), np.uint8)
        self.claims[:] = np.unpackbits(bits, count=len(self.claims))

    def _seal(self, text: str) -> str:
        """It detects damage, and is no proof."""
        return hashlib.sha256((self._digest + text).encode(errors="replace")).hexdigest()

    def save_if_due(self) -> None:
        if now() >= self._due:
            self.save()

    def save(self) -> None:
        text = base64.b64encode(np.packbits(self.claims).tobytes()).decode()
        header = {"format": FORMAT, "version": VERSION, "proof": self._digest}
        record = header | {"confirmed": text, "sha256": self._seal(text)}
        write_text(self._path, json.dumps(record) + "\n")
        self._due = next_save()
