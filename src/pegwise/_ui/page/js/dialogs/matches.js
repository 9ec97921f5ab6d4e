// Which peg of a guess matched which peg of the secret.

import { showing } from "../draw/controls.js";
import { drawCode, drawMark, prose } from "../draw/pegs.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { answerTo } from "../lib/queries.js";
import { showDialog } from "./dialog.js";

/** @import { GameState } from "../game/state.js" */
/** @import { Match, Score, Turn } from "../lib/routes.js" */

/**
 * @param {number} slots
 * @param {Match[]} matches
 */
function matchLines(slots, matches) {
  /** @param {Match} match */
  const line = ({ slot, secret_slot: to, mark }) =>
    to !== null &&
    h("path", {
      "data-mark": mark,
      d: `M${to + 0.5} 0C${to + 0.5} .6 ${slot + 0.5} .4 ${slot + 0.5} 1`,
    });
  return h(
    "svg.match-lines",
    { viewBox: `0 0 ${slots} 1`, preserveAspectRatio: "none", "aria-hidden": true },
    matches.map(line),
  );
}

/**
 * @param {GameState} state
 * @param {string} secret
 * @param {Turn} turn
 */
export function showMatches(state, secret, { guess }) {
  const { rules, challenge } = state.game.peek();
  /** @param {Score} score */
  const draw = ({ described, matches }) => [
    h(
      ".matching",
      { "--slots": rules.slots },
      h("small", "Secret"),
      drawCode(rules, secret),
      matchLines(rules.slots, matches),
      drawCode(rules, guess),
      h("small", "Guess"),
    ),
    h("p.summary", `${capital(described)}.`),
    h(
      "ul.matches",
      matches.map(({ mark, text }) => h("li", drawMark(mark), h("span", prose(text, rules)))),
    ),
  ];
  showDialog(
    "Which matched which",
    showing(
      answerTo(() => ["score", { game: challenge, secret, guess }]),
      draw,
    ),
  );
}
