// What is said of a kept game beside its board: its marks, the way back to the one before, and
// that the browser may not keep it.

import { button, tag } from "../draw/controls.js";
import { keptGame, MARKS, openKept } from "../game/kept.js";
import { atRisk } from "../game/persistence.js";
import { h } from "../lib/dom.js";

/** @import { Kept } from "../game/kept.js" */
/** @import { GameState } from "../game/state.js" */

/** @param {Kept} kept */
export const marksOf = ({ marks }) =>
  h(
    "p.game-marks",
    Object.entries(MARKS).map(([mark, label]) => marks.includes(mark) && tag(label, "warm")),
  );

/** @param {GameState} state */
export function keptNote({ kept, game }) {
  const before = keptGame(kept.value.before);
  return [
    before &&
      h(
        ".kept-note",
        h("span", "The game before is among ", h("a", { href: "#/games" }, "your games"), "."),
        button("Back to it", () => openKept(before)),
      ),
    game.value.over &&
      atRisk.value &&
      h(
        "p.kept-note",
        h("span", "This browser may delete your games."),
        h("a", { href: "#/games" }, "How to keep them"),
      ),
  ];
}
