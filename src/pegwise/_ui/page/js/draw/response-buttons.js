// The keys with which a response is tapped in.

import { h } from "../lib/dom.js";
import { drawMark, drawPeg, givenMarks } from "./pegs.js";

/** @import { Mark, Peg, Response, Rules } from "../lib/routes.js" */
/** @import { Signal } from "../lib/signals.js" */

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
    /** @type {Mark[]} */
    const cycle = ["none", ...givenMarks(rules)];
    const next = cycle[(cycle.indexOf(mark) + 1) % cycle.length];
    const peg = rules.marks_in_slots && pegs[slot];
    const props = {
      type: "button",
      "data-key": `mark ${slot}`,
      "aria-label": `${peg ? `Letter ${slot + 1}, ${peg.name}` : `Key peg ${slot + 1}`}: ${rules.marks[mark] ?? mark}`,
      onclick: () => (draft.marks.value = draft.marks.value.with(slot, next)),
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
