// One puzzle as the player works on it.

import { ask, Refusal } from "../lib/api.js";
import { dayName } from "../lib/format.js";
import { ignoreRepeat } from "../lib/gestures.js";
import { pageLeft } from "../lib/queries.js";
import { signal, watch } from "../lib/signals.js";
import { Keeper } from "./keeper.js";
import { newKept } from "./kept.js";
import { keepWork, workOn } from "./puzzles.js";
import { GameState } from "./state.js";

/** @import { Puzzle } from "../lib/routes.js" */
/** @import { Work } from "./puzzles.js" */

const MOST_UNDOS = 50;

/** @param {Puzzle} puzzle */
function titleOf({ game: { day, rules }, grade }) {
  if (!day) return `A puzzle: ${rules.name}`;
  return `The ${grade === "easy" ? "easy " : ""}puzzle of ${dayName(day)}`;
}

/** The row and its keys are those of a game. */
export class Solving extends GameState {
  /** The clue, from 1, that the last answer failed. */
  fails = signal(0);
  /** What the last hint found wrong with the pencil marks. */
  mistake = signal("");
  /** Is aborted when the page is left. Nothing is then kept or drawn. */
  left = pageLeft();

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    super(new Keeper(newKept({}), true), { ...puzzle.game, turns: [], known: {} });
    const { link, rules } = puzzle.game;
    const { draft } = this;
    this.puzzle = puzzle;
    this.link = link;
    this.title = titleOf(puzzle);
    const shown = () => JSON.stringify(draft.row);
    let agreed = shown(); // A row that came from another tab is not written back: it may be stale.
    watch(
      () => !this.left.aborted && JSON.stringify(this.work.row),
      (row) => {
        if (!row || row === shown()) return;
        draft.restart(rules);
        draft.restore(this.work.row);
        agreed = shown();
      },
    );
    watch(shown, (row) => {
      this.refusal.value = "";
      this.fails.value = 0;
      if (row !== agreed) this.keep({ row: draft.row });
      agreed = row;
    });
  }

  get work() {
    return workOn(this.link);
  }

  get crossed() {
    return this.work.marks.at(-1) ?? [];
  }

  /** The step that the last hint gave. */
  get step() {
    const { told, solved } = this.work;
    return solved ? undefined : this.puzzle.steps[told - 1];
  }

  /** @param {Partial<Work>} fields */
  keep(fields) {
    if (!this.left.aborted)
      keepWork(this.link, { title: this.work.title || this.title, ...fields });
  }

  /** @param {() => unknown} work Once the puzzle is solved, no key changes the answer. */
  enqueue(work) {
    return super.enqueue(() => !this.work.solved && work());
  }

  /**
   * @param {string[]} crossed
   * @param {Partial<Work> | null} [taken] What Undo is to bring back, besides the marks.
   */
  cross(crossed, taken = null) {
    const { marks, cleared } = this.work;
    this.mistake.value = "";
    this.keep({
      marks: [...marks, [...new Set(crossed)]].slice(-MOST_UNDOS),
      cleared: [...cleared, taken].slice(-MOST_UNDOS),
    });
  }

  undo() {
    const { marks, cleared } = this.work;
    this.mistake.value = "";
    if (marks.length)
      this.keep({ ...cleared.at(-1), marks: marks.slice(0, -1), cleared: cleared.slice(0, -1) });
  }

  startOver() {
    ignoreRepeat();
    const { told, row, solved } = this.work;
    this.cross([], { told, row, solved });
    this.keep({ told: 0, row: null, solved: false });
  }

  /** Show every step, and the answer. */
  showSolution() {
    this.keep({ told: this.puzzle.steps.length + 1, revealed: true });
  }

  /** @param {() => Promise<unknown>} work Its refusal is shown on the board. */
  #attempt(work) {
    return this.act(() =>
      work().catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        this.refusal.value = error.message;
      }),
    );
  }

  hint() {
    const seen = this.work.told;
    return this.#attempt(async () => {
      if (seen !== this.work.told) return;
      const { link: game, crossed } = this;
      const { told, mistake } = await ask("puzzle/hint", { game, told: seen, crossed });
      this.keep({ told, hints: this.work.hints + 1 });
      if (this.step?.marks.length) this.cross([...this.crossed, ...this.step.marks]);
      this.mistake.value = mistake;
    });
  }

  submit() {
    return this.#attempt(async () => {
      const { code: guess, missing } = this.draft;
      if (!guess) throw new Refusal({ detail: `The answer needs ${missing} more.`, kind: "input" });
      const { fails, text } = await ask("puzzle/check", { game: this.link, guess });
      if (guess !== this.draft.code) return;
      this.fails.value = fails ?? 0;
      if (fails) this.refusal.value = text;
      else this.keep({ solved: true, marks: this.work.marks.slice(-1), cleared: [] });
    });
  }
}
