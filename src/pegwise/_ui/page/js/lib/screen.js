// What kind of screen the page is on.

import { signal } from "./signals.js";

const WIDE = matchMedia("(width >= 46rem)"); // As in layout.css.

/** Whether there is room for panels beside the board. */
export const wide = signal(WIDE.matches);
WIDE.addEventListener("change", () => (wide.value = WIDE.matches));

let keyPressed = false;
addEventListener("keydown", ({ target }) => {
  // In a box, the keys may be those on the screen.
  keyPressed ||= !(target instanceof Element && target.closest("input, textarea"));
});

/** No browser tells. A mouse suggests one, and a key that is pressed proves it. */
export const hasKeyboard = () => keyPressed || matchMedia("(any-hover: hover)").matches;
