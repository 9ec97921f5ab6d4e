// The possible codes on a canvas. Those ruled out fall away, and the rest move together and grow.

import { dynamic, h, motionAllowed } from "../lib/dom.js";
import { signal } from "../lib/signals.js";
import { isTile, pegsOf, spell, textColourOn } from "./pegs.js";

/** @import { Peg, Rules } from "../lib/routes.js" */

const LARGEST_PEG = 40;
const LABELLED_FROM = 11;
const DOTS_BELOW = 6;
const LETTER_PITCH = 0.72;
const WHOLE_GRID_BONUS = 1.06;
const MOST_SPOKEN = 30;
const GAP = { across: 0.8, down: 0.3 }; // In pegs.
const UNPLACED = { x: 0, y: 0, size: 0 };
const MS = { scatter: 450, fall: 650, wait: 650, glide: 700 };

/** @typedef {{ x: number, y: number, size: number }} Place */
/** @typedef {{ pegs: Peg[], from?: Place, to: Place }} Sprite A code on its way to its place. */

/** @param {number} share */
const clamp = (share) => Math.min(1, Math.max(0, share));
/** @param {number} share */
const ease = (share) => share * share * (3 - 2 * share);
/**
 * @param {number} from
 * @param {number} to
 * @param {number} share
 */
const between = (from, to, share) => from + (to - from) * share;

/**
 * How far apart a code's pegs are, in pegs. Letters close up into a word.
 * @param {Peg} peg
 */
const pitchOf = (peg) => (isTile(peg) ? LETTER_PITCH : 1);

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** Paints so near to black or white that one of the themes would hide them without a rim. */
const FADING = /^#(([0-3].){3}|([ef].){3})$/;

/** @type {Map<string, string>} */
const dotColours = new Map();

/**
 * The colour of a peg too small to read: its paint, a picture's own colour, or a letter's shade.
 * @param {Peg} peg
 */
function dotColour(peg) {
  if (peg.paints.length) return peg.paints[0];
  if (isTile(peg)) return `hsl(228 38% ${42 + (((peg.symbol.codePointAt(0) ?? 0) * 7) % 36)}%)`;
  let colour = dotColours.get(peg.symbol);
  if (!colour) {
    const context = contextOf(document.createElement("canvas"));
    Object.assign(context, {
      font: "4px sans-serif",
      textAlign: "center",
      textBaseline: "middle",
      fillStyle: "gray",
    });
    context.fillText(peg.symbol, 0.5, 0.5);
    colour = `rgb(${context.getImageData(0, 0, 1, 1).data.slice(0, 3).join(" ")})`;
    dotColours.set(peg.symbol, colour);
  }
  return colour;
}

/**
 * Where each code lies: on the grid that gives the largest pegs, or nearly so and has no gap.
 * @param {number} count
 * @param {number} length
 * @param {number} width
 * @param {number} height
 * @returns {(index: number) => Place}
 */
