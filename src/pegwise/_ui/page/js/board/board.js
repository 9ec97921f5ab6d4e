// The board: the secret's shield, the rows, and under them a tray of controls.

import { showMatches } from "../dialogs/matches.js";
import { showRules } from "../dialogs/rules.js";
import { button, icon } from "../draw/controls.js";
import {
  columnsFor,
  drawCode,
  drawMark,
  drawResponse,
  givenMarks,
  isTile,
  spell,
} from "../draw/pegs.js";
import { dynamic, focusOn, h, live, motionAllowed, spoken, times, whenDrawn } from "../lib/dom.js";
import { standingComesFirst } from "../panels/standing.js";
import { draftRow } from "./draft-row.js";

/** @import { GameState } from "../game/state.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Game, Mark, Rules, Turn } from "../lib/routes.js" */

const ROWS_SHOWN = 7;
const MARGIN_PIXELS = 12;
const REVIEW_PIXELS = 200;

/**
 * @typedef {object} Marking
 * @property {() => string | null} [secret] The secret, if it may be shown.
 * @property {() => unknown} [ended] Whether a game that is not over has ended all the same.
 * @property {() => number[]} [suspects] The turns to flag, counted from 1.
 */

/**
 * @param {Rules} rules
 * @param {string} [text]
 */
const holes = (rules, text) =>
  h(
    "span.code",
    { "aria-hidden": true },
    times(rules.slots, () => h("span.hole", text)),
  );

/**
 * @param {Game} game
 * @param {string | null} secret
 */
function shield(game, secret) {
  const { rules, adversary, assisted } = game;
  if ((assisted || rules.marks_in_slots) && !secret && !adversary) return null;
  return h(
    ".row.shield",
    { is: { open: secret } },
    h("span.number"),
    spoken(secret ? "The secret: " : "The secret is hidden."),
    secret ? drawCode(rules, secret) : holes(rules, "?"),
    h(
      "span.end",
      h("small", { "aria-hidden": true }, adversary && !secret ? "no secret" : "secret"),
    ),
  );
}

/**
 * @param {GameState} state
 * @param {Turn} turn
 * @param {number} index
 * @param {{ secret: string | null, fresh: boolean, suspect: boolean, untrue: boolean }} marking
 */
function playedRow(state, turn, index, { secret, fresh, suspect, untrue }) {
  const { rules, assisted } = state.game.value;
  const response = drawResponse(rules, turn);
  const explain = {
    "data-key": `keys ${index}`,
    onclick: () => secret && showMatches(state, secret, turn),
  };
  const edit = { "data-key": `edit ${index}`, onclick: () => state.draft.edit(index, turn) };
  return h(
    "li.row",
    { key: index, is: { fresh, suspect: suspect || untrue } },
    assisted
      ? h(
          "button.number",
          { ...edit, "aria-label": `Edit turn ${index + 1}` },
          index + 1,
          icon("edit"),
        )
      : h("span.number", index + 1),
    drawCode(rules, turn.guess, rules.marks_in_slots ? turn.marks : []),
    secret
      ? h(
          "button.end",
          { ...explain, "aria-label": `${turn.described}. Show which matched which` },
          response,
        )
      : h("span.end", response),
    untrue ? spoken("This response was false.") : suspect && spoken("This response may be wrong."),
  );
}

/**
 * @param {Rules} rules
 * @param {number} index
 */
const emptyRow = (rules, index) =>
  h(
    "li.row.empty",
    { "aria-hidden": true },
    h("span.number", index + 1),
    holes(rules),
    h("span.end"),
  );

/** @param {Rules} rules */
export function legend(rules) {
  /** @param {Mark} mark */
  const entry = (mark) => h("span", drawMark(mark), rules.marks[mark]);
  return givenMarks(rules).length ? givenMarks(rules).map(entry) : rules.instructions;
}

/**
 * What a screen reader is told when the game has changed.
 * @param {Game} game
 */
function announcement({ rules, turns, secret, won }) {
  const last = turns.at(-1);
  const ending = won ? " Solved." : secret ? ` The secret was ${spell(rules, secret)}.` : "";
  return (
    (last
      ? `Turn ${turns.length}: ${spell(rules, last.guess)}. ${last.described}.`
      : rules.instructions) + ending
  );
}

