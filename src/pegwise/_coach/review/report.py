"""What a review finds, and its summary."""

from dataclasses import asdict, dataclass

from pegwise._model import html
from pegwise._model.errors import plural
from pegwise._model.records import Record
from pegwise._model.rules import Rules
from pegwise._model.vocabulary import Code, Response, Turn
from pegwise._strategies.losses import without_noise


@dataclass(frozen=True)
class ReviewedTurn:
    """A turn with its grade. `before` and `after` count the possible codes."""

    guess: Code
    response: Response
    before: int
    after: int
    information: float
    """The bits received."""
    entropy: float
    """The bits expected."""
    best: Code
    lost: float
    """The guesses that this choice cost on average, against the best one."""
    exact: bool
    """False if `lost` and `best` are estimated."""
    luck: float
    """The guesses that the response saved, against an average response to this guess."""
    grade: str
    why: str
    deductions: tuple[str, ...]
    """What became certain with this turn: the first steps that it allows, and then bare facts."""
    possible: bool
    bits: float
    """The bits still missing after the turn."""
    counts_exact: bool

    def record(self) -> Record:
        return asdict(self) | {"deductions": list(self.deductions)}


@dataclass(frozen=True)
class BestTurn:
    """A turn of the best play against the same secret."""

    guess: Code
    response: Response
    after: int
    bits: float


@dataclass(frozen=True)
class Review:
    """`len(turns) + remaining` equals `optimum + lost - luck`."""

    rules: Rules
    turns: tuple[ReviewedTurn, ...]
    bits: float
    """The bits missing at the start."""
    optimum: float
    """The guesses that the best play needs on average."""
    remaining: float
    """The guesses that the best play would still need on average. 0 once the game is won."""
    exact: bool
    """Whether every figure comes from the exact search."""
    secret: Code | None
    optimal_play: tuple[BestTurn, ...]
    """Empty if the secret is not known, or time ran out."""
    optimal_play_exact: bool
    """Whether that play, which is the adviser's, is proven."""
    adversary: bool = False
    """Whether an adversary chose the responses. Then `luck` is its doing, and no matter of luck."""
    over: bool = False
    """Whether the secret was given, so that the game goes no further."""

    @property
    def won(self) -> bool:
        return not self.remaining

    @property
    def lost(self) -> float:
        return sum(turn.lost for turn in self.turns)

    @property
    def luck(self) -> float:
        return without_noise(sum(turn.luck for turn in self.turns))

    @property
    def _printed(self) -> dict[str, float]:
        """The terms of the sum, to two places. Luck takes up the rounding, so that they add up."""
        optimum, lost = round(self.optimum, 2), round(self.lost, 2)
        total = len(self.turns) + round(self.remaining, 2)
        luck = round(optimum + lost - total, 2) + 0.0
        return {"optimum": optimum, "lost": lost, "luck": luck, "total": total}

    @property
    def summary(self) -> str:
        played = plural(len(self.turns), "guess", "guesses")
        about = "" if self.exact else "about "
        lead = f"Solved in {played}."
        if not self.won:
            so_far = f"Not solved in {played}, with" if self.over else f"{played} so far, and"
            lead = f"{so_far} {about}{self.remaining:.2f} to go on average."
        saved = self._printed["luck"]
        cause = "the adversary" if self.adversary else "luck"
        luck = f"{cause} {'saved' if saved >= 0 else 'cost'} {about}{abs(saved):.2f}"
        par = f"{'Optimal' if self.exact else 'Good'} play averages {about}{self.optimum:.2f}"
        if self.adversary:
            par += " against a fixed secret"
        label = "" if self.exact else " (estimates)"
        return f"{lead} {par}; the choices lost {about}{self.lost:.2f}, and {luck}{label}."

    def _repr_html_(self) -> str:
        rows = [
            [
                html.row(self.rules, Turn(turn.guess, turn.response)),
                f"{turn.after:,}" if turn.counts_exact else f"~{turn.after:.3g}",
                f"{turn.entropy:.2f}",
                f"{turn.information:.2f}",
                f"{'' if turn.exact else '~'}{turn.lost:.2f}",
                f"{'' if turn.exact else '~'}{turn.luck:+.2f}",
                html.plain(turn.grade),
                html.pegs(self.rules, turn.best),
            ]
            for turn in self.turns
        ]
        luck = "adversary" if self.adversary else "luck"
        heads = ["turn", "left", "bits expected", "bits got", "lost", luck, "grade", "best"]
        return html.card(self.rules.name, self.summary, html.grid(heads, rows, left={0, 6, 7}))

    def records(self) -> list[Record]:
        """A plain record for each turn."""
        return [turn.record() for turn in self.turns]

    def record(self) -> Record:
        keys = ("bits", "optimum", "lost", "luck", "remaining", "won", "exact", "summary", "secret")
        return {
            "turns": self.records(),
            **{key: getattr(self, key) for key in keys},
            "optimal_play": [asdict(turn) for turn in self.optimal_play],
            "optimal_play_exact": self.optimal_play_exact,
            "adversary": self.adversary,
            "printed": self._printed,
        }
