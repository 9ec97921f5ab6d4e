// What each route answers. Do not edit: `python -m tools.answer_types` writes this file from
// src/pegwise/_ui/web/answers.py.

export interface About {
  boards: BoardOffer[];
  board_fields: OptionField[];
  /** Those that `game/new` adds. */
  game_fields: OptionField[];
  /** The board that the server was started with. */
  own: OwnBoard | null;
  /** Where other machines reach the page, if they can. */
  address: string | null;
  strategies: Record<string, string>;
  limits: Limits;
}

export interface Advice {
  count: number;
  /** False for an estimate, which also has an `interval`. */
  exact: boolean;
  interval?: [number, number];
  unknown?: boolean;
  bits: number;
  strategy: string;
  exhaustive: boolean;
  proven: boolean;
  cut_short: boolean;
  guesses: Guess[];
  advice: Advised | null;
  /** Whether the advice is better than the first guess. */
  outdone: boolean;
  /** Whether the figures are estimated from a sample of codes. */
  sampled: boolean;
  basis: string;
}

export interface Advised {
  guess: string;
  basis: string;
}

export interface Argument {
  name: string;
  lower: number;
  mean: number;
  explanation: string;
}

export interface BestTurn {
  guess: string;
  response: string;
  after: number;
  bits: number;
}

export interface BoardOffer {
  name: string;
  summary: string;
  /** The options of a request that this board takes. */
  options: string[];
  /** How many symbols it takes, if it takes any. */
  colours: number | null;
}

export interface Bound {
  lower: number;
  mean: number;
  found: number[];
  bounds: Argument[];
  estimate: Estimate;
}

export interface Choices {
  board: string;
  symbols?: string;
  colours?: string;
  hard?: boolean;
}

export interface Deduction {
  text: string;
  /** Of a split: the supposition, its steps, the conclusion. */
  case: string[];
  basis: string;
  /** Those that it rests on, from 1. */
  clues: number[];
  /** The pencil marks that it adds. */
  marks: string[];
}

export interface Diagnosis {
  status: "fits" | "wider" | "clash" | "unknown";
  summary: string;
  complete: boolean;
  suspects: Suspect[];
  clash: number[];
  probe: string | null;
  /** Of a word that the list may lack, such as `?o?er`. */
  pattern: string | null;
}

export interface Draft {
  /** An assisted game with these rules and no turns. */
  link: string;
  rules: Rules;
  rows: DraftRow[];
  notes: string[];
  /** Whether it has rows of tiles, which this board has not. */
  word_grid: boolean;
}

export interface DraftRow {
  line: number;
  text: string;
  guess: string | null;
  response: Response | null;
  /** Why the guess or the response is missing, if one is. */
  problem: string;
}

export interface Estimate {
  bits: number;
  bits_a_guess: number;
  mean: number;
}

export interface Evaluation {
  board: string;
  strategy: string;
  opening: string;
  /** Whatever the strategy was held to, as phrases. */
  forced: string[];
  games: number;
  total: number;
  mean: number;
  sd: number;
  worst: number;
  exact: boolean;
  margin?: number | null;
  /** How many games took each number of guesses. */
  histogram: Record<string, number>;
  /** The same by weight, if there are weights. */
  chances?: Record<string, number>;
}

export interface Evaluations {
  results: Evaluation[];
}

export interface Explanation {
  secret: string;
  guess: string;
  response: string;
  solved: boolean;
  described: string;
  matches: Matched[];
}

