// A game against the computer's secret, against someone else's, or from a link.

import { board } from "../board/board.js";
import { tray } from "../board/tray.js";
import { showFinished, showTrueSecret, trueSecretOf } from "../dialogs/assisted.js";
import { showHistory } from "../dialogs/paste.js";
import { button, tag } from "../draw/controls.js";
import { isTile, prose } from "../draw/pegs.js";
import { analysisOf } from "../game/analysis.js";
import { isEmpty, keepGame, keptGames, openKept } from "../game/kept.js";
import { listenForKeys } from "../game/keyboard.js";
import { GameState } from "../game/state.js";
import { keepSuggesting } from "../game/suggestion.js";
import { ask } from "../lib/api.js";
import { bringIntoView, dynamic, h, live, shownIf, whenDrawn } from "../lib/dom.js";
import { dayName, plural, todaysSeed } from "../lib/format.js";
import { answerTo, pageLeft } from "../lib/queries.js";
import { diagnosisPanel, flaggedBy } from "../panels/diagnosis.js";
import { keptNote } from "../panels/kept.js";
import { resultsPanel } from "../panels/results.js";
import { reviewPanel } from "../panels/review.js";
import { reveal, secretButton, standingPanel } from "../panels/standing.js";
import { guideOffer } from "./guide.js";
import { helpPanels, toolbar, whenOpen, withToolbar } from "./layout.js";

/** @import { Marking } from "../board/board.js" */
/** @import { Analysis } from "../game/analysis.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Game } from "../lib/routes.js" */

const DIAGNOSIS_TITLES = {
  clash: "These turns clash",
  wider: "No usual secret fits",
  unknown: "No code found yet",
};

/**
 * The parts of the page that depend on who responds.
 * @typedef {object} Parts
 * @property {Analysis} analysis
 * @property {Marking} [marking]
 * @property {() => string[]} heading The title, and what the player is to do.
 * @property {() => Child} tools Buttons for the toolbar.
 * @property {() => Child} [notice] What goes above the help, and on a phone above the board.
 * @property {() => Child} [after] What goes straight under the board.
 * @property {() => Child} [below] What goes further down.
 */

/**
 * @param {string} title
 * @param {Promise<GameState>} opening
 */
export const gamePage = (title, opening) =>
  whenOpen(title, opening, (state) =>
    drawGame(state, state.game.peek().assisted ? assisting(state) : against(state)),
  );

export const playPage = () => gamePage("Play", GameState.resume("play"));

export const assistPage = () => gamePage("Help at a real board", GameState.resume("assist"));

/** @param {string} link */
export const sharedPage = (link) => gamePage("A shared game", GameState.ofLink(link));

/** @param {Game} game */
function headingOf({ rules, guesses }) {
  const limit = guesses ? ` You have ${plural(guesses, "guess", "guesses")}.` : "";
  if (!rules.noun) return ["Find the secret", `The rules are below the board.${limit}`];
  const hidden = plural(rules.slots, `hidden ${rules.noun}`);
  return rules.noun === "letter"
    ? ["Find the secret word", `It has ${plural(rules.slots, "letter")}.${limit}`]
    : ["Crack the secret code", `Find the ${hidden}, in order.${limit}`];
}

/**
 * The parts of the page that belong to a game in which the server responds.
 * @param {GameState} state
 * @returns {Parts}
 */
function against(state) {
  const { game } = state;
  const welcome = guideOffer(state);
  return {
    analysis: analysisOf(state),
    heading: () => headingOf(game.value),
    notice: () => welcome,
    tools: () => [
      button("Reveal", () => reveal(state), {
        icon: "reveal",
        disabled: game.value.over,
      }),
    ],
    below: () => [
      !game.value.standing?.rounds &&
        h(
          ".other-secrets",
          daily(state),
          secretButton("Set a secret for a friend", game.value.challenge),
        ),
      game.value.over && !game.value.standing && resultsPanel(state),
    ],
  };
}

/**
 * The way to today's secret on the board in play, or else whose day's secret this is.
 * @param {GameState} state
 */
