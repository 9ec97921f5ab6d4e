// Results: the player's record on each board, and the trend of the guesses lost.

import { card } from "../draw/controls.js";
import { summarise } from "../game/kept.js";
import { boardsPlayed, resultsOf, reviewLatest } from "../game/results.js";
import { h, live, spoken } from "../lib/dom.js";
import { fixed, plural, roughly, sum } from "../lib/format.js";
import { fixedResult } from "../lib/queries.js";
import { compareLink, record } from "../panels/results.js";

/** @import { Finished } from "../game/results.js" */

/** With more bars than this, their figures would run together. */
const MOST_NUMBERED = 8;

/** @param {Finished[]} games */
function trend(games) {
  const reviewed = games.flatMap(({ lost, marks }) => (lost ? { ...lost, marks } : []));
  if (!reviewed.length) return null;
  const losses = reviewed.map(({ guesses }) => guesses);
  const most = Math.max(1, ...losses);
  const allExact = reviewed.every(({ exact }) => exact);
  const mean = roughly(allExact, fixed(sum(losses) / losses.length));
  const bars = reviewed.map(({ guesses, exact, marks }) => {
    const text = roughly(exact, fixed(guesses));
    return h(
      "li",
      { "--share": guesses / most, is: { helped: marks.length }, title: text },
      reviewed.length <= MOST_NUMBERED ? h("small", text) : spoken(text),
      h("i"),
    );
  });
  return h(
    "figure.trend",
    h("h3", "Guesses lost by your choices"),
    h("ol", bars),
    h(
      "figcaption.note",
      `${mean} a game over your last ${plural(reviewed.length, "game")}, the latest on the right. `,
      "Luck is left out, and lower is better.",
      reviewed.some(({ marks }) => marks.length) && " A pale bar had undo, hints or a reveal.",
    ),
  );
}

/** @param {string} board */
function boardCard(board) {
  const results = resultsOf(board);
  const last = results.latest.at(-1);
  const link = last && compareLink(last.summary.challenge);
  return card("results", board, link, record(results), trend(results.latest));
}

function cards() {
  const boards = boardsPlayed();
  return boards.length
    ? boards.map(boardCard)
    : h("p.card", h("span", "No results yet. ", h("a", { href: "#/play" }, "Play a game")));
}

export function resultsPage() {
  fixedResult((stop) => summarise(stop).then(() => reviewLatest(stop)));
  return h(
    "article.article.games-page",
    h(
      "header",
      h("h1", "Your results"),
      h(
        "p",
        "A win counts if it had no undo, hint or reveal. Each kind of board has its own record.",
      ),
      h("a", { href: "#/games" }, "Your games"),
    ),
    live(".result-cards", cards),
  );
}
