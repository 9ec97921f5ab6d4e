// Puzzles: a few clues that leave one code, with pencil marks and a hint for each step.

import { legend } from "../board/board.js";
import { draftRow } from "../board/draft-row.js";
import { palette } from "../board/palette.js";
import { pencilGrid } from "../board/pencil.js";
import { tool } from "../board/tray.js";
import { showDialog } from "../dialogs/dialog.js";
import { practise, showPractice, showTyping } from "../dialogs/puzzles.js";
import { showRules } from "../dialogs/rules.js";
import { linkBoxes } from "../dialogs/share.js";
import { button, card, tag } from "../draw/controls.js";
import { columnsFor, drawCode, drawResponse, prose } from "../draw/pegs.js";
import { Keeper } from "../game/keeper.js";
import { newKept } from "../game/kept.js";
import { listenForKeys } from "../game/keyboard.js";
import { keepWork, keptPuzzles, workOn } from "../game/puzzles.js";
import { GameState } from "../game/state.js";
import { ask, Refusal } from "../lib/api.js";
import { bringIntoView, dynamic, focusOn, h, live, shownIf, whenDrawn } from "../lib/dom.js";
import { capital, dateAndTime, dayName, plural, todaysSeed } from "../lib/format.js";
import { ignoreRepeat } from "../lib/gestures.js";
import { pageLeft } from "../lib/queries.js";
import { computed, signal, untracked, watch } from "../lib/signals.js";
import { whenOpen } from "./layout.js";

/** @import { Work } from "../game/puzzles.js" */
/** @import { Deduction, Puzzle } from "../lib/routes.js" */

const MOST_UNDOS = 50;
const HOW_TO_SOLVE =
  "Each clue is a guess with its response: find the code that fits them all. In the grid, cross out what a slot cannot be, by a tap or with the arrow keys and Space. Hint gives the next step, and lights the clues that it uses.";

const todays = () => ({ grade: "medium", seed: todaysSeed() });

/**
 * With no link, the puzzle that was last worked on, unless that is solved: then today's.
 * @param {string} link
 */
async function open(link) {
  const [last] = untracked(keptPuzzles);
  const game = link || (last?.solved === false ? last : await ask("puzzle/new", todays())).link;
  const puzzle = await ask("puzzle/open", { game });
  puzzle.game.link = game; // The work is kept under it, and another release may spell it otherwise.
  return puzzle;
}

/** @param {string} link */
export const puzzlesPage = (link) => whenOpen("Puzzles", open(link), drawPuzzle, trouble);

/** @param {Error} error */
const trouble = (error) =>
  h(
    ".card.trouble",
    h("h2", "This puzzle cannot be opened"),
    h("p", prose(error.message)),
    button("Today's puzzle", () => practise(todays())),
  );

/** One puzzle as the player works on it. The row and its keys are those of a game. */
class Solving extends GameState {
  /** The clue, from 1, that the last answer failed. */
  fails = signal(0);
  /** What the last hint found wrong with the pencil marks. */
  mistake = signal("");
  /** Is aborted when the page is left. Nothing is then kept or drawn. */
  left = pageLeft();

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    super(new Keeper(newKept({}), true), { ...puzzle.game, turns: [], known: {} });
    const { link, day, rules } = puzzle.game;
    const { draft } = this;
    this.puzzle = puzzle;
    this.link = link;
    this.title = day ? `The puzzle of ${dayName(day)}` : `A puzzle: ${rules.name}`;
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
      [this.refusal.value, this.fails.value] = ["", 0];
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

  /** @param {string[]} crossed */
  cross(crossed) {
    this.mistake.value = "";
    this.keep({ marks: [...this.work.marks, [...new Set(crossed)]].slice(-MOST_UNDOS) });
  }

  undo() {
    this.mistake.value = "";
    if (this.work.marks.length) this.keep({ marks: this.work.marks.slice(0, -1) });
  }

  startOver() {
    ignoreRepeat();
    this.cross([]);
    this.keep({ told: 0, row: null, solved: false });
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
      if (fails) [this.refusal.value, this.fails.value] = [text, fails];
      else this.keep({ solved: true, marks: this.work.marks.slice(-1) });
    });
  }
}

/** @param {Solving} state */
function clues(state) {
  const { rules, turns } = state.puzzle.game;
  const draw = () =>
    turns.map((turn, index) => {
      const used = state.step?.clues.includes(index + 1);
      return h(
        "li.row",
        { is: { used, suspect: state.fails.value === index + 1 } },
        h("span.number", index + 1),
        drawCode(rules, turn.guess),
        h("span.end", drawResponse(rules, turn)),
      );
    });
  return live("ol.rows.clues", draw, { "aria-label": "Clues" });
}

/**
 * @param {Puzzle} puzzle
 * @param {Deduction} step
 * @param {number} index
 */
const drawStep = ({ game }, { text, basis }, index) => [
  h("b", `Step ${index + 1}. `),
  prose(text, game.rules),
  h("small", ` (${basis})`),
];

/**
 * The step on view, under the clues that it uses. It is drawn, and read out, only when it changes.
 * @param {Solving} state
 */
