"""Two players in the terminal: the secret that one of them types unseen, and their score."""

import pegwise
from pegwise._ui.terminal.console import console
from pegwise._ui.terminal.prompt import is_interactive, read_hidden


def ask_secret(rules: pegwise.Rules) -> str:
    """A refusal does not repeat what was typed, since the codebreaker may be watching."""
    while True:
        try:
            return rules.notation.read_secret(read_hidden("The secret (it is not shown): "))
        except (EOFError, KeyboardInterrupt):
            raise pegwise.InputError("No secret was set.") from None
        except pegwise.InputError:
            example = rules.say(rules.draw(0))
            refusal = f"That is not among the secrets of {rules.name}. One is {example}."
            if not is_interactive():
                raise pegwise.InputError(refusal) from None
            console.print(refusal, style="red")


def show_standing(game: pegwise.Game) -> None:
    if standing := pegwise.standing(game):
        told = [f"{standing.title}.", standing.summary, standing.scoring, standing.verdict]
        console.print(" ".join(told).strip())
        if game.status == "playing":
            console.print("Hand the keyboard over, or send the :link.", style="dim")
        else:
            if standing.games:
                act = "set the next one" if standing.goes_on else "begin another match"
                then = f":secret lets {standing.names[1 - standing.codemaker]} {act}."
            else:
                then = ":secret sets one in return."
            console.print(
                f":review grades each guess, and :link shows them to the other player. {then}",
                style="dim",
            )
