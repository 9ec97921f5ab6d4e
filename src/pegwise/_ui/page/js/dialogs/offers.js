// What the chooser offers: each board under what a player has or wants, in a player's words.

import { ownSet } from "../game/state.js";
import { capital } from "../lib/format.js";

/** @import { About, Game } from "../lib/routes.js" */

/**
 * @typedef {object} Offer
 * @property {string} name
 * @property {string} kind
 * @property {string} title
 * @property {string} summary
 * @property {string[]} options The fields that it takes.
 * @property {number | null} [colours] How many it has.
 * @property {string} [game] Its link, if no name makes it.
 */

export const ANY_SIZE = "any size";
export const OTHER_SET = "other set";

/** Each kind's title and summary. */
export const KINDS = {
  pegs: ["Pegs", "The classic game, big or small"],
  box: ["A boxed set", "To match the set that I have"],
  numbers: ["Numbers", "A lock, or Bulls and Cows"],
  words: ["Words", "The daily word, and others"],
  other: ["Something else", "A board from a file or a link"],
};

/**
 * Each board's kind, title and summary. One that is not here is listed as the service describes it.
 * @type {Record<string, string[]>}
 */
const WORDS = {
  classic: ["pegs", "Classic", "4 pegs, 6 colours. Start here"],
  solvemind: ["pegs", "Harder", "4 pegs, 8 colours"],
  super: ["pegs", "Hardest", "5 pegs, 8 colours"],
  original: ["box", "The 1970s box", "4 pegs, 6 colours with black and white"],
  modern: ["box", "Today's box", "4 pegs, 8 colours, red and white key pegs"],
  "super-mastermind": ["box", "Super or Deluxe", "5 pegs, 8 colours"],
  kids: ["box", "The children's box", "3 pegs, 6 colours"],
  lock: ["numbers", "A lock", "3 digits, which may repeat"],
  bulls: ["numbers", "Bulls and Cows", "4 digits, all different"],
  daily: ["words", "The daily word", "Six tries. A common word is likelier"],
  words: ["words", "Any word", "5 letters, each marked, and no limit on tries"],
  jotto: ["words", "Jotto", "You are told only how many letters are right"],
};

/** The fields that a kind would only be muddled by. */
const LEFT_OUT = /** @type {Record<string, string[]>} */ ({
  pegs: ["colours", "key_pegs"],
  box: ["colours", "symbols"],
  numbers: ["symbols"],
});

/**
 * @param {Game} game The one in play.
 * @param {About} about
 * @returns {Offer[]}
 */
export function offersFor({ rules, challenge }, { boards, own, limits }) {
  const order = Object.keys(WORDS);
  const named = boards
    .map((board) => {
      const [kind, title, summary] = WORDS[board.name] ?? [
        "other",
        capital(board.name),
        board.summary,
      ];
      const options = board.options.filter((option) => !LEFT_OUT[kind]?.includes(option));
      return { ...board, kind, title, summary, options };
    })
    .sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  /** @param {string} kind */
  const sized = (kind) => [
    ...(named.find((offer) => offer.kind === kind)?.options ?? []),
    "slots",
    "count",
  ];
  const set = ownSet();
  const linked = [
    set && { ...set, kind: "box", name: "your set" },
    own && { ...own, kind: "other", summary: "As the server was started" },
    !rules.options && {
      name: rules.name,
      kind: "other",
      game: challenge,
      summary: "The board in play",
    },
  ].filter((offer) => !!offer);
  return [
    ...named,
    {
      name: ANY_SIZE,
      kind: "pegs",
      title: "Any size",
      summary: `Up to ${limits.slots} pegs and ${limits.colours} colours`,
      options: sized("pegs"),
    },
    ...new Map(
      linked.map((offer) => [offer.name, { ...offer, title: capital(offer.name), options: [] }]),
    ).values(),
    {
      name: OTHER_SET,
      kind: "box",
      title: "Another set",
      summary: "Name its colours yourself",
      options: [...sized("box"), "colours"],
    },
  ];
}

/**
 * The offer that made a game, and its size as the chooser's fields have it.
 * @param {Game} game
 * @param {Offer[]} offers
 */
export function offerOf({ rules }, offers) {
  const { board = rules.name, colours } = rules.options ?? {};
  const [, slots, count] = board.match(/^(\d+)x(\d+)$/) ?? [];
  const named = offers.find(({ name }) => name === board);
  if (colours) return { name: OTHER_SET, slots: rules.slots, count: count ?? named?.colours };
  return slots ? { name: ANY_SIZE, slots, count } : { name: board, slots: 4, count: 6 };
}
