// Icons, buttons and cards.

import { h, live } from "../lib/dom.js";
import { prose } from "./pegs.js";

/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Query } from "../lib/queries.js" */
/** @import { Signal } from "../lib/signals.js" */

const ICONS = {
  again: "M20 12a8 8 0 1 1-2.6-5.9M20 4v5h-5",
  board: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  close: "M6 6l12 12M18 6L6 18",
  day: "M4 6h16v14H4zM4 10.5h16M8 3.5V7M16 3.5V7",
  down: "M6 9l6 6 6-6",
  edit: "M4 20l1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5",
  either: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM17.6 6.4L6.4 17.6",
  erase: "M9 5h11v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  fill: "M12 3.5c3 4 6 7 6 10.5a6 6 0 0 1-12 0c0-3.5 3-6.5 6-10.5z",
  hint: "M9.5 20.5h5M9.5 17c0-2.5-3.5-3.5-3.5-7.5a6 6 0 0 1 12 0c0 4-3.5 5-3.5 7.5z",
  hold: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  paste: "M9 5H6v15h12V5h-3M9 3.5h6V7H9zM9 12h6M9 16h4",
  pause: "M8.5 5v14M15.5 5v14",
  play: "M7 5l12 7-12 7z",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  reveal:
    "M2.5 12C5 7.5 8.5 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-6 6.5-9.5 6.5s-7-2-9.5-6.5zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  rules:
    "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9.5 9.5a2.5 2.5 0 1 1 3.8 2.1c-.8.5-1.3 1-1.3 1.9M12 16.6v.1",
  share: "M12 15V4M8 7.5l4-4 4 4M5 12v8h14v-8",
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/**
 * A button with an optional `icon`, of a `kind` that the style sheets know.
 * @param {string} label
 * @param {(() => unknown) | undefined} onclick
 * @param {Props & { icon?: Icon, kind?: "quiet" | "primary" | "tool" }} [options]
 */
export function button(label, onclick, { icon: name, kind = "quiet", ...props } = {}) {
  return h(
    `button.${kind}`,
    { type: "button", "data-key": label, onclick, ...props },
    name && icon(name),
    h("span", label),
  );
}

/**
 * A menu of `[value, label]` pairs that sets a signal.
 * @param {string} label
 * @param {string[][]} choices
 * @param {Signal<string>} chosen
 */
export function menu(label, choices, chosen) {
  let byPointer = false;
  return h(
    "select",
    {
      "aria-label": label,
      "data-key": label,
      value: chosen.value,
      onpointerdown: () => (byPointer = true),
      onkeydown: () => (byPointer = false),
      onchange: ({ currentTarget: select }) => {
        chosen.value = select.value;
        if (byPointer) select.blur(); // So that what is typed next goes to the board.
      },
    },
    choices.map(([value, text]) => h("option", { value }, text)),
  );
}

/**
 * @param {string} text
 * @param {string} [kind]
 */
export const tag = (text, kind = "plain") => h(`span.tag.${kind}`, text);

/** @param {boolean} exact */
export const estimateTag = (exact) => !exact && tag("estimate", "warm");

/**
 * @param {string} name
 * @param {string} title
 * @param {Child} aside
 * @param {Child[]} body
 */
export const card = (name, title, aside, ...body) =>
  h(`section.card.${name}`, { "aria-label": title }, h("header", h("h2", title), aside), body);

export const waiting = () =>
  h(
    "p.waiting",
    h("span.dots", { "aria-hidden": true }, h("i"), h("i"), h("i")),
    h("span.late", "Working."),
  );

/**
 * Draw an answer. While the next is awaited, the last stays in view, dimmed and out of reach.
 * @template T
 * @param {Query<T>} query
 * @param {(data: T) => Child} draw
 */
export function showing(query, draw) {
  return live(".answer", () => {
    const { data, stale, error } = query.value;
    if (error) return h("p.note", prose(error.message));
    if (stale) return h(".stale", { inert: true }, draw(stale));
    return data ? draw(data) : waiting();
  });
}
