// The guess that Assist puts in the row. The player may have played it elsewhere since it was
// shown, so it stays the same: through a reload, and whatever a second search would find.

import { watch } from "../lib/signals.js";
import { load, save } from "../lib/store.js";

/** @import { Analysis } from "./analysis.js" */
/** @import { GameState } from "./state.js" */

const MOST_KEPT = 10;

/** The latest suggestions, each under its strategy and its game. */
const shown = () => load("suggested", /** @type {Record<string, string>} */ ({}));

/**
 * @param {string} key
 * @param {string} guess
 */
function remember(key, guess) {
  const latest = Object.entries({ ...shown(), [key]: guess }).slice(-MOST_KEPT);
  save("suggested", Object.fromEntries(latest));
}

/**
 * Keep a suggestion in each new row, for as long as there is one and it is wanted.
 * @param {GameState} state
 * @param {Analysis} analysis
 */
export function keepSuggesting({ game, draft }, { strategy, ranking, suggesting }) {
  function suggestion() {
    const key = `${strategy.value} ${game.value.link}`;
    if (!suggesting.value || game.value.over || draft.editing.value !== null) return { key };
    const found = ranking.value.data?.guesses[0].guess;
    const before = shown()[key];
    return { key, guess: typeof before === "string" ? before : found };
  }
  watch(suggestion, ({ key, guess }) => {
    if (guess) remember(key, guess);
    draft.suggest(guess ?? null);
  });
}
