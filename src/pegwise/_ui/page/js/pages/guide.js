// A first game, with the secret face up and a guide at each step. It is not kept.

import { board } from "../board/board.js";
import { palette } from "../board/palette.js";
import { tool } from "../board/tray.js";
import { button, showing } from "../draw/controls.js";
import { drawMark, drawPeg, pegsOf, prose } from "../draw/pegs.js";
import { Keeper } from "../game/keeper.js";
import { isEmpty, keptGames, newKept } from "../game/kept.js";
import { listenForKeys } from "../game/keyboard.js";
import { GameState } from "../game/state.js";
import { go } from "../lib/address.js";
import { ask } from "../lib/api.js";
import { h, live, shownIf, spoken } from "../lib/dom.js";
import { answerTo } from "../lib/queries.js";
import { signal, untracked, watch } from "../lib/signals.js";
import { load, save } from "../lib/store.js";
import { whenOpen } from "./layout.js";

/** @import { Score } from "../lib/routes.js" */

const SECRET = "cafe";
const FIRST_GUESS = "bacd";

/**
 * A step ends with its `guess`, or else with its `next` button.
 * @type {{ text: string, guess?: string, held?: number[], worked?: boolean, next?: string }[]}
 */
const STEPS = [
  {
    text: `This once, the secret is face up. Tap the pegs \`${FIRST_GUESS}\` below, and then Guess.`,
    guess: FIRST_GUESS,
  },
  {
    text: "Two small key pegs came back. Compare your guess with the secret to see why:",
    worked: true,
    next: "Next",
  },
  {
    text: "Key pegs do not line up with the slots. The solid one comes first, but it is for `a` in slot 2. They tell you how many pegs are right, never which.",
    next: "Next",
  },
  {
    text: "Tap `cadd`. Then tap the padlocks under `c` and `a`, and Guess.",
    guess: "cadd",
    held: [0, 1],
  },
  {
    text: "A padlock keeps its peg for your next guess. Now fill in the rest of the secret.",
    guess: SECRET,
  },
  {
    text: "Four solid key pegs: you cracked it! In a real game the secret is hidden, and the key pegs are your only clues.",
    next: "Play a real game",
  },
];

/**
 * Offers the guide to a player who has no games, until they take it, skip it or play.
 * @param {GameState} state
 */
export function guideOffer({ game }) {
  const isNew = signal(!load("guided", false) && untracked(keptGames).every(isEmpty));
  function skip() {
    save("guided", true);
    isNew.value = false;
  }
  return shownIf(
    () => isNew.value && !game.value.turns.length && !game.value.over,
    h(
      "section.welcome",
      { "aria-label": "New here?" },
      h("b", "New here?"),
      button("Show me how", () => go("#/guide"), { kind: "primary" }),
      button("Skip", skip),
    ),
  );
}

class Guided extends GameState {
  at = signal(0);

  get step() {
    return STEPS[this.at.value];
  }

  /** Why the row is not yet the one that the step asks for. */
  get objection() {
    const { guess, held = [] } = this.step;
    if (this.draft.code !== guess)
      return `For now, make the row \`${guess}\`. Erase takes a peg out.`;
    const locked = this.draft.held.value.flatMap((on, slot) => (on ? slot : []));
    if (held.length && locked.join() !== held.join())
      return "Lock the first two slots, and no others.";
    return "";
  }

  submit() {
    return this.act(async () => {
      const { guess, held } = this.step;
      if (guess) {
        this.refusal.value = this.objection;
        if (this.objection) return;
        this.game.value = await ask("game/play", { game: this.game.peek().link, guess });
        if (!held) this.draft.held.value = [];
        this.draft.restart(this.draft.rules);
      }
      if (this.at.value === STEPS.length - 1) return go("#/play");
      this.at.value += 1;
      this.calls.value += 1;
    });
  }

  undo() {}
}

export function guidePage() {
  save("guided", true);
  const opening = ask("game/new", { board: "classic", secret: SECRET });
  return whenOpen("Your first game", opening, (game) =>
    drawGuide(new Guided(new Keeper(newKept({}), true), game)),
  );
}

/** @param {Guided} state */
function workedResponse({ game }) {
  const { rules } = game.peek();
  const pegs = pegsOf(rules, FIRST_GUESS);
  /** @param {Score} score */
  const lines = ({ matches }) =>
    h(
      "ul.worked",
      matches.map(({ slot, mark }) =>
        h(
          "li",
          drawPeg(pegs[slot]),
          spoken(pegs[slot].name),
          drawMark(mark),
          rules.marks[mark] ?? "not in the secret",
        ),
      ),
    );
  return showing(
    answerTo(() => ["score", { secret: SECRET, guess: FIRST_GUESS }]),
    lines,
  );
}

/** @param {Guided} state */
function drawGuide(state) {
  const { draft, refusal } = state;
  const { rules } = state.game.peek();
  const worked = workedResponse(state);
  listenForKeys(state, () => state.submit());
  watch(
    () => JSON.stringify(draft.row),
    () => (refusal.value = ""),
  );
  const saying = () => [h("p", prose(state.step.text, rules)), state.step.worked && worked];
  const actions = () => [
    state.step.guess && tool("Erase", "erase", () => state.enqueue(() => draft.erase())),
    button(state.step.next ?? "Guess", () => state.submit(), { kind: "primary" }),
  ];
  const tray = [
    live(".guidance", saying, { "aria-live": "polite" }),
    live("p.refused", () => prose(refusal.value, rules), { role: "status" }),
    shownIf(() => state.step.guess, palette(state)),
    live(".actions", actions),
  ];
  const heading = () => ["Your first game", `Step ${state.at.value + 1} of ${STEPS.length}`];
  return h(
    ".game-page.plain.guide",
    h(
      ".board-column",
      board(state, heading, tray, { secret: () => SECRET, ended: () => !state.step.guess }),
      h("a.quiet", { href: "#/play" }, "Skip the guide"),
    ),
  );
}
