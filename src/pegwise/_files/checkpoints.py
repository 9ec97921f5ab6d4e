"""What the checkpoints of a search and of a check share: opening, refusing and when to save."""

from pegwise._files.files import FilePath, read_text
from pegwise._model.errors import Error, InputError, quote
from pegwise._model.limits import now
from pegwise._model.records import Record, read_record

SAVE_SECONDS = 20.0


def next_save() -> float:
    return now() + SAVE_SECONDS


def read_checkpoint(path: FilePath, format: str, newest: int, limit: int) -> Record:
    try:
        return read_record(read_text(path, limit), format, newest)
    except Error as error:
        raise unusable(path, error) from None


def unusable(path: FilePath, error: Error) -> InputError:
    return refusal(path, f"cannot be used. {str(error).rstrip('.')}")


def refusal(path: FilePath, reason: str) -> InputError:
    return InputError(
        f"The checkpoint {quote(path, 200)} {reason}. It is left as it is: name another file, or "
        "remove it to start again."
    )
