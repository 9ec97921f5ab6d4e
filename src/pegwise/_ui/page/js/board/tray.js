// The controls under the rows: composing a row while the game is on, and its end when it is over.

import { showShare } from "../dialogs/share.js";
import { button } from "../draw/controls.js";
import { hasEitherOr, isTile, prose } from "../draw/pegs.js";
import { dynamic, h, live, shownIf } from "../lib/dom.js";
import { capital, fixed, plural, roughly } from "../lib/format.js";
import { latest } from "../lib/queries.js";
import { watch } from "../lib/signals.js";
import { hintParts } from "../panels/hint.js";
import { marksOf } from "../panels/kept.js";
import { nextStep } from "../panels/standing.js";
import { palette } from "./palette.js";
import { responsePad } from "./response-pad.js";

/** @import { Icon } from "../draw/controls.js" */
/** @import { Analysis } from "../game/analysis.js" */
/** @import { Tool } from "../game/draft.js" */
/** @import { GameState } from "../game/state.js" */
/** @import { Child, Props, View } from "../lib/dom.js" */
/** @import { Game } from "../lib/routes.js" */

const MOVE_WAITS = "Your move is made as soon as the engine is ready.";

/**
 * @param {string} label
 * @param {Icon} icon
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export const tool = (label, icon, onclick, props) =>
  button(label, onclick, { icon, kind: "tool", ...props });

/**
 * @param {GameState} state
 * @param {Analysis} analysis
 */
function prompt(state, { reading, split }) {
  const { game, draft } = state;
  const armed = draft.armed.value;
  const noun = draft.rules.noun || "key";
  if (armed)
    return armed.tool === "fill"
      ? "Pick the peg to fill the row with."
      : `Pick the ${armed.first ? "second" : "first"} of the two.`;
  if (draft.missing === draft.rules.slots) {
    const last = game.value.turns.at(-1);
    if (game.value.remark) return game.value.remark;
    return last && !game.value.assisted
      ? `${capital(last.described)}.`
      : `Tap the ${noun}s below to fill the row.`;
  }
  if (draft.missing) return `${draft.missing} more to fill the row.`;
  const response = latest(reading)?.response;
  if (game.value.assisted && draft.rules.marks_in_slots)
    return `Tap each ${noun} until it has its ${draft.rules.palette.every(isTile) ? "colour" : "mark"}.`;
  if (game.value.assisted)
    return response ? `${capital(response.described)}.` : "Choose the response.";
  const expected = split.value.data;
  return state.panelsInView && expected?.guess === draft.code
    ? `Expect ${roughly(expected.exact, fixed(expected.entropy))} bits from this guess.`
    : "Ready. Now tap Guess.";
}

/**
 * One line that says what to do next, or why the row cannot be played.
 * @param {GameState} state
 * @param {Analysis} analysis
 * @param {() => string} [usual]
 */
export function statusLine(state, analysis, usual = () => prompt(state, analysis)) {
  watch(
    () => JSON.stringify([state.draft.pegs.value, state.entry]),
    () => (state.refusal.value = ""),
  );
  return live(
    "p.status",
    () => {
      const reason = state.refusal.value || analysis.reading.value.error?.message;
      if (reason) return h("span.refused", prose(reason, state.game.value.rules));
      return h("span", state.moveWaits.value ? MOVE_WAITS : usual());
    },
    { role: "status" },
  );
}

/** @param {GameState} state */
export function rowTools(state) {
  const { game, draft } = state;
  /** @type {(label: string, name: Tool) => View} */
  const arming = (label, name) =>
    tool(label, name, () => state.enqueue(() => draft.arm(name)), {
      "aria-pressed": draft.armed.value?.tool === name,
    });
  return [
    tool("Erase", "erase", () => state.enqueue(() => draft.erase())),
    arming("Fill", "fill"),
    hasEitherOr(game.value.rules) && arming("Either", "either"),
  ];
}

/**
 * Undo, and Redo while there is something to redo.
 * @param {GameState} state
 */
export function undoTools(state) {
  const { turns, over, standing } = state.game.value;
  if (standing?.rounds) return null;
  const repeats = { "data-repeats": true };
  return [
    tool("Undo", "undo", () => state.undo(), { ...repeats, disabled: !turns.length && !over }),
    state.kept.value.redo.length > 0 &&
      tool("Redo", "undo", () => state.redo(), { ...repeats, is: { redo: true } }),
  ];
}

/**
 * @param {GameState} state
 * @param {Analysis} analysis
 * @param {Child} hint
 */
function actions(state, { reading }, hint) {
  const { game, draft } = state;
  const editing = draft.editing.value;
  const label = editing !== null ? "Save" : game.value.assisted ? "Add turn" : "Guess";
  return [
    rowTools(state),
    editing === null
      ? [undoTools(state), hint]
      : [
          tool("Delete", "close", () => state.move("delete", { turn: editing + 1 })),
          tool("Cancel", "undo", () => draft.cancel()),
        ],
    button(label, () => state.submit(), {
      kind: "primary",
      is: { idle: !draft.code || reading.value.error },
    }),
  ];
}

/** @param {Game} game */
export function verdict({ won, turns, guesses }) {
  const title = won
    ? `Solved in ${plural(turns.length, "guess", "guesses")}`
    : turns.length === guesses
      ? "Out of rows"
      : "The secret is out";
  return h("h2.verdict", { is: { won }, tabindex: -1 }, title);
}

/** @param {Game} game */
const lastWord = ({ rules, remark, turns, secret }) =>
  rules.lies
    ? prose(remark, rules)
    : secret && turns.length > 0 && "Tap a response to see which matched which.";

/** @param {GameState} state */
const ending = (state) => [
  verdict(state.game.value),
  marksOf(state.kept.value),
  h("p.status", h("span", state.game.value.standing?.scoring || lastWord(state.game.value))),
  h(
    ".actions",
    undoTools(state),
    tool("Share", "share", () => showShare(state)),
    nextStep(state) || button("New game", () => state.again(), { kind: "primary" }),
  ),
];

/**
 * @param {GameState} state
 * @param {Analysis} analysis
 * @param {() => unknown} ended
 */
export function tray(state, analysis, ended) {
  const { game, draft } = state;
  const hint = hintParts(state);
  const hinting = () => state.helpImposed === undefined && !analysis.clash();
  const composing = [
    shownIf(hinting, hint.panel),
    shownIf(
      () => game.value.assisted && !game.value.rules.marks_in_slots,
      responsePad(state, analysis.reading),
    ),
    statusLine(state, analysis),
    palette(state),
    live(".actions", () => actions(state, analysis, hinting() && hint.button)),
  ];
  return dynamic(() => (ended() && draft.editing.value === null ? ending(state) : composing));
}
