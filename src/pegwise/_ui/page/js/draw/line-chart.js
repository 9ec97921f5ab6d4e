// A line chart of the bits still missing after each turn.

import { h, times } from "../lib/dom.js";
import { fixed } from "../lib/format.js";

/** @import { Child } from "../lib/dom.js" */

const MOST_TICKS = 8;

/** @typedef {{ name: string, kind: string, bits: number[] }} Line */

/** @param {number} span */
const tickStep = (span) => [1, 2, 5, 10, 20, 50].find((step) => span / step <= MOST_TICKS) ?? 100;

/**
 * Each line's `bits` start before the first turn.
 * @param {Line[]} lines
 */
export function lineChart(lines) {
  const turns = Math.max(1, ...lines.map((line) => line.bits.length - 1));
  const top = Math.max(1, ...lines.flatMap((line) => line.bits));
  /** @param {number} turn */
  const x = (turn) => `${(100 * turn) / turns}%`;
  /** @param {number} bits */
  const y = (bits) => `${100 - (100 * bits) / top}%`;
  /**
   * @param {number} span
   * @param {(at: number) => Child} draw
   */
  const ticks = (span, draw) => {
    const step = tickStep(span);
    return times(Math.floor(span / step) + 1, (n) => draw(n * step));
  };
  /** @param {Line} line */
  const path = ({ kind, bits }) =>
    h(
      `g.${kind}`,
      bits
        .slice(1)
        .map((left, turn) =>
          h("line", { x1: x(turn), y1: y(bits[turn]), x2: x(turn + 1), y2: y(left) }),
        ),
      bits.map((left, turn) => h("circle", { cx: x(turn), cy: y(left), r: 4.5 })),
    );
  const told = lines.map(
    ({ name, bits }) => `${name}: ${bits.map((left) => fixed(left, 1)).join(", ")}`,
  );
  return h(
    "figure.line-chart",
    h(
      "figcaption",
      h("span", "Bits missing after each turn"),
      lines.map(({ name, kind }) => h("span", h(`i.swatch.${kind}`), name)),
    ),
    h(
      "svg",
      { role: "img", "aria-label": told.join(". ") },
      ticks(top, (bits) => [
        h("line.rule", { x1: 0, x2: "100%", y1: y(bits), y2: y(bits) }),
        h("text", { x: -12, y: y(bits), dy: 4, "text-anchor": "end" }, bits),
      ]),
      ticks(turns, (turn) =>
        h("text", { x: x(turn), y: "100%", dy: 22, "text-anchor": "middle" }, turn || "start"),
      ),
      lines.map(path).reverse(),
    ),
  );
}
