"""The shape of each answer. Tests hold the service to these.

/api/v1/openapi.json and the page's `answers.d.ts` are both made from them. After adding a key, run
`python -m tools.answer_types`. A key that has a default may be missing from an answer.
"""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

import pegwise
from pegwise._service import ROUTES
from pegwise._service.requests import Mark


class Answer(BaseModel):
    """Keys that the library adds to a record pass through, as they do on the command line."""

    model_config = ConfigDict(extra="allow")


class Refusal(BaseModel):
    detail: str = Field(description="The cause, and where there is one the fix.")
    kind: Literal["input", "limit", "contradiction", "busy"]
    needs: Literal["words", "weights"] | None = Field(
        None, description="What the link only names. Ask again with `words_file` or `weights_file`."
    )


class BoardOffer(BaseModel):
    name: str
    summary: str
    options: list[str] = Field(description="The options of a request that this board takes.")
    colours: int | None = Field(description="How many symbols it takes, if it takes any.")


class OptionField(Answer):
    """A key of a request, with the keywords of its JSON Schema."""

    name: str
    title: str
    description: str
    type: str
    enum: list[str] = []
    minimum: int = 0
    maximum: int = 0


class OwnBoard(BaseModel):
    name: str
    game: str = Field(description="The link of a game with these rules.")


class Limits(BaseModel):
    body_bytes: int
    seconds: float
    turns: int
    slots: int
    colours: int


class About(BaseModel):
    boards: list[BoardOffer]
    board_fields: list[OptionField]
    game_fields: list[OptionField] = Field(description="Those that `game/new` adds.")
    own: OwnBoard | None = Field(description="The board that the server was started with.")
    address: str | None = Field(description="Where other machines reach the page, if they can.")
    strategies: dict[str, str]
    limits: Limits


class PegView(BaseModel):
    symbol: str
    name: str
    paints: list[str]
    either: list[str] = Field(description="The two symbols of an either-or peg.")


class Choices(Answer):
    """The keys of a request, with any further options that the board takes."""

    board: str
    symbols: str = ""
    colours: str = ""
    hard: bool = False


class RulesView(BaseModel):
    name: str
    options: Choices | None = Field(description="What makes them, unless only a link can.")
    flags: str = Field(description="The same on the command line.")
    instructions: str
    notes: list[str]
    link_note: str = Field(description="Which files must be sent with a link, if any.")
    lies: int = Field(description="How many responses may be false.")
    slots: int
    size: int
    palette: list[PegView] = Field(description="Their symbols, joined, spell every code.")
    keyboard: list[list[str]] = Field(description="The symbols to pick from, in rows.")
    marks: dict[Mark, str] = Field(description="The marks of a response, and their meaning.")
    named: bool = Field(description="Whether sentences call the pegs by their names.")
    noun: str = Field(description="What a peg is called. Empty in a game that has none.")
    separator: str = Field(description="What stands between the symbols of a code.")
    fit: str = Field(description="What a fit is called. For a set's key peg: black or red.")
    marks_in_slots: bool = Field(description="Whether each mark belongs to one slot.")
    example: str = Field(description="A turn.")


class RulesAnswer(RulesView):
    strategies: list[str] = Field(description="All but those that would only repeat another.")


class ResponseView(BaseModel):
    response: str
    described: str
    marks: list[Mark]


class TurnView(ResponseView):
    guess: str


class DraftRow(BaseModel):
    line: int
    text: str
    guess: str | None
    response: ResponseView | None
    problem: str = Field(description="Why the guess or the response is missing, if one is.")


class Draft(BaseModel):
    link: str = Field(description="An assisted game with these rules and no turns.")
    rules: RulesView
    rows: list[DraftRow]
    notes: list[str]
    word_grid: bool = Field(description="Whether it has rows of tiles, which this board has not.")


class ScoredGame(BaseModel):
    game: str = Field(description="Its link.")
    codemaker: int = Field(description="The player, 0 or 1, who gets the points.")
    points: int


