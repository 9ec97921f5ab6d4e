"""The names of the built-in strategies, apart from their code, so that `--help` loads none."""

from pegwise._model.errors import unknown

STRATEGIES = {
    "auto": "the best play that is known, as the assistant gives it",
    "entropy": "the most information expected",
    "minimax": "the fewest codes left in the worst case",
    "parts": "the most different responses",
    "expected": "the fewest codes left on average",
    "first": "the lowest possible code",
    "random": "a random possible code",
    "sweep": "one colour a row, then their order",
    "sampled": "the most information among a sample of guesses",
    "lookahead": "the best outcome some moves ahead",
    "optimal": "the fewest guesses on average, proven",
}
"""The name of each built-in strategy, and what it picks."""


def read_name(text: str) -> str:
    if (name := text.strip().lower()) not in STRATEGIES:
        raise unknown("strategy", text, STRATEGIES)
    return name
