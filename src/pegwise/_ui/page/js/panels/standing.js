// A game that one person has set for another: whose it is, the score, and what comes next.

import { showDialog } from "../dialogs/dialog.js";
import { linkBoxes, showShare } from "../dialogs/share.js";
import { button, card, showing } from "../draw/controls.js";
import { go } from "../lib/address.js";
import { h, live } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { resultOf } from "../lib/queries.js";

/** @import { GameState } from "../game/state.js" */
/** @import { Standing } from "../lib/routes.js" */

/**
 * @param {string} label
 * @param {string} link The game whose board and players it takes.
 * @param {"quiet" | "primary"} [kind]
 */
export const secretButton = (label, link, kind) =>
  button(label, () => go(`#/secret/${link}`), { kind });

/**
 * The main button of a finished game, if a friend is waiting for it.
 * @param {GameState} state
 */
export function nextStep(state) {
  const { standing, link } = state.game.peek();
  const { played, marks } = state.kept.peek();
  if (standing?.goes_on) return secretButton("Set the next secret", link, "primary");
  const byLink = standing && played && !marks.includes("friend");
  return byLink && button("Send it back", () => showShare(state), { kind: "primary" });
}

/**
 * End the game and show its secret. In a match that costs points, so it asks first.
 * @param {GameState} state
 */
export const reveal = (state) =>
  state.act(async () => {
    await state.opened; // A preview does not know that it is part of a match.
    const { standing } = state.game.peek();
    const giveUp = () => state.move("reveal", {});
    if (standing?.rounds) askFirst(standing, giveUp);
    else giveUp();
  });

/**
 * @param {Standing} standing
 * @param {() => unknown} giveUp
 */
function askFirst({ names, codemaker, forfeit }, giveUp) {
  const dialog = showDialog(
    "Give up this game?",
    h(
      "p",
      `You will see the secret, and ${names[codemaker]} will score ${plural(forfeit, "point")}.`,
    ),
    h(
      ".choices.question",
      button("Give up", () => {
        dialog.close();
        giveUp();
      }),
      button("Play on", () => dialog.close(), { kind: "primary", autofocus: true }),
    ),
  );
}

/**
 * Each score leads to its game.
 * @param {Standing} standing
 */
function scoreTable({ names, games, scores }) {
  /** @param {number} player */
  const points = (player) =>
    games
      .filter(({ codemaker }) => codemaker === player)
      .map(({ game, points }, round) =>
        h("a", { href: `#/game/${game}`, "aria-label": `Round ${round + 1}: ${points}` }, points),
      );
  /** @param {string} text */
  const heading = (text) => h("th", { scope: "col" }, text);
  return h(
    "table.data-table",
    h("thead", h("tr", ["Codemaker", "Rounds", "Points"].map(heading))),
    h(
      "tbody",
      names.map((name, player) =>
        h(
          "tr",
          h("th", { scope: "row" }, name),
          h("td", points(player)),
          h("td", h("b", scores[player])),
        ),
      ),
    ),
  );
}

/** @param {GameState} state */
const isUnsent = ({ game, kept }) =>
  Boolean(kept.value.extra.unsent) && !game.value.turns.length && !game.value.over;

/**
 * Whether a game opens on its link or its score, and not on its row.
 * @param {GameState} state
 */
export function standingComesFirst(state) {
  const { standing, turns, over } = state.game.peek();
  return standing && (isUnsent(state) || over || (standing.rounds > 0 && !turns.length));
}

/** @param {GameState} state */
export function standingPanel(state) {
  const { game, kept } = state;
  const boxes = resultOf(
    () => isUnsent(state) && game.value.link,
    (link) => linkBoxes([["Send this link", "The secret is hidden.", link]]),
  );
  const handOver = button("Hand the device over", () => {
    state.note({ unsent: undefined });
    state.calls.value += 1;
  });
  const sending = showing(boxes, (drawn) => h(".sending", drawn, handOver));
  return live(".contest-place", () => {
    const { standing, over, link } = game.value;
    if (!standing) return null;
    const { title, summary, scoring, verdict, games, rounds, goes_on } = standing;
    const mayAnswer = over && !goes_on && (rounds || kept.peek().played);
    return card(
      "contest",
      title,
      null,
      h("p", summary, " ", scoring, " ", games.length > 0 && h("b", verdict)),
      isUnsent(state) && sending,
      games.length > 0 && scoreTable(standing),
      mayAnswer && secretButton(rounds ? "Play another match" : "Set one in return", link),
    );
  });
}