function arrange(count, length, width, height) {
  const [wide, tall] = [length + GAP.across, 1 + GAP.down];
  let best = { score: 0, size: 0, across: 1, down: 1 };
  for (let across = 1; across <= count; across++) {
    const down = Math.ceil(count / across);
    const size = Math.min(
      width / (across * wide - GAP.across),
      height / (down * tall),
      LARGEST_PEG,
    );
    const score = size * (count % across ? 1 : WHOLE_GRID_BONUS);
    if (score > best.score) best = { score, size, across: Math.ceil(count / down), down };
  }
  const { size, across, down } = best;
  const left = (width - (across * wide - GAP.across) * size) / 2;
  const top = (height - (down * tall - GAP.down) * size) / 2;
  return (index) => ({
    x: left + Math.floor(index / down) * wide * size,
    y: top + (index % down) * tall * size,
    size,
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Peg} peg
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} textColour
 */
function paintPeg(context, peg, x, y, size, textColour) {
  const [paint] = peg.paints;
  const labelled = size >= (paint ? LABELLED_FROM : DOTS_BELOW);
  if (paint || !labelled) {
    context.fillStyle = dotColour(peg);
    context.beginPath();
    context.arc(
      x + size / 2,
      y + size / 2,
      size * pitchOf(peg) * (size < DOTS_BELOW ? 0.44 : 0.47),
      0,
      2 * Math.PI,
    );
    context.fill();
    if (paint && FADING.test(paint)) {
      Object.assign(context, { strokeStyle: "#8a90a0", lineWidth: Math.min(1, size / 8) });
      context.stroke();
    }
  }
  if (!labelled) return;
  context.fillStyle = paint ? textColourOn(paint) : textColour;
  context.fillText(
    isTile(peg) ? peg.symbol.toUpperCase() : peg.symbol,
    x + size / 2,
    y + size * 0.53,
  );
}

/**
 * `choose` is called with a code that is tapped.
 * @param {(code: string) => unknown} [choose]
 */
export function codeCanvas(choose) {
  /** @type {HTMLCanvasElement | null} */
  let canvas = null;
  const label = signal("Possible codes");
  /** @type {Map<string, Sprite>} */
  let kept = new Map();
  /** @type {(Sprite & { delay: number })[]} */
  let falling = [];
  let [started, frame] = [0, 0];

  /** @param {MouseEvent} event */
  function tap({ offsetX, offsetY }) {
    for (const [code, { pegs, to }] of kept) {
      const [x, y] = [(offsetX - to.x) / to.size, (offsetY - to.y) / to.size];
      if (
        to.size >= LABELLED_FROM &&
        x >= 0 &&
        x < pegs.length * pitchOf(pegs[0]) &&
        y >= 0 &&
        y < 1
      )
        choose?.(code);
    }
  }

  function paint() {
    if (!canvas) return;
    const context = contextOf(canvas);
    const { color, fontFamily } = getComputedStyle(canvas);
    const elapsed = performance.now() - started;
    const glide = ease(clamp((elapsed - (falling.length ? MS.wait : 0)) / MS.glide));
    let fontSize = 0;
    /**
     * @param {Peg[]} pegs
     * @param {number} x
     * @param {number} y
     * @param {number} size
     * @param {number} opacity
     */
    const paintCode = (pegs, x, y, size, opacity) => {
      const wanted = Math.round(size * (pegs[0].paints.length ? 0.58 : 0.88));
      if (wanted !== fontSize) context.font = `600 ${wanted}px ${fontFamily}`;
      fontSize = wanted;
      context.globalAlpha = opacity;
      for (const [slot, peg] of pegs.entries())
        paintPeg(context, peg, x + ((slot + 0.5) * pitchOf(peg) - 0.5) * size, y, size, color);
    };
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, canvas.width, canvas.height);
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    const height = canvas.clientHeight;
    for (const { pegs, to, delay } of falling) {
      const fall = clamp((elapsed - delay) / MS.fall);
      if (fall < 1) paintCode(pegs, to.x, to.y + fall * fall * height, to.size, 1 - fall);
    }
    for (const { pegs, from, to } of kept.values()) {
      /** @param {keyof Place} key */
      const at = (key) => between((from ?? to)[key], to[key], glide);
      paintCode(pegs, at("x"), at("y"), at("size"), from ? 1 : glide);
    }
    cancelAnimationFrame(frame);
    if (glide < 1) frame = requestAnimationFrame(paint);
  }

  function layOut() {
    if (!canvas) return;
    const codes = [...kept.values()];
    const length = codes.length && codes[0].pegs.length * pitchOf(codes[0].pegs[0]);
    const place = arrange(codes.length, length, canvas.clientWidth, canvas.clientHeight);
    for (const [index, code] of codes.entries()) code.to = place(index);
    paint();
  }

  /**
   * @param {Rules} rules
   * @param {string[]} codes
   */
  function show(rules, codes) {
    const before = kept;
    kept = new Map(
      codes.map((code) => [
        code,
        { pegs: pegsOf(rules, code), from: before.get(code)?.to, to: UNPLACED },
      ]),
    );
    falling = [...before]
      .filter(([code]) => !kept.has(code))
      .map(([, gone]) => ({ ...gone, delay: Math.random() * MS.scatter }));
    started = motionAllowed() ? performance.now() : -Infinity;
    const few = codes.length <= MOST_SPOKEN;
    label.value = `Possible codes: ${few ? codes.map((code) => spell(rules, code)).join("; ") : "many"}`;
    layOut();
  }

  const resizes = new ResizeObserver(() => {
    if (!canvas) return;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    layOut();
  });
  /** @param {HTMLCanvasElement | null} element */
  function ref(element) {
    canvas = element;
    if (element) resizes.observe(element);
    else resizes.disconnect();
  }
  const draw = () =>
    h("canvas.code-canvas", { ref, role: "img", "aria-label": label.value, onclick: tap });
  return { canvas: dynamic(draw), show };
}
