// Describing elements for Preact to draw. Strings only ever become text, never markup.

import { createElement } from "../../vendor/preact.js";
import "../../vendor/signals.js"; // Makes Preact follow the signals that are read in drawing.
import { watch } from "./signals.js";

export { createRef, render } from "../../vendor/preact.js";

/** @typedef {import("../../vendor/preact.js").VNode<any>} View */
/** @typedef {false | 0 | "" | null | undefined} Falsy */
/** @typedef {View | string | number | Falsy | Child[]} Child */
/** @typedef {HTMLElementEventMap} Events */

/**
 * @template [E=HTMLElement]
 * @typedef {{ [Type in keyof Events as `on${Type}`]?: (event: Events[Type] & { currentTarget: E }) => unknown }
 *   & { is?: Record<string, unknown>, [attribute: string]: unknown }} Props
 */

/**
 * @template {string} S
 * @typedef {S extends `${infer Tag}.${string}` ? Tag : S} TagOf
 */

/**
 * @template {string} Tag
 * @typedef {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement} ElementOf
 */

/**
 * `h("button.big", {onclick, is: {active}, "--size": 2, title: "Go"}, ...children)`
 * A `data-key` names a control, which then stays the same element while its siblings come and go.
 * Give no signal as a prop, since Preact loses it when a view is used again: see `dynamic`.
 * @template {string} S
 * @param {S} selector
 * @param {[first?: Props<ElementOf<TagOf<S>>> | Child, ...rest: Child[]]} content
 * @returns {View}
 */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const given = content[0]?.constructor === Object ? content.shift() : {};
  const { is = {}, ...rest } = /** @type {Props} */ (given);
  classes.push(...Object.keys(is).filter((name) => is[name]));
  /** @type {Record<string, unknown>} */
  const style = {};
  /** @type {Record<string, unknown>} */
  const props = { key: rest["data-key"], class: classes.join(" ") || undefined, style };
  for (const [name, value] of Object.entries(rest))
    (name.startsWith("--") ? style : props)[name] = value;
  return createElement(tag || "div", props, ...content);
}

/** @param {{ draw: () => Child }} props */
const Dynamic = ({ draw }) => draw();

/**
 * What `draw` gives, brought up to date whenever a signal that it reads changes.
 * @param {() => Child} draw
 * @param {unknown} [key]
 * @returns {View}
 */
export const dynamic = (draw, key) => createElement(Dynamic, { draw, key });

/**
 * An element whose children are dynamic.
 * @param {string} selector
 * @param {() => Child} draw
 * @param {Props} [props]
 */
export const live = (selector, draw, props = {}) =>
  dynamic(() => h(selector, props, draw()), props["data-key"]);

/**
 * @param {() => unknown} wanted
 * @param {Child} child
 */
export const shownIf = (wanted, child) => dynamic(() => Boolean(wanted()) && child);

/**
 * Like `watch`, for work on the elements, such as scrolling: it waits until they are up to date.
 * @template T
 * @param {() => T} read
 * @param {(value: T) => unknown} work
 */
export const whenDrawn = (read, work) =>
  watch(read, (value) => requestAnimationFrame(() => work(value)));

/**
 * Focus the first match of a selector, if there is one, without scrolling.
 * @param {string} selector
 */
export function focusOn(selector) {
  const match = document.querySelector(selector);
  if (match instanceof HTMLElement) match.focus({ preventScroll: true });
}

/**
 * Text for screen readers alone.
 * @param {string} text
 */
export const spoken = (text) => h("span.spoken", text);

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @param {Element | null} element */
export const bringIntoView = (element) =>
  element?.scrollIntoView({ block: "nearest", behavior: motionAllowed() ? "smooth" : "auto" });

export const motionAllowed = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
