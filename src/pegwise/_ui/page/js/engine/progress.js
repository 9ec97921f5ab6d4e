// What the page says of the engine: until it is ready, when it never will be, and of a new release.

import { button } from "../draw/controls.js";
import { prose } from "../draw/pegs.js";
import { h, render } from "../lib/dom.js";

/** For the bar at the foot of the page. */
const strip = document.createElement("div");
/** For the offer of a new release. */
const notice = document.createElement("div");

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

/**
 * Once a visit: a player who says "Later" gets the release when the site is next opened.
 * @param {() => void} reload
 */
export function showOffer(reload) {
  if (notice.hasChildNodes()) return;
  const offer = h(
    ".toast.new-release",
    { role: "status" },
    h("p", "A new release is ready. Your games are kept."),
    button("Reload", reload, { kind: "primary" }),
    " ",
    button("Later", () => notice.remove()),
  );
  render(offer, notice);
  document.body.append(notice);
}

/** @type {(reload: () => void, title: string, ...paragraphs: string[]) => void} */
export function showTrouble(reload, title, ...paragraphs) {
  strip.remove();
  notice.hidden = true;
  function leave() {
    show("Looking for a new release");
    reload();
  }
  const card = h(
    ".card.trouble",
    { role: "alert" },
    h("h2", title),
    paragraphs.map((text) => h("p", prose(text))),
    button("Reload", leave, { kind: "primary" }),
  );
  render(card, document.querySelector("main") ?? document.body);
  addEventListener("hashchange", leave);
}
