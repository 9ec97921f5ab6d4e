// The games that the browser keeps. Each has a key of its own, so no tab writes over another's.

import { go } from "../lib/address.js";
import { ask, Refusal } from "../lib/api.js";
import { plural } from "../lib/format.js";
import { keysUnder, lastWrite, load, remove, save, thisTab } from "../lib/store.js";

/** @import { Game, Standing, Turn } from "../lib/routes.js" */
/** @import { Row } from "./draft.js" */

/** @typedef {ReturnType<typeof summaryOf>} Summary */

/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {string} page The page that it is played on.
 * @property {string} link The game itself.
 * @property {string} name What the player has called it.
 * @property {number} changed When its last move was made.
 * @property {boolean} played Whether a move was made in this browser.
 * @property {string} origin The link that it was opened from.
 * @property {string} before The id of the game whose place it took.
 * @property {string[]} marks Keys of `MARKS`.
 * @property {string[]} redo The links that Undo has left, the latest last.
 * @property {Record<string, unknown>} extra What a page notes of it.
 * @property {Row | null} row
 * @property {Summary | null} summary What the service last said of it, for lists.
 * @property {{ guesses: number, exact: boolean } | null} lost What its choices cost, by the review.
 */

/**
 * What keeps a win from being a clean one.
 * @type {Record<string, string>}
 */
export const MARKS = {
  undo: "undo",
  hint: "hints",
  reveal: "revealed",
  replay: "secret met before",
  shared: "from a link",
  friend: "secret set here",
};

export const PAGES = ["play", "assist", "watch"];

/** @type {Kept} */
const BLANK = {
  id: "",
  page: "play",
  link: "",
  name: "",
  changed: 0,
  played: false,
  origin: "",
  before: "",
  marks: [],
  redo: [],
  extra: {},
  row: null,
  summary: null,
  lost: null,
};

/** @param {Turn} turn */
export const turnText = ({ guess, response }) => `${guess}=${response}`;

/**
 * @param {string[]} list
 * @param {string[]} start
 */
export const startsWith = (list, start) => start.every((item, index) => item === list[index]);

/** @param {Standing} standing */
const contestOf = ({ id, rounds, number, games, goes_on, title, summary, verdict }) => ({
  id,
  rounds,
  number,
  games: games.map(({ game }) => game),
  goesOn: goes_on,
  title,
  news: games.length ? verdict : summary,
});

/** @param {Game} game */
export const summaryOf = ({
  challenge,
  rules,
  turns,
  guesses,
  adversary,
  over,
  won,
  standing,
}) => ({
  challenge,
  board: rules.name,
  turns: turns.map(turnText),
  guesses,
  adversary,
  over,
  won,
  contest: standing ? contestOf(standing) : undefined,
});

/**
 * The rules, and all else that makes a game harder. Results are kept apart by it.
 * @param {Pick<Summary, "board" | "adversary" | "guesses">} summary
 */
export const boardOf = ({ board, adversary, guesses }) =>
  [board, adversary && "adversary", guesses && plural(guesses, "row")].filter(Boolean).join(", ");

/**
 * A game from the storage or from a file. A field of the wrong type is ignored.
 * @param {object} record
 * @returns {Kept | undefined}
 */
export function readKept(record) {
  /** @type {Record<string, unknown>} */
  const blank = BLANK;
  const fields = Object.entries(record).filter(
    ([key, value]) =>
      value !== null &&
      typeof value === typeof blank[key] &&
      Array.isArray(value) === Array.isArray(blank[key]),
  );
  /** @type {Kept} */
  const kept = { ...BLANK, ...Object.fromEntries(fields) };
  const { summary, lost } = kept;
  if (!(Array.isArray(summary?.turns) && typeof summary.board === "string")) kept.summary = null;
  if (summary?.contest && !Array.isArray(summary.contest.games)) kept.summary = null;
  if (typeof lost?.guesses !== "number") kept.lost = null;
  return kept.id && kept.link && PAGES.includes(kept.page) ? kept : undefined;
}

/** @param {string} id */
export const keptGame = (id) => readKept(load(`game.${id}`, {}));

/** All of them, the latest first. An effect that reads them runs again when one changes. */
export function keptGames() {
  lastWrite.value;
  return keysUnder("game.")
    .flatMap((key) => readKept(load(key, {})) ?? [])
    .sort((a, b) => b.changed - a.changed);
}

export const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");

/**
 * A game that is not yet kept.
 * @param {Partial<Kept>} fields
 * @returns {Kept}
 */
export const newKept = (fields) => ({ ...BLANK, id: newId(), changed: Date.now(), ...fields });

/**
 * Keep a game. Without an `id` it is a new one.
 * @param {Partial<Kept>} fields
 */
export function keepGame(fields) {
  const kept = newKept(fields);
  save(`game.${kept.id}`, kept);
  return kept;
}

/**
 * Change some fields, unless the game has moved on or gone since it was read.
 * @param {Kept} kept
 * @param {Partial<Kept>} fields
 */
export function amend({ id, link }, fields) {
  const now = keptGame(id);
  if (now?.link === link) keepGame({ ...now, ...fields });
}

/** @param {Kept} kept */
export const forget = ({ id }) => remove(`game.${id}`);

/**
 * Whether the player has put nothing into it.
 * @param {Kept} kept
 */
export const isEmpty = ({ summary, row, redo, origin, name, extra }) =>
  Boolean(summary && !summary.turns.length && !summary.over && !summary.contest) &&
  !(row || redo.length || origin || name || Object.keys(extra).length);

/**
 * The game that a page goes on with: this tab's, or else the last that any tab took up.
 * @param {string} page
 */
export const inHand = (page) =>
  keptGame(thisTab.load(`current.${page}`, "") || load(`current.${page}`, ""));

/** @param {Pick<Kept, "id" | "page">} kept */
export function takeUp({ id, page }) {
  thisTab.save(`current.${page}`, id);
  save(`current.${page}`, id);
}

/** @param {Pick<Kept, "id" | "page">} kept */
export function openKept(kept) {
  takeUp(kept);
  go(`#/${kept.page}`);
}

/**
 * The page that a game belongs on, given the one that it came by.
 * @param {Game} game
 * @param {string} page
 */
export const pageOf = ({ assisted }, page) => (assisted ? "assist" : page);

/**
 * Whether another kept game has told more of this one's secret than its own turns do.
 * @param {string} id
 * @param {Summary} own
 */
export const secretMet = (id, own) =>
  keptGames().some(
    ({ id: other, summary, page, marks }) =>
      other !== id &&
      summary?.challenge === own.challenge &&
      (summary.over ||
        page === "watch" ||
        marks.some((mark) => mark === "undo" || mark === "hint") ||
        !startsWith(own.turns, summary.turns)),
  );

/**
 * Ask for the summaries that are missing, as they are after a migration.
 * @param {AbortSignal} [stop]
 */
export async function summarise(stop) {
  for (const kept of keptGames().filter(({ summary }) => !summary)) {
    try {
      const game = await ask("game/open", { game: kept.link }, stop);
      amend(kept, { summary: summaryOf(game), page: pageOf(game, kept.page) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // Else it is listed as not opened.
    }
  }
}
