// Starts the page on the static site, where the engine runs in the browser in a server's place.

import { backend } from "../lib/api.js";
import { download, forgetDamaged } from "./download.js";
import { startEngine } from "./engine.js";
import { previewsFor } from "./previews.js";
import { showDownload, showOffer, showReady, showStarting, showTrouble } from "./progress.js";
import { followTakeOver, isKept, keepForOffline, reloadNewest } from "./releases.js";

export { backend }; // For the tests and the benchmark, which ask the engine directly.

/** What the builder wrote in the page: the engine's parts, and the service's first answers. */
const site = JSON.parse(document.querySelector("#site")?.textContent ?? "");

const KEPT = "Your game is kept.";
const INSTEAD =
  "Use a current Chrome, Edge, Firefox or Safari, or install pegwise and run `pegwise web`.";

/** A module with one function, which makes a vector: `(func (result v128) (i8x16.splat 0))`. */
const USES_SIMD = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15,
  11,
];

/** @type {<T>(work: () => Promise<T>) => () => Promise<T>} */
function once(work) {
  /** @type {ReturnType<typeof work> | undefined} */
  let done;
  return () => (done ??= work());
}

/** @param {string} cause */
function onBroken(cause) {
  forgetDamaged(site.parts);
  giveUp("The engine does not start in this browser", `${KEPT} ${INSTEAD}`, cause);
}

/** Resolves once the board is on the screen, which a download must not compete with. */
async function drawPage() {
  await import("../main.js");
  await new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, 200); // A tab in the background draws no frames.
  });
}

/** @type {(title: string, ...paragraphs: string[]) => Promise<never>} */
function giveUp(title, ...paragraphs) {
  showTrouble(reloadNewest, title, ...paragraphs);
  return new Promise(() => {});
}

const parts = once(() =>
  download(site.parts, showDownload).then(
    (parts) => {
      showStarting();
      return parts;
    },
    () => giveUp("The site has changed", "Reload the page to get the new release.", KEPT),
  ),
);

/** Last, so that the service worker finds the engine's parts in the cache. */
const keep = once(() => keepForOffline(() => showOffer(reloadNewest)).catch(console.warn));

function onReady() {
  showReady();
  keep();
}

function start() {
  const drawn = drawPage().catch((error) => giveUp("The page does not start", KEPT, `${error}`));
  const begin = isKept() ? Promise.resolve() : drawn;
  const send = startEngine(begin, parts, site, { onReady, onBroken });
  backend.previews = previewsFor(site.release, site.emptyGames);
  backend.send = async (route, body, stop) =>
    route === "about" ? { status: 200, answer: site.about } : send(route, body, stop);
}

followTakeOver();
if (globalThis.WebAssembly?.validate(new Uint8Array(USES_SIMD)) && globalThis.DecompressionStream)
  start();
else
  giveUp(
    "This page needs WebAssembly",
    "The game's engine runs in the browser. This one is too old for it, or has WebAssembly turned off.",
    INSTEAD,
  );
