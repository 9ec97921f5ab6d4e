// The review of a finished game: skill and luck, turn by turn, beside the best play.

import { button, card, estimateTag, showing, tag } from "../draw/controls.js";
import { lineChart } from "../draw/line-chart.js";
import { drawCode, drawResponse, prose } from "../draw/pegs.js";
import { h } from "../lib/dom.js";
import { counted, fixed, roughly, signed } from "../lib/format.js";
import { answerTo } from "../lib/queries.js";

/** @import { GameState } from "../game/state.js" */
/** @import { Review, ReviewedTurn } from "../lib/routes.js" */

const TONES = { best: "good", good: "good", inaccuracy: "warm", mistake: "bad", blunder: "bad" };

/**
 * The guesses played, as the sum that explains them.
 * @param {Review} review
 */
function equation({ printed: { optimum, lost, luck, total }, exact, won, adversary }) {
  const cause = adversary
    ? `${luck < 0 ? "added" : "saved"} by the adversary`
    : `${luck < 0 ? "bad" : "good"} luck`;
  /**
   * @param {string | number} figure
   * @param {string} label
   */
  const term = (figure, label) => h("p", h("strong", figure), h("small", label));
  /** @param {string} text */
  const sign = (text) => h("span.sign", text);
  return h(
    ".equation",
    { "aria-hidden": true }, // The summary says the same.
    term(
      roughly(exact, fixed(optimum)),
      exact ? "optimal play, on average" : "good play, on average",
    ),
    sign("+"),
    term(roughly(exact, fixed(lost)), "lost by your choices"),
    sign(luck < 0 ? "+" : "−"),
    term(roughly(exact, fixed(luck)), cause),
    sign("="),
    won
      ? term(total, total === 1 ? "guess played" : "guesses played")
      : term(roughly(exact, fixed(total)), "played and still needed"),
  );
}

/** @param {Review} review */
function chart({ bits, turns, optimal_play: best, optimal_play_exact: proven }) {
  /**
   * @param {string} name
   * @param {string} kind
   * @param {{ bits: number }[]} steps
   */
  const line = (name, kind, steps) => ({
    name,
    kind,
    bits: [bits, ...steps.map((step) => step.bits)],
  });
  const name = proven ? "Optimal play" : "Good play (estimate)";
  return lineChart([
    line("You", "received", turns),
    ...(best.length ? [line(name, "expected", best)] : []),
  ]);
}

/**
 * @param {GameState} state
 * @param {ReviewedTurn} turn
 * @param {number} index
 */
function turnItem(state, turn, index) {
  const { rules, turns, adversary, standing } = state.game.value;
  /** @param {string} text */
  const about = (text) => roughly(turn.counts_exact, text);
  /**
   * @param {string} label
   * @param {string} text
   */
  const fact = (label, text) => h("div", h("dt", label), h("dd", text));
  const retry = () => state.move("rewind", { keep: index });
  return h(
    "li",
    h(
      ".entered",
      h("b", index + 1),
      drawCode(rules, turn.guess),
      turns[index] && drawResponse(rules, turns[index]),
      h("span.grade", estimateTag(turn.exact), tag(turn.grade, TONES[turn.grade])),
    ),
    h("p", prose(turn.why, rules)),
    h(
      "dl",
      fact(
        "Codes",
        `${counted(turn.counts_exact, turn.before)} → ${counted(turn.counts_exact, turn.after)}`,
      ),
      fact("Bits", `${about(fixed(turn.information))} (${about(fixed(turn.entropy))} expected)`),
      fact("Guesses lost", roughly(turn.exact, fixed(turn.lost))),
      fact(adversary ? "Adversary" : "Luck", roughly(turn.exact, signed(turn.luck))),
      turn.deductions.length > 0 &&
        h(".told", h("dt", "Now known"), h("dd", prose(turn.deductions.join(" "), rules))),
    ),
    turn.lost > 0 &&
      !standing?.rounds &&
      button("Try this turn again", retry, { icon: "undo", "data-key": `retry ${index}` }),
  );
}

/**
 * @param {GameState} state
 * @param {() => unknown} wanted
 * @param {() => string | null} secret
 */
export function reviewPanel(state, wanted, secret) {
  const { game } = state;
  const review = answerTo(
    () => Boolean(wanted()) && ["review", { ...state.position, secret: secret() }],
  );
  /** @param {Review} answer */
  const draw = (answer) => [
    h(answer.exact ? "p.spoken" : "p.note", prose(answer.summary, game.value.rules)),
    equation(answer),
    chart(answer),
    h(
      "ol.reviewed",
      answer.turns.map((turn, index) => turnItem(state, turn, index)),
    ),
  ];
  return card("review", "Review", null, showing(review, draw));
}
