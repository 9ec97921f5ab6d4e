// A grid for pencil marks: a column for each slot, in which a tap crosses a peg out or brings it back.

import { drawPeg, nameOf, plainPegs } from "../draw/pegs.js";
import { focusOn, h, live, times } from "../lib/dom.js";
import { ignoreRepeat } from "../lib/gestures.js";
import { signal } from "../lib/signals.js";

/** @import { Peg, Rules } from "../lib/routes.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const CAPTION = "Tap to cross out what a slot cannot be.";

/**
 * A mark is a slot, from 1, and a symbol. Column 0 stands for all slots.
 * @param {Rules} rules
 * @param {() => string[]} crossed
 * @param {() => string[]} fresh Those to point out.
 * @param {(crossed: string[]) => void} change
 */
export function pencilGrid(rules, crossed, fresh, change) {
  /** The one cell that Tab stops at. */
  const stop = signal("0 0");

  /**
   * @param {Peg} peg
   * @param {number} line
   * @param {number} column
   */
  function cell(peg, line, column) {
    const key = `${line} ${column}`;
    const slots = column ? [column] : times(rules.slots, (slot) => slot + 1);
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
      "aria-label": `No ${nameOf(peg)} in ${column ? `slot ${column}` : "any slot"}`,
      "aria-pressed": out,
      tabindex: key === stop.value ? 0 : -1,
      is: { everywhere: !column, fresh: column && fresh().includes(marks[0]) },
    };
    return h("button", { ...props, onclick, onkeydown }, drawPeg(peg));
  }

  const columns = rules.slots + 1;
  const heads = times(columns, (column) =>
    h("span", { "aria-hidden": true }, column ? `slot ${column}` : "all"),
  );
  const cells = () =>
    plainPegs(rules).map((peg, line) => times(columns, (column) => cell(peg, line, column)));
  return h(
    "figure.notes",
    h("figcaption", CAPTION),
    live(".pencil", () => [heads, cells()], { role: "group", "aria-label": "Pencil marks" }),
  );
}
