// The rules of the board, and the keys.

import { givenMarks, prose } from "../draw/pegs.js";
import { shortcutsOn } from "../game/keyboard.js";
import { h } from "../lib/dom.js";
import { hasKeyboard } from "../lib/screen.js";
import { showDialog } from "./dialog.js";

/** @import { Rules } from "../lib/routes.js" */

/** @param {Rules} rules */
const aboutAGame = (rules) => [
  givenMarks(rules).length > 0 &&
    !rules.marks_in_slots &&
    h("p", "The small key pegs do not line up with the slots. They tell how many, never which."),
  h("p", "A padlock keeps its slot filled for your next guess."),
  h("a.quiet", { href: "#/guide" }, "Play a guided game"),
];

/**
 * @param {Rules} rules
 * @param {string} [more] How to play, on a page that has no game.
 */
export function showRules(rules, more) {
  /** @param {string[]} shortcut */
  const shortcut = ([keys, meaning]) => [
    h(
      "dt",
      keys.split(" ").map((key) => h("kbd", key)),
    ),
    h("dd", meaning),
  ];
  showDialog(
    "How to play",
    !more && h("p", "Find the secret in as few guesses as you can. Each guess gets a response."),
    h("p", prose(rules.instructions, rules)),
    more ? h("p", more) : aboutAGame(rules),
    hasKeyboard() && h("dl.shortcuts", shortcutsOn(rules).map(shortcut)),
  );
}
