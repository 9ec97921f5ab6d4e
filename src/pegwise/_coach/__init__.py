"""Help for a player.

deduction/    what the turns show of the secret, and why
puzzles/      setting clues that leave one code
diagnosis/    finding the wrong response, when no code fits
review/       grading a game in hindsight
hints.py      three hints, which lead to the adviser's guess
matching.py   which peg matched which, in one response
adversary.py  a codemaker that makes the game as long as it can
phrases.py    the small parts of all their sentences
"""
