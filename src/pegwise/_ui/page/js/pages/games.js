// Games: all that the browser keeps, to return to, name, delete, export and import.

import { field, showForm } from "../dialogs/dialog.js";
import { button, card, icon } from "../draw/controls.js";
import { exportGames, importGames } from "../game/archive.js";
import { amend, boardOf, forget, isEmpty, keptGames, summarise, takeUp } from "../game/kept.js";
import { Refusal } from "../lib/api.js";
import { createRef, h, live } from "../lib/dom.js";
import { capital, dateAndTime, plural } from "../lib/format.js";
import { ignoreRepeat } from "../lib/gestures.js";
import { fixedResult } from "../lib/queries.js";
import { signal } from "../lib/signals.js";
import { marksOf } from "../panels/kept.js";

/** @import { Kept } from "../game/kept.js" */
/** @import { Child } from "../lib/dom.js" */

const LONGEST_NAME = 60;

/** @param {Kept} kept */
const nameOf = ({ name, extra: { title }, summary }) =>
  name || (typeof title === "string" && title) || (summary ? boardOf(summary) : "A game");

/** @param {Kept} kept */
function progressOf({ summary }) {
  if (!summary) return "Not opened yet";
  const { turns, over, won, guesses } = summary;
  if (won) return `Solved in ${plural(turns.length, "guess", "guesses")}`;
  if (!over) return `${plural(turns.length, "turn")} so far`;
  return turns.length === guesses
    ? "Out of rows"
    : `Given up after ${plural(turns.length, "turn")}`;
}

/** @param {Kept} kept */
function showRename(kept) {
  const box = h("input", {
    name: "name",
    defaultValue: kept.name,
    maxlength: LONGEST_NAME,
    autofocus: true,
  });
  showForm("Name this game", "Save", field("Name", box), async ({ name }) =>
    amend(kept, { name: name.trim() }),
  );
}

/** @param {Kept} kept */
function showDelete(kept) {
  const warning = `${nameOf(kept)}: ${progressOf(kept).toLowerCase()}. It will also leave your results.`;
  showForm("Delete this game?", "Delete", h("p", warning), async () => {
    ignoreRepeat();
    forget(kept);
  });
}

/** @param {Kept} kept */
function entry(kept) {
  const { id, page, summary, changed } = kept;
  const name = nameOf(kept);
  const board = summary && boardOf(summary);
  const facts = [
    progressOf(kept),
    board !== name && board,
    page !== "play" && capital(page),
    dateAndTime(changed),
  ];
  /**
   * @param {string} verb
   * @param {"edit" | "close"} picture
   * @param {(kept: Kept) => void} show
   */
  const action = (verb, picture, show) =>
    h(
      "button.quiet",
      {
        "data-key": `${verb} ${id}`,
        "aria-label": `${verb} ${name}`,
        title: verb,
        onclick: () => show(kept),
      },
      icon(picture),
    );
  return h(
    "li",
    { key: id },
    h(
      "div",
      h("a", { href: `#/${page}`, "data-key": id, onclick: () => takeUp(kept) }, name),
      h("small", facts.filter(Boolean).join(" · ")),
      marksOf(kept),
    ),
    action("Rename", "edit", showRename),
    action("Delete", "close", showDelete),
  );
}

function lists() {
  const games = keptGames().filter((kept) => !isEmpty(kept));
  if (!games.length)
    return h("p.card", h("span", "No games yet. ", h("a", { href: "#/play" }, "Play one")));
  return Object.entries({ Unfinished: false, Finished: true }).map(([title, over]) => {
    const listed = games.filter(({ summary }) => Boolean(summary?.over) === over);
    return (
      listed.length > 0 &&
      card(title.toLowerCase(), title, h("small", listed.length), h("ol.kept", listed.map(entry)))
    );
  });
}

function download() {
  const href = URL.createObjectURL(new Blob([exportGames()], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "pegwise-games.json" }).click();
  URL.revokeObjectURL(href);
}

/**
 * Import a file, and say what came of it.
 * @param {File} file
 */
async function imported(file) {
  try {
    const { added, known, damaged } = importGames(await file.text());
    summarise();
    const parts = [
      `Added ${plural(added, "game")}.`,
      known && `Already here: ${known}.`,
      damaged && `Damaged, and left out: ${damaged}.`,
    ];
    return parts.filter(Boolean).join(" ");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return h("span.refused", error.message);
  }
}

export function gamesPage() {
  fixedResult(summarise);
  const outcome = signal(/** @type {Child} */ (null));
  const input = createRef();
  const chooser = h("input", {
    ref: input,
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    async onchange({ currentTarget }) {
      const [file] = currentTarget.files ?? [];
      if (file) outcome.value = await imported(file);
      currentTarget.value = "";
    },
  });
  return h(
    "article.article.games-page",
    h(
      "header",
      h("h1", "Your games"),
      h("p", "This browser keeps every game. Open one to play on, or to see its review."),
      h(
        ".choices",
        h("a", { href: "#/results" }, "Your results"),
        button("Export", download, { icon: "share" }),
        button("Import", () => input.current.click(), { icon: "paste" }),
        chooser,
      ),
      live("p.outcome", () => outcome.value, { role: "status" }),
    ),
    live(".game-lists", lists),
  );
}
