// Getting other puzzles: one that is set here, a set to print, or one from elsewhere.

import { menu } from "../draw/controls.js";
import { keepWork } from "../game/puzzles.js";
import { go } from "../lib/address.js";
import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { ignoreRepeat } from "../lib/gestures.js";
import { pageLeft } from "../lib/queries.js";
import { computed, signal } from "../lib/signals.js";
import { field, radios, showForm } from "./dialog.js";
import { showPaste } from "./paste.js";

/** @import { Puzzle, Question } from "../lib/routes.js" */

const MOST_IN_A_SET = 30;
const SEEDS = 1_000_000;
const LOCK = `682 One digit is right and in its place
614 One digit is right but in the wrong place
206=0,2`;

/** @param {Question<"puzzle/new">} request */
export async function practise(request) {
  ignoreRepeat();
  const left = pageLeft();
  const { link } = await ask("puzzle/new", request);
  if (!left.aborted) go(`#/puzzles/${link}`);
}

/**
 * The fields `grade` and `board`. An empty board stands for that of the puzzle.
 * @param {Puzzle} puzzle
 */
function gradeAndBoard({ game, grade, grades, boards }) {
  const { options, name } = game.rules;
  const named = Object.keys(options ?? {}).length === 1 && options?.board;
  const own = named && named in boards ? named : "";
  const choices = Object.entries(boards);
  if (!own) choices.unshift(["", `As now: ${name}`]);
  const entries = choices.map(([value, text]) =>
    h("option", { value, selected: value === own }, text),
  );
  return [
    radios(
      "Grade",
      "grade",
      grades.map((each) => [capital(each), each]),
      grade ?? grades[0],
    ),
    h("p.note", "Easy takes counting, medium comparing two clues, and hard trying a case."),
    field("Board", h("select", { name: "board" }, entries)),
  ];
}

/** @param {Puzzle} puzzle */
export function showPractice(puzzle) {
  showForm("Practise", "Set a puzzle", gradeAndBoard(puzzle), ({ grade, board }) =>
    practise({ grade, ...(board ? { board } : { game: puzzle.game.link }) }),
  );
}

/** @param {Puzzle} puzzle */
export function showPrinting(puzzle) {
  const count = { name: "count", type: "number", min: 1, max: MOST_IN_A_SET, required: true };
  const fields = [
    field("Title", h("input", { name: "title", maxlength: 100, placeholder: "Find the secret" })),
    field("How many", h("input", { ...count, defaultValue: 6 })),
    gradeAndBoard(puzzle),
  ];
  showForm("Print a set", "Make the set", fields, async ({ board, ...chosen }) => {
    const address = new URLSearchParams({ key: "yes", ...chosen });
    if (board) address.set("board", board);
    else address.set("game", puzzle.game.link);
    address.set("seed", String(Math.floor(Math.random() * SEEDS)));
    go(`#/worksheet/${address}`);
  });
}

/** @param {Puzzle} puzzle */
export function showTyping({ boards }) {
  const board = signal("");
  const noRepeat = signal(false);
  const rules = computed(() =>
    JSON.stringify({ board: board.value || undefined, no_repeat: noRepeat.value }),
  );
  /** @type {(clues: string, rules: string) => Question<"puzzle/read">} */
  const question = (clues, rules) => ({ clues, ...JSON.parse(rules) });
  const choices = [["", "Tell it from the clues"], ...Object.entries(boards)];
  const once = h("input", {
    type: "checkbox",
    role: "switch",
    onchange: ({ currentTarget }) => (noRepeat.value = currentTarget.checked),
  });
  showPaste({
    words: ["Type in a puzzle", "Clues", "Solve it"],
    example: LOCK,
    options: [
      field("Board", menu("Board", choices, board)),
      h("label.toggle", h("span", "Nothing is in the secret twice"), once),
    ],
    option: rules,
    read: (clues, rules, stop) => ask("puzzle/read", question(clues, rules), stop),
    draft: (clues, rules, stop) => ask("puzzle/draft", question(clues, rules), stop),
    board: ({ name }) => `The board is ${name}.`,
    async use(clues) {
      const game = await ask("puzzle/read", question(clues, rules.peek()));
      keepWork(game.link, { title: `A puzzle typed in: ${game.rules.name}` });
      go(`#/puzzles/${game.link}`);
    },
  });
}
