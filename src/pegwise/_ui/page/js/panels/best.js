// A strategy's best guesses.

import { card, menu, showing } from "../draw/controls.js";
import { drawCode, prose, spell } from "../draw/pegs.js";
import { searches } from "../game/analysis.js";
import { h, live } from "../lib/dom.js";
import { brief, capital, fixed, roughly } from "../lib/format.js";
import { costOfHelp } from "./hint.js";

/** @import { Analysis } from "../game/analysis.js" */
/** @import { GameState } from "../game/state.js" */
/** @import { About, Guess, Ranking } from "../lib/routes.js" */

/** @param {string} name */
export const strategyName = (name) => (name === "auto" ? "Automatic" : capital(name));

/** @param {Analysis} analysis */
export function strategyMenu({ about, strategy }) {
  return live("span", () => {
    const names = Object.keys(about.value.data?.strategies ?? {});
    return (
      about.value.data &&
      menu(
        "Strategy",
        names.map((name) => [name, strategyName(name)]),
        strategy,
      )
    );
  });
}

/**
 * @param {Ranking} ranking
 * @param {About} [about]
 */
function basisOf(ranking, about) {
  if (ranking.basis) return ranking.basis;
  if (ranking.cut_short) return "The best found in time, not proven optimal.";
  const summary = about?.strategies[ranking.strategy];
  const unfinished = ranking.exhaustive
    ? ""
    : " The best found in time, which may not be the best there is.";
  const caveat = ranking.sampled ? " Estimated from a sample of the codes." : unfinished;
  return summary ? `${capital(summary)}.${caveat}` : caveat;
}

/**
 * @param {GameState} state
 * @param {Analysis} analysis
 */
export function bestPanel(state, analysis) {
  const { ranking, judged, pointedAt, about } = analysis;

  /**
   * The adviser's word comes late. Its room is kept from the start, so that no row moves.
   * @param {Ranking} [opinion]
   */
  function adviser(opinion) {
    if (!opinion?.outdone || !opinion.advice)
      return h("p.advised.note", opinion && "No guess is known to beat the first.");
    const { guess, basis } = opinion.advice;
    const { rules } = state.game.value;
    const props = {
      "data-key": "advice",
      "aria-label": `Better: ${spell(rules, guess)}. ${basis}`,
      title: basis,
      onclick: () => state.choose(guess),
    };
    return h("button.advised.better", props, h("b", "Better"), drawCode(rules, guess));
  }

  /** @param {Ranking} answer */
  function list(answer) {
    const { rules } = state.game.value;
    const { guesses, sampled, proven } = answer;
    const opinion = answer === ranking.value.data ? judged.value.data : undefined;
    const losses = new Map((opinion ?? answer).guesses.map(({ guess, lost }) => [guess, lost]));
    // An estimate of the guesses to go is shown only where no loss can be known.
    const estimated = !proven && guesses.every(({ mean }) => mean != null);
    const judgeable = !estimated && [...losses.values()].some((lost) => lost != null);
    /** @type {(guess: string | null) => (event: PointerEvent) => void} */
    const point = (guess) => (event) => {
      pointedAt.value = event.pointerType === "mouse" ? guess : null;
    };
    /** @param {Guess} ranked */
    const line = ({ guess, entropy, worst, possible, mean }) => {
      const [bits, left] = [fixed(entropy), brief(worst)].map((text) => roughly(!sampled, text));
      const lost = losses.get(guess);
      const toWin = estimated && roughly(false, fixed(Number(mean), 3));
      const loses = !estimated && lost != null && fixed(lost, lost > 0 && lost < 0.01 ? 3 : 2);
      const label = [
        spell(rules, guess),
        `${bits} bits`,
        `at worst ${left} left`,
        toWin && `${toWin} guesses to win`,
        loses && `loses ${loses} guesses`,
        `${possible ? "may" : "cannot"} be the secret`,
      ];
      const props = {
        "data-key": guess,
        "aria-label": label.filter(Boolean).join("; "),
        onclick: () => {
          pointedAt.value = null;
          state.choose(guess);
        },
        onpointermove: point(guess),
        onpointerleave: point(null),
      };
      const dot = h("i.may-win", { is: { yes: possible } });
      return h(
        "li",
        h(
          "button.guess",
          props,
          dot,
          drawCode(rules, guess),
          h("b", bits),
          h("span", left),
          h("span", toWin || loses || ""),
        ),
      );
    };
    return h(
      ".guesses",
      { "--figures": 3, is: { long: rules.slots > 6 } },
      !answer.basis && !searches(answer.strategy) && adviser(opinion),
      h(
        ".guess.heads",
        { "aria-hidden": true },
        h("i"),
        h("span"),
        h("span", "Bits"),
        h("span", "Worst"),
        h("span", estimated ? "To win" : judgeable && "Loses"),
      ),
      h("ol", guesses.map(line)),
      h(
        "p.note",
        prose(basisOf(answer, about.value.data), rules),
        " ",
        h("span.key", h("i.may-win.yes"), " may be the secret."),
      ),
      h(
        "p.note",
        "Bits: how much it tells. Worst: the most codes that it can leave. ",
        estimated && "To win: the guesses still needed, on average.",
        judgeable && "Loses: the guesses that it costs on average, against the best play.",
      ),
    );
  }

  return card(
    "best",
    "Best Guesses",
    strategyMenu(analysis),
    costOfHelp(state, "A tap plays one. That"),
    showing(ranking, list),
  );
}
