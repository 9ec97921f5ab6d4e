// What the server is asked about a game, again whenever the game changes.

import { ask } from "../lib/api.js";
import { answerTo, latest, resultOf } from "../lib/queries.js";
import { computed, signal, watch } from "../lib/signals.js";
import { stored } from "../lib/store.js";

/** @import { Question } from "../lib/routes.js" */
/** @import { Signal } from "../lib/signals.js" */
/** @import { GameState } from "./state.js" */

const GUESSES_SHOWN = 6;

/**
 * Seconds for the strategies that search. The others get the server's default.
 * @type {Partial<Record<string, number>>}
 */
const TIME_LIMITS = { lookahead: 5, optimal: 5 };

/** @param {string} strategy Such a one needs no second opinion. */
export const searches = (strategy) => strategy in TIME_LIMITS;

/** @typedef {ReturnType<typeof analysisOf>} Analysis */

/** @param {GameState} state */
export function analysisOf(state) {
  const { game, draft, help } = state;
  const strategy = stored(`strategy.${state.name}`, game.peek().assisted ? "auto" : "entropy");
  if (strategy.peek() === "advice") strategy.value = "auto"; // Its name in older storage.
  /** Whether the page proposes a guess unasked. */
  const suggesting = game.peek().assisted ? stored("suggest", true) : signal(true);
  /** @type {Signal<string | null>} */
  const pointedAt = signal(null);
  watch(
    () => game.value,
    () => (pointedAt.value = null),
  );
  const playing = () => help.value && !game.value.over;
  const board = () => game.value.rules;

  // Of a sample on view, the codes that survive a turn stay on view.
  /** @type {{ game: string, codes: string[] } | null} */
  let sample = null;
  const outlook = resultOf(
    () => help.value && state.position,
    async (position, stop) => {
      const keep = sample?.game === position.game ? sample.codes : [];
      const data = await ask("outlook", { ...position, keep }, stop);
      sample = data.codes.length < data.count ? { game: position.game, codes: data.codes } : null;
      return { ...data, rules: game.peek().rules };
    },
    board,
  );

  const diagnosis = answerTo(
    () => game.value.assisted && game.value.turns.length && ["diagnose", state.position],
    board,
  );
  const clash = () => latest(diagnosis)?.status === "clash";

  /**
   * @param {boolean} advice
   * @returns {["best", Question<"best">] | null}
   */
  function best(advice) {
    if (!playing() || clash()) return null;
    const asked = { strategy: strategy.value, time_limit: TIME_LIMITS[strategy.value] };
    return ["best", { ...state.position, top: GUESSES_SHOWN, ...asked, advice }];
  }
  const ranking = answerTo(() => best(false), board);
  /** The same guesses with what each loses. That takes longer, so the table does not wait for it. */
  const judged = answerTo(
    () => ranking.value.data && !searches(strategy.value) && best(true),
    board,
  );

  /** The draft as the server reads it, or its reason for refusing it. */
  const reading = answerTo(() => {
    if (!draft.code) return null;
    const { game: link, turns } = state.position;
    return [
      "turn",
      { game: link, turns: turns.slice(0, draft.editing.value ?? turns.length), ...state.entry },
    ];
  });

  const split = answerTo(() => {
    if (!playing() || clash()) return null;
    const first = suggesting.value && latest(ranking)?.guesses[0].guess;
    const composed = (game.value.assisted || !reading.value.error) && draft.code;
    const guess = pointedAt.value || composed || first;
    return guess && ["split", { ...state.position, guess }];
  }, board);

  /** The link of the game whose last code the player has asked to see. */
  const unveiled = signal("");
  /** Whether one code is left, which a player who is working it out must not be shown. */
  const veiled = computed(() => {
    const { over, link } = game.value;
    if (over || unveiled.value === link || (!state.ownGame && suggesting.value)) return false;
    // Either answer may come first, and either would give the code away.
    const sureToWin = latest(ranking)?.guesses.some(
      ({ possible, parts }) => possible && parts === 1,
    );
    return latest(outlook)?.count === 1 || Boolean(sureToWin);
  });
  function unveil() {
    state.mark("hint");
    unveiled.value = game.peek().link;
  }

  const about = answerTo(() => ["about"]);
  return {
    about,
    strategy,
    suggesting,
    pointedAt,
    outlook,
    diagnosis,
    clash,
    ranking,
    judged,
    reading,
    split,
    veiled,
    unveil,
  };
}
