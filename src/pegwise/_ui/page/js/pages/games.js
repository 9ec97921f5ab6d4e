// Games: all that the browser keeps, to return to, name, delete, export and import.

import { field, showForm } from "../dialogs/dialog.js";
import { button, card, icon } from "../draw/controls.js";
import { exportAll, importAll } from "../game/archive.js";
import { keptEntries } from "../game/entries.js";
import { amend, boardOf, forget, isEmpty, summarise, takeUp } from "../game/kept.js";
import { atRisk } from "../game/persistence.js";
import { Refusal } from "../lib/api.js";
import { createRef, h, live, shownIf } from "../lib/dom.js";
import { capital, dateAndTime, plural } from "../lib/format.js";
import { ignoreRepeat } from "../lib/gestures.js";
import { fixedResult } from "../lib/queries.js";
import { signal } from "../lib/signals.js";
import { marksOf } from "../panels/kept.js";

/** @import { Entry } from "../game/entries.js" */
/** @import { Kept } from "../game/kept.js" */
/** @import { Child } from "../lib/dom.js" */

const LONGEST_NAME = 60;

const IMPORTED = {
  added: "Added",
  updated: "Brought up to date:",
  known: "Already here:",
  damaged: "Damaged, and left out:",
};

/** @param {Entry} entry */
function nameOf({ latest: { summary, extra }, games }) {
  const title = summary?.contest?.title ?? extra.title;
  const given = games.find(({ name }) => name)?.name;
  return given || (typeof title === "string" && title) || (summary ? boardOf(summary) : "A game");
}

/** @param {Entry} entry */
const isFinished = ({ latest: { summary } }) => Boolean(summary?.over && !summary.contest?.goesOn);

/** @param {Kept} kept */
function progressOf({ summary }) {
  if (!summary) return "Not opened yet";
  const { turns, over, won, guesses, contest } = summary;
  const soFar = `${plural(turns.length, "turn")} so far`;
  if (contest) {
    const news = String(contest.news).replace(/\.$/, "");
    return turns.length && !over ? `${news} · ${soFar}` : news;
  }
  if (won) return `Solved in ${plural(turns.length, "guess", "guesses")}`;
  if (!over) return soFar;
  return turns.length === guesses
    ? "Out of rows"
    : `Given up after ${plural(turns.length, "turn")}`;
}

/** @param {Entry} entry */
function showRename({ games }) {
  const box = h("input", {
    name: "name",
    defaultValue: games.find(({ name }) => name)?.name,
    maxlength: LONGEST_NAME,
    autofocus: true,
  });
  showForm("Name this game", "Save", field("Name", box), async ({ name }) => {
    for (const kept of games) amend(kept, { name: name.trim() });
  });
}

/** @param {Entry} entry */
function showDelete(entry) {
  const warning = `${nameOf(entry)}. ${progressOf(entry.latest)}. It will also leave your results.`;
  showForm("Delete this game?", "Delete", h("p", warning), async () => {
    ignoreRepeat();
    for (const kept of entry.games) forget(kept);
  });
}

/** @param {Entry} entry */
function drawEntry(entry) {
  const kept = entry.latest;
  const { id, page, summary, changed } = kept;
  const name = nameOf(entry);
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
   * @param {(entry: Entry) => void} show
   */
  const action = (verb, picture, show) =>
    h(
      "button.quiet",
      {
        "data-key": `${verb} ${id}`,
        "aria-label": `${verb} ${name}`,
        title: verb,
        onclick: () => show(entry),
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
      !summary?.contest?.rounds && marksOf(kept),
    ),
    action("Rename", "edit", showRename),
    action("Delete", "close", showDelete),
  );
}

function lists() {
  const entries = keptEntries().filter(({ latest }) => !isEmpty(latest));
  if (!entries.length)
    return h("p.card", h("span", "No games yet. ", h("a", { href: "#/play" }, "Play one")));
  return Object.entries({ Unfinished: false, Finished: true }).map(([title, over]) => {
    const listed = entries.filter((entry) => isFinished(entry) === over);
    return (
      listed.length > 0 &&
      card(
        title.toLowerCase(),
        title,
        h("small", listed.length),
        h("ol.kept", listed.map(drawEntry)),
      )
    );
  });
}

function download() {
  const href = URL.createObjectURL(new Blob([exportAll()], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "pegwise-games.json" }).click();
  URL.revokeObjectURL(href);
}

/**
 * Import a file, and say what came of it.
 * @param {File} file
 */
async function imported(file) {
  try {
    const outcomes = Object.entries(importAll(await file.text()));
    summarise();
    const sentences = Object.entries(IMPORTED).flatMap(([outcome, words]) => {
      const counts = outcomes.flatMap(([noun, all]) => {
        const { length } = all.filter((each) => each === outcome);
        return length ? plural(length, noun) : [];
      });
      return counts.length ? `${words} ${counts.join(" and ")}.` : [];
    });
    return sentences.join(" ") || "This file has no games and no puzzles.";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return h("span.refused", error.message);
  }
}

const howToKeep = () =>
  h(
    "p.at-risk",
    h("b", "This browser may delete your games and puzzles. "),
    "Safari does so after seven days without a visit. To keep them, press Export now and then. ",
    "On a phone you can also add this page to your Home Screen, and Import the file there.",
  );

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
      h("p", "Open one to play on, or to see its review. Export saves your puzzles too."),
      shownIf(() => atRisk.value, howToKeep()),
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
