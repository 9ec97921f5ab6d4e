// Playing by keyboard. The tools use keys that can never be a board's symbols.

import { hasEitherOr, isTile, plainPegs } from "../draw/pegs.js";
import { focusOn } from "../lib/dom.js";
import { pageLeft } from "../lib/queries.js";

/** @import { Rules } from "../lib/routes.js" */
/** @import { Draft } from "./draft.js" */
/** @import { GameState } from "./state.js" */

const NUMBERS = [..."1234567890"];
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/**
 * Each key that places a peg. A peg has its symbol. Unless the pegs spell words, the first ten
 * also have their numbers, and a peg that no keyboard shows has a letter that is free.
 * @param {Rules} rules
 */
export function pegKeys(rules) {
  const pegs = plainPegs(rules);
  const keys = new Map(pegs.map((peg) => [peg.symbol.toLowerCase(), peg]));
  if (pegs.every(isTile)) return keys;
  const free = LETTERS.filter((letter) => !keys.has(letter));
  const numbers = NUMBERS.some((number) => keys.has(number)) ? [] : NUMBERS;
  for (const [index, peg] of pegs.entries()) {
    const letter = /^[ -~]$/.test(peg.symbol) ? undefined : free.shift();
    for (const key of [letter, numbers[index]]) if (key) keys.set(key, peg);
  }
  return keys;
}

/**
 * The keys that do something on a board, and what.
 * @param {Rules} rules
 */
export function shortcutsOn(rules) {
  const typed = [...pegKeys(rules)].filter(([key]) => /^[ -~]$/.test(key));
  const first = typed.filter(([, peg]) => peg === typed[0][1]).map(([key]) => key);
  return [
    [first.join(" "), "and so on: place a peg"],
    ["← →", "choose a slot"],
    ["Backspace", "take a peg out"],
    ["Enter", "play the row"],
    ["#", "hold the peg just placed for the next row"],
    ["=", "fill the row with the next peg"],
    ...(hasEitherOr(rules) ? [["[", "join the next two pegs"]] : []),
    ["Ctrl+Z", "undo a turn"],
    ["Ctrl+Y", "redo it"],
  ];
}

/**
 * @param {Draft} draft
 * @param {string} key
 */
function actionFor(draft, key) {
  const peg = pegKeys(draft.rules).get(key.toLowerCase());
  if (peg) return () => draft.pick(peg);
  function hold() {
    const pegs = draft.pegs.value;
    const slot = [draft.cursor.value, draft.changed].find((each) => pegs[each]);
    draft.toggleHold(slot ?? pegs.findLastIndex(Boolean));
  }
  return {
    ArrowLeft: () => draft.select(Math.max(draft.cursor.value, 0) - 1),
    ArrowRight: () => draft.select(draft.cursor.value + 1),
    Backspace: () => draft.erase(),
    Delete: () => draft.erase(),
    "#": hold,
    "=": () => draft.arm("fill"),
    "[": hasEitherOr(draft.rules) ? () => draft.arm("either") : undefined,
  }[key];
}

/**
 * Listen until the page is left. `enter` is what the Enter key does.
 * @param {GameState} state
 * @param {() => unknown} enter
 */
export function listenForKeys(state, enter) {
  /** @param {KeyboardEvent} event */
  function handle(event) {
    const { key } = event;
    const target = /** @type {Element} */ (event.target);
    if (
      document.querySelector("dialog[open]") ||
      target.closest("input:not([type=checkbox]), select, textarea")
    )
      return;
    const command = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const action = !command && actionFor(state.draft, key);
    const chord = command && key.toLowerCase();
    if (chord === "y" || (chord === "z" && event.shiftKey)) state.redo();
    else if (chord === "z") state.undo();
    else if (key === "Enter" && !target.closest("a, summary, button:not(.hole)")) enter();
    else if (action) {
      // With the focus on the row, Enter plays it rather than pressing some other button again.
      focusOn(".draft");
      state.enqueue(action);
    } else return;
    event.preventDefault();
  }
  addEventListener("keydown", handle, { signal: pageLeft() });
}
