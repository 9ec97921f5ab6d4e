// Runs the Python service in Pyodide. The first message says how to start, and each later one is a
// question. After any failure the page replaces this worker, so nothing here recovers.

import { unzipAll } from "./worker/archives.js";
import { startPython } from "./worker/python.js";
import { findSnapshot, keepSnapshot } from "./worker/snapshots.js";

/**
 * @typedef {object} Start
 * @property {string} lock
 * @property {import("./worker/snapshots.js").Place} place
 * @property {boolean} afresh Whether to pass over a snapshot that is there.
 * @property {[route: string, body: string][]} [warmUp] What to ask before making a snapshot, if
 *   this worker is the one to make it.
 */

/** @returns {Promise<any>} */
const nextMessage = () =>
  new Promise((heard) => addEventListener("message", ({ data }) => heard(data), { once: true }));

/**
 * The page waits for this lock, which is how it learns of a silent death.
 * @param {string} lock
 */
const hold = (lock) =>
  new Promise((held) => {
    if (!navigator.locks) return held(null);
    navigator.locks.request(lock, () => new Promise(() => held(null))).catch(held);
  });

/** @param {Start} start */
async function start({ place, afresh, warmUp }) {
  const snapshot = afresh ? undefined : await findSnapshot(place);
  if (snapshot) return startPython(snapshot.parts, snapshot.memory);
  postMessage({ needsParts: true });
  const parts = unzipAll(await nextMessage());
  const python = await startPython(parts);
  if (warmUp && globalThis.caches) {
    // Before any question of the player's, so that the snapshot holds nothing of a game.
    for (const [route, body] of warmUp) python.call("answer", route, body);
    keepSnapshot(place, parts, python.memory).catch(console.warn);
  }
  return python;
}

async function serve() {
  /** @type {Start} */
  const how = await nextMessage();
  const [python] = await Promise.all([start(how), hold(how.lock)]);
  postMessage({ ready: true });
  for (;;) {
    const { call, route, body } = await nextMessage();
    postMessage({ reply: python.call(call, route, body), memory: python.size() });
  }
}

serve().catch((error) => postMessage({ failure: String(error) }));
