// What each route under api/v1/ takes, as far as the page uses it. To add a key to an answer, see
// the top of answers.d.ts.

import type { Answers, Response } from "./answers.js";

export type * from "./answers.js";
export type { Explanation as Score, Matched as Match, OptionField as Field } from "./answers.js";

export type Mark = Response["marks"][number];
/** What the page reads of one. It makes the same figures of a player's own games. */
export type Evaluation = Omit<
  Answers["evaluate"]["results"][number],
  "strategy" | "sd" | "board" | "forced"
>;
export type Histogram = Evaluation["histogram"];

/** The rules: from the board's options, or else from a game's link. */
export interface BoardOptions {
  board?: string;
  symbols?: string;
  no_repeat?: boolean;
  fit_only?: boolean;
  either_or?: boolean;
  per_slot?: boolean;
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

type MoveQuestions = { [M in keyof Moves as `game/${M}`]: Moves[M] & { game?: string } };

/** What each route takes. */
export interface Questions extends MoveQuestions {
  "game/history": { history: string; game?: string };
  "game/draft": BoardOptions & { history: string };
  "puzzle/draft": BoardOptions & { clues: string };
  "game/challenge": { game: string; secret: string; names?: string[]; rounds?: number };
  "game/sign": { game: string; name: string; marks: string[] };
  "puzzle/new": BoardOptions & { grade?: string | null; seed?: number };
  "puzzle/sheet": BoardOptions & {
    seed: number;
    count: number;
    grade?: string;
    title?: string;
    key?: boolean;
  };
  "puzzle/open": Position;
  "puzzle/hint": Position & { told: number; crossed: string[] };
  "puzzle/check": Position & { guess: string };
  "puzzle/read": BoardOptions & { clues: string };
  about: undefined;
  rules: BoardOptions;
  score: BoardOptions & { secret: string; guess: string };
  turn: Position & Entry;
  outlook: Position & { keep?: string[] };
  split: Position & { guess: string };
  best: Position & Timed & { top?: number; strategy?: string; advice?: boolean };
  hints: Position;
  diagnose: Position & { secret?: string };
  review: Position & { secret: string | null };
  evaluate: BoardOptions & Timed & { strategy?: string; games?: number };
  bound: Position & Timed & { depth?: number };
  value: BoardOptions;
}

export type Route = keyof Questions;
export type Question<R extends Route> = Questions[R];
export type Answer<R extends Route> = Answers[R];
