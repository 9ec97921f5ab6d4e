// A browser may delete a site's storage: Safari does after seven days without a visit.

import { signal, watch } from "../lib/signals.js";
import { keptGames } from "./kept.js";
import { keptPuzzles } from "./puzzles.js";

/** Whether the player has something to lose, and the browser has not promised to keep it. */
export const atRisk = signal(false);

const hasWork = () =>
  keptGames().some(({ summary }) => summary?.turns.length || summary?.contest) ||
  keptPuzzles().length > 0;

async function ask() {
  const { storage } = navigator; // It exists only on HTTPS and on the loopback.
  atRisk.value = !(await storage?.persisted());
  if (atRisk.value && (await storage?.persist())) atRisk.value = false;
}

/** Ask for persistent storage once there is something to keep, since Firefox asks the player. */
export function persistWhenNeeded() {
  let asked = false;
  watch(
    () => asked || hasWork(),
    (needed) => {
      asked = needed;
      if (needed) ask();
    },
  );
}
