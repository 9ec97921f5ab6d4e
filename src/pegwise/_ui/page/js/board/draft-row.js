// The row of the board that is being composed.

import { icon } from "../draw/controls.js";
import { drawPeg, nameOf } from "../draw/pegs.js";
import { markKey } from "../draw/response-buttons.js";
import { h, live } from "../lib/dom.js";
import { dragging } from "./drag.js";

/** @import { GameState } from "../game/state.js" */
/** @import { Peg } from "../lib/routes.js" */

/**
 * @param {GameState} state
 * @param {string} [label] What to call it, if not by its number.
 */
export function draftRow({ game, draft }, label) {
  /** @type {(Peg | null)[]} */
  let drawn = [];

  /**
   * Where the marks belong to the slots and someone else gives them, a full row takes them by taps.
   * @param {Peg | null} peg
   * @param {number} index
   */
  function hole(peg, index) {
    const { rules, assisted } = game.value;
    const place = { "data-key": `slot ${index}`, "data-slot": index };
    if (peg && assisted && rules.marks_in_slots && !draft.missing) {
      const props = { ...place, ...markKey(rules, draft.marks, index, peg) };
      return h("button.hole", props, drawPeg(peg, draft.marks.value[index]));
    }
    const chosen = index === draft.cursor.value;
    /** @param {number | null} to */
    const drop = (to) => (to === null ? draft.put(index, null) : draft.swap(index, to));
    const props = {
      ...place,
      "aria-label": `Slot ${index + 1}: ${peg ? nameOf(peg) : "empty"}`,
      "aria-current": chosen,
      is: { placed: peg && peg !== drawn[index], draggable: peg },
      onpointerdown: peg ? dragging(peg, drop) : undefined,
      onclick: () => (chosen && peg ? draft.put(index, null) : draft.select(index)),
    };
    return h("button.hole", props, peg && drawPeg(peg));
  }

  /**
   * @param {Peg | null} peg
   * @param {number} index
   */
  function slot(peg, index) {
    const held = Boolean(draft.held.value[index]);
    const hold = {
      "data-key": `hold ${index}`,
      "aria-label": `Hold slot ${index + 1} for the next row`,
      "aria-pressed": held,
      title: "Hold for the next row",
      disabled: !peg,
      onclick: () => draft.toggleHold(index),
    };
    return h(
      "span.slot",
      hole(peg, index),
      !game.value.assisted && h("button.hold", hold, icon("hold")),
    );
  }

  return live(
    "li.row.draft",
    () => {
      const { turns, guesses } = game.value;
      const number = (draft.editing.value ?? turns.length) + 1;
      const slots = draft.pegs.value.map(slot);
      drawn = draft.pegs.value;
      const remark = draft.suggested.value
        ? "best guess"
        : guesses && `${guesses - turns.length} left`;
      return [
        h("span.number", number),
        h("span.code", { role: "group", "aria-label": label ?? `Row ${number}` }, slots),
        h("span.end", remark && h("small", remark)),
      ];
    },
    { tabindex: -1, "data-key": "draft" },
  );
}
