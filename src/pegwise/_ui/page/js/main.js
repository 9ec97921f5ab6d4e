// Shows the page that the address names.

import { migrate } from "./game/migrate.js";
import { persistWhenNeeded } from "./game/persistence.js";
import { address } from "./lib/address.js";
import { away, Refusal } from "./lib/api.js";
import { dynamic, h, render, shownIf } from "./lib/dom.js";
import { dropSlips } from "./lib/gestures.js";
import { dropQuestions } from "./lib/queries.js";
import { signal } from "./lib/signals.js";
import { unsaved } from "./lib/store.js";
import { comparePage } from "./pages/compare.js";
import { gamesPage } from "./pages/games.js";
import { guidePage } from "./pages/guide.js";
import { learnPage } from "./pages/learn.js";
import { morePage } from "./pages/more.js";
import { assistPage, playPage, sharedPage } from "./pages/play.js";
import { puzzlesPage } from "./pages/puzzles.js";
import { resultsPage } from "./pages/results.js";
import { secretPage } from "./pages/secret.js";
import { watchPage } from "./pages/watch.js";
import { worksheetPage } from "./pages/worksheet.js";

/** @import { Child } from "./lib/dom.js" */

/** @type {Record<string, [title: string, draw: (rest: string) => Child]>} */
const PAGES = {
  play: ["Play", playPage],
  puzzles: ["Puzzles", puzzlesPage],
  worksheet: ["A set of puzzles", worksheetPage],
  assist: ["Assist", assistPage],
  watch: ["Watch it play", watchPage],
  learn: ["Learn", learnPage],
  compare: ["Compare", comparePage],
  games: ["Your games", gamesPage],
  results: ["Your results", resultsPage],
  secret: ["Set a secret", secretPage],
  guide: ["Your first game", guidePage],
  more: ["More", morePage],
  game: ["A shared game", sharedPage],
};

const AWAY = "The server is away. Your game is kept, and goes on when it is back.";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const storage = /** @type {HTMLElement} */ (document.querySelector("#storage"));
const connection = /** @type {HTMLElement} */ (document.querySelector("#connection"));

/** @param {string} hash */
function pageAt(hash) {
  const [, asked, ...rest] = hash.split("/");
  const name = Object.hasOwn(PAGES, asked) ? asked : "play";
  const [title, draw] = PAGES[name];
  return { name, title, draw: () => draw(rest.join("/")) };
}

function show() {
  dropQuestions();
  document.querySelector("dialog")?.close();
  render(null, main);
  render(pageAt(location.hash).draw(), main);
}

address.subscribe((hash) => {
  const { name, title } = pageAt(hash);
  document.title = `${title} · pegwise`;
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${name}` ? "page" : null;
  }
});

addEventListener("hashchange", () => {
  show();
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
});
migrate();
persistWhenNeeded();
dropSlips();
show();

render(
  shownIf(
    () => unsaved.value,
    h(
      "p",
      "This browser's storage is full or blocked, so your latest moves last only until the page is closed. ",
      h("a", { href: "#/games" }, "Export your games, or delete some."),
    ),
  ),
  storage,
);

/** Why the last tap came to nothing, if its own control has no place to say so. */
const failure = signal("");
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  failure.value = event.reason.message;
});
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (failure.value = ""));

const news = () => (away.value ? AWAY : failure.value);
render(
  dynamic(() => news() && h("p.toast", news())),
  connection,
);
