// Setting a secret for a friend: as one challenge, or as the next game of a match.

import { draftRow } from "../board/draft-row.js";
import { palette } from "../board/palette.js";
import { tool } from "../board/tray.js";
import { field } from "../dialogs/dialog.js";
import { nameBox } from "../dialogs/share.js";
import { button, card, menu } from "../draw/controls.js";
import { columnsFor, isTile, prose } from "../draw/pegs.js";
import { Keeper } from "../game/keeper.js";
import { inHand, keepGame, keptGames, newKept, openKept, summaryOf } from "../game/kept.js";
import { listenForKeys } from "../game/keyboard.js";
import { GameState } from "../game/state.js";
import { ask, Refusal } from "../lib/api.js";
import { h, live } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { pageLeft } from "../lib/queries.js";
import { signal, watch } from "../lib/signals.js";
import { load, save } from "../lib/store.js";
import { whenOpen } from "./layout.js";

/** @import { Game } from "../lib/routes.js" */

const ROUNDS = [0, 1, 2, 3, 5, 10];

/**
 * The game of the link gives the board and the players. It is not kept, and nor is the row.
 * @param {string} link
 */
export const secretPage = (link) =>
  whenOpen(
    "Set a secret",
    ask("game/open", { game: link }).then(
      (game) => new GameState(new Keeper(newKept({}), true), { ...game, turns: [], known: {} }),
    ),
    drawSecret,
  );

/**
 * The player's name and their friend's. After a game, the player is its codebreaker if it was
 * played here. If it came back by a link, they are its codemaker, unless their name says otherwise.
 * @param {Game} game
 */
function namesAfter({ link, standing }) {
  const name = load("name", "");
  if (!standing) return [name, ""];
  const { given, codemaker } = standing;
  const [maker, breaker] = [given[codemaker], given[1 - codemaker]];
  const playedHere = keptGames().some((kept) => kept.link === link && kept.played);
  return playedHere || (name && name === breaker) ? [breaker, maker] : [maker, breaker];
}

/**
 * The names and the rounds.
 * @param {Game} game The one before.
 */
function termsForm(game) {
  const before = game.standing;
  const [own, other] = namesAfter(game);
  const names = [signal(own), signal(other)];
  const length = signal(String(before?.rounds ?? 0));
  const lengths = ROUNDS.map((rounds) => [
    String(rounds),
    rounds ? `A match of ${plural(rounds, "round")}` : "One challenge",
  ]);
  return {
    fields: [
      h(
        ".pair",
        field("Your name", nameBox(names[0])),
        field("Your friend's name", nameBox(names[1])),
      ),
      field("Play", menu("Play", lengths, length)),
      h("small", "In each round of a match you both set a secret, and score a point a guess."),
    ],
    read() {
      if (!before) save("name", names[0].value);
      return { names: names.map(({ value }) => value), rounds: Number(length.value) };
    },
  };
}

/** @param {GameState} state */
function drawSecret(state) {
  const { draft, refusal } = state;
  const { link, rules, standing } = state.game.peek();
  const left = pageLeft();
  const terms = standing?.goes_on ? null : termsForm(state.game.peek());

  async function send() {
    const secret = draft.code;
    refusal.value = secret ? "" : "Fill the row first.";
    if (!secret || left.aborted) return;
    try {
      const game = await ask("game/challenge", { game: link, secret, ...terms?.read() });
      const fields = {
        link: game.link,
        summary: summaryOf(game),
        before: (terms && inHand("play")?.id) || "",
      };
      draft.restart(rules);
      openKept(keepGame({ ...fields, marks: ["friend"], extra: { unsent: true } }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal.value = error.message;
    }
  }
  const hide = () => state.act(send);
  listenForKeys(state, hide);
  watch(
    () => draft.pegs.value,
    () => (refusal.value = ""),
  );

  const status = () =>
    refusal.value ? h("span.refused", prose(refusal.value, rules)) : h("span", "Let nobody look.");
  const column = h(
    ".board-column",
    card(
      "terms",
      standing?.goes_on
        ? `${standing.names[1 - standing.codemaker]} sets a secret`
        : "Set a secret",
      h("a", { href: "#/play" }, "Cancel"),
      h("p", standing?.goes_on ? standing.verdict : `The board is the one in play: ${rules.name}.`),
      terms?.fields,
    ),
    h(
      "section.board",
      {
        "aria-label": "The secret",
        "--columns": columnsFor(rules.slots),
        is: { lettered: rules.palette.every(isTile) },
      },
      h("ol.rows", draftRow(state)),
      h(
        ".tray",
        live("p.status", status, { role: "status" }),
        palette(state),
        h(
          ".actions",
          tool("Erase", "erase", () => draft.erase()),
          button("Hide the secret", hide, { kind: "primary" }),
        ),
      ),
    ),
  );
  return h(".game-page.plain.secret-page", column);
}