function daily(state) {
  const { day } = state.game.value;
  async function open() {
    await state.opened;
    const game = await ask("game/new", { game: state.game.peek().link, seed: todaysSeed() });
    const { link } = game;
    const name = `The secret of ${dayName(game.day ?? "")}`;
    const own = state.kept.peek();
    const fields = { link, origin: link, name, before: isEmpty(own) ? "" : own.id };
    if (!left.aborted)
      openKept(keptGames().find(({ origin }) => origin === link) ?? keepGame(fields));
  }
  const left = pageLeft();
  return [
    day && tag(`The secret of ${dayName(day)}`),
    day?.replaceAll("-", "") !== String(todaysSeed()) &&
      button("Today's secret", () => state.act(open), { icon: "day" }),
  ];
}

/**
 * Most who want help want it for the daily word, so it is one tap from a new game.
 * @param {GameState} state
 */
function dailyOffer(state) {
  const { rules, turns } = state.game.value;
  const { board = "daily", hard } = rules.options ?? {};
  const begin = () => state.begin({ board: "daily", hard });
  return board !== "daily" && !turns.length && button("Help with the daily word", begin);
}

/**
 * A word game can be reviewed from its words alone. Any other needs its responses too.
 * @param {GameState} state
 */
function reviewOffer(state) {
  const { rules, turns, over } = state.game.value;
  const words = rules.palette.every(isTile);
  const open = () => (words ? showFinished(state) : showTrueSecret(state));
  const label = over ? "Give the answer" : "Finished? Get the review";
  return (words || turns.length > 0) && button(label, open, { is: { offer: !over } });
}

/**
 * The parts of the page that belong to a game in which someone else responds.
 * @param {GameState} state
 * @returns {Parts}
 */
function assisting(state) {
  const { game } = state;
  const analysis = analysisOf(state);
  const trueSecret = () => trueSecretOf(state);
  const checked = answerTo(
    () => trueSecret() && ["diagnose", { ...state.position, secret: trueSecret() ?? "" }],
  );
  const diagnosis = () => (trueSecret() ? checked : analysis.diagnosis).value.data;
  keepSuggesting(state, analysis);
  function notice() {
    const found = diagnosis();
    if (!found) return null;
    if (trueSecret()) {
      const clear = button("Forget the secret", () => state.note({ secret: undefined }));
      return diagnosisPanel(state, found, "Checked against the secret", clear);
    }
    return found.status !== "fits" && diagnosisPanel(state, found, DIAGNOSIS_TITLES[found.status]);
  }
  return {
    analysis,
    heading: () => ["Help with your game", "Play this guess there, or one of your own."],
    marking: {
      ended: () => trueSecret() && diagnosis()?.status === "fits",
      secret: () => trueSecret() ?? game.value.secret,
      suspects: () => flaggedBy(diagnosis()),
    },
    tools: () => [
      button("Paste", () => showHistory(state), { icon: "paste" }),
      button("Check", () => showTrueSecret(state), {
        icon: "reveal",
        disabled: !game.value.turns.length,
      }),
    ],
    notice: () => notice() || dailyOffer(state),
    after: () => !trueSecret() && !game.value.won && reviewOffer(state),
  };
}

/**
 * @param {GameState} state
 * @param {Parts} parts
 */
function drawGame(state, { analysis, heading, tools, marking, notice, after, below }) {
  const { game, help } = state;
  const ended = () => game.value.over || marking?.ended?.();
  const reviewing = () => ended() && game.value.turns.length && !analysis.clash();
  const advising = () => help.value && !analysis.clash() && !reviewing();
  const secret = marking?.secret ?? (() => game.value.secret);
  const notes = () => game.value.rules.notes.map((note) => h("p.card.note", prose(note)));
  whenDrawn(analysis.clash, (clash) => clash && bringIntoView(document.querySelector(".notices")));
  listenForKeys(state, () => state.submit());
  const bar = toolbar(state, analysis, () => [
    button("New", () => state.again(), { icon: "again" }),
    tools(),
  ]);
  const parts = withToolbar(bar, [
    h(
      ".board-column",
      standingPanel(state),
      board(state, heading, tray(state, analysis, ended), marking),
      dynamic(() => after?.()),
      live(".below", () => [keptNote(state), below?.()]),
    ),
    h(
      ".help",
      live(".notices", () => [notes(), notice?.()]),
      shownIf(reviewing, reviewPanel(state, reviewing, secret)),
      shownIf(advising, helpPanels(state, analysis)),
    ),
  ]);
  return dynamic(() => h(".game-page", { is: { plain: !help.value && !reviewing() } }, parts));
}
