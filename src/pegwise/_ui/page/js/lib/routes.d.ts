// What each route under api/v1/ takes and answers, as far as the page uses it.

export type Mark = "fit" | "misplaced" | "none";

export interface Peg {
  symbol: string;
  name: string;
  paints: string[];
  /** The two symbols of an either-or peg. */
  either: string[];
}

export interface Rules {
  name: string;
  /** The keys of a request that make these rules, unless only a link can carry them. */
  options: BoardOptions | null;
  /** The same on the command line. */
  flags: string;
  instructions: string;
  notes: string[];
  /** Which files must be sent with a link. Empty if none. */
  link_note: string;
  /** How many responses may be false. */
  lies: number;
  slots: number;
  size: number;
  palette: Peg[];
  keyboard: string[][];
  marks: Partial<Record<Mark, string>>;
  /** Whether sentences call the pegs by their names. */
  named: boolean;
  /** What a fit is called. For the key peg of a boxed set: black or red. */
  fit: string;
  marks_in_slots: boolean;
  example: string;
}

export interface Response {
  response: string;
  described: string;
  marks: Mark[];
}

export interface Turn extends Response {
  guess: string;
}

/** How a challenge or a match stands. A player is 0 or 1, and `given` are their own names. */
export interface Standing {
  /** The same in every link of one challenge or match. */
  id: string;
  /** How many games of the match came before this one. */
  number: number;
  title: string;
  summary: string;
  given: string[];
  names: string[];
  /** 0 for a single challenge. */
  rounds: number;
  codemaker: number;
  games: { game: string; codemaker: number; points: number }[];
  scores: number[];
  scoring: string;
  /** The codemaker's points if this game is given up. */
  forfeit: number;
  verdict: string;
  goes_on: boolean;
}

export interface Game {
  link: string;
  /** The link of the same game before its first turn. */
  challenge: string;
  rules: Rules;
  turns: Turn[];
  known: Record<string, Mark>;
  /** The row limit. */
  guesses: number | null;
  adversary: boolean;
  assisted: boolean;
  over: boolean;
  won: boolean;
  secret: string | null;
  remark: string;
  /** The turns, from 1, whose responses were false. Empty until the secret is known. */
  false_turns: number[];
  standing: Standing | null;
  /** The date, if this is the secret or the puzzle of a day. */
  day: string | null;
  result: string | null;
}

export interface SheetPart {
  tag: string;
  attributes: Record<string, string>;
  children: (SheetPart | string)[];
}

export interface Deduction {
  text: string;
  /** Of a case split: the supposition, its steps, and the conclusion. */
  case: string[];
  basis: string;
  clues: number[];
  marks: string[];
}

export interface Puzzle {
  /** Its turns are the clues. */
  game: Game;
  remark: string;
  grade: string | null;
  steps: Deduction[];
  summary: string;
  grades: string[];
  boards: Record<string, string>;
}

/** A key of a request that the chooser offers. */
export interface Field {
  name: string;
  title: string;
  description: string;
  type: string;
  enum?: string[];
  minimum?: number;
  maximum?: number;
}

export interface About {
  board_fields: Field[];
  game_fields: Field[];
  boards: { name: string; summary: string; options: string[]; colours: number | null }[];
  own: { name: string; game: string } | null;
  /** Where others reach a server that listens beyond the loopback. */
  address: string | null;
  strategies: Record<string, string>;
  limits: { turns: number; slots: number; colours: number };
}

export interface Match {
  slot: number;
  mark: Mark;
  secret_slot: number | null;
  text: string;
}

export interface Score {
  secret: string;
  described: string;
  matches: Match[];
}

/** A turn of pasted text, as far as it can be read. */
export interface DraftRow {
  line: number;
  text: string;
  guess: string | null;
  response: Response | null;
  problem: string;
}

export interface Draft {
  link: string;
  rules: Rules;
  rows: DraftRow[];
  notes: string[];
  word_grid: boolean;
}

export interface Reading {
  response: Response | null;
  /** The responses, in a game without marks. */
  choices: Response[];
}

export interface Step {
  before: number;
  after: number;
  information: number;
  entropy: number;
  bits: number;
  exact: boolean;
  entropy_exact: boolean;
}

export interface Outlook {
  count: number;
  exact: boolean;
  interval?: [number, number];
  unknown?: boolean;
  bits: number;
  total: number;
  steps: Step[];
  codes: string[];
  odds: Partial<Record<string, number>>[];
  odds_exact: boolean;
  /** On a board with weights. */
  likeliest?: { code: string; chance: number }[];
}

export interface Guess {
  guess: string;
  entropy: number;
  worst: number;
  parts: number;
  possible: boolean;
  /** That it is the secret. Only where the codes have weights. */
  chance?: number;
  /** The guesses to win, from a strategy that looks ahead. */
  mean?: number | null;
  /** The guesses that it loses against optimal play, where that is known. */
  lost?: number | null;
}

export interface Part extends Response {
  size: number;
  chance: number;
  /** Null for a response that has no chance. */
  bits: number | null;
}

export interface Split extends Guess {
  exact: boolean;
  sizes: Part[];
}

