"""Grand Mastermind, as a game of your own: each piece has a colour and a shape.

In this folder:

    pegwise play --board grand_mastermind:Grand
    pegwise web --board grand_mastermind:Grand
    pegwise solve --board grand_mastermind:Grand --tree tree.json --proof proof.json
    pegwise verify proof.json --board grand_mastermind:Grand

The boxed game has four slots, five colours and five shapes. This one is small enough to prove.
"""

from collections import Counter
from itertools import product

import pegwise

SLOTS = 3
COLOURS = {"B": ("blue", "#2563eb"), "G": ("green", "#16a34a"), "R": ("red", "#dc2626")}
SHAPES = {"o": "ring", "x": "cross"}
PIECES = {
    colour + shape: pegwise.Peg(colour + shape, f"{name} {SHAPES[shape]}", (paint,))
    for colour, (name, paint) in COLOURS.items()
    for shape in SHAPES
}


class Grand(pegwise.Rules):
    """Find three pieces, such as Bo Gx Ro. Each is blue, green or red, and a ring (o) or a
    cross (x). Black: right piece, right slot. White: right piece, wrong slot. Blue: of the other
    pieces, one that has just the colour or just the shape of the piece in its slot."""

    name = "Grand Mastermind"
    wording = pegwise.Wording(peg="piece", colour="piece")

    def secrets(self):
        return map(" ".join, product(PIECES, repeat=SLOTS))

    def respond(self, secret, guess):
        pairs = zip(secret.split(), guess.split(), strict=True)
        open_pairs = [(held, played) for held, played in pairs if held != played]
        spare = Counter(held for held, _ in open_pairs)
        white = blue = 0
        for held, played in open_pairs:
            if spare[played]:
                spare[played] -= 1
                white += 1
            elif held[0] == played[0] or held[1] == played[1]:
                blue += 1
        return f"{SLOTS - len(open_pairs)},{white},{blue}"

    def describe(self, response):
        return "{} black, {} white, {} blue".format(*response.split(","))

    def pegs(self, code):
        """With this, the pieces are drawn in their colours, and hints speak of them."""
        return tuple(PIECES.get(piece, pegwise.Peg(piece, piece)) for piece in code.split())
