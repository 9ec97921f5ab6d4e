"""What the turns show of the secret, and why. Each file builds on those above it.

facts.py        what can be known, such as "slot 2 is `a`", and how it is said
literals.py     those facts as bits
constraints.py  the rules of deduction, each as a limit on how many facts hold
inference.py    applying the rules until nothing more follows
findings.py     cutting each inference down to what is used of it
chains.py       case splits, and the search for a short chain of findings
wording/        a finding in sentences
deduce.py       `deduce`, which does all of that for a position
survey.py       no reasoning: the facts that all possible codes share, in any game
in_play.py      what a hint or a review tells: steps where there are any, and else bare facts

Cases are split only where one code is left, and never one inside another. No fact comes from a
sample, and a hint never tells the whole secret.
"""
