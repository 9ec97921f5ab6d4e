// What the page says of the engine until it is ready, and when it never will be.

import { button } from "../draw/controls.js";
import { prose } from "../draw/pegs.js";
import { h, render } from "../lib/dom.js";

const strip = document.createElement("div");

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/** @type {(text: string, share?: number) => void} Without a share, the bar claims none. */
function show(text, share) {
  if (!strip.isConnected) document.body.append(strip);
  const bar = h("progress", {
    key: share === undefined,
    "aria-label": "Loading the engine",
    value: share?.toFixed(2),
  });
  render(h(".loading", h("small", text), bar), strip);
}

/** @param {{bytes: number, total: number, cut: boolean}} progress */
export function showDownload({ bytes, total, cut }) {
  const done = `${megabytes(bytes)} of ${megabytes(total)} MB`;
  show(
    cut ? `The download stopped at ${done}. Trying again` : `Fetching the engine: ${done}`,
    bytes / total,
  );
}

export const showStarting = () => show("Starting the engine");

export const showReady = () => strip.remove();

/** @type {(title: string, ...paragraphs: string[]) => void} */
export function showTrouble(title, ...paragraphs) {
  strip.remove();
  const card = h(
    ".card.trouble",
    { role: "alert" },
    h("h2", title),
    paragraphs.map((text) => h("p", prose(text))),
    button("Reload", () => location.reload(), { kind: "primary" }),
  );
  render(card, document.querySelector("main") ?? document.body);
  addEventListener("hashchange", () => location.reload());
}
