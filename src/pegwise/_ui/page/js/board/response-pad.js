// Entering the response that someone else gave: by tapping key pegs, or by choosing it.

import { responseButtons } from "../draw/response-buttons.js";
import { h, live } from "../lib/dom.js";

/** @import { GameState } from "../game/state.js" */
/** @import { Query } from "../lib/queries.js" */
/** @import { Reading, Response } from "../lib/routes.js" */

/**
 * @param {GameState} state
 * @param {Query<Reading>} reading
 */
export function responsePad({ game, draft }, reading) {
  /** @type {Response[]} */
  let choices = [];
  return live(
    ".response-pad",
    () => {
      choices = reading.value.data?.choices ?? choices;
      return [
        h("small", "Tap in the response that it got"),
        h(".line", responseButtons(game.value.rules, draft.pegs.value, draft, choices)),
      ];
    },
    { role: "group", "aria-label": "Response" },
  );
}
