// Watch it play: a strategy steps through a secret that the player sets.

import { board } from "../board/board.js";
import { palette } from "../board/palette.js";
import { rowTools, statusLine, tool, undoTools, verdict } from "../board/tray.js";
import { button } from "../draw/controls.js";
import { analysisOf } from "../game/analysis.js";
import { listenForKeys } from "../game/keyboard.js";
import { GameState } from "../game/state.js";
import { ask, Refusal } from "../lib/api.js";
import { dynamic, h, live, shownIf } from "../lib/dom.js";
import { pageLeft } from "../lib/queries.js";
import { signal, watch } from "../lib/signals.js";
import { strategyMenu } from "../panels/best.js";
import { helpPanels, toolbar, whenOpen, withToolbar } from "./layout.js";

/** @import { Falsy } from "../lib/dom.js" */

const HEADING = ["Watch it play", "The computer cracks a secret of yours."];
const MS_A_TURN = 2000;
const ROW_NOT_FULL = "Fill the row first: it will be the secret.";

export const watchPage = () => whenOpen("Watch it play", GameState.resume("watch"), drawWatch);

/** @param {GameState} state */
function drawWatch(state) {
  const { game, draft } = state;
  const analysis = analysisOf(state);
  const left = pageLeft();
  const running = signal(false);
  function secret() {
    const { challenge, secret: code } = state.kept.value.extra;
    return challenge === game.value.challenge && typeof code === "string" ? code : null;
  }
  /** The guess of the strategy that is chosen now, once it has one. */
  const next = () => secret() && analysis.ranking.value.data?.guesses[0].guess;

  /** @param {() => Promise<string | null>} make Gives the secret of the game that it leaves. */
  const hide = (make) =>
    state.act(async () => {
      try {
        await state.opened;
        if (!secret()) state.note({ secret: await make(), challenge: game.peek().challenge });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        state.refusal.value = error.message;
      }
    }, true);
  async function theRow() {
    const { code } = draft;
    if (!code) throw new Refusal({ detail: ROW_NOT_FULL, kind: "input" });
    await state.change("new", { game: game.peek().link, secret: code });
    return code;
  }
  const atRandom = async () => (await ask("game/reveal", { game: game.peek().challenge })).secret;

  /** @param {string | Falsy} guess */
  const play = (guess) => guess && state.move("play", { guess });
  const step = () => play(next());
  const restart = () => state.again();
  state.choose = (guess) => void (secret() ? play(guess) : state.place(guess));

  // The row only shows what the strategy will play. A stray key or tap is put right at once.
  function astray() {
    if (!secret()) return null;
    const guess = next() || null;
    const shown = guess
      ? draft.code === guess && draft.suggested.value
      : draft.missing === draft.rules.slots;
    return shown ? null : { guess };
  }
  watch(astray, (wanted) => {
    if (!wanted) return;
    draft.suggested.value = true;
    draft.suggest(wanted.guess);
  });
  let timer = 0;
  watch(
    () => running.value && next() && analysis.ranking.value.data,
    (ready) => {
      clearTimeout(timer);
      if (ready) timer = setTimeout(() => left.aborted || step(), MS_A_TURN);
    },
  );
  watch(
    () => game.value.over || !secret() || state.refusal.value,
    () => (running.value = false),
  );
  listenForKeys(state, () => (secret() ? step() : hide(theRow)));

  const setting = () => [
    rowTools(state).slice(0, 1),
    tool("Random", "again", () => hide(atRandom)),
    button("Set the secret", () => hide(theRow), { kind: "primary", is: { idle: !draft.code } }),
  ];
  const stepping = () => [
    undoTools(state),
    game.value.over
      ? [
          tool("Replay", "again", () => state.move("rewind", { keep: 0 })),
          button("Another secret", restart, { kind: "primary" }),
        ]
      : [
          tool(
            running.value ? "Pause" : "Run",
            running.value ? "pause" : "play",
            () => (running.value = !running.value),
            { "data-key": "run" },
          ),
          button("Next guess", step, {
            kind: "primary",
            is: { idle: !next() },
            "data-repeats": true,
          }),
        ],
  ];
  function say() {
    if (!secret()) return "Make up a secret for it to find.";
    if (next() || game.value.over) return "It sees only the responses.";
    return analysis.ranking.value.error?.message ?? "It is choosing its guess.";
  }
  const tray = [
    live("div", () => game.value.over && verdict(game.value)),
    statusLine(state, analysis, say),
    shownIf(() => !secret(), palette(state)),
    h(".player", "Strategy", strategyMenu(analysis)),
    live(".actions", () => (secret() ? stepping() : setting())),
  ];
  const bar = toolbar(state, analysis, () => button("New", restart, { icon: "again" }), {
    canShare: secret,
  });
  const parts = withToolbar(bar, [
    h(
      ".board-column",
      board(state, () => HEADING, tray, { secret }),
    ),
    h(".help", helpPanels(state, analysis)),
  ]);
  return dynamic(() => h(".game-page.watching", { is: { setting: !secret() } }, parts));
}
