"""Mastermind as a Gymnasium environment. Run this file to watch a game of random guesses.

It needs `pip install gymnasium`. Once it is imported, `gymnasium.make("Pegwise-v0")` works.
"""

import gymnasium
import numpy as np
from gymnasium.spaces import MultiDiscrete

import pegwise


class Mastermind(gymnasium.Env):
    """An action is a colour for each slot, counted from 0. Each guess has a reward of -1.

    The observation has a row for each turn: 1 if it was played, the guess's colours, and the
    numbers of fit and misplaced pegs. A guess that the board forbids, such as one with a repeat
    in Bulls and Cows, is not played, but uses up a step. `options` are those of `pegwise.board`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, board="classic", guesses=10, render_mode=None, **options):
        self.rules = rules = pegwise.board(board, **options)
        self.guesses, self.render_mode = guesses, render_mode
        if "symbols" not in rules.plain.record():
            raise pegwise.InputError(f"{rules.name} is not a board of pegs or digits.")
        self.symbols = [peg.symbol for peg in rules.palette]
        colours = [len(self.symbols)] * rules.slots
        self.action_space = MultiDiscrete(colours)
        row = [2, *colours, rules.slots + 1, rules.slots + 1]
        self.observation_space = MultiDiscrete([row] * guesses)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.game = pegwise.Game(self.rules, seed=int(self.np_random.integers(2**63)))
        self.rows = np.zeros(self.observation_space.shape, self.observation_space.dtype)
        self.steps = 0
        return self.rows.copy(), {}

    def step(self, action):
        if np.asarray(action) not in self.action_space:
            raise ValueError(f"{action} is not in {self.action_space}.")
        self.steps += 1
        info = {}
        try:
            turn = self.game.play("".join(self.symbols[colour] for colour in action))
        except pegwise.InputError as error:
            info["illegal"] = str(error)
        else:
            marks = self.rules.marks(turn.response).kinds
            self.rows[self.steps - 1] = [1, *action, marks.count("fit"), marks.count("misplaced")]
        won = self.game.status == "won"
        return self.rows.copy(), -1.0, won, not won and self.steps == self.guesses, info

    def render(self):
        if self.render_mode == "ansi":
            say, describe = self.rules.say, self.rules.describe
            return "\n".join(f"{say(t.guess)}  {describe(t.response)}" for t in self.game.turns)
        return None


gymnasium.register("Pegwise-v0", Mastermind)

if __name__ == "__main__":
    env = gymnasium.make("Pegwise-v0", render_mode="ansi")
    env.reset()
    won = out_of_guesses = False
    while not (won or out_of_guesses):
        _, _, won, out_of_guesses, _ = env.step(env.action_space.sample())
    print(env.render())
