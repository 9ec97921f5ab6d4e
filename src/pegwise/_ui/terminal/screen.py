"""A game on the screen, with the player's settings."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from rich.text import Text

import pegwise
from pegwise._model.errors import plural
from pegwise._ui.as_asked import as_asked
from pegwise._ui.terminal.board import (
    code_text,
    keyboard_text,
    palette_text,
    prose,
    row_text,
    step_text,
)
from pegwise._ui.terminal.coaching import diagnosis_text
from pegwise._ui.terminal.console import console, progress_bar
from pegwise._ui.terminal.players import show_standing
from pegwise._ui.terminal.tables import advice_text, count_in_words, ranking_table


@dataclass
class Screen:
    game: pegwise.Game
    coach: bool
    counts: bool
    threads: int | None
    time_limit: float | None
    suggestion: str | None = None
    """The guess that Enter accepts."""
    awaited: str | None = None
    """A guess that has been played elsewhere, and waits for its response."""
    hints: list[str] = field(default_factory=list)
    """The hints for this turn that are still to be given."""
    set_aside: list[pegwise.Game] = field(default_factory=list)
    """The unfinished games that were left for another, the latest last."""
    last_saved: dict[str, Any] | None = None
    """The record of this game when it was last saved or opened."""

    @property
    def assisting(self) -> bool:
        return self.game.codemaker == "person"

    @property
    def coaching(self) -> bool:
        players = self.game.players
        return self.coach and not (players and players.rounds)

    def give_help(self) -> None:
        """A friend's challenge notes it. Raises `InputError` in a match."""
        if self.game.players and self.game.status == "playing":
            self.game.players = self.game.players.aided("hint")

    @property
    def position(self) -> pegwise.Position:
        return self.game.widened().position

    @property
    def prompt(self) -> str:
        if self.game.status != "playing":
            return "  > "
        say = as_asked(self.game.rules).say
        awaited = "" if self.awaited is None else f"  {say(self.awaited)}  response"
        return f"{len(self.game.turns) + 1:>2}{awaited}> "

    @contextmanager
    def working(self) -> Iterator[dict[str, Any]]:
        """The arguments for long work, which shows its progress."""
        limit = {} if self.time_limit is None else {"time_limit": self.time_limit}
        with progress_bar() as progress:
            yield {"threads": self.threads, "progress": progress, **limit}

    def say(self, sentence: str, style: str = "") -> None:
        console.print(prose(self.game.rules, sentence, style))

    def show_start(self) -> None:
        game = self.game
        rules = self.game.rules
        console.print(Text.assemble(("pegwise", "bold"), f"  {rules.name}  ", palette_text(rules)))
        limit = f" Guesses: {game.guesses}." if game.guesses else ""
        console.print(rules.instructions + limit)
        if game.codemaker == "adversary":
            console.print("The codemaker keeps no secret, and makes the game as long as it can.")
        if game.status == "playing":
            show_standing(game)
        how = "Type a guess, or :help for the commands."
        if self.assisting:
            how = "Press Enter to play the suggestion, or type any guess, or :help.\n"
            how += rules.notation.response_help
        console.print(how, style="dim")
        if self.counts and not game.turns and not self.coach:
            console.print(f"{count_in_words(game.count)}.", style="dim")
        self.show_turns()
        self.show_next()

    def show_turns(self, first: int = 1) -> None:
        game = self.game
        if self.counts and game.turns:
            with progress_bar("Counting"):
                steps = list(enumerate(game.widened().steps, 1))[first - 1 :]
                rows = [step_text(game.rules, *step) for step in steps]
        else:
            rows = [row_text(game.rules, *turn) for turn in enumerate(game.turns, 1)][first - 1 :]
        for row in rows:
            console.print(row, soft_wrap=True)

    def show_next(self) -> None:
        """What follows a change: the end of the game, or help with the next guess."""
        game = self.game
        self.suggestion = None
        self.awaited = None
        self.hints = []
        if game.remark:
            self.say(game.remark, "yellow")
        agreed = not self.assisting or self.show_diagnosis()
        if game.status != "playing":
            self.show_end(agreed)
        elif self.assisting and agreed:
            self.show_advice()
        elif self.coaching and agreed:
            self.show_best("auto", 3)
        keyboard = keyboard_text(game.rules, game.turns)
        if keyboard and game.status == "playing" and not self.assisting:
            console.print(keyboard)

    def show_diagnosis(self) -> bool:
        """Says nothing if the turns agree. Returns whether there are codes to advise on."""
        game = self.game
        with self.working() as work:
            if game.secret is None and game.count.value and not game.count.unknown:
                return True
            found = pegwise.diagnose(game.rules, game.turns, secret=game.secret, **work)
        if found.status != "clash":
            if found.status != "fits" or (game.status == "revealed" and not game.rules.lies):
                self.say(found.summary, "yellow")
            return True
        console.print(diagnosis_text(game.rules, found))
        fix = "Change a turn with :edit N RESPONSE, or remove it with :del N."
        if found.suspects:
            fix = f"Mend it with :edit {found.suspects[0].turn} {found.suspects[0].responses[0]}"
            fix += " or the like." if game.secret is None else ", and see why with :explain."
        if game.secret is None:
            fix += " Once you know the secret, :rev SECRET marks the wrong rows."
        if found.pattern:
            console.print("If you think of a word that fits, add it with :add WORD.")
        console.print(fix, style="dim")
        if found.probe and game.status == "playing":
            self.suggestion = found.probe
            probe = code_text(game.rules, found.probe)
            aim = " to tell the suspects apart." if len(found.suspects) > 1 else ""
            console.print(Text.assemble("    Or play on with ", probe, aim))
        return False

    def show_advice(self) -> None:
        if self.coach:
            self.suggestion = self.show_best("auto", 3)
            console.print(Text.assemble("    Try ", code_text(self.game.rules, self.suggestion)))
            return
        with self.working() as work:
            advice = pegwise.advise(self.position, top=1, guesses=self.game.guesses, **work)
        self.suggestion = advice.guess
        console.print(Text.assemble("    ", advice_text(self.game.rules, advice)))

    def show_end(self, agreed: bool) -> None:
        game = self.game
        turns = len(self.game.turns)
        lead = "Out of guesses. " if game.status == "lost" else ""
        if game.status == "won":
            console.print(f"Solved in {plural(turns, 'guess', 'guesses')}.", style="bold green")
        elif game.secret:
            known = "One code that fits is " if game.codemaker == "adversary" else "The secret was "
            console.print(Text.assemble(lead, known, code_text(game.rules, game.secret)))
        elif lead:
            console.print(lead.strip())
        if game.players:
            show_standing(game)
        elif agreed:
            after = ":review grades each guess, :pop takes a turn back, and :new starts again."
            console.print(after if turns else ":new starts again.", style="dim")

    def show_best(self, strategy: str, top: int) -> str:
        """Returns the first guess."""
        self.give_help()
        chosen = pegwise.load_strategy(strategy)
        with self.working() as work:
            ranking = pegwise.best(
                self.position, chosen, top=top, guesses=self.game.guesses, **work
            )
            shown = ranking_table(self.game.rules, ranking)
        console.print(shown)
        return ranking.guess