export interface Game {
  /** The whole game. Send it back with the next move. */
  link: string;
  /** The link of the same game before its first turn. */
  challenge: string;
  rules: Rules;
  turns: Turn[];
  /** What the responses have shown of each symbol. */
  known: Record<string, "fit" | "misplaced" | "none">;
  /** The row limit. */
  guesses: number | null;
  adversary: boolean;
  assisted: boolean;
  over: boolean;
  won: boolean;
  /** Given only once the game is over. */
  secret: string | null;
  /** On the last turn, if its response may puzzle a player. */
  remark: string;
  /** From 1. Empty until the secret is known. */
  false_turns: number[];
  /** If one person has set the secret for another. */
  standing: Standing | null;
  /** The date, if this is the secret or the puzzle of a day. */
  day: string | null;
  /** Once it is over, lines to share that show no code. */
  result: string | null;
}

export interface Guess {
  guess: string;
  entropy: number;
  worst: number;
  expected: number;
  parts: number;
  possible: boolean;
  /** That it is the secret, where the codes have weights. */
  chance?: number;
  /** The guesses to win, if the strategy looks ahead. */
  mean?: number | null;
  /** Against optimal play, where that is known. */
  lost?: number | null;
}

export interface Hints {
  steps: string[];
  guess: string;
}

export interface Likely {
  code: string;
  chance: number;
}

export interface Limits {
  body_bytes: number;
  seconds: number;
  turns: number;
  slots: number;
  colours: number;
}

export interface Matched {
  slot: number;
  mark: "fit" | "misplaced" | "none";
  secret_slot: number | null;
  text: string;
}

export interface MixedTree {
  chance: number;
}

export interface Odds {
  like: string;
  secrets: number;
  weight: number;
  chance: number;
}

export interface OptionField {
  name: string;
  title: string;
  description: string;
  type: string;
  enum?: string[];
  minimum?: number;
  maximum?: number;
}

export interface Outlook {
  count: number;
  /** False for an estimate, which also has an `interval`. */
  exact: boolean;
  interval?: [number, number];
  unknown?: boolean;
  bits: number;
  /** The bits that the board needs. */
  total: number;
  steps: Step[];
  /** All of them, or a sample when they are many. */
  codes: string[];
  /** For each slot, each symbol's share. */
  odds: Record<string, number>[];
  odds_exact: boolean;
  /** On a board with weights. */
  likeliest?: Likely[];
}

export interface OwnBoard {
  name: string;
  /** The link of a game with these rules. */
  game: string;
}

export interface Part {
  response: string;
  described: string;
  marks: ("fit" | "misplaced" | "none")[];
  size: number;
  chance: number;
  /** The information that it gives, if it has a chance. */
  bits: number | null;
}

export interface Peg {
  symbol: string;
  name: string;
  paints: string[];
  /** The two symbols of an either-or peg. */
  either: string[];
}

export interface Possible {
  count: number;
  /** False for an estimate, which also has an `interval`. */
  exact: boolean;
  interval?: [number, number];
  unknown?: boolean;
  bits: number;
  /** Up to `limit` of them: fewer if time runs out. */
  codes: string[];
  /** Empty unless no code fits. */
  suspects: Suspect[];
}

export interface Puzzle {
  /** Its turns are the clues. */
  game: Game;
  /** If more than one code fits. */
  remark: string;
  grade: string | null;
  steps: Deduction[];
  summary: string;
  /** What the steps call each kind of key peg. */
  mark_names: Record<string, string>;
  grades: string[];
  /** The named boards that have puzzles. */
  boards: Record<string, string>;
}

export interface PuzzleCheck {
  /** The first clue, from 1, that the answer does not fit. */
  fails: number | null;
  text: string;
}

export interface PuzzleHint {
  /** One more than there are steps stands for the summary. */
  told: number;
  mistake: string;
}

export interface PuzzleLink {
  link: string;
}

export interface PuzzleSheet {
  sheet: SheetPart;
  /** One for each puzzle. */
  links: string[];
}

export interface Ranking {
  count: number;
  /** False for an estimate, which also has an `interval`. */
  exact: boolean;
  interval?: [number, number];
  unknown?: boolean;
  bits: number;
  strategy: string;
  exhaustive: boolean;
  proven: boolean;
  cut_short: boolean;
  guesses: Guess[];
  advice: Advised | null;
  /** Whether the advice is better than the first guess. */
  outdone: boolean;
  /** Whether the figures are estimated from a sample of codes. */
  sampled: boolean;
  /** What the adviser's own ranking rests on. */
  basis?: string;
}