class Standing(BaseModel):
    id: str = Field(description="The same in every link of one challenge or match.")
    number: int = Field(description="How many games of the match came before this one.")
    title: str
    summary: str
    given: list[str] = Field(description="The players' names as they were given, if they were.")
    names: list[str]
    rounds: int = Field(description="0 for a single challenge, which has no score.")
    codemaker: int
    games: list[ScoredGame]
    scores: list[int]
    scoring: str = Field(description="Who has scored last, and why.")
    forfeit: int = Field(description="The codemaker's points if this game is given up.")
    verdict: str
    goes_on: bool = Field(description="Whether the match has a game after this one.")


class GameView(BaseModel):
    link: str = Field(description="The whole game. Send it back with the next move.")
    challenge: str = Field(description="The link of the same game before its first turn.")
    rules: RulesView
    turns: list[TurnView]
    known: dict[str, Mark] = Field(description="What the responses have shown of each symbol.")
    guesses: int | None = Field(description="The row limit.")
    adversary: bool
    assisted: bool
    over: bool
    won: bool
    secret: str | None = Field(description="Given only once the game is over.")
    remark: str = Field(description="On the last turn, if its response may puzzle a player.")
    false_turns: list[int] = Field(description="From 1. Empty until the secret is known.")
    standing: Standing | None = Field(description="If one person has set the secret for another.")
    day: str | None = Field(description="The date, if this is the secret or the puzzle of a day.")
    result: str | None = Field(description="Once it is over, lines to share that show no code.")


class SkippedLine(BaseModel):
    line: int
    text: str


class ReadGame(GameView):
    notes: list[str] = Field(description="On how the text was read.")
    skipped: list[SkippedLine] = Field([], description="Only from `game/history`.")


class PuzzleLink(BaseModel):
    link: str


class SheetPart(BaseModel):
    tag: str
    attributes: dict[str, str] = Field(description="One that starts with `--` is for the style.")
    children: "list[SheetPart | str]"


class PuzzleSheet(BaseModel):
    sheet: SheetPart
    links: list[str] = Field(description="One for each puzzle.")


class Deduction(BaseModel):
    text: str
    case: list[str] = Field(description="Of a split: the supposition, its steps, the conclusion.")
    basis: str
    clues: list[int] = Field(description="Those that it rests on, from 1.")
    marks: list[str] = Field(description="The pencil marks that it adds.")


class Puzzle(BaseModel):
    game: GameView = Field(description="Its turns are the clues.")
    remark: str = Field(description="If more than one code fits.")
    grade: str | None
    steps: list[Deduction]
    summary: str
    mark_names: dict[str, str] = Field(description="What the steps call each kind of key peg.")
    grades: list[str]
    boards: dict[str, str] = Field(description="The named boards that have puzzles.")


class PuzzleHint(BaseModel):
    told: int = Field(description="One more than there are steps stands for the summary.")
    mistake: str


class PuzzleCheck(BaseModel):
    fails: int | None = Field(description="The first clue, from 1, that the answer does not fit.")
    text: str


class Count(Answer):
    count: int
    exact: bool = Field(description="False for an estimate, which also has an `interval`.")
    interval: tuple[int, int] = (0, 0)
    unknown: bool = False
    bits: float


class Repair(Answer, ResponseView):
    cause: str


class Suspect(Answer):
    turn: int
    guess: str
    responses: list[str]
    repairs: list[Repair]


class Diagnosis(Answer):
    status: Literal["fits", "wider", "clash", "unknown"]
    summary: str
    complete: bool
    suspects: list[Suspect]
    clash: list[int]
    probe: str | None
    pattern: str | None = Field(description="Of a word that the list may lack, such as `?o?er`.")


class Possible(Count):
    codes: list[str] = Field(description="Up to `limit` of them: fewer if time runs out.")
    suspects: list[Suspect] = Field(description="Empty unless no code fits.")


class Step(BaseModel):
    before: int
    after: int
    information: float = Field(description="The bits received.")
    entropy: float = Field(description="The bits expected.")
    bits: float = Field(description="The bits still missing.")
    exact: bool
    entropy_exact: bool


class Likely(BaseModel):
    code: str
    chance: float


