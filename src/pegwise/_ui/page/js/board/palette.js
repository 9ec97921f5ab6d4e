// The pegs to pick from. Each shows what the responses have told of it, where the rules say.

import { drawPeg, nameOf, pegsOf } from "../draw/pegs.js";
import { pegKeys } from "../game/keyboard.js";
import { h, live, times } from "../lib/dom.js";
import { dragging } from "./drag.js";

/** @import { GameState } from "../game/state.js" */
/** @import { Peg, Rules } from "../lib/routes.js" */

const MOST_IN_A_LINE = 7;

/**
 * The rules' rows of pegs. A single row that is too long to tap is folded.
 * @param {Rules} rules
 */
function linesOf(rules) {
  const rows = rules.keyboard.map((row) => row.flatMap((symbol) => pegsOf(rules, symbol)));
  if (rows.length > 1) return rows;
  const [pegs] = rows;
  const count = Math.ceil(pegs.length / MOST_IN_A_LINE);
  const length = Math.ceil(pegs.length / count);
  return times(count, (line) => pegs.slice(line * length, (line + 1) * length));
}

/** @param {GameState} state */
export function palette(state) {
  const { game, draft } = state;
  return live(
    ".palette",
    () => {
      const { rules, known } = game.value;
      const lines = linesOf(rules);
      const letters = [...pegKeys(rules)].filter(([key]) => /^[a-z]$/.test(key));
      /** @param {Peg} peg */
      const key = (peg) => {
        const mark = known[peg.symbol];
        const [letter] =
          letters.find(([key, its]) => its === peg && key !== peg.symbol.toLowerCase()) ?? [];
        const props = {
          "aria-keyshortcuts": letter,
          "data-key": peg.symbol,
          "aria-label": nameOf(peg) + (mark ? `: ${rules.marks[mark] ?? mark}` : ""),
          onclick: () => state.enqueue(() => draft.pick(peg)),
          onpointerdown: dragging(peg, (slot) => slot !== null && draft.put(slot, peg)),
        };
        return h("button.draggable", props, drawPeg(peg, mark));
      };
      return lines.map((line) => h(".line", { "--across": lines[0].length }, line.map(key)));
    },
    { role: "group", "aria-label": "Pegs" },
  );
}
