// The word lists and weights that links only name. The back end keeps no state, so the page keeps
// the files that it was given, and sends them whenever they are asked for.

import { load, save } from "./store.js";

/** @typedef {"words" | "weights"} Need */
/** @typedef {{ words_file?: string, allowed_file?: string, weights_file?: string }} Files */

/** The characters of each kind that outlast the page. The games need the rest of the storage. */
const ROOM = 600_000;

/** @type {Record<Need, Files[]>} */
const thisVisit = { words: [], weights: [] };

/**
 * The latest first.
 * @param {Need} need
 * @returns {Files[]}
 */
export function keptFiles(need) {
  /** @type {Files[]} */
  const stored = Object.values(load(`files.${need}`, []));
  const texts = [...thisVisit[need], ...stored].map((files) => JSON.stringify(files));
  return [...new Set(texts)].map((text) => JSON.parse(text));
}

/**
 * @param {Need} need
 * @param {Files} files
 */
export function keepFiles(need, files) {
  thisVisit[need].unshift(files);
  /** @type {Files[]} */
  const lasting = [];
  for (const each of keptFiles(need))
    if (JSON.stringify([...lasting, each]).length <= ROOM) lasting.push(each);
  save(`files.${need}`, lasting);
}
