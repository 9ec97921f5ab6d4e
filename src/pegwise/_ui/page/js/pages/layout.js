// What the pages with a board share: a toolbar, the board, and the help around it.

import { showSetup } from "../dialogs/setup.js";
import { showShare } from "../dialogs/share.js";
import { button, waiting } from "../draw/controls.js";
import { prose } from "../draw/pegs.js";
import { boardOf, newKept, openKept, PAGES, summaryOf } from "../game/kept.js";
import { go } from "../lib/address.js";
import { Refusal } from "../lib/api.js";
import { dynamic, h, live, shownIf } from "../lib/dom.js";
import { pageLeft } from "../lib/queries.js";
import { wide } from "../lib/screen.js";
import { signal } from "../lib/signals.js";
import { bestPanel } from "../panels/best.js";
import { informationPanel } from "../panels/information.js";
import { missingFileForm } from "../panels/missing-file.js";
import { oddsPanel } from "../panels/odds.js";
import { foldLine, possiblePanel } from "../panels/possible.js";
import { splitPanel } from "../panels/split.js";

/** @import { Analysis } from "../game/analysis.js" */
/** @import { GameState } from "../game/state.js" */
/** @import { Child, View } from "../lib/dom.js" */
/** @import { Signal } from "../lib/signals.js" */

/**
 * The page that a game could not be opened on. The game stays kept, and in hand.
 * @param {Error} error
 */
function trouble(error) {
  const [, place] = location.hash.split("/");
  const page = PAGES.includes(place) ? place : "play";
  const own = place === page || !place;
  const { needs, withFiles } = error instanceof Refusal ? error : {};
  return h(
    ".card.trouble",
    h("h2", needs ? "This game needs a file" : "This game cannot be opened"),
    h("p", prose(error.message)),
    needs && withFiles && missingFileForm(needs, withFiles),
    own && h("p", "It is still among ", h("a", { href: "#/games" }, "your games"), "."),
    h(
      ".choices",
      button("Try again", () => go(location.hash), { icon: "again" }),
      own
        ? button("Begin another", () => openKept(newKept({ page })))
        : h("a", { href: "#/play" }, "Play a game of your own"),
    ),
  );
}

/**
 * A page that is drawn by `draw` once its game has opened.
 * @template State
 * @param {string} title
 * @param {Promise<State>} opening
 * @param {(state: State) => View} draw Gives a `.game-page`.
 */
export function whenOpen(title, opening, draw, refused = trouble) {
  const left = pageLeft();
  const page = signal(h(".game-page", { key: "waiting" }, waiting()));
  opening.then(
    (state) => {
      if (!left.aborted) page.value = draw(state);
    },
    (error) => (page.value = h(".game-page", refused(error))),
  );
  return [h("h1.spoken", title), dynamic(() => page.value)];
}

/**
 * @param {string} label
 * @param {Signal<boolean>} on
 */
const toggle = (label, on) =>
  live("label.toggle", () => [
    h("span", label),
    h("input", {
      type: "checkbox",
      role: "switch",
      checked: on.value,
      onchange: ({ currentTarget }) => (on.value = currentTarget.checked),
    }),
  ]);

/**
 * `extras` draws the page's own buttons.
 * @param {GameState} state
 * @param {Analysis} analysis
 * @param {() => Child} extras
 * @param {{ canShare?: () => unknown }} [options]
 */
export function toolbar(state, { about, suggesting }, extras, { canShare = () => true } = {}) {
  const { game } = state;
  const title = () => boardOf(summaryOf(game.value));
  const setUp = () => about.value.data && showSetup(state, about.value.data);
  return h(
    ".toolbar",
    live(".choose", () =>
      button(`Board: ${title()}`, setUp, {
        icon: "board",
        "data-key": "board",
        disabled: !about.value.data,
        "aria-label": `Board: ${title()}. Change it`,
      }),
    ),
    h(
      ".tools",
      live(".buttons", () => [
        extras(),
        button("Share", () => showShare(state), { icon: "share", disabled: !canShare() }),
      ]),
      state.ownGame &&
        shownIf(() => state.helpImposed === undefined, toggle("Help", state.helpSwitch)),
      game.peek().assisted && toggle("Suggest", suggesting),
    ),
  );
}

/**
 * The toolbar goes above the rest on a wide screen. On a phone the board comes first.
 * @param {Child} bar
 * @param {Child[]} rest
 */
export const withToolbar = (bar, rest) => [
  shownIf(() => wide.value, bar),
  rest,
  shownIf(() => !wide.value, bar),
];

/**
 * The live panels, in two stacks. On a phone they are folded behind one line.
 * @param {GameState} state
 * @param {Analysis} analysis
 */
export function helpPanels(state, analysis) {
  const open = () => !analysis.veiled.value;
  const ahead = () => open() && !state.game.value.over;
  const proposing = () => ahead() && analysis.suggesting.value;
  const splitting = () => proposing() || (ahead() && state.draft.code);
  /** @param {Child[]} panels */
  const stack = (...panels) =>
    dynamic(() => h(".stack", { is: { folded: !state.unfolded.value } }, panels));
  return [
    foldLine(state, analysis, proposing),
    stack(possiblePanel(state, analysis), shownIf(splitting, splitPanel(state, analysis))),
    stack(
      shownIf(proposing, bestPanel(state, analysis)),
      informationPanel(analysis),
      shownIf(open, oddsPanel(analysis)),
    ),
  ];
}
