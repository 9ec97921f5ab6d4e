"""How the user last wrote a code, so that the answer comes in the form of the question.

It changes only what people read. JSON, saves and links keep the board's own symbols.
"""

import pegwise

spellings: dict[pegwise.Rules, pegwise.Rules] = {}


def note_spelling(rules: pegwise.Rules, text: str, code: str) -> None:
    """`text` is what the user wrote, and `code` a guess that was read from it."""
    spellings[rules] = rules.as_written(text, code)


def as_asked(rules: pegwise.Rules) -> pegwise.Rules:
    """The rules whose `say` writes codes as the user does."""
    return spellings.get(rules, rules)