export interface ReadGame {
  /** The whole game. Send it back with the next move. */
  link: string;
  /** The link of the same game before its first turn. */
  challenge: string;
  rules: Rules;
  turns: Turn[];
  /** What the responses have shown of each symbol. */
  known: Record<string, "fit" | "misplaced" | "none">;
  /** The row limit. */
  guesses: number | null;
  adversary: boolean;
  assisted: boolean;
  over: boolean;
  won: boolean;
  /** Given only once the game is over. */
  secret: string | null;
  /** On the last turn, if its response may puzzle a player. */
  remark: string;
  /** From 1. Empty until the secret is known. */
  false_turns: number[];
  /** If one person has set the secret for another. */
  standing: Standing | null;
  /** The date, if this is the secret or the puzzle of a day. */
  day: string | null;
  /** Once it is over, lines to share that show no code. */
  result: string | null;
  /** On how the text was read. */
  notes: string[];
  /** Only from `game/history`. */
  skipped?: SkippedLine[];
}

export interface Reading {
  guess: string;
  response: Response | null;
  /** The responses, in a game without marks. */
  choices: Response[];
}

export interface Repair {
  response: string;
  described: string;
  marks: ("fit" | "misplaced" | "none")[];
  cause: string;
}

export interface Response {
  response: string;
  described: string;
  marks: ("fit" | "misplaced" | "none")[];
}

export interface Review {
  turns: ReviewedTurn[];
  summary: string;
  bits: number;
  optimum: number;
  lost: number;
  luck: number;
  exact: boolean;
  remaining: number;
  won: boolean;
  adversary: boolean;
  optimal_play: BestTurn[];
  optimal_play_exact: boolean;
  /** The terms of the sum, rounded so that they add up. */
  printed: ReviewSum;
}

export interface ReviewSum {
  optimum: number;
  lost: number;
  luck: number;
  total: number;
}

export interface ReviewedTurn {
  guess: string;
  response: string;
  before: number;
  after: number;
  information: number;
  entropy: number;
  best: string;
  lost: number;
  exact: boolean;
  luck: number;
  grade: "best" | "good" | "inaccuracy" | "mistake" | "blunder";
  why: string;
  deductions: string[];
  possible: boolean;
  bits: number;
  counts_exact: boolean;
}

export interface RulesAnswer {
  name: string;
  /** What makes them, unless only a link can. */
  options: Choices | null;
  /** The same on the command line. */
  flags: string;
  instructions: string;
  notes: string[];
  /** Which files must be sent with a link, if any. */
  link_note: string;
  /** How many responses may be false. */
  lies: number;
  slots: number;
  size: number;
  /** Their symbols, joined, spell every code. */
  palette: Peg[];
  /** The symbols to pick from, in rows. */
  keyboard: string[][];
  /** The marks of a response, and their meaning. */
  marks: Partial<Record<"fit" | "misplaced" | "none", string>>;
  /** Whether sentences call the pegs by their names. */
  named: boolean;
  /** What a peg is called. Empty in a game that has none. */
  noun: string;
  /** What stands between the symbols of a code. */
  separator: string;
  /** What a fit is called. For a set's key peg: black or red. */
  fit: string;
  /** Whether each mark belongs to one slot. */
  marks_in_slots: boolean;
  /** A turn. */
  example: string;
  /** All but those that would only repeat another. */
  strategies: string[];
}

