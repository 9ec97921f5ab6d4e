// All that the player has in one file, to keep or to take to another browser.

import { Refusal } from "../lib/api.js";
import { keepFiles, keptFiles } from "../lib/files.js";
import { keysUnder, read, save } from "../lib/store.js";
import { isEmpty, keptGames, readKept } from "./kept.js";
import { mergeGames } from "./merge.js";
import { keptPuzzles, workOn } from "./puzzles.js";
import { readTally, tallies } from "./results.js";

/** @import { Need } from "../lib/files.js" */
/** @import { Outcome } from "./merge.js" */

const FORMAT = "pegwise-games";
const VERSION = 3;
/** Version 2 had only the games and the results. */
const READABLE = [2, VERSION];

/** @type {Need[]} */
const NEEDS = ["words", "weights"];
const FILE_KEYS = ["words_file", "allowed_file", "weights_file"];

/** The keys that have a part of the file to themselves, and those that suit only this browser. */
const NOT_A_SETTING = /^(game|results|puzzle|files|current|own|preview)\./;

export function exportAll() {
  const settings = keysUnder("").filter((key) => !NOT_A_SETTING.test(key));
  const archive = {
    format: FORMAT,
    version: VERSION,
    games: keptGames().filter((kept) => !isEmpty(kept)),
    results: tallies(),
    puzzles: Object.fromEntries(keptPuzzles().map(({ link }) => [link, read(`puzzle.${link}`)])),
    files: Object.fromEntries(NEEDS.map((need) => [need, keptFiles(need)])),
    settings: Object.fromEntries(settings.map((key) => [key, read(key)])),
  };
  return JSON.stringify(archive, null, 1);
}

/** @param {string} detail */
const refusal = (detail) => new Refusal({ detail, kind: "input" });

/**
 * @param {string} text
 * @returns {{ games: unknown[], [part: string]: unknown }}
 */
function readArchive(text) {
  const notOurs = refusal("This is not a file of games. Choose one that Export has written.");
  let archive;
  try {
    archive = JSON.parse(text);
  } catch {
    throw notOurs;
  }
  if (archive?.format !== FORMAT || !Array.isArray(archive.games)) throw notOurs;
  if (!READABLE.includes(archive.version))
    throw refusal("Another release of pegwise wrote this file. Open it with that one.");
  return archive;
}

/**
 * @param {unknown} part
 * @returns {[string, any][]} None, if it is missing or damaged.
 */
const entriesOf = (part) => (part instanceof Object ? Object.entries(part) : []);

/**
 * Of two copies the solved one stays, or else the one that was worked on last.
 * @param {[link: string, work: unknown]} puzzle
 * @returns {Outcome | "damaged"}
 */
function mergePuzzle([link, work]) {
  const { solved, changed } = Object(work);
  if (typeof solved !== "boolean" || typeof changed !== "number") return "damaged";
  const key = `puzzle.${link}`;
  const isNew = read(key) === null;
  const own = workOn(link);
  const further = solved === own.solved ? changed > own.changed : solved;
  if (isNew || further) save(key, work);
  if (isNew) return "added";
  return further ? "updated" : "known";
}

/**
 * This browser's own files stay first, in case there is no room for all.
 * @param {Need} need
 * @param {unknown} brought
 */
function mergeFiles(need, brought) {
  const readable = entriesOf(brought)
    .map(([, files]) => entriesOf(files))
    .map((files) =>
      files.filter(([key, text]) => FILE_KEYS.includes(key) && typeof text === "string"),
    )
    .filter((files) => files.length)
    .map((files) => Object.fromEntries(files));
  for (const files of [...keptFiles(need), ...readable].reverse()) keepFiles(need, files);
}

/**
 * Add what a file holds to what is kept, and say what came of each game and puzzle. Throws a
 * `Refusal`.
 * @param {string} text
 */
export function importAll(text) {
  const { games, results, puzzles, files, settings } = readArchive(text);
  const readable = games.flatMap((game) => readKept(Object(game)) ?? []);
  const damaged = Array(games.length - readable.length).fill("damaged");
  /** @type {Record<"game" | "puzzle", (Outcome | "damaged")[]>} */
  const outcomes = {
    game: [...mergeGames(readable), ...damaged],
    puzzle: entriesOf(puzzles).map(mergePuzzle),
  };
  for (const [board, tally] of entriesOf(results))
    if (read(`results.${board}`) === null) save(`results.${board}`, readTally(Object(tally)));
  for (const need of NEEDS) mergeFiles(need, Object(files)[need]);
  for (const [key, value] of entriesOf(settings))
    if (!NOT_A_SETTING.test(key) && read(key) === null) save(key, value);
  return outcomes;
}
