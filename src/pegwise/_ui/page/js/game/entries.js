// Each link of a match or a challenge is a kept game of its own. To the player they are one entry.

import { keptGames, startsWith } from "./kept.js";

/** @import { Kept } from "./kept.js" */

/**
 * @typedef {object} Entry
 * @property {Kept} latest The game that has gone furthest, which stands for all.
 * @property {Kept[]} games That one, and those that led to it.
 */

/**
 * Whether the one game has come of the other, by a link that went to a friend and back.
 * @param {Kept} later
 * @param {Kept} earlier
 */
function follows({ summary: now }, { summary: then, played }) {
  if (!(now?.contest && then?.contest) || now.contest.id !== then.contest.id) return false;
  // Many friends may answer one challenge, and each one's game is their own.
  if (!then.contest.rounds && (played || then.over)) return false;
  return (
    startsWith(now.contest.games, then.contest.games) &&
    (now.contest.number > then.contest.number || startsWith(now.turns, then.turns))
  );
}

/** @type {((kept: Kept) => unknown)[]} */
const MEASURES_OF_PROGRESS = [
  ({ summary }) => summary?.contest?.number,
  ({ summary }) => summary?.turns.length,
  ({ summary }) => summary?.over,
  ({ played }) => played,
];

/**
 * @param {Kept} a
 * @param {Kept} b
 */
const furthestFirst = (a, b) =>
  MEASURES_OF_PROGRESS.map((of) => Number(of(b) ?? 0) - Number(of(a) ?? 0)).find(Boolean) ?? 0;

/** @param {Kept[]} games */
function contestsAmong(games) {
  /** @type {Entry[]} */
  const contests = [];
  for (const kept of games.filter(({ summary }) => summary?.contest).sort(furthestFirst)) {
    const contest = contests.find(({ latest }) => follows(latest, kept));
    if (contest) contest.games.push(kept);
    else contests.push({ latest: kept, games: [kept] });
  }
  return contests;
}

/** All the kept games, the latest first. A game that was opened from a match's score is part of it. */
export function keptEntries() {
  const games = keptGames();
  const entries = contestsAmong(games);
  for (const kept of games.filter(({ summary }) => !summary?.contest)) {
    const match = entries.find(({ latest }) => latest.summary?.contest?.games.includes(kept.link));
    if (match && !kept.played) match.games.push(kept);
    else entries.push({ latest: kept, games: [kept] });
  }
  return entries.sort((a, b) => b.latest.changed - a.latest.changed);
}

/**
 * Where its match or challenge has got to. Any other game is its own latest.
 * @param {Kept | undefined} kept
 */
export function latestOf(kept) {
  if (!kept?.summary?.contest) return kept;
  return contestsAmong(keptGames()).find(({ games }) => games.some(({ id }) => id === kept.id))
    ?.latest;
}
