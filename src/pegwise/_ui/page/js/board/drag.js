// Dragging a peg onto a slot, with a mouse, a pen or a finger.

import { drawPeg } from "../draw/pegs.js";
import { render } from "../lib/dom.js";

/** @import { Peg } from "../lib/routes.js" */

const TAP_PIXELS = 12;

/** @param {PointerEvent} event */
const slotUnder = ({ clientX, clientY }) =>
  document.elementFromPoint(clientX, clientY)?.closest("[data-slot]");

/** @param {Peg} peg */
function ghostOf(peg) {
  const ghost = document.body.appendChild(document.createElement("div"));
  ghost.className = "ghost";
  render(drawPeg(peg), ghost);
  return ghost;
}

/**
 * What a press on a peg does. `drop` gets the slot that the peg is let go over, or null.
 * A short move stays a tap.
 * @param {Peg} peg
 * @param {(slot: number | null) => unknown} drop
 * @returns {(down: PointerEvent & { currentTarget: HTMLElement }) => void}
 */
export function dragging(peg, drop) {
  return (down) => {
    const source = down.currentTarget;
    if (down.button) return;
    const drag = new AbortController();
    /**
     * @param {"pointermove" | "pointerup" | "pointercancel"} type
     * @param {(event: PointerEvent) => void} handle
     */
    const on = (type, handle) =>
      addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), {
        signal: drag.signal,
      });
    /** @type {HTMLElement | undefined} */
    let ghost;
    /** @type {Element | null | undefined} */
    let target;
    const end = () => {
      drag.abort();
      ghost?.remove();
      target?.classList.remove("target");
    };
    on("pointermove", (move) => {
      if (
        !ghost &&
        Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY) < TAP_PIXELS
      )
        return;
      ghost ??= ghostOf(peg);
      ghost.style.translate = `${move.clientX}px ${move.clientY}px`;
      target?.classList.remove("target");
      target = slotUnder(move);
      target?.classList.add("target");
    });
    on("pointerup", (up) => {
      end();
      const cameBack = source.contains(document.elementFromPoint(up.clientX, up.clientY));
      if (ghost && !cameBack) drop(target ? Number(target.getAttribute("data-slot")) : null);
    });
    on("pointercancel", end);
  };
}
