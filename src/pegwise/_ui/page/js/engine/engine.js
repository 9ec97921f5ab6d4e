// The server's stand-in: the same Python service, in two workers. One takes the moves and what is
// as quick. It passes every long question on to the other, so that no move waits behind one.

import { BUSY } from "../lib/api.js";
import { CACHE } from "./download.js";
import { Queue } from "./queue.js";

/**
 * @param {Promise<unknown>} begin When to start the first worker.
 * @param {() => Promise<import("./download.js").Parts>} parts
 * @param {object} site
 * @param {Record<string, "move" | "figures" | "question">} site.paces The service's, by route.
 * @param {string} site.snapshot The path under which the browser keeps this release's.
 * @param {[route: string, body: string][]} site.warmUp What a snapshot has already been asked.
 * @param {{onReady: () => void, onBroken: (cause: string) => void}} listeners
 * @returns {import("../lib/api.js").Send}
 */
export function startEngine(begin, parts, { paces, snapshot, warmUp }, { onReady, onBroken }) {
  const place = { cache: CACHE, url: new URL(snapshot, location.href).href };
  const long = new Queue("long questions", {
    start: { place, warmUp },
    parts,
    interruptible: true,
    onReady,
    onBroken,
  });
  // On two cores, the worker for moves starts sooner from a snapshot if it starts alone.
  const quick = new Queue("moves", {
    start: { place },
    parts() {
      long.open();
      return parts();
    },
    onReady() {
      long.open();
      onReady();
    },
    onBroken,
  });
  begin.then(() => {
    quick.open();
    if (navigator.hardwareConcurrency > 2) long.open();
  });

  /** @param {Omit<import("./queue.js").Question, "call">} question */
  async function answer(question) {
    const pace = paces[question.route];
    if (pace === "move") return quick.ask({ ...question, call: "answer", urgent: true });
    // A ranking may use all of its time limit, even on a small board.
    if (pace === "figures" && question.route !== "best") {
      const reply = await quick.ask({ ...question, call: "answer_if_quick" });
      if (reply?.status !== BUSY) return reply;
    }
    return long.ask({ ...question, call: "answer" });
  }

  return async (route, request, stop) => {
    const question = { route, body: JSON.stringify(request ?? {}), stop };
    const reply =
      (await answer(question)) ?? (await quick.ask({ ...question, call: "refuse_as_too_large" }));
    return reply ?? { status: 500, answer: { kind: "failure", detail: "The engine failed." } };
  };
}
