// Pasted turns. They are used only once the player has been shown how they were read.

import { button } from "../draw/controls.js";
import { prose } from "../draw/pegs.js";
import { turnText } from "../game/kept.js";
import { DAILY_ROWS } from "../game/state.js";
import { ask, Refusal } from "../lib/api.js";
import { h, live } from "../lib/dom.js";
import { resultOf } from "../lib/queries.js";
import { signal } from "../lib/signals.js";
import { field, showForm, TYPED } from "./dialog.js";
import { completed, draftRows, drawRow } from "./draft-rows.js";

/** @import { GameState } from "../game/state.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Answer, Draft, Rules } from "../lib/routes.js" */
/** @import { Signal } from "../lib/signals.js" */
/** @import { Entered } from "./draft-rows.js" */

/**
 * @template T
 * @typedef {(text: string, option: string, stop: AbortSignal) => Promise<T>} Reader
 */

/**
 * The game that a text holds; or else why it holds none, and its rows as far as they can be read.
 * @typedef {{ game?: Answer<"game/history">, refusal?: string, draft?: Draft }} Outcome
 */

/** Half a line is not refused while it is still being typed. */
const PAUSE_MS = 300;

/** @param {Draft} draft */
const lacksResponses = ({ rows }) => rows.some((row) => row.guess && !row.response);

/**
 * @param {object} form
 * @param {string[]} form.words Its title, its box's label, and its button's.
 * @param {string} form.example
 * @param {string} [form.given] What the box starts with.
 * @param {Child} [form.options] More fields.
 * @param {Signal<string>} form.option The board that is chosen, if one is.
 * @param {Reader<Answer<"game/history">>} form.read
 * @param {Reader<Draft>} form.draft
 * @param {(rules: Rules) => string | false} form.board What to say of the board that was read.
 * @param {(text: string) => Promise<unknown>} form.use
 */
export function showPaste({
  words,
  example,
  given = "",
  options,
  option,
  read,
  draft,
  board,
  use,
}) {
  const [title, label, action] = words;
  const text = signal(given);
  const entered = signal(/** @type {Entered} */ ({}));
  const reading = resultOf(
    () => text.value.trim() && [text.value, option.value],
    /** @returns {Promise<Outcome>} */
    async ([typed, chosen], stop) => {
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
      stop.throwIfAborted();
      try {
        return { game: await read(typed, chosen, stop) };
      } catch (error) {
        if (!(error instanceof Refusal) || error.kind !== "input") throw error;
        return { refusal: error.message, draft: await draft(typed, chosen, stop) };
      }
    },
  );
  const box = h("textarea", {
    rows: 6,
    placeholder: example,
    defaultValue: given,
    oninput: ({ currentTarget }) => (text.value = currentTarget.value),
    ...TYPED,
  });

  /** The text to use, or nothing while it cannot be used. */
  function ready() {
    const { game, draft } = reading.value.data ?? {};
    if (game) return text.value;
    return draft && lacksResponses(draft) ? completed(draft, entered.value) : "";
  }

  /** @param {{ notes: string[], rules: Rules }} found */
  const remarks = ({ notes, rules }) =>
    [...notes, board(rules)].map((note) => note && h("p.skipped", prose(note)));

  /** @param {Outcome} outcome */
  function preview({ game, refusal = "", draft }) {
    if (game) {
      const rows = game.turns.map((turn, at) => drawRow(game.rules, at + 1, turn.guess, turn));
      return [remarks(game), h("ol", { "aria-label": "As it was read" }, rows)];
    }
    if (draft?.word_grid)
      return [
        h("p.note", "This looks like the grid of a word game."),
        button("Open it on the daily word", () => (option.value = "daily")),
      ];
    if (draft && lacksResponses(draft)) return [remarks(draft), draftRows(draft, entered)];
    return h("p.refused", prose(refusal));
  }

  function draw() {
    const { data, error, stale } = reading.value;
    if (error) return h("p.refused", prose(error.message));
    if (data) return h(".answer", preview(data));
    if (stale) return h(".stale", { inert: true }, preview(stale));
    return h("p.note", "A guess and its response on each line: a list, a table, a chat or a grid.");
  }
  const fields = [field(label, box), options, live(".reading", draw, { role: "status" })];
  showForm(title, action, fields, () => use(ready()), ready);
}

/** @param {GameState} state */
export function showHistory(state) {
  const { rules, turns } = state.game.peek();
  const option = signal("");
  /**
   * @param {string} history
   * @param {string} board
   */
  async function question(history, board) {
    await state.opened;
    const game = board
      ? await ask("game/new", { board, guesses: DAILY_ROWS, assisted: true })
      : state.game.peek();
    return { game: game.link, history };
  }
  showPaste({
    words: ["Paste a history", "Turns", "Use these turns"],
    example: rules.example,
    given: turns.map((turn) => `${turnText(turn)}\n`).join(""),
    option,
    read: async (text, board, stop) => ask("game/history", await question(text, board), stop),
    draft: async (text, board, stop) => ask("game/draft", await question(text, board), stop),
    board: ({ name }) => name !== rules.name && `The board changes to ${name}.`,
    use: (history) =>
      state.act(async () => {
        await state.change("history", await question(history, option.peek()));
        state.note({ secret: undefined });
      }),
  });
}
