// A puzzle's clues, and the steps that solve it.

import { h, times } from "../lib/dom.js";
import { drawCode, drawMark, drawResponse, givenMarks, prose } from "./pegs.js";

/** @import { Deduction, Game, Puzzle, Rules } from "../lib/routes.js" */

/**
 * The numbered clues, under the numbers of their slots.
 * @param {Game} game
 * @param {number[]} [used] Those to light, from 1.
 * @param {number} [failed] The one that an answer does not fit.
 */
export function drawClues({ rules, turns }, used = [], failed = 0) {
  const rows = turns.map((turn, index) =>
    h(
      "li.row",
      { is: { used: used.includes(index + 1), suspect: failed === index + 1 } },
      h("span.number", index + 1),
      drawCode(rules, turn.guess),
      h("span.end", drawResponse(rules, turn)),
    ),
  );
  const slots = times(rules.slots, (slot) => h("span", `slot ${slot + 1}`));
  return [
    h(".slot-numbers", { "aria-hidden": true }, h("span", "clue"), slots),
    h("ol.rows.clues", { "aria-label": "Clues" }, rows),
  ];
}

/**
 * The key pegs, each with the word that the steps use for it.
 * @param {Puzzle} puzzle
 */
export const drawLegend = ({ game: { rules }, mark_names: names }) =>
  h(
    "p.legend",
    givenMarks(rules).map((mark) =>
      h("span", drawMark(mark), h("b", `${names[mark]}:`), ` ${rules.marks[mark]}`),
    ),
  );

/**
 * A peg keeps the comma or full stop after it, which a browser would take to the next line.
 * @param {string} text
 * @param {Rules} rules
 */
const sentences = (text, rules) =>
  text
    .split(/(`[^`]+`[.,]?)/)
    .map((part, index) => (index % 2 ? h("span.unbroken", prose(part, rules)) : part));

/**
 * A step. What follows from a supposition is a list under it.
 * @param {Rules} rules
 * @param {Deduction} step
 * @param {number} index
 */
export function drawStep(rules, step, index) {
  const name = h("b", `Step ${index + 1}. `);
  const basis = h("small", ` (${step.basis})`);
  if (!step.case.length) return h(".deduction", name, sentences(step.text, rules), basis);
  const parts = step.case.map((text) => sentences(text, rules));
  const following = parts.slice(1, -1).map((part) => h("li", part));
  return h(".deduction", name, parts[0], h("ol", following), parts.at(-1), basis);
}
