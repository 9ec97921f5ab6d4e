// Bar charts: of a split, of the bits of a game, and of the lengths of many games.

import { h, live, spoken, times } from "../lib/dom.js";
import {
  addingUp,
  brief,
  capital,
  counted,
  fixed,
  percent,
  plural,
  roughly,
  sum,
  whole,
} from "../lib/format.js";
import { signal } from "../lib/signals.js";
import { drawResponse } from "./pegs.js";

/** @import { Histogram, Outlook, Part, Rules, Split, Step } from "../lib/routes.js" */

const MOST_LABELLED = 21;
const MOST_NUMBERED = 14;

/**
 * @param {Part} a
 * @param {Part} b
 */
const byResponse = (a, b) => a.response.localeCompare(b.response, "en", { numeric: true });

/**
 * A bar for each response. With `choose` the bars are buttons, and `chosen` is a response.
 * @param {Rules} rules
 * @param {Split} split
 * @param {{ chosen?: string, choose?: (part: Part) => void }} [options]
 */
export function splitChart(rules, split, { chosen, choose } = {}) {
  const labelled = split.sizes.length <= MOST_LABELLED && rules.slots <= 6 && !rules.marks_in_slots;
  const parts = [...split.sizes].sort(labelled ? byResponse : (a, b) => b.chance - a.chance);
  const tallest = parts.reduce((a, b) => (b.chance > a.chance ? b : a));
  /** @param {Part} part */
  const figure = (part) => (split.chance == null ? brief(part.size) : percent(part.chance));
  const numbered = parts.length <= (split.worst < 1000 ? MOST_NUMBERED : MOST_NUMBERED / 2);
  /** @param {Part} part */
  const leaves = (part) =>
    `leaves ${counted(split.exact, part.size)} ${part.size === 1 ? "code" : "codes"}, ${part.bits == null ? "of weight 0" : `and gives ${roughly(split.exact, fixed(part.bits))} bits`}`;
  const pointed = signal(parts.find((part) => part.response === chosen) ?? tallest);
  /** @param {Part} part */
  const caption = (part) =>
    h(
      "figcaption",
      drawResponse(rules, part),
      h("span", `${percent(part.chance)} of the time: ${leaves(part)}.`),
    );
  /** @param {Part} part */
  const bar = (part) => {
    const label = `${capital(part.described)} ${leaves(part)}`;
    const role = choose
      ? {
          "data-key": part.response,
          "aria-pressed": part.response === chosen,
          onclick: () => choose(part),
        }
      : { role: "img", onpointerenter: () => (pointed.value = part) };
    return h(
      choose ? "button.column" : ".column",
      {
        ...role,
        is: { pointed: part === pointed.value },
        "aria-label": label,
        "--share": part.chance / tallest.chance,
      },
      h("span.bar", numbered && h("b", figure(part))),
      labelled && drawResponse(rules, part),
    );
  };
  return live("figure.split-chart", () => [
    h(".columns", { is: { dense: !labelled } }, parts.map(bar)),
    !choose && caption(pointed.value),
  ]);
}

/**
 * Each turn's bits, starting where the last left off. `next` is a guess not yet played.
 * @param {Outlook} outlook
 * @param {Split} [next]
 */
export function bitsChart({ total, steps, bits }, next) {
  const scale = Math.max(total, 1e-9);
  /**
   * @param {string} kind
   * @param {number} start
   * @param {number} length
   */
  const bar = (kind, start, length) =>
    h(`i.${kind}`, {
      "--start": start / scale,
      "--share": Math.min(length, total - start) / scale,
    });
  /**
   * @param {number} name
   * @param {number} start
   * @param {Partial<Step> & { entropy: number, exact: boolean }} step
   */
  const line = (name, start, { entropy, information, exact, entropy_exact = exact }) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      h(
        "td.track",
        bar("expected", start, entropy),
        information != null && bar("received", start, information),
      ),
      h("td.soft", roughly(entropy_exact, fixed(entropy))),
      h("td", information == null ? "?" : roughly(exact, fixed(information))),
    );
  const printed = addingUp(steps.map((step) => step.information));
  const gained = sum(printed);
  /**
   * @param {string} kind
   * @param {string} name
   */
  const head = (kind, name) => h("th", { scope: "col" }, h(`i.swatch.${kind}`), name);
  return h(
    "table.bits-chart",
    h(
      "thead",
      h(
        "tr",
        h("th", { colspan: 2, scope: "col" }, "Turn"),
        head("expected", "Expected"),
        head("received", "Received"),
      ),
    ),
    h(
      "tbody",
      steps.map((step, index) =>
        line(index + 1, sum(printed.slice(0, index)), {
          ...step,
          information: printed[index],
        }),
      ),
      next && bits > 0 && line(steps.length + 1, gained, next),
    ),
    h(
      "tfoot",
      h(
        "tr",
        h("th", { scope: "row" }, "All"),
        h("td.track", bitsMeter({ total, steps })),
        h(
          "td",
          { colspan: 2 },
          roughly(
            steps.every((step) => step.exact),
            fixed(gained),
          ),
          h("span.soft", ` of ${fixed(total)}`),
        ),
      ),
    ),
  );
}

/**
 * The bits received, stacked toward the total that the board needs.
 * @param {Pick<Outlook, "total" | "steps">} outlook
 */
export function bitsMeter({ total, steps }) {
  const gains = steps.filter((step) => step.information > 0);
  return h(
    ".meter",
    gains.map((step) => h("i", { "--share": step.information / total })),
  );
}

/**
 * How many games took each number of guesses, from 1 to `longest`.
 * @param {Histogram} games
 * @param {number} longest
 * @param {number | false} [marked]
 * @param {typeof percent} [unit] How to write a figure that is no count of games.
 */
export function histogram(games, longest, marked, unit) {
  const most = Math.max(0, ...Object.values(games)) || 1;
  /**
   * @param {number} guesses
   * @param {number} [count]
   */
  const column = (guesses, count = games[guesses] ?? 0) =>
    h(
      ".column",
      { "--share": count / most, is: { pointed: !marked || guesses === marked, empty: !count } },
      h(
        "span.bar",
        { "aria-hidden": true },
        count > 0 && longest <= MOST_NUMBERED && h("b", (unit ?? brief)(count)),
      ),
      h(
        "small",
        { "aria-hidden": true },
        longest <= MOST_NUMBERED || guesses % 5 === 0 ? guesses : "\u00a0",
      ),
      count > 0 && spoken(`${(unit ?? whole)(count)} in ${plural(guesses, "guess", "guesses")}. `),
    );
  return h(
    ".columns.histogram",
    times(longest, (index) => column(index + 1)),
  );
}