function latestHint(state) {
  const { puzzle } = state;
  const told = computed(() => !state.work.solved && state.work.told);
  whenDrawn(
    () => !state.left.aborted && told.value,
    (steps) => steps && bringIntoView(document.querySelector("p.told")),
  );
  function draw() {
    if (!told.value) return null;
    const step = puzzle.steps[told.value - 1];
    return step ? drawStep(puzzle, step, told.value - 1) : prose(puzzle.summary, puzzle.game.rules);
  }
  return live("p.told", draw, { "aria-live": "polite" });
}

/** @param {Solving} state */
function solvingTray(state) {
  const { puzzle, draft, refusal } = state;
  const status = () =>
    refusal.value
      ? h("span.refused", prose(refusal.value, puzzle.game.rules))
      : h("span", puzzle.remark || "Find the one code that fits every clue.");
  const actions = () => [
    tool("Erase", "erase", () => draft.erase()),
    tool("Undo", "undo", () => state.undo(), {
      "data-repeats": true,
      title: "Take back the last pencil mark",
      disabled: !state.work.marks.length,
    }),
    button("Check", () => state.submit(), { kind: "primary", is: { idle: !draft.code } }),
  ];
  return h(
    ".tray",
    h("ol.rows", draftRow(state, "Your answer")),
    live("p.status", status, { role: "status" }),
    palette(state),
    live(".actions", actions),
  );
}

/** @param {Solving} state */
function solvedTray(state) {
  const { game, grade } = state.puzzle;
  const verdict = () => (state.work.hints ? ` with ${plural(state.work.hints, "hint")}` : "");
  const answer = () => drawCode(game.rules, state.draft.code ?? "");
  return h(
    ".tray",
    live(".row.shield", () => [h("span.number"), answer(), h("span.end")]),
    live("h2.verdict.won", () => `Solved${verdict()}`, { tabindex: -1 }),
    h(
      ".actions",
      button("Another puzzle", () => practise({ game: game.link, grade }), { kind: "primary" }),
    ),
  );
}

/** @param {Solving} state */
function stepsCard(state) {
  const { puzzle } = state;
  return live(".steps-so-far", () => {
    const { solved, told } = state.work;
    const steps = solved ? puzzle.steps : puzzle.steps.slice(0, told);
    const lines = steps.map((step, index) => h("li", drawStep(puzzle, step, index)));
    const ending = solved && h("p", prose(puzzle.summary, puzzle.game.rules));
    const title = solved ? "One way to solve it" : "The steps so far";
    return (solved || told > 1) && card("reasoning", title, null, h("ol", lines), ending);
  });
}

function keptCard() {
  /** @param {ReturnType<typeof keptPuzzles>[0]} puzzle */
  const entry = ({ link, title, solved, changed }) =>
    h(
      "li",
      h(
        "div",
        h("a", { href: `#/puzzles/${link}`, "data-key": link }, title || "A puzzle"),
        h("small", `${solved ? "Solved" : "Begun"} · ${dateAndTime(changed)}`),
      ),
    );
  const list = live("ol.kept", () => keptPuzzles().map(entry));
  return card("your-puzzles", "Your puzzles", null, list);
}

/** @param {Puzzle} puzzle */
async function showLink({ game }) {
  const meaning = "The clues, with none of your marks.";
  showDialog("Share", await linkBoxes([["This puzzle", meaning, game.link]], "puzzles"));
}

/** @param {Puzzle} puzzle */
function drawPuzzle(puzzle) {
  const { link, rules } = puzzle.game;
  const state = new Solving(puzzle);
  history.replaceState(null, "", `#/puzzles/${link}`); // A reload comes back to this one.
  listenForKeys(state, () => state.submit());
  const grid = pencilGrid(
    rules,
    () => state.crossed,
    () => state.step?.marks ?? [],
    (crossed) => state.cross(crossed),
  );
  const hint = () =>
    !state.work.solved &&
    button("Hint", () => state.hint(), {
      icon: "hint",
      disabled: state.work.told > puzzle.steps.length,
    });
  const mistake = live("p.mistake", () => state.mistake.value, { role: "status" });
  const solving = [grid, h("div", solvingTray(state))];
  const solved = h("div", solvedTray(state));
  whenDrawn(
    () => !state.left.aborted && state.work.solved,
    (done) => done && focusOn(".verdict"),
  );
  return h(
    ".game-page.puzzle-page",
    h(
      ".toolbar",
      h(
        ".tools",
        button("Today's", () => practise(todays()), { icon: "day" }),
        button("Practise", () => showPractice(puzzle), { icon: "board" }),
        button("Type in", () => showTyping(puzzle), { icon: "paste" }),
        button("Clear", () => state.startOver(), { icon: "again" }),
        button("Share", () => showLink(puzzle), { icon: "share" }),
        button("Rules", () => showRules(rules, HOW_TO_SOLVE), { icon: "rules" }),
      ),
    ),
    h(
      "section.board",
      { "aria-label": "Puzzle", "--columns": columnsFor(rules.slots), "data-key-pegs": rules.fit },
      h("header", h("h2", state.title), puzzle.grade && tag(capital(puzzle.grade))),
      h(
        ".given",
        clues(state),
        h(".asking", h("p.legend", legend(rules)), live("div", hint)),
        latestHint(state),
      ),
      h(
        ".working",
        mistake,
        dynamic(() => (state.work.solved ? solved : solving)),
      ),
    ),
    stepsCard(state),
    shownIf(() => keptPuzzles().length, keptCard()),
  );
}