export interface Ranking {
  strategy: string;
  exhaustive: boolean;
  proven: boolean;
  /** Whether optimal guesses were asked for, and time ran out before they were proven. */
  cut_short: boolean;
  sampled: boolean;
  guesses: Guess[];
  /** The adviser's guess, unless it was not asked for. */
  advice: { guess: string; basis: string } | null;
  /** Whether that is better than the first guess here. */
  outdone: boolean;
  /** What advice rests on. */
  basis?: string;
}

export interface Hints {
  steps: string[];
  guess: string;
}

export interface Repair extends Response {
  cause: string;
}

export interface Suspect {
  turn: number;
  guess: string;
  repairs: Repair[];
}

export interface Diagnosis {
  status: "fits" | "wider" | "clash" | "unknown";
  summary: string;
  suspects: Suspect[];
  clash: number[];
  probe: string | null;
  pattern: string | null;
}

export interface ReviewedTurn {
  guess: string;
  before: number;
  after: number;
  counts_exact: boolean;
  information: number;
  entropy: number;
  bits: number;
  lost: number;
  luck: number;
  exact: boolean;
  grade: "best" | "good" | "inaccuracy" | "mistake" | "blunder";
  why: string;
  deductions: string[];
}

export interface Review {
  turns: ReviewedTurn[];
  summary: string;
  bits: number;
  optimum: number;
  remaining: number;
  lost: number;
  luck: number;
  won: boolean;
  exact: boolean;
  optimal_play: { bits: number }[];
  optimal_play_exact: boolean;
  adversary: boolean;
  /** The terms of the sum, rounded so that they add up. */
  printed: { optimum: number; lost: number; luck: number; total: number };
}

/** How many games took each number of guesses. */
export type Histogram = Record<string, number>;

export interface Evaluation {
  opening: string;
  games: number;
  total: number;
  mean: number;
  margin?: number | null;
  worst: number;
  exact: boolean;
  histogram: Histogram;
  /** The same by weight, on a board that has weights. */
  chances?: Histogram;
}

export interface Bound {
  found: number[];
  bounds: { name: string; lower: number; mean: number; explanation: string }[];
  estimate: { bits: number; bits_a_guess: number; mean: number };
}

export interface Value {
  value: string;
  mean: number;
  odds: { like: string; secrets: number; weight: number; chance: number }[];
  mix: { chance: number }[];
  game: string;
}

/** The rules: from the board's options, or else from a game's link. */
export interface BoardOptions {
  board?: string;
  symbols?: string;
  no_repeat?: boolean;
  fit_only?: boolean;
  either_or?: boolean;
  hard?: boolean;
  weights?: string[];
  game?: string;
}

export interface Position extends BoardOptions {
  turns?: string[];
}

export interface GameOptions extends BoardOptions {
  secret?: string;
  seed?: number;
  guesses?: number | null;
  adversary?: boolean;
  assisted?: boolean;
}

/** A guess. Where a person responds, also the response: as text, or as its marks. */
export interface Entry {
  guess: string | null;
  response?: string | null;
  marks?: Mark[];
}

type Timed = { time_limit?: number };

/** What each move takes, beside the link of the game that it is made in. */
export interface Moves {
  new: GameOptions;
  open: object;
  play: Entry;
  edit: Entry & { turn: number };
  delete: { turn: number };
  rewind: { keep: number };
  reveal: object;
  history: { history: string };
  add: { word: string };
}

type MoveRoutes = { [M in keyof Moves as `game/${M}`]: [Moves[M] & { game?: string }, Game] };

/** Each route's question and answer. */
export interface Routes extends MoveRoutes {
  "game/history": [{ history: string; game?: string }, Game & { notes: string[] }];
  "game/draft": [BoardOptions & { history: string }, Draft];
  "puzzle/draft": [BoardOptions & { clues: string }, Draft];
  "game/challenge": [{ game: string; secret: string; names?: string[]; rounds?: number }, Game];
  "game/sign": [{ game: string; name: string; marks: string[] }, Game];
  "puzzle/new": [BoardOptions & { grade?: string | null; seed?: number }, { link: string }];
  "puzzle/sheet": [
    BoardOptions & { seed: number; count: number; grade?: string; title?: string; key?: boolean },
    { sheet: SheetPart; links: string[] },
  ];
  "puzzle/open": [Position, Puzzle];
  "puzzle/hint": [
    Position & { told: number; crossed: string[] },
    { told: number; mistake: string },
  ];
  "puzzle/check": [Position & { guess: string }, { fails: number | null; text: string }];
  "puzzle/read": [BoardOptions & { clues: string }, Game & { notes: string[] }];
  about: [undefined, About];
  rules: [BoardOptions, Rules & { strategies: string[] }];
  score: [BoardOptions & { secret: string; guess: string }, Score];
  turn: [Position & Entry, Reading];
  outlook: [Position & { keep?: string[] }, Outlook];
  split: [Position & { guess: string }, Split];
  best: [Position & Timed & { top?: number; strategy?: string; advice?: boolean }, Ranking];
  hints: [Position, Hints];
  diagnose: [Position & { secret?: string }, Diagnosis];
  review: [Position & { secret: string | null }, Review];
  evaluate: [
    BoardOptions & Timed & { strategy?: string; games?: number },
    { results: Evaluation[] },
  ];
  bound: [Position & Timed & { depth?: number }, Bound];
  value: [BoardOptions, Value];
}

export type Route = keyof Routes;
export type Question<R extends Route> = Routes[R][0];
export type Answer<R extends Route> = Routes[R][1];
