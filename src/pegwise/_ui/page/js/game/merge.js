// Adding what another browser, or this one at another time, has kept.

import { keepGame, keptGame, keptGames, startsWith } from "./kept.js";

/** @import { Kept } from "./kept.js" */

/** @typedef {"added" | "updated" | "known"} Outcome */

/**
 * Whether the one copy of a game has gone further: to the end, or by the same turns and more.
 * @param {Kept} one
 * @param {Kept} other
 */
function isFurther({ summary: one }, { summary: other }) {
  if (!(one && other) || other.over) return false;
  return one.over || (one.turns.length > other.turns.length && startsWith(one.turns, other.turns));
}

/**
 * The copy that stays has the other's name and notes, and its marks unless the game is over.
 * @param {Kept} stays
 * @param {Kept} goes
 * @returns {Kept}
 */
const joined = (stays, goes) => ({
  ...stays,
  name: stays.name || goes.name,
  played: stays.played || goes.played,
  marks: stays.summary?.over ? stays.marks : [...new Set([...stays.marks, ...goes.marks])],
  extra: { ...goes.extra, ...stays.extra },
});

/**
 * Keep whichever copy has gone further. If they went different ways, keep both.
 * @param {Kept} brought
 * @param {Kept | undefined} own
 * @returns {Outcome}
 */
function mergeWith(brought, own) {
  if (!own) {
    keepGame(brought);
    return "added";
  }
  if (isFurther(brought, own)) {
    keepGame({ ...joined(brought, own), id: own.id });
    return "updated";
  }
  if (own.link === brought.link || isFurther(own, brought)) {
    keepGame(joined(own, brought));
    return "known";
  }
  // The id is not drawn at random, so that the next import finds this copy again.
  const id = `${brought.id}+`;
  const secondResult = own.page === "play" && own.summary?.over;
  const marks = secondResult ? [...brought.marks, "replay"] : brought.marks;
  return mergeWith({ ...brought, id, origin: "", marks }, keptGame(id));
}

/**
 * @param {Kept[]} games
 * @returns {Outcome[]}
 */
export function mergeGames(games) {
  const before = keptGames();
  /** @param {Kept} kept The same link, opened in two browsers, has two ids. */
  const copyOf = ({ id, origin }) =>
    keptGame(id) ?? keptGame(before.find((own) => origin && own.origin === origin)?.id ?? "");
  const strangers = games.filter((kept) => !copyOf(kept));
  const copies = games.filter((kept) => !strangers.includes(kept));
  const outcomes = copies.map((kept) => mergeWith(kept, copyOf(kept)));
  const byLink = new Map(keptGames().map((own) => [own.link, own]));
  return [...outcomes, ...strangers.map((kept) => mergeWith(kept, byLink.get(kept.link)))];
}
