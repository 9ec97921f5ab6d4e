// The keys with which a response is tapped in.

import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { drawMark, drawPeg, givenMarks } from "./pegs.js";

/** @import { Mark, Peg, Response, Rules } from "../lib/routes.js" */
/** @import { Signal } from "../lib/signals.js" */

/**
 * The label and the act of a button that steps through the marks of one slot.
 * @param {Rules} rules
 * @param {Signal<Mark[]>} marks
 * @param {number} slot
 * @param {Peg | null} letter The one that the mark belongs to, if any.
 */
export function markKey(rules, marks, slot, letter) {
  /** @type {Mark[]} */
  const cycle = ["none", ...givenMarks(rules)];
  const mark = marks.value[slot];
  const next = cycle[(cycle.indexOf(mark) + 1) % cycle.length];
  const name = letter
    ? `${capital(rules.noun || "slot")} ${slot + 1}, ${letter.name}`
    : `Key peg ${slot + 1}`;
  return {
    "aria-label": `${name}: ${rules.marks[mark] ?? mark}`,
    onclick: () => (marks.value = marks.value.with(slot, next)),
  };
}

/**
 * A button for each mark, or in a game without marks for each of the `choices`.
 * @param {Rules} rules
 * @param {(Peg | null)[]} pegs Those of the guess.
 * @param {{ marks: Signal<Mark[]>, response: Signal<string | null> }} draft
 * @param {Response[]} choices
 */
export function responseButtons(rules, pegs, draft, choices) {
  /**
   * @param {Mark} mark
   * @param {number} slot
   */
  function markButton(mark, slot) {
    const peg = rules.marks_in_slots ? pegs[slot] : null;
    const props = {
      type: "button",
      "data-key": `mark ${slot}`,
      ...markKey(rules, draft.marks, slot, peg),
    };
    return h("button", props, peg ? drawPeg(peg, mark) : drawMark(mark));
  }

  /** @param {Response} choice */
  function choiceButton({ response, described }) {
    const props = {
      type: "button",
      "data-key": response,
      "aria-label": described,
      "aria-pressed": response === draft.response.value,
      onclick: () => (draft.response.value = response),
    };
    return h("button.choice", props, response);
  }

  return givenMarks(rules).length ? draft.marks.value.map(markButton) : choices.map(choiceButton);
}