export interface Rules {
  name: string;
  /** What makes them, unless only a link can. */
  options: Choices | null;
  /** The same on the command line. */
  flags: string;
  instructions: string;
  notes: string[];
  /** Which files must be sent with a link, if any. */
  link_note: string;
  /** How many responses may be false. */
  lies: number;
  slots: number;
  size: number;
  /** Their symbols, joined, spell every code. */
  palette: Peg[];
  /** The symbols to pick from, in rows. */
  keyboard: string[][];
  /** The marks of a response, and their meaning. */
  marks: Partial<Record<"fit" | "misplaced" | "none", string>>;
  /** Whether sentences call the pegs by their names. */
  named: boolean;
  /** What a peg is called. Empty in a game that has none. */
  noun: string;
  /** What stands between the symbols of a code. */
  separator: string;
  /** What a fit is called. For a set's key peg: black or red. */
  fit: string;
  /** Whether each mark belongs to one slot. */
  marks_in_slots: boolean;
  /** A turn. */
  example: string;
}

export interface ScoredGame {
  /** Its link. */
  game: string;
  /** The player, 0 or 1, who gets the points. */
  codemaker: number;
  points: number;
}

export interface SheetPart {
  tag: string;
  /** One that starts with `--` is for the style. */
  attributes: Record<string, string>;
  children: (SheetPart | string)[];
}

export interface SkippedLine {
  line: number;
  text: string;
}

export interface Split {
  guess: string;
  entropy: number;
  worst: number;
  expected: number;
  parts: number;
  possible: boolean;
  /** That it is the secret, where the codes have weights. */
  chance?: number;
  /** The guesses to win, if the strategy looks ahead. */
  mean?: number | null;
  /** Against optimal play, where that is known. */
  lost?: number | null;
  exact: boolean;
  sizes: Part[];
}

export interface Standing {
  /** The same in every link of one challenge or match. */
  id: string;
  /** How many games of the match came before this one. */
  number: number;
  title: string;
  summary: string;
  /** The players' names as they were given, if they were. */
  given: string[];
  names: string[];
  /** 0 for a single challenge, which has no score. */
  rounds: number;
  codemaker: number;
  games: ScoredGame[];
  scores: number[];
  /** Who has scored last, and why. */
  scoring: string;
  /** The codemaker's points if this game is given up. */
  forfeit: number;
  verdict: string;
  /** Whether the match has a game after this one. */
  goes_on: boolean;
}

export interface Step {
  before: number;
  after: number;
  /** The bits received. */
  information: number;
  /** The bits expected. */
  entropy: number;
  /** The bits still missing. */
  bits: number;
  exact: boolean;
  entropy_exact: boolean;
}

export interface Suspect {
  turn: number;
  guess: string;
  responses: string[];
  repairs: Repair[];
}

export interface Turn {
  response: string;
  described: string;
  marks: ("fit" | "misplaced" | "none")[];
  guess: string;
}

export interface Value {
  /** A fraction in lowest terms. */
  value: string;
  mean: number;
  odds: Odds[];
  mix: MixedTree[];
  game: string;
}

export interface Answers {
  about: About;
  advise: Advice;
  best: Ranking;
  bound: Bound;
  diagnose: Diagnosis;
  evaluate: Evaluations;
  "game/add": Game;
  "game/challenge": Game;
  "game/delete": Game;
  "game/draft": Draft;
  "game/edit": Game;
  "game/history": ReadGame;
  "game/new": Game;
  "game/open": Game;
  "game/play": Game;
  "game/reveal": Game;
  "game/rewind": Game;
  "game/sign": Game;
  hints: Hints;
  outlook: Outlook;
  ping: null;
  possible: Possible;
  "puzzle/check": PuzzleCheck;
  "puzzle/draft": Draft;
  "puzzle/hint": PuzzleHint;
  "puzzle/new": PuzzleLink;
  "puzzle/open": Puzzle;
  "puzzle/read": ReadGame;
  "puzzle/sheet": PuzzleSheet;
  review: Review;
  rules: RulesAnswer;
  score: Explanation;
  split: Split;
  turn: Reading;
  value: Value;
}
