// Version 1 of the browser's storage had one game for each page. This moves all of it to version 2.

import { keysUnder, load, save, unsaved, version1 } from "../lib/store.js";
import { keepGame, keptGame, takeUp } from "./kept.js";

/** @param {string} place A page, or "shared". */
function moveGame(place) {
  const link = String(version1.load(`game.${place}`, ""));
  if (!link) return;
  // A link ends in its checksum. So two tabs that migrate at once write the same game.
  const id = `${place}-${link.slice(-12)}`;
  const shared = place === "shared";
  const page = shared ? "play" : place;
  const { challenge, secret } = version1.load("watched", { challenge: "", secret: "" });
  const extra = place === "watch" && challenge ? { challenge, secret } : {};
  const origin = shared ? version1.load("link", "") : "";
  if (!keptGame(id)) keepGame({ id, page, link, origin, extra });
  if (!shared) takeUp({ id, page });
}

export function migrate() {
  const keys = version1.keysUnder("");
  for (const key of keys) {
    if (key.startsWith("game.")) moveGame(key.slice("game.".length));
    else if (key !== "link" && key !== "watched") save(key, version1.read(key));
  }
  // The results stay, since a tab of the old release may still add to them.
  for (const key of keys) if (!unsaved.peek() && !key.startsWith("results.")) version1.remove(key);
  // The adviser was chosen as "advice" before it was a strategy.
  for (const key of keysUnder("strategy."))
    if (String(load(key, "")) === "advice") save(key, "auto");
}
