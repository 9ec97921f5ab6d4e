"""The commands of a game, each starting with a colon."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from rich.table import Table

import pegwise
from pegwise._ui.terminal.board import row_text
from pegwise._ui.terminal.coaching import explanation_text, review_text
from pegwise._ui.terminal.console import console, progress_bar
from pegwise._ui.terminal.keeping import go_back, leave_for, save
from pegwise._ui.terminal.pager import page
from pegwise._ui.terminal.players import ask_secret
from pegwise._ui.terminal.prompt import is_interactive
from pegwise._ui.terminal.screen import Screen
from pegwise._ui.terminal.tables import count_in_words

MAX_PIPED = 50_000


class Command(NamedTuple):
    run: Callable[[Screen, str], None]
    summary: str
    argument: str = ""
    completions: Iterable[str] | None = ()
    """None completes the names of files."""


def _new(screen: Screen, _: str) -> None:
    standing = pegwise.standing(screen.game)
    if standing and standing.goes_on and screen.game.status != "playing":
        _secret(screen, "")  # A habit must not lose the match.
        return
    leave_for(screen, screen.game.again())
    console.print()
    screen.show_start()


def _back(screen: Screen, _: str) -> None:
    go_back(screen)
    console.print()
    screen.show_start()


def _secret(screen: Screen, _: str) -> None:
    game = screen.game
    pegwise.challenge(game, game.rules.draw(0))  # What is refused is refused before any typing.
    following = pegwise.challenge(game, ask_secret(game.rules))
    if game.status == "playing":
        leave_for(screen, following)
    else:  # A match carries its finished games along.
        screen.game = following
        screen.last_saved = None
    console.print()
    screen.show_start()


def _link(screen: Screen, address: str) -> None:
    link = screen.game.link()
    console.print(f"{address.partition('#')[0]}#/game/{link}" if address else link, soft_wrap=True)
    if note := screen.game.link_note:
        console.print(note)
    if not address:
        how = "It opens with :load, or on the page after #/game/. :link ADDRESS adds the page's."
        console.print(how, style="dim")


def _reveal(screen: Screen, secret: str) -> None:
    screen.game.reveal(secret or None)
    screen.show_next()


def _possible(screen: Screen, _: str) -> None:
    screen.give_help()
    position = screen.position
    with progress_bar("Counting"):
        count = position.count
    console.print(f"{count_in_words(count)}.")
    if count.value > MAX_PIPED and not is_interactive():
        console.print(f"The first {MAX_PIPED:,}:")
    codes = position.chances() or position  # With weights, the likeliest come first.
    page(screen.game.rules, islice(codes, None if is_interactive() else MAX_PIPED))


def _best(screen: Screen, strategy: str) -> None:
    screen.show_best(strategy or screen.game.rules.usual_strategy, 5)


def _turns(screen: Screen, _: str) -> None:
    screen.show_turns()
    if not screen.game.turns:
        console.print("No turns yet.")


def _pop(screen: Screen, _: str) -> None:
    game = screen.game
    if screen.awaited is not None:
        screen.awaited = None
        return
    turn = game.undo()
    console.print("Took back", row_text(game.rules, len(game.turns) + 1, turn))
    screen.show_next()


def _hint(screen: Screen, _: str) -> None:
    if screen.game.status != "playing":
        raise pegwise.InputError("This game is over. Try :review.")
    screen.give_help()
    if not screen.hints:
        with screen.working() as work:
            screen.hints = list(
                pegwise.hints(screen.position, guesses=screen.game.guesses, **work).steps
            )
    screen.say(screen.hints.pop(0))
    if screen.hints:
        console.print(":hint again gives more away.", style="dim")


def _review(screen: Screen, _: str) -> None:
    game = screen.game
    if not game.turns:
        raise pegwise.InputError("There is no turn to review yet.")
    screen.give_help()
    with screen.working() as work:
        work |= {"adversary": game.codemaker == "adversary", "guesses": game.guesses}
        review = pegwise.review(game.rules, game.turns, secret=game.secret, **work)
    console.print(review_text(review))
    worst, number = max((turn.lost, number) for number, turn in enumerate(review.turns, 1))
    if worst and not screen.assisting and not game.players:
        console.print(f":retry {number} plays on from before the costliest guess.", style="dim")


def _retry(screen: Screen, number: str) -> None:
    screen.game = screen.game.rewound(_turn_number(screen, number) - 1)
    screen.show_turns()
    screen.show_next()


def _explain(screen: Screen, number: str) -> None:
    game = screen.game
    if game.secret is None:
        raise pegwise.InputError("That needs the secret. Finish the game, or use :rev.")
    turns = [game.turns[_turn_number(screen, number) - 1]] if number else game.turns
    for turn in turns:
        explanation = pegwise.explain(game.rules, game.secret, turn.guess)
        if number or not explanation.solved:
            console.print(explanation_text(game.rules, explanation))


def _edit(screen: Screen, argument: str) -> None:
    game = screen.game
    first, text = [*argument.split(maxsplit=1), ""][:2]
    number = _turn_number(screen, first)
    if not text:
        raise pegwise.InputError("Write it as :edit N RESPONSE, or :edit N GUESS=RESPONSE.")
    old = game.turns[number - 1]
    try:
        game.edit(number, text if "=" in text else (old.guess, text))
    except pegwise.InputError as error:
        for turn in ((text, old.response), text):
            with suppress(pegwise.InputError):
                game.edit(number, turn)
                break
        else:
            raise error from None
    screen.show_turns()
    screen.show_next()


def _delete(screen: Screen, text: str) -> None:
    number = _turn_number(screen, text)
    console.print("Removed", row_text(screen.game.rules, number, screen.game.delete(number)))
    screen.show_turns()
    screen.show_next()


def _add(screen: Screen, word: str) -> None:
    screen.game = screen.game.with_word(word)
    screen.show_turns()
    screen.show_next()


def _turn_number(screen: Screen, text: str) -> int:
    played = len(screen.game.turns)
    if text.rstrip(".:") not in map(str, range(1, played + 1)):
        raise pegwise.InputError(f"Name a turn from 1 to {played}." if played else "No turns yet.")
    return int(text.rstrip(".:"))


def _counts(screen: Screen, _: str) -> None:
    screen.counts = not screen.counts
    console.print(f"Counts and bits are {'on' if screen.counts else 'off'}.")


def _coach(screen: Screen, _: str) -> None:
    screen.coach = not screen.coach
    console.print(f"The coach is {'on' if screen.coach else 'off'}.")
    screen.show_next()


def _load(screen: Screen, path: str) -> None:
    if path == "-":
        raise pegwise.InputError("Name a file. Standard input holds what you type.")
    leave_for(screen, pegwise.Game.load(path, screen.game.rules))
    screen.last_saved = screen.game.record()
    for note in screen.game.rules.notes:
        console.print(note, style="dim")
    screen.show_start()


def _help(screen: Screen, _: str) -> None:
    lines = Table.grid(padding=(0, 2))
    for name, command in COMMANDS.items():
        lines.add_row(f"{name} {command.argument}", command.summary)
    console.print(screen.game.rules.instructions)
    if screen.assisting:
        console.print(
            "Press Enter to play the suggestion, or type another guess, and then its response. "
            "A response alone, GUESS=RESPONSE, and a pasted history work too."
        )
    console.print(lines)


def _exit(screen: Screen, _: str) -> None:
    raise EOFError


COMMANDS = {
    ":hint": Command(_hint, "a hint; ask again for more"),
    ":best": Command(_best, "the best guesses", "[STRATEGY]", pegwise.STRATEGIES),
    ":pos": Command(_possible, "list the possible codes"),
    ":turns": Command(_turns, "show the board"),
    ":pop": Command(_pop, "undo a turn"),
    ":rev": Command(_reveal, "reveal the secret", "[SECRET]"),
    ":review": Command(_review, "grade each guess: skill, luck and why"),
    ":retry": Command(_retry, "go back to before turn N", "N"),
    ":explain": Command(_explain, "which peg matched which, once the secret is known", "[N]"),
    ":edit": Command(_edit, "assistant: change a turn's response, guess or both", "N CHANGE"),
    ":del": Command(_delete, "assistant: remove a turn", "N"),
    ":add": Command(_add, "assistant: add a word that the list lacks", "WORD"),
    ":new": Command(_new, "start a new game"),
    ":back": Command(_back, "return to an unfinished game that you left"),
    ":secret": Command(_secret, "set a secret, unseen, for a friend to find"),
    ":link": Command(_link, "the game as a link, for the page at ADDRESS", "[ADDRESS]"),
    ":counts": Command(_counts, "turn the counts and bits on or off"),
    ":coach": Command(_coach, "turn the coach on or off"),
    ":save": Command(save, "save the game", "FILE", None),
    ":load": Command(_load, "open a saved game, or a link", "FILE", None),
    ":help": Command(_help, "show this list"),
    ":exit": Command(_exit, "leave, as Ctrl-D does"),
}
ALIASES = {
    ":undo": ":pop",
    ":quit": ":exit",
    ":q": ":exit",
    ":reveal": ":rev",
    ":?": ":help",
    ":delete": ":del",
}


def colon_missing(screen: Screen, line: str) -> str | None:
    """What to say of a line that names a command without its colon, and is no legal guess."""
    name, *rest = f":{line.lower()}".split()
    command = COMMANDS.get(ALIASES.get(name, name))
    if command is None or (rest and (not command.argument or screen.assisting)):
        return None
    with suppress(pegwise.InputError):
        screen.game.rules.read_guess(line)
        return None
    return f"Commands start with a colon. Did you mean {name}?"


def run_command(screen: Screen, line: str) -> None:
    name, *rest = line.split(maxsplit=1)
    name = name[:40].lower()
    argument = "".join(rest).strip("\"'")
    command = COMMANDS.get(ALIASES.get(name, name))
    if command is None:
        nearest = get_close_matches(name, [*COMMANDS, *ALIASES], n=1, cutoff=0.5)
        fix = f"Did you mean {ALIASES.get(nearest[0], nearest[0])}?" if nearest else "Try :help."
        raise pegwise.InputError(f"There is no command {name!r}. {fix}")
    if (argument and not command.argument) or (not argument and command.argument[:1].isalpha()):
        raise pegwise.InputError(f"Write it as {name} {command.argument}".strip())
    command.run(screen, argument)