/**
 * Scroll as little as shows the row and the tray. After a move, show also what comes next: the line
 * for the panels, or the start of the review. If not all of them fit, the row does.
 * @param {Element} row
 * @param {Element} tray
 * @param {boolean} moved
 */
function showTogether(row, tray, moved) {
  const fold = document.querySelector(".fold")?.getBoundingClientRect();
  const review = document.querySelector(".review")?.getBoundingClientRect();
  const ends = [tray.getBoundingClientRect().bottom];
  if (moved && fold?.height) ends.push(fold.bottom);
  if (review) ends.push(review.top + REVIEW_PIXELS);
  const above = row.getBoundingClientRect().top - MARGIN_PIXELS;
  const below = Math.max(...ends) + MARGIN_PIXELS - innerHeight;
  // Where the page must go back up, it shows as many of the earlier rows as it can.
  const goesBack = review || (row.previousElementSibling ?? row).getBoundingClientRect().top < 0;
  const top = Math.min(above, goesBack ? below : Math.max(0, below));
  if (top) scrollBy({ top, behavior: motionAllowed() ? "smooth" : "auto" });
}

/**
 * Show where play goes on: the row, or the verdict of a game that is over.
 * @param {boolean} moved After a move it takes the focus, unless the board or a dialog has that.
 */
function goToPlay(moved) {
  const tray = document.querySelector(".board > .tray");
  const place = document.querySelector(".board .draft, .board .verdict");
  if (!(tray && place instanceof HTMLElement)) return;
  showTogether(place, tray, moved);
  const taken = document.querySelector(".board :focus, dialog[open]");
  if (moved && !taken) place.focus({ preventScroll: true });
}

/**
 * A click on the tray puts the focus on the row, so that Enter plays it.
 * @param {MouseEvent} event
 */
function focusTheRow(event) {
  if (event.target instanceof Element && event.target.closest("select")) return;
  event.preventDefault();
  focusOn(".draft");
}

/**
 * @param {GameState} state
 * @param {() => string[]} heading The page's title, and what the player is to do.
 * @param {Child} tray
 * @param {Marking} [marking]
 */
export function board(
  state,
  heading,
  tray,
  { secret = () => state.game.value.secret, suspects = () => [], ended = () => false } = {},
) {
  const { game, draft } = state;
  const editedRow = draftRow(state);
  let drawn = game.peek().turns.length;

  const rows = live(
    "ol.rows",
    () => {
      const { rules, turns, guesses } = game.value;
      const over = game.value.over || ended();
      const editing = draft.editing.value;
      const lines = turns.map((turn, index) => {
        const marks = {
          secret: secret(),
          fresh: index >= drawn,
          suspect: suspects().includes(index + 1),
          untrue: game.value.false_turns.includes(index + 1),
        };
        return index === editing ? editedRow : playedRow(state, turn, index, marks);
      });
      drawn = turns.length;
      if (!over && editing === null) lines.push(editedRow);
      const spare = over ? 0 : Math.min(guesses ?? ROWS_SHOWN, ROWS_SHOWN) - lines.length;
      return [lines, times(Math.max(0, spare), (n) => emptyRow(rules, lines.length + n))];
    },
    { "aria-label": "Turns" },
  );

  whenDrawn(
    () => `${draft.editing.value} ${state.calls.value} ${Boolean(ended())}`,
    () => {
      const called = state.calls.peek() > 0;
      if (called || !standingComesFirst(state)) goToPlay(called);
    },
  );
  const parts = [
    live("header", () => {
      const [title, goal] = heading();
      return [
        h("div", h("h2", title), h("p.goal", goal)),
        button("Rules", () => showRules(game.value.rules), { icon: "rules", kind: "tool" }),
      ];
    }),
    live(".top", () => shield(game.value, secret())),
    rows,
    h(".tray", { onmousedown: focusTheRow }, tray),
    live("p.legend", () => legend(game.value.rules)),
    live("p.spoken", () => announcement(game.value), { role: "status" }),
  ];
  return dynamic(() => {
    const { rules } = game.value;
    const props = {
      "aria-label": "Board",
      "--columns": columnsFor(rules.slots),
      "data-key-pegs": rules.fit,
      is: { lettered: rules.palette.every(isTile) },
    };
    return h("section.board", props, parts);
  });
}
