// One tap, one act: a double click counts once.

const REPEAT_MS = 800;
const SAME_SPOT_PIXELS = 16;

/** @typedef {{ key: string, x: number, y: number, time: number, control?: string }} Gesture */

/** @type {Gesture | null} */
let last = null;
let lastActed = false;

/** The click or key that is being handled is an act: if it comes again at once, that is a slip. */
export function ignoreRepeat() {
  lastActed = true;
}

/**
 * @param {Event} event
 * @param {string} selector
 */
const around = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/**
 * Drop a click or key that repeats an act, unless its button has `data-repeats`. Drop also the
 * second half of a double click, if the first has put another button in its way.
 * @param {UIEvent} event
 * @param {string} key
 */
function onGesture(event, key, x = 0, y = 0) {
  const pressed = around(event, "button, a");
  const control = pressed?.getAttribute("data-key") ?? pressed?.textContent;
  const again =
    last?.key === key &&
    event.timeStamp - last.time < REPEAT_MS &&
    Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PIXELS;
  const unmeant =
    control === last?.control
      ? lastActed && !pressed?.hasAttribute("data-repeats")
      : lastActed || event.detail > 1;
  if (again && unmeant) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    [last, lastActed] = [{ key, x, y, time: event.timeStamp, control }, false];
  }
}

export function dropSlips() {
  const first = { capture: true };
  /** @param {MouseEvent} click A key's click has no detail, and was judged as a key. */
  const onClick = (click) =>
    click.detail && onGesture(click, "click", click.clientX, click.clientY);
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.repeat && last) last.time = event.timeStamp; // A key held down is one press.
    if (["Enter", " "].includes(event.key)) onGesture(event, event.key);
    else last = null;
  }
  addEventListener("click", onClick, first);
  addEventListener("keydown", onKey, first);
  addEventListener("input", () => (last = null), first);
}
