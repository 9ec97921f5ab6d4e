// What the browser keeps of each puzzle. Every change is made to what the storage holds just then,
// so two tabs work on the same puzzle, and neither writes over the other.

import { keysUnder, lastWrite, load, save } from "../lib/store.js";

/** @import { Row } from "./draft.js" */

/**
 * @typedef {object} Work
 * @property {string} title
 * @property {number} changed
 * @property {string[][]} marks The pencil marks after each of the latest acts, for Undo.
 *   The mark `2a` is no `a` in slot 2.
 * @property {(Partial<Work> | null)[]} cleared For the same acts: what else each took away.
 * @property {Row | null} row The answer so far.
 * @property {number} told How many steps are on view.
 * @property {number} hints How many were asked for.
 * @property {boolean} revealed Whether the whole solution was asked for.
 * @property {boolean} solved
 */

/** @type {Work} */
const BLANK = {
  title: "",
  changed: 0,
  marks: [],
  cleared: [],
  row: null,
  told: 0,
  hints: 0,
  revealed: false,
  solved: false,
};
const PREFIX = "puzzle.";

/**
 * An effect that reads it runs again when it changes. A field of the wrong type is ignored.
 * @param {string} link
 * @returns {Work}
 */
export function workOn(link) {
  lastWrite.value;
  /** @type {Record<string, unknown>} */
  const blank = BLANK;
  const fields = Object.entries(load(PREFIX + link, {}));
  const work = {
    ...BLANK,
    ...Object.fromEntries(fields.filter(([key, value]) => typeof value === typeof blank[key])),
  };
  return {
    ...work,
    marks: [work.marks].flat().filter(Array.isArray),
    cleared: [work.cleared].flat(),
  };
}

/**
 * @param {string} link
 * @param {Partial<Work>} fields
 */
export const keepWork = (link, fields) =>
  save(PREFIX + link, { ...workOn(link), ...fields, changed: Date.now() });

/** Those that were worked on, the latest first. */
export function keptPuzzles() {
  lastWrite.value;
  return keysUnder(PREFIX)
    .map((key) => key.slice(PREFIX.length))
    .map((link) => ({ ...workOn(link), link }))
    .sort((a, b) => b.changed - a.changed);
}
