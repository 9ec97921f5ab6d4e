// The player's results on one board.

import { histogram } from "../draw/charts.js";
import { card } from "../draw/controls.js";
import { boardOf, summaryOf } from "../game/kept.js";
import { resultsOf } from "../game/results.js";
import { h } from "../lib/dom.js";
import { fixed, whole } from "../lib/format.js";
import { untracked } from "../lib/signals.js";

/** @import { GameState } from "../game/state.js" */

const SHORTEST_AXIS = 8;

/**
 * @param {ReturnType<typeof resultsOf>} results
 * @param {number | false} [marked] The length of win to point out.
 */
export const record = ({ won, played, helped, mean, worst, histogram: wins }, marked) => [
  h(
    ".figures",
    h("p", h("strong", whole(won)), ` won of ${whole(played)}`),
    won > 0 && h("p", h("strong", fixed(mean)), " guesses a win"),
  ),
  helped > 0 && h("p.note", `And ${whole(helped)} solved with undo or hints.`),
  won > 0 && histogram(wins, Math.max(SHORTEST_AXIS, worst), marked),
];

/** @param {string} link A game on the board. */
export const compareLink = (link) => h("a", { href: `#/compare/${link}` }, "Beside the strategies");

/** @param {GameState} state */
export function resultsPanel({ game, kept }) {
  const { won, turns, challenge } = game.value;
  const results = untracked(() => resultsOf(boardOf(summaryOf(game.value))));
  return card(
    "results",
    "Your results",
    compareLink(challenge),
    record(results, won && !kept.value.marks.length && turns.length),
    h("a", { href: "#/results" }, "All results, and your trend"),
  );
}
