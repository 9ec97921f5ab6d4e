// A modal dialog, and one that holds a form.

import { button, icon } from "../draw/controls.js";
import { prose } from "../draw/pegs.js";
import { Refusal } from "../lib/api.js";
import { bringIntoView, createRef, h, live, render } from "../lib/dom.js";
import { signal } from "../lib/signals.js";

/** @import { Child } from "../lib/dom.js" */

/** @typedef {Record<string, string>} FormValues */

/** The attributes of a box for codes, which a phone must not correct. */
export const TYPED = {
  autocapitalize: "off",
  autocomplete: "off",
  spellcheck: false,
  autofocus: true,
};

/**
 * @param {string} title
 * @param {Child[]} body
 */
export function showDialog(title, ...body) {
  const host = document.body.appendChild(document.createElement("div"));
  function onclose() {
    render(null, host);
    host.remove();
  }
  /** @param {MouseEvent} event The second half of a double click must not close what the first has opened. */
  const onmousedown = ({ target, detail }) => target === dialog && detail < 2 && dialog.close();
  const close = h(
    "button.close",
    { "aria-label": "Close", onclick: () => dialog.close() },
    icon("close"),
  );
  const sheet = h(".sheet", h("header", h("h2", title), close), body);
  render(h("dialog", { "aria-label": title, onclose, onmousedown }, sheet), host);
  const dialog = /** @type {HTMLDialogElement} */ (host.firstElementChild);
  dialog.showModal();
  return dialog;
}

/**
 * `send` gets the form's values. If it is refused, the form stays, with the reason.
 * @param {string} title
 * @param {string} action
 * @param {Child} fields
 * @param {(values: FormValues) => Promise<unknown>} send
 * @param {() => unknown} [ready] Whether it can be sent.
 */
export function showForm(title, action, fields, send, ready = () => true) {
  const refusal = signal("");
  /** @param {Event & { currentTarget: HTMLFormElement }} event */
  async function onsubmit(event) {
    event.preventDefault();
    try {
      await send(/** @type {FormValues} */ (Object.fromEntries(new FormData(event.currentTarget))));
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal.value = error.message;
    }
  }
  const end = createRef();
  const endInView = signal(true);
  const footer = () => [
    button("More options below", () => bringIntoView(end.current), {
      is: { more: true },
      hidden: endInView.value,
      tabindex: -1, // Tab reaches the fields themselves.
    }),
    h("p.refused", { role: "alert" }, prose(refusal.value)),
    button(action, undefined, { kind: "primary", type: "submit", disabled: !ready() }),
  ];
  const dialog = showDialog(
    title,
    h(
      "form",
      { onsubmit, oninput: () => (refusal.value = "") },
      h(".fields", fields, h(".end-of-fields", { ref: end })),
      live("footer", footer),
    ),
  );
  new IntersectionObserver(
    (seen) => (endInView.value = Boolean(seen.at(-1)?.isIntersecting)),
  ).observe(end.current);
}

/**
 * @param {string} label
 * @param {Child} control
 */
export const field = (label, control) => h("label.labelled", h("span", label), control);

/**
 * @param {string} legend
 * @param {string} name
 * @param {string[][]} choices Each a label and a value.
 * @param {string} chosen
 */
export const radios = (legend, name, choices, chosen) =>
  h(
    "fieldset.options",
    h("legend.spoken", legend),
    choices.map(([label, value]) =>
      h(
        "label.option",
        h("input", { type: "radio", name, value, defaultChecked: value === chosen }),
        label,
      ),
    ),
  );
