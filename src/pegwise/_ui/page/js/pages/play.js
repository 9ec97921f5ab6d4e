// A game against the computer's secret, against someone else's, or from a link.

import { board } from "../board/board.js";
import { tray } from "../board/tray.js";
import { showTrueSecret, trueSecretOf } from "../dialogs/assisted.js";
import { showHistory } from "../dialogs/paste.js";
import { button, tag } from "../draw/controls.js";
import { prose } from "../draw/pegs.js";
import { analysisOf } from "../game/analysis.js";
import { isEmpty, keepGame, keptGames, openKept } from "../game/kept.js";
import { listenForKeys } from "../game/keyboard.js";
import { GameState } from "../game/state.js";
import { ask } from "../lib/api.js";
import { bringIntoView, dynamic, h, live, shownIf, whenDrawn } from "../lib/dom.js";
import { dayName, todaysSeed } from "../lib/format.js";
import { answerTo, pageLeft } from "../lib/queries.js";
import { diagnosisPanel, flaggedBy } from "../panels/diagnosis.js";
import { hintPanel } from "../panels/hint.js";
import { keptNote } from "../panels/kept.js";
import { resultsPanel } from "../panels/results.js";
import { reviewPanel } from "../panels/review.js";
import { reveal, secretButton, standingPanel } from "../panels/standing.js";
import { helpPanels, toolbar, whenOpen } from "./layout.js";

/** @import { Marking } from "../board/board.js" */
/** @import { Analysis } from "../game/analysis.js" */
/** @import { Child } from "../lib/dom.js" */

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
 * @property {() => unknown} [ended] Whether a game that is not over has ended all the same.
 * @property {() => Child} tools Buttons for the toolbar.
 * @property {() => Child} [notice] What goes above the help, and on a phone above the board.
 * @property {() => Child} [below] What goes under the board.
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

/**
 * The parts of the page that belong to a game in which the server responds.
 * @param {GameState} state
 * @returns {Parts}
 */
function against(state) {
  const { game } = state;
  return {
    analysis: analysisOf(state),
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
  state.offer(() => analysis.ranking.value.data?.guesses[0].guess);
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
    marking: {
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
    ended: () => trueSecret() && diagnosis()?.status === "fits",
    notice: () => notice() || dailyOffer(state),
  };
}

/**
 * @param {GameState} state
 * @param {Parts} parts
 */
function drawGame(state, { analysis, tools, marking, ended, notice, below }) {
  const { game, help } = state;
  const again = () => state.again();
  const advising = () => help.value && !analysis.clash();
  const reviewing = () => advising() && (game.value.over || ended?.()) && game.value.turns.length;
  const secret = marking?.secret ?? (() => game.value.secret);
  const notes = () => game.value.rules.notes.map((note) => h("p.card.note", prose(note)));
  const notices = live(".notices", () => [notes(), notice?.()]);
  whenDrawn(analysis.clash, (clash) => clash && bringIntoView(document.querySelector(".notices")));
  listenForKeys(state, () => state.submit());
  const parts = [
    toolbar(state, analysis, () => [button("New", again, { icon: "again" }), tools()]),
    h(
      ".board-column",
      standingPanel(state),
      board(state, tray(state, analysis, again), marking),
      shownIf(() => advising() && !game.value.over && !reviewing(), hintPanel(state)),
      live(".below", () => [keptNote(state), below?.()]),
    ),
    h(
      ".help",
      notices,
      shownIf(reviewing, reviewPanel(state, reviewing, secret)),
      helpPanels(state, analysis).map((stack) => shownIf(() => advising() && !reviewing(), stack)),
    ),
  ];
  return dynamic(() => h(".game-page", { is: { plain: !help.value } }, parts));
}