class Outlook(Count):
    total: float = Field(description="The bits that the board needs.")
    steps: list[Step]
    codes: list[str] = Field(description="All of them, or a sample when they are many.")
    odds: list[dict[str, float]] = Field(description="For each slot, each symbol's share.")
    odds_exact: bool
    likeliest: list[Likely] = Field([], description="On a board with weights.")


class Guess(Answer):
    guess: str
    entropy: float
    worst: int
    expected: float
    parts: int
    possible: bool
    chance: float = Field(0, description="That it is the secret, where the codes have weights.")
    mean: float | None = Field(None, description="The guesses to win, if the strategy looks ahead.")
    lost: float | None = Field(None, description="Against optimal play, where that is known.")


class Part(ResponseView):
    size: int
    chance: float
    bits: float | None = Field(description="The information that it gives, if it has a chance.")


class Split(Guess):
    exact: bool
    sizes: list[Part]


class Reading(BaseModel):
    guess: str
    response: ResponseView | None
    choices: list[ResponseView] = Field(description="The responses, in a game without marks.")


class Advised(BaseModel):
    guess: str
    basis: str


class Ranking(Count):
    strategy: str
    exhaustive: bool
    proven: bool
    cut_short: bool
    guesses: list[Guess]
    advice: Advised | None
    outdone: bool = Field(description="Whether the advice is better than the first guess.")
    sampled: bool = Field(description="Whether the figures are estimated from a sample of codes.")
    basis: str = Field("", description="What the adviser's own ranking rests on.")


class Advice(Ranking):
    basis: str


class Hints(Answer):
    steps: list[str]
    guess: str


@dataclass(frozen=True)
class ReviewedTurn(pegwise.ReviewedTurn):
    grade: Literal["best", "good", "inaccuracy", "mistake", "blunder"]


class ReviewSum(BaseModel):
    optimum: float
    lost: float
    luck: float
    total: float


class Review(Answer):
    turns: list[ReviewedTurn]
    summary: str
    bits: float
    optimum: float
    lost: float
    luck: float
    exact: bool
    remaining: float
    won: bool
    adversary: bool
    optimal_play: list[pegwise.BestTurn]
    optimal_play_exact: bool
    printed: ReviewSum = Field(description="The terms of the sum, rounded so that they add up.")


class Evaluation(Answer):
    board: str
    strategy: str
    opening: str
    forced: list[str] = Field(description="Whatever the strategy was held to, as phrases.")
    games: int
    total: int
    mean: float
    sd: float
    worst: int
    exact: bool
    margin: float | None = None
    histogram: dict[str, int] = Field(description="How many games took each number of guesses.")
    chances: dict[str, float] = Field({}, description="The same by weight, if there are weights.")


class Evaluations(BaseModel):
    results: list[Evaluation]


class Argument(Answer):
    name: str
    lower: int
    mean: float
    explanation: str


class Estimate(Answer):
    bits: float
    bits_a_guess: float
    mean: float


class Bound(Answer):
    lower: int
    mean: float
    found: list[int]
    bounds: list[Argument]
    estimate: Estimate


class Odds(BaseModel):
    like: str
    secrets: int
    weight: int
    chance: float


class MixedTree(Answer):
    chance: float


class Value(Answer):
    value: str = Field(description="A fraction in lowest terms.")
    mean: float
    odds: list[Odds]
    mix: list[MixedTree]
    game: str


ANSWERS = {name: GameView for name in ROUTES if name.startswith("game/")} | {
    "ping": None,
    "about": About,
    "rules": RulesAnswer,
    "puzzle/new": PuzzleLink,
    "puzzle/sheet": PuzzleSheet,
    "puzzle/open": Puzzle,
    "puzzle/hint": PuzzleHint,
    "puzzle/check": PuzzleCheck,
    "puzzle/read": ReadGame,
    "game/history": ReadGame,
    "game/draft": Draft,
    "puzzle/draft": Draft,
    "score": pegwise.Explanation,
    "turn": Reading,
    "possible": Possible,
    "outlook": Outlook,
    "split": Split,
    "best": Ranking,
    "evaluate": Evaluations,
    "bound": Bound,
    "value": Value,
    "advise": Advice,
    "hints": Hints,
    "diagnose": Diagnosis,
    "review": Review,
}
