// More: the pages that a phone's masthead has no room for.

import { h } from "../lib/dom.js";

const PLACES = [
  ["games", "Games", "Go back to a game that you have played."],
  ["results", "Your results", "See how often you win, and how soon."],
  ["guide", "How to play", "Play a first game, with a guide."],
  ["learn", "Learn", "Find out what makes a guess a good one."],
  ["watch", "Watch", "Set a secret, and watch the computer crack it."],
  ["compare", "Compare", "See which strategy wins soonest."],
];

/** @param {string[]} place */
const entry = ([page, title, summary]) =>
  h("li", h("a.card", { href: `#/${page}` }, h("b", title), h("small", summary)));

export const morePage = () =>
  h("article.article.more-page", h("h1.spoken", "More"), h("ul", PLACES.map(entry)));
