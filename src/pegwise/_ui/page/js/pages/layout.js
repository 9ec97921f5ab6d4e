// What the pages with a board share: a toolbar, the board, and the help around it.

import { showRules } from "../dialogs/rules.js";
import { showSetup } from "../dialogs/setup.js";
import { showShare } from "../dialogs/share.js";
import { button, waiting } from "../draw/controls.js";
import { prose } from "../draw/pegs.js";
import { boardOf, newKept, openKept, PAGES, summaryOf } from "../game/kept.js";
import { go } from "../lib/address.js";
import { Refusal } from "../lib/api.js";
import { dynamic, h, live, shownIf } from "../lib/dom.js";
import { pageLeft } from "../lib/queries.js";
import { signal } from "../lib/signals.js";
import { bestPanel } from "../panels/best.js";
import { informationPanel } from "../panels/information.js";
import { missingFileForm } from "../panels/missing-file.js";
import { oddsPanel } from "../panels/odds.js";
import { possiblePanel } from "../panels/possible.js";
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

/** @param {Signal<boolean>} help */
const helpSwitch = (help) =>
  h(
    "label.toggle",
    h("span", "Help"),
    h("input", {
      type: "checkbox",
      role: "switch",
      checked: help,
      onchange: ({ currentTarget }) => (help.value = currentTarget.checked),
    }),
  );

/**
 * `extras` draws the page's own buttons.
 * @param {GameState} state
 * @param {Analysis} analysis
 * @param {() => Child} extras
 * @param {{ canShare?: () => unknown }} [options]
 */
export function toolbar(state, { about }, extras, { canShare = () => true } = {}) {
  const { game } = state;
  const title = () => boardOf(summaryOf(game.value));
  const setUp = () => about.value.data && showSetup(state, about.value.data);
  return h(
    ".toolbar",
    live(".choose", () =>
      button(title(), setUp, {
        icon: "board",
        "data-key": "board",
        "aria-label": `Board: ${title()}. Change it`,
      }),
    ),
    h(
      ".tools",
      live(".buttons", () => [
        extras(),
        button("Share", () => showShare(state), { icon: "share", disabled: !canShare() }),
        button("Rules", () => showRules(game.value.rules), { icon: "rules" }),
      ]),
      state.ownGame && shownIf(() => state.helpImposed === undefined, helpSwitch(state.helpSwitch)),
    ),
  );
}

/**
 * The live panels, in two stacks.
 * @param {GameState} state
 * @param {Analysis} analysis
 */
export function helpPanels(state, analysis) {
  /** @param {Child} panel */
  const ahead = (panel) => shownIf(() => !state.game.value.over, panel);
  return [
    h(".stack", possiblePanel(state, analysis), ahead(splitPanel(state, analysis))),
    h(".stack", ahead(bestPanel(state, analysis)), informationPanel(analysis), oddsPanel(analysis)),
  ];
}
