// The first lesson: how to read clues, with a puzzle that is solved a step at a time.

import { practise } from "../dialogs/puzzles.js";
import { button, showing } from "../draw/controls.js";
import { drawClues, drawLegend, drawStep } from "../draw/deductions.js";
import { prose } from "../draw/pegs.js";
import { h, live } from "../lib/dom.js";
import { todaysSeed } from "../lib/format.js";
import { answerTo } from "../lib/queries.js";
import { signal } from "../lib/signals.js";
import { lesson, paragraphs } from "./lesson.js";

/** @import { Puzzle, Rules } from "../lib/routes.js" */

const CLUES = ["aabb=0,0", "fdde=3,0", "ceca=0,2"];

/** @param {Rules} rules */
export function deduction(rules) {
  const example = answerTo(() => ["puzzle/open", { turns: CLUES }]);
  const shown = signal(0);

  /** @param {Puzzle} puzzle */
  function worked(puzzle) {
    const { game, steps, summary } = puzzle;
    const last = () => shown.value === steps.length - 1;
    const step = () => [
      drawStep(rules, steps[shown.value], shown.value),
      last() && h("p.deduction", h("b", prose(summary, rules))),
    ];
    const buttons = () => [
      button(last() ? "From the start" : "Next step", next, { "data-key": "next" }),
      button("Try today's easy puzzle", () => practise({ grade: "easy", seed: todaysSeed() })),
    ];
    function next() {
      shown.value = (shown.value + 1) % steps.length;
    }
    return [
      live(".given", () => drawClues(game, steps[shown.value].clues), { "--slots": rules.slots }),
      drawLegend(puzzle),
      live(".worked-step", step, { "aria-live": "polite" }),
      live(".lesson-tools", buttons),
    ];
  }

  return lesson(
    "How to deduce the secret",
    paragraphs(
      rules,
      "A clue is a guess with its score. A peg of the right colour in the right slot is a fit. One of the right colour in a wrong slot is misplaced. The score says how many there are, but never which.",
      "First count. Add fit and misplaced: that many of the clue's pegs are in the secret. If it is 0, cross out all its colours. Each peg of the secret counts only once, so a secret with one `c` gives a clue with two `c` just one point for them.",
      "Then compare two clues. The secret has only 4 pegs. If one clue has 3 of them and another has 2, then 3 + 2 = 5 is too many. So a peg was counted in both, and it must be one that both clues have.",
      "If you are stuck, suppose something, and follow it. Should a clue then go wrong, the opposite is true.",
    ),
    showing(example, worked),
  );
}
