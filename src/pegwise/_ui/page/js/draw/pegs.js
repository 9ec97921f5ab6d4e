// Pegs, codes and responses, drawn from what the server says of the rules.

import { h } from "../lib/dom.js";

/** @import { Mark, Peg, Response, Rules } from "../lib/routes.js" */

const MOST_KEY_PEGS = 8;
const PEGS_IN_A_LINE = 10;

/** @type {WeakMap<Rules, Peg[]>} */
const longestFirst = new WeakMap();

/**
 * @param {string} symbol
 * @returns {Peg}
 */
const barePeg = (symbol) => ({ symbol, name: symbol, paints: [], either: [] });

/**
 * The pegs whose symbols spell a code. A letter that the palette lacks gets a bare peg.
 * @param {Rules} rules
 * @param {string} code
 */
export function pegsOf(rules, code) {
  const palette =
    longestFirst.get(rules) ?? [...rules.palette].sort((a, b) => b.symbol.length - a.symbol.length);
  longestFirst.set(rules, palette);
  const pegs = [];
  for (let rest = code; rest; ) {
    const peg = palette.find(({ symbol }) => rest.startsWith(symbol)) ?? barePeg([...rest][0]);
    pegs.push(peg);
    rest = rest.slice(peg.symbol.length).trimStart();
  }
  return pegs;
}

/** @param {Rules} rules */
export const plainPegs = (rules) => rules.palette.filter(({ either }) => !either.length);

/** @param {Rules} rules */
export const hasEitherOr = (rules) => rules.palette.some(({ either }) => either.length);

/** @param {Peg} peg */
const isEmptyHole = ({ name, paints }) => name === "empty" && !paints.length;

/** @param {Peg} peg */
export const isTile = (peg) =>
  !peg.paints.length && !isEmptyHole(peg) && /^[\p{L}\p{N}!-~×÷−]/u.test(peg.symbol);

/** @param {number} slots */
export const columnsFor = (slots) => (slots > PEGS_IN_A_LINE ? Math.ceil(slots / 2) : slots);

/**
 * Black or white, whichever shows better on a paint, which is written `#rrggbb`.
 * @param {string} paint
 */
export function textColourOn(paint) {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (parseInt(paint.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.19 ? "#0b0d13" : "#ffffff";
}

/** @param {Peg} peg */
export function nameOf(peg) {
  if (/^\d$/.test(peg.symbol)) return peg.symbol; // A digit's paint is only decoration.
  return peg.paints.length === 1 ? `${peg.name} ${peg.symbol}` : peg.name;
}

/**
 * One peg, with any mark that it got. A tile takes on the mark's colour, and others wear it.
 * @param {Peg} peg
 * @param {Mark | false} [mark]
 */
export function drawPeg(peg, mark) {
  const { paints, either, symbol } = peg;
  const shape = isTile(peg) ? "tile" : paints.length ? "painted" : "picture";
  const paint = paints.length > 0 && {
    "--paint": paints[0],
    "--second-paint": paints[paints.length - 1],
    "--label": textColourOn(paints[0]),
    "--second-label": textColourOn(paints[paints.length - 1]),
  };
  return h(
    `span.peg.${shape}`,
    {
      ...paint,
      is: { either: either.length, blank: isEmptyHole(peg) },
      "--length": shape === "tile" && symbol.length > 2 ? symbol.length : undefined,
      "data-mark": mark || undefined,
      "aria-hidden": true,
    },
    (either.length ? either : [symbol]).map((text) => h("span", text)),
    mark && mark !== "none" && shape !== "tile" && drawMark(mark),
  );
}

/**
 * @param {Rules} rules
 * @param {string} code
 */
export function spell(rules, code) {
  const pegs = pegsOf(rules, code);
  return pegs.every(isTile) ? code : pegs.map(nameOf).join(", ");
}

/**
 * @param {Rules} rules
 * @param {string} code
 * @param {Mark[]} [marks]
 */
export function drawCode(rules, code, marks = []) {
  const pegs = pegsOf(rules, code);
  return h(
    "span.code",
    { role: "img", "aria-label": spell(rules, code), "--columns": columnsFor(pegs.length) },
    pegs.map((peg, slot) => drawPeg(peg, marks[slot])),
  );
}

/**
 * @param {Mark} mark
 * @param {number} [order]
 */
export const drawMark = (mark, order = 0) => h("i.mark", { "data-mark": mark, "--order": order });

/**
 * A response as key pegs, as a tally of them when they are many, or else as its text.
 * @param {Rules} rules
 * @param {Response} response
 */
export function drawResponse(rules, { response, described, marks }) {
  const label = { role: "img", "aria-label": described, title: described };
  if (!marks.length)
    return h("span.score", { ...label, "data-long": response.length > 3 || undefined }, response);
  if (marks.length > MOST_KEY_PEGS && !rules.marks_in_slots) {
    /** @param {Mark} kind */
    const tally = (kind) => h("span", drawMark(kind), marks.filter((mark) => mark === kind).length);
    return h("span.tally", label, givenMarks(rules).map(tally));
  }
  const across =
    rules.marks_in_slots || marks.length < 4 ? marks.length : Math.ceil(marks.length / 2);
  return h("span.keys", { ...label, "--across": across }, marks.map(drawMark));
}

/**
 * The marks that a codemaker places: all but the lack of one.
 * @param {Rules} rules
 */
export const givenMarks = (rules) =>
  /** @type {Mark[]} */ (Object.keys(rules.marks)).filter((mark) => mark !== "none");

/**
 * Colours that a sentence names, each with its peg. Nothing, if the text has other words too.
 * @param {Rules} rules
 * @param {string} text
 */
function drawNames(rules, text) {
  const pegs = new Map(plainPegs(rules).map((peg) => [peg.name, peg]));
  const names = [...pegs.keys()].sort((a, b) => b.length - a.length);
  const escaped = names.map((name) => name.replace(/[$()*+.?\\^{}]/g, "\\$&"));
  const pieces = text.split(new RegExp(`(${escaped.join("|")})`));
  if (!pieces.every((piece) => pegs.has(piece) || /^[\s,[\]]*$/.test(piece))) return null;
  return pieces.map((piece) => {
    const peg = pegs.get(piece);
    return peg ? h("b.inline.named", drawPeg(peg), piece) : piece;
  });
}

/**
 * A sentence from the server. What it sets in backticks is drawn as pegs where it can be.
 * @param {string} text
 * @param {Rules} [rules]
 */
export function prose(text, rules) {
  return text.split(/`([^`]+)`/).map((part, index) => {
    if (index % 2 === 0) return part;
    const names = rules?.named && drawNames(rules, part);
    if (names) return h("span", names);
    const drawable =
      rules && pegsOf(rules, part).every((peg) => rules.palette.includes(peg) && !isTile(peg));
    return drawable ? h("span.inline", drawCode(rules, part)) : h("code", part);
  });
}
