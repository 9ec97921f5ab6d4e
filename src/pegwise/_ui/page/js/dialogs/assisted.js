// Typed input to an assisted game: a missing word, the true secret, and a finished word game.

import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { field, showForm, TYPED } from "./dialog.js";

/** @import { GameState } from "../game/state.js" */

/**
 * @param {GameState} state
 * @param {string} pattern
 */
export function showAddWord(state, pattern) {
  const box = h("input", { name: "word", required: true, placeholder: pattern, ...TYPED });
  const note = h("p.note", "It stays on the list until you choose another board.");
  showForm("Add a word", "Add", [field("A word that fits", box), note], ({ word }) =>
    state.act(() => state.change("add", { game: state.game.peek().link, word })),
  );
}

/**
 * The secret that Check was given for this game.
 * @param {GameState} state
 */
export function trueSecretOf({ kept }) {
  const { secret } = kept.value.extra;
  return typeof secret === "string" ? secret : null;
}

/** @param {GameState} state */
export function showTrueSecret(state) {
  const box = h("input", {
    name: "text",
    required: true,
    placeholder: state.game.peek().rules.example.split("=")[0],
    ...TYPED,
  });
  const note = h(
    "p.note",
    "You get the review, or else a mark on each row whose response was wrong.",
  );
  showForm(
    "Check the responses",
    "Check",
    [field("The true secret", box), note],
    async ({ text }) => {
      const game = state.game.peek().challenge;
      const { secret } = await ask("score", { game, secret: text, guess: text });
      state.note({ secret });
    },
  );
}

/**
 * A finished word game, from its words and its answer. The responses follow from those.
 * @param {GameState} state
 */
export function showFinished(state) {
  const { turns } = state.game.peek();
  const entered = turns.map(({ guess }) => `${guess}\n`).join("");
  const fields = [
    field(
      "Your words, in order, with the winning one",
      h("textarea", { name: "words", rows: 6, required: true, defaultValue: entered, ...TYPED }),
    ),
    field("The answer", h("input", { name: "answer", required: true, ...TYPED })),
  ];
  showForm("Review a finished game", "Review it", fields, ({ words, answer }) =>
    state.act(async () => {
      await state.opened;
      const game = state.game.peek().challenge;
      const { secret } = await ask("score", { game, secret: answer, guess: answer });
      const guesses = words.match(/[\p{L}\p{M}]+/gu) ?? [];
      const scores = await Promise.all(
        guesses.map((guess) => ask("score", { game, secret, guess })),
      );
      const history = scores.map(({ guess, response }) => `${guess}=${response}`).join("\n");
      await state.change("history", { game, history });
      state.note({ secret: state.game.peek().won ? undefined : secret });
    }),
  );
}
