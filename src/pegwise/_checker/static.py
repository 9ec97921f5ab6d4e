"""A static set of guesses must tell all the secrets apart."""

import numpy as np

from .games.rules import keeps_all
from .reading import Record, field, only, require, texts
from .start import Start


def check_static(record: Record) -> Record:
    """Guesses that are made all at once: no two secrets may answer all of them alike."""
    only(record, "format version rules turns guesses lower proven key skipped")  # As `--json` has.
    start, names = Start(record), texts(field(record, "guesses", list), 1000, "The guesses")
    game, secrets = start.game, start.secrets
    require(not start.lies, "A static set needs a game without lies.")
    parts = np.zeros(secrets.shape[1], np.int64)
    for name in names:
        guess = np.array(game.read(name), np.int32)
        legal = game.is_legal(name) and keeps_all(game, guess, start.played, secrets[:, 0])
        require(legal, f"The guess {name} is not legal.")
        parts = np.unique(parts << 32 | game.respond(secrets, guess[:, None]), False, True)[1]
    alike = [game.write(code) for code in secrets.T[parts == np.bincount(parts).argmax()][:2]]
    require(len(alike) == 1, f"The secrets {' and '.join(alike)} answer every guess alike.")
    shown = f"{len(names)} guesses tell all {len(parts)} secrets apart"
    if "lower" in record or "proven" in record:
        shown += ". Whether fewer would do is not checked"
    return start.verdict(shown, guesses=names)
