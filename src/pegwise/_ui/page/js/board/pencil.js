// A grid for pencil marks: a line for each slot, in which a tap crosses a peg out or brings it back.

import { drawPeg, nameOf, plainPegs } from "../draw/pegs.js";
import { focusOn, h, live, times } from "../lib/dom.js";
import { ignoreRepeat } from "../lib/gestures.js";
import { signal } from "../lib/signals.js";

/** @import { Peg, Rules } from "../lib/routes.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * A mark is a slot, from 1, and a symbol. Line 0 stands for all slots.
 * @param {Rules} rules
 * @param {() => string[]} crossed
 * @param {() => string[]} fresh Those to point out.
 * @param {(crossed: string[]) => void} change
 */
export function pencilGrid(rules, crossed, fresh, change) {
  const pegs = plainPegs(rules);
  /** The one cell that Tab stops at. */
  const stop = signal("0 0");

  /**
   * @param {number} line
   * @param {Peg} peg
   * @param {number} column
   */
  function cell(line, peg, column) {
    const key = `${line} ${column}`;
    const slots = line ? [line] : times(rules.slots, (slot) => slot + 1);
    const marks = slots.map((slot) => slot + peg.symbol);
    const out = marks.every((mark) => crossed().includes(mark));
    function onclick() {
      ignoreRepeat();
      stop.value = key;
      const others = crossed().filter((mark) => !marks.includes(mark));
      change(out ? others : [...others, ...marks]);
    }
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      if (!Object.hasOwn(ARROWS, event.key)) return;
      event.preventDefault();
      event.stopPropagation();
      const [down, right] = ARROWS[event.key];
      focusOn(`.pencil [data-key="${line + down} ${column + right}"]`);
      stop.value = document.activeElement?.getAttribute("data-key") ?? key;
    }
    const props = {
      "data-key": key,
      "aria-label": `No ${nameOf(peg)} in ${line ? `slot ${line}` : "any slot"}`,
      "aria-pressed": out,
      tabindex: key === stop.value ? 0 : -1,
      is: { fresh: line && fresh().includes(marks[0]) },
    };
    return h("button", { ...props, onclick, onkeydown }, drawPeg(peg));
  }

  return live(
    ".pencil",
    () =>
      times(rules.slots + 1, (line) => [
        h("span", { "aria-hidden": true }, line || "all"),
        pegs.map((peg, column) => cell(line, peg, column)),
      ]),
    { role: "group", "aria-label": "Pencil marks", "--across": pegs.length },
  );
}
