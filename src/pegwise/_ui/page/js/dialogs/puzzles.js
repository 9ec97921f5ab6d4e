// Getting another puzzle: one that is set here, or one from elsewhere.

import { menu } from "../draw/controls.js";
import { keepWork } from "../game/puzzles.js";
import { go } from "../lib/address.js";
import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { ignoreRepeat } from "../lib/gestures.js";
import { pageLeft } from "../lib/queries.js";
import { signal } from "../lib/signals.js";
import { field, radios, showForm } from "./dialog.js";
import { showPaste } from "./paste.js";

/** @import { Puzzle, Question } from "../lib/routes.js" */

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

/** @param {Puzzle} puzzle */
export function showPractice({ game, grade, grades, boards }) {
  const { options, name } = game.rules;
  const named = Object.keys(options ?? {}).length === 1 && options?.board;
  const own = named && named in boards ? named : "";
  const choices = Object.keys(boards).map((board) => [capital(board), board]);
  const fields = [
    radios(
      "Grade",
      "grade",
      grades.map((each) => [capital(each), each]),
      grade ?? grades[0],
    ),
    h("p.note", "Easy takes counting, medium comparing two clues, and hard trying a case."),
    radios("Board", "board", own ? choices : [...choices, [`As now: ${name}`, ""]], own),
  ];
  showForm("Practise", "Set a puzzle", fields, ({ grade, board }) =>
    practise({ grade, ...(board ? { board } : { game: game.link }) }),
  );
}

/** @param {Puzzle} puzzle */
export function showTyping({ boards }) {
  const board = signal("");
  const choices = Object.keys(boards).map((name) => [name, `${capital(name)} (${boards[name]})`]);
  /** @type {(clues: string, board: string, stop?: AbortSignal) => ReturnType<typeof ask<"puzzle/read">>} */
  const read = (clues, board, stop) => ask("puzzle/read", { clues, ...(board && { board }) }, stop);
  showPaste({
    words: ["Type in a puzzle", "Clues", "Solve it"],
    example: LOCK,
    options: field("Board", menu("Board", [["", "Tell it from the clues"], ...choices], board)),
    option: board,
    read,
    draft: (clues, board, stop) => ask("puzzle/draft", { clues, ...(board && { board }) }, stop),
    board: ({ name }) => `The board is ${name}.`,
    async use(clues) {
      const { link, rules } = await read(clues, board.peek());
      keepWork(link, { title: `A puzzle typed in: ${rules.name}` });
      go(`#/puzzles/${link}`);
    },
  });
}
