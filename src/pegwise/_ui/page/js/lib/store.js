// What the browser keeps between visits. The number in the prefix is the version of the format.
// After the prefix come these keys, each with its value as JSON:
//
//   game.ID, puzzle.LINK        a game (game/kept.js), and the work on a puzzle (game/puzzles.js)
//   files.words, files.weights  the texts of the files that links have needed, the latest first
//   current.PAGE                the id of that page's game; each tab also keeps its own
//   own.PAGE                    the board that the server last started with, to notice a new one
//   preview.PAGE                on the site, the last view of that page's game
//   results.RULES               what version 1 counted, which kept no finished games
//   set, colours                the player's own colours, and a game with those last chosen
//   suggested, guided           Assist's last ten suggestions, and whether the guide was met
//   help, suggest, strategy.PAGE, compared, name    the player's choices

import { signal, watch } from "./signals.js";

/** Whether something could not be written, because the storage is full or blocked. */
export const unsaved = signal(false);

/** Set anew whenever a value is written, by this tab or another. */
export const lastWrite = signal({});
// A page that Back has brought out of the browser's cache has missed the writes meanwhile.
for (const type of ["storage", "pageshow"]) addEventListener(type, () => (lastWrite.value = {}));

/**
 * @template T
 * @param {() => T} work Throws if the storage is full or blocked, or holds no JSON.
 */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

class Store {
  /**
   * What the browser has refused. It serves until the page is closed, and is offered again.
   * @type {Map<string, string>}
   */
  #refused = new Map();

  /**
   * @param {"localStorage" | "sessionStorage"} area
   * @param {string} prefix
   */
  constructor(area, prefix) {
    this.area = area;
    this.prefix = prefix;
  }

  /**
   * The kept value, of whatever type, or null.
   * @param {string} key
   * @returns {unknown}
   */
  read = (key) => {
    const text = () => this.#refused.get(key) ?? window[this.area].getItem(this.prefix + key);
    return attempt(() => JSON.parse(text() ?? "null")) ?? null;
  };

  /**
   * The kept value, or the fallback if there is none of its type.
   * @template T
   * @param {string} key
   * @param {T} fallback
   * @returns {T}
   */
  load = (key, fallback) => {
    const value = this.read(key);
    return value !== null && typeof value === typeof fallback ? /** @type {T} */ (value) : fallback;
  };

  /**
   * @param {string} key
   * @param {unknown} value
   */
  save = (key, value) => {
    this.#refused.set(key, JSON.stringify(value));
    this.#write();
  };

  /** @param {string} key */
  remove = (key) => {
    this.#refused.delete(key);
    attempt(() => window[this.area].removeItem(this.prefix + key));
    this.#write();
  };

  /** @param {string} start */
  keysUnder = (start) => {
    const written = (attempt(() => Object.keys(window[this.area])) ?? [])
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => key.slice(this.prefix.length));
    const keys = new Set([...written, ...this.#refused.keys()]);
    return [...keys].filter((key) => key.startsWith(start));
  };

  #write() {
    for (const [key, text] of this.#refused) {
      attempt(() => {
        window[this.area].setItem(this.prefix + key, text);
        this.#refused.delete(key);
      });
    }
    if (this !== lasting) return;
    unsaved.value = this.#refused.size > 0;
    lastWrite.value = {};
  }
}

const lasting = new Store("localStorage", "pegwise.2.");
export const { read, load, save, remove, keysUnder } = lasting;

/** Outlasts a reload, and is not seen by other tabs. */
export const thisTab = new Store("sessionStorage", "pegwise.2.");

export const version1 = new Store("localStorage", "pegwise.1.");

/**
 * A signal whose value survives a reload. Until it is changed nothing is kept, so Import can set it.
 * @template T
 * @param {string} key
 * @param {T} fallback
 */
export function stored(key, fallback) {
  const kept = signal(load(key, fallback));
  watch(
    () => kept.value,
    (value) => value !== load(key, fallback) && save(key, value),
  );
  return kept;
}
