// Puzzles: a few clues that leave one code, with pencil marks and a hint for each step.

import { draftRow } from "../board/draft-row.js";
import { palette } from "../board/palette.js";
import { pencilGrid } from "../board/pencil.js";
import { tool } from "../board/tray.js";
import { showDialog, showForm } from "../dialogs/dialog.js";
import { practise, showPractice, showPrinting, showTyping } from "../dialogs/puzzles.js";
import { showRules } from "../dialogs/rules.js";
import { linkBoxes } from "../dialogs/share.js";
import { button, card, tag } from "../draw/controls.js";
import { drawClues, drawLegend, drawStep } from "../draw/deductions.js";
import { columnsFor, drawCode, prose } from "../draw/pegs.js";
import { listenForKeys } from "../game/keyboard.js";
import { keptPuzzles } from "../game/puzzles.js";
import { Solving } from "../game/solving.js";
import { ask } from "../lib/api.js";
import { bringIntoView, dynamic, focusOn, h, live, shownIf, whenDrawn } from "../lib/dom.js";
import { capital, dateAndTime, plural, todaysSeed } from "../lib/format.js";
import { computed, untracked } from "../lib/signals.js";
import { whenOpen } from "./layout.js";

/** @import { Work } from "../game/puzzles.js" */
/** @import { Puzzle } from "../lib/routes.js" */

const DAILY_GRADES = ["easy", "medium"];
const HOW_TO_SOLVE =
  "Each clue is a guess with its response: find the code that fits them all. In the grid, cross out what a slot cannot be. Hint gives the next step, and lights the clues that it uses. Learn begins with a lesson on such steps.";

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

/**
 * The title and the grade. A day has a puzzle of each of two grades.
 * @param {Solving} state
 */
function heading({ puzzle, title }) {
  const { day, link } = puzzle.game;
  if (!day) return h("header", h("h2", title), puzzle.grade && tag(capital(puzzle.grade)));
  const seed = Number(day.replaceAll("-", ""));
  const grades = DAILY_GRADES.map((grade) =>
    button(capital(grade), () => practise({ game: link, grade, seed }), {
      "aria-pressed": grade === puzzle.grade,
    }),
  );
  return h(
    "header",
    h("h2", title),
    h(".grades", { role: "group", "aria-label": "Grade" }, grades),
  );
}

/**
 * The first steps, and after the last of all the answer.
 * @param {Puzzle} puzzle
 * @param {number} count
 */
const firstSteps = ({ game: { rules }, steps, summary }, count) => [
  steps.slice(0, count).map((step, index) => drawStep(rules, step, index)),
  count > steps.length && h("p.deduction", h("b", prose(summary, rules))),
];

/**
 * The step of the last hint, or past the last step all of them. It is drawn, and read out, only
 * when it changes.
 * @param {Solving} state
 */
function latestHint(state) {
  const { puzzle } = state;
  const told = computed(() => (state.work.solved ? 0 : state.work.told));
  whenDrawn(
    () => !state.left.aborted && told.value,
    (steps) => steps && bringIntoView(document.querySelector(".told .deduction")),
  );
  function draw() {
    const step = puzzle.steps[told.value - 1];
    if (step) return drawStep(puzzle.game.rules, step, told.value - 1);
    return told.value > 0 && firstSteps(puzzle, told.value);
  }
  return live(".told", draw, { "aria-live": "polite" });
}

/** @param {Solving} state */
function offerSolution(state) {
  const warning = h("p", "It shows every step, and the answer.");
  showForm("See the whole solution?", "Show it", warning, async () => state.showSolution());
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
      title: "Take back the last pencil mark, or Clear",
      disabled: !state.work.marks.length,
    }),
    tool("Hint", "hint", () => state.hint(), { disabled: state.work.told > puzzle.steps.length }),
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

/** @param {Work} work */
function verdict({ revealed, hints }) {
  if (revealed) return "Solved with the solution";
  return hints ? `Solved with ${plural(hints, "hint")}` : "Solved";
}

/** @param {Solving} state */
function solvedTray(state) {
  const { game, grade } = state.puzzle;
  const answer = () => drawCode(game.rules, state.draft.code ?? "");
  return h(
    ".tray",
    live(".row.shield", () => [h("span.number"), answer(), h("span.end")]),
    live("h2.verdict.won", () => verdict(state.work), { tabindex: -1 }),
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
    const all = puzzle.steps.length + 1;
    if (solved) return card("reasoning", "One way to solve it", null, firstSteps(puzzle, all));
    const some = told > 1 && told < all;
    return some && card("reasoning", "The steps so far", null, firstSteps(puzzle, told));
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
  const clues = () => drawClues(puzzle.game, state.step?.clues, state.fails.value);
  const mistake = live("p.mistake", () => state.mistake.value, { role: "status" });
  const solution = shownIf(
    () => state.work.told <= puzzle.steps.length,
    button("Whole solution", () => offerSolution(state), { icon: "reveal" }),
  );
  const solving = [
    h(".answering", solvingTray(state), mistake, latestHint(state)),
    h(".noting", grid, solution),
  ];
  const solved = h(".answering", { key: "solved" }, solvedTray(state));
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
        button("Print", () => showPrinting(puzzle), { icon: "print" }),
        button("Share", () => showLink(puzzle), { icon: "share" }),
        button("Rules", () => showRules(rules, HOW_TO_SOLVE), { icon: "rules" }),
      ),
    ),
    h(
      "section.board",
      {
        "aria-label": "Puzzle",
        "--columns": columnsFor(rules.slots),
        "--slots": rules.slots,
        "--clues": puzzle.game.turns.length,
        "data-key-pegs": rules.fit,
      },
      heading(state),
      live(".given", clues),
      drawLegend(puzzle),
      dynamic(() => (state.work.solved ? solved : solving)),
    ),
    stepsCard(state),
    shownIf(() => keptPuzzles().length, keptCard()),
  );
}
