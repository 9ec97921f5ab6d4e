// Answers as signals. A question is asked again whenever a signal that it reads changes.

import { ask } from "./api.js";
import { computed, signal, untracked, watch } from "./signals.js";

/** @import { Falsy } from "./dom.js" */
/** @import { Answer, Question, Route } from "./routes.js" */
/** @import { Signal } from "./signals.js" */

/**
 * The newest answer, or its error. While one is awaited, `stale` holds the one before.
 * @template T
 * @typedef {{ data?: T, error?: Error, stale?: T }} Result
 */

/**
 * @template T
 * @typedef {{ readonly value: Result<T> }} Query
 */

const FIRST_RETRY_MS = 1000;

let currentPage = new AbortController();

/** Is aborted when the present page is left. */
export const pageLeft = () => currentPage.signal;

/** Abandon what the page that is being left has asked. */
export function dropQuestions() {
  currentPage.abort();
  currentPage = new AbortController();
}

/**
 * The newest answer, even if another is awaited.
 * @template T
 * @param {Query<T>} query
 */
export const latest = ({ value }) => value.data ?? value.stale;

/**
 * The result of `work` on the newest question. A new question cancels the one before, so a late
 * answer never replaces a newer one.
 * @template Q, T
 * @param {() => Q | Falsy} question Reads signals, and gives JSON, or nothing if there is none to ask.
 * @param {(question: Q, stop: AbortSignal) => Promise<T>} work
 * @param {() => unknown} [subject] An answer about another subject is not even stale.
 * @returns {Query<T>}
 */
export function resultOf(question, work, subject = () => null) {
  /** @type {Signal<{ text?: string, about?: unknown, result: Result<T> }>} */
  const held = signal({ result: {} });
  const questionText = computed(() => JSON.stringify(question() || null));
  /** @returns {Result<T>} */
  function outdated() {
    const { about, result } = held.peek();
    return about === untracked(subject) ? { stale: result.data ?? result.stale } : {};
  }
  const page = currentPage.signal;
  let asking = new AbortController();
  page.addEventListener("abort", () => asking.abort());
  watch(
    () => questionText.value,
    async (text) => {
      asking.abort();
      asking = new AbortController();
      const stop = asking.signal;
      const [asked, about] = [JSON.parse(text), subject()];
      const wanted = asked && !page.aborted;
      held.value = { text, about, result: wanted ? outdated() : {} };
      // A failure, unlike a refusal, may pass. Controls that wait for the answer must not stay dead.
      for (let pause = FIRST_RETRY_MS; wanted && !stop.aborted; pause *= 2) {
        const result = await work(asked, stop).then(
          (data) => ({ data, error: undefined }),
          (error) => ({ error }),
        );
        if (!stop.aborted) held.value = { text, about, result };
        if (result.error?.kind !== "failure") return;
        await new Promise((resume) => setTimeout(resume, pause));
      }
    },
  );
  return {
    // The question may have changed a moment ago, before it is asked above.
    get value() {
      const { text, result } = held.value;
      return text === questionText.value ? result : outdated();
    },
  };
}

/**
 * The result of work that reads no signal, and so is done once.
 * @template T
 * @param {(stop: AbortSignal) => Promise<T>} work
 */
export const fixedResult = (work) =>
  resultOf(
    () => true,
    (_, stop) => work(stop),
  );

/**
 * The server's answer to the newest request.
 * @template {Route} R
 * @param {() => [route: R, body?: Question<R>] | Falsy} request
 * @param {() => unknown} [subject]
 * @returns {Query<Answer<R>>}
 */
export const answerTo = (request, subject) =>
  resultOf(request, ([route, body], stop) => ask(route, body, stop), subject);
