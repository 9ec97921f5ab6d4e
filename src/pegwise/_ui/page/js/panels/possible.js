// The possible codes: how many, in bits too, and the codes themselves.

import { bitsMeter } from "../draw/charts.js";
import { codeCanvas } from "../draw/code-canvas.js";
import { button, card, estimateTag, icon, showing } from "../draw/controls.js";
import { drawCode, isTile } from "../draw/pegs.js";
import { dynamic, h, live, whenDrawn } from "../lib/dom.js";
import { counted, fixed, percent, plural, roughly, whole } from "../lib/format.js";
import { latest } from "../lib/queries.js";
import { watch } from "../lib/signals.js";
import { costOfHelp } from "./hint.js";

/** @import { Analysis } from "../game/analysis.js" */
/** @import { GameState } from "../game/state.js" */
/** @import { Outlook, Rules } from "../lib/routes.js" */

const LONG_FROM_BITS = 20;

/** @param {Outlook} outlook */
function summary({ count, steps, total, codes, interval, unknown, likeliest }) {
  const last = steps.at(-1);
  const sampled = codes.length < count ? ` ${whole(codes.length)} of them are drawn here.` : "";
  const range = interval
    ? ` With 95% confidence, ${whole(interval[0])} to ${whole(interval[1])} are left.`
    : "";
  if (unknown)
    return "Time ran out before a code was found that fits every turn. There may be some.";
  if (!count) return "No code fits all of these turns.";
  if (!last && likeliest)
    return `Some codes are likelier than others, so ${fixed(total, 1)} bits find the secret, on average.${sampled}`;
  if (!last) return `Each bit halves the codes: ${fixed(total, 1)} bits leave just one.${sampled}`;
  if (last.before === last.after)
    return `Turn ${steps.length} ruled nothing out: 0 bits.${range}${sampled}`;
  const [before, after] = [last.before, last.after].map((codes) => counted(last.exact, codes));
  const bits = roughly(last.exact, fixed(last.information));
  return `Turn ${steps.length} cut ${before} codes to ${after}. ${likeliest ? "By their chances, that" : "That"} is ${bits} halvings, or bits.${range}${sampled}`;
}

/** @param {Outlook} outlook */
const figures = (outlook) => [
  h(
    ".figures",
    { is: { long: outlook.total > LONG_FROM_BITS } },
    h(
      "p",
      h("strong.count", outlook.unknown ? "?" : counted(outlook.exact, outlook.count)),
      outlook.count === 1 && outlook.exact ? " code" : " codes",
    ),
    outlook.count > 0 &&
      !outlook.unknown &&
      h("p", h("strong.bits", roughly(outlook.exact, fixed(outlook.bits, 1))), " bits to go"),
  ),
  bitsMeter(outlook),
];

/** @param {Outlook & { rules: Rules }} [outlook] */
const likeliestOf = (outlook) =>
  outlook?.likeliest?.map(({ code, chance }) =>
    h("li", drawCode(outlook.rules, code), percent(chance)),
  );

/** @param {Outlook} outlook */
const announced = ({ count, exact, unknown }) =>
  !unknown && `${exact ? "" : "An estimated "}${plural(count, "code")} left.`;

/**
 * @param {GameState} state
 * @param {Analysis} analysis
 */
export function possiblePanel(state, { outlook, veiled, unveil }) {
  const view = codeCanvas((code) => state.game.peek().over || state.place(code));
  watch(
    () => !veiled.value && outlook.value.data,
    (data) => data && view.show(data.rules, data.codes),
  );
  const codes = [
    view.canvas,
    live("ol.likeliest", () => likeliestOf(latest(outlook)), { "aria-label": "The likeliest" }),
  ];
  const veil = h(
    ".veil",
    h("p", "Only one code fits every response now. Can you work it out?"),
    button("Show it", () => state.act(unveil), { icon: "reveal" }),
    costOfHelp(state, "Seeing it"),
  );
  return card(
    "possible",
    "Possible codes",
    live("span", () => estimateTag(latest(outlook)?.exact ?? true)),
    showing(outlook, figures),
    dynamic(() => (veiled.value ? veil : codes)),
    live("p.note", () => {
      const answer = latest(outlook);
      const byList = answer?.likeliest && answer.rules.palette.every(isTile);
      return answer && summary(answer) + (byList ? " The chances count only listed words." : "");
    }),
    live("p.spoken", () => outlook.value.data && announced(outlook.value.data), { role: "status" }),
  );
}

/**
 * The line that stands for the panels on a phone, and unfolds them.
 * @param {GameState} state
 * @param {Analysis} analysis
 * @param {() => unknown} proposing Whether Best Guesses is among them.
 */
export function foldLine({ unfolded }, { outlook }, proposing) {
  function left() {
    const answer = latest(outlook);
    if (!answer || answer.unknown) return "Possible codes";
    const codes = answer.count === 1 && answer.exact ? "code is" : "codes are";
    return [h("b", counted(answer.exact, answer.count)), ` ${codes} possible`];
  }
  whenDrawn(
    () => unfolded.value,
    (open) => open && document.querySelector(".fold")?.scrollIntoView({ block: "start" }),
  );
  const onclick = () => (unfolded.value = !unfolded.value);
  return dynamic(() =>
    h(
      "button.fold",
      { "aria-expanded": unfolded.value, onclick },
      h("span", left()),
      h("span.opens", proposing() ? "Best Guesses" : "More", icon("down")),
    ),
  );
}
