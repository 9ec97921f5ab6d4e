// A hint in steps: a deduction, then the kind of guess, then the guess.

import { button, showing } from "../draw/controls.js";
import { prose } from "../draw/pegs.js";
import { bringIntoView, dynamic, h, live, shownIf, whenDrawn } from "../lib/dom.js";
import { answerTo } from "../lib/queries.js";
import { signal, watch } from "../lib/signals.js";

/** @import { GameState } from "../game/state.js" */

/**
 * Says beforehand that some help will cost the win, unless it is lost already.
 * @param {GameState} state
 * @param {string} act
 */
export const costOfHelp = ({ ownGame, kept }, act) =>
  shownIf(
    () => ownGame && !kept.value.marks.length,
    h("p.note.cost", `${act} counts as a hint, so the win will not count in your results.`),
  );

/**
 * The button that asks for a hint, and the panel that gives it.
 * @param {GameState} state
 */
export function hintParts(state) {
  const shown = signal(0);
  watch(
    () => state.game.value,
    () => (shown.value = 0),
  );
  const hints = answerTo(() => shown.value && ["hints", state.position]);
  const steps = showing(hints, (answer) =>
    h(
      "ol",
      answer.steps
        .slice(0, shown.value)
        .map((step) => h("li", prose(step, state.game.value.rules))),
    ),
  );
  function more() {
    state.mark("hint");
    shown.value += 1;
  }
  function action() {
    const { data } = hints.value;
    if (data && shown.value >= data.steps.length)
      return button("Put it in the row", () => state.place(data.guess), { "data-key": "more" });
    return button("Tell me more", more, { "data-key": "more" });
  }
  whenDrawn(
    () => hints.value.data && shown.value,
    (told) => told && bringIntoView(document.querySelector(".hint")),
  );
  const ask = () =>
    button("Hint", more, {
      icon: "hint",
      kind: "tool",
      "aria-label": "Give me a hint",
      disabled: shown.value >= (hints.value.data?.steps.length ?? Infinity),
    });
  return {
    button: dynamic(ask, "hint"),
    panel: live("section.hint", () => shown.value > 0 && [steps, action()], {
      "aria-label": "Hint",
      "aria-live": "polite",
    }),
  };
}
