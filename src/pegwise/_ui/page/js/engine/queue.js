// One worker, and the questions that wait for it. The service keeps no state, so a worker can be
// replaced at any time, and its question asked again.

/** @import { Reply } from "../lib/api.js" */

/**
 * @typedef {object} Question
 * @property {string} call A function of `pegwise._ui.browser`.
 * @property {string} route
 * @property {string} body As JSON.
 * @property {boolean} [urgent] Whether it goes before the others.
 * @property {AbortSignal} [stop]
 */

/** @typedef {Question & {settle: (reply: Reply | null) => void, deaths: number}} Waiting */

const MOST_FAILED_STARTS = 3;
const MOST_DEATHS = 2;

/** Far longer than the service allows any question. */
const HUNG_MS = 90_000;

/**
 * WebAssembly never gives memory back, so a worker that has grown past this is replaced. A search
 * for advice reserves up to 160 MB, though it touches little of that.
 */
const BLOATED = 200 * 2 ** 20;

const policy = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("own-scripts", {
  createScriptURL: String,
});

/** @type {(url: URL) => string} A script of the site's own, as the page's policy wants it. */
export const trusted = (url) => policy?.createScriptURL(url) ?? url.href;

export class Queue {
  /** @type {Waiting[]} */
  #waiting = [];
  /** @type {Waiting | undefined} */
  #asked;
  /** @type {Worker | undefined} */
  #worker;
  #ready = false;
  #failedStarts = 0;
  #startMs = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {string} name
   * @param {object} options
   * @param {object} options.start What each worker is told first.
   * @param {() => Promise<import("./download.js").Parts>} options.parts For one with no snapshot.
   * @param {boolean} [options.interruptible] Whether a dropped question may cost the worker.
   * @param {() => void} options.onReady
   * @param {(cause: string) => void} options.onBroken For when no worker will start.
   */
  constructor(name, options) {
    this.name = name;
    this.options = options;
  }

  /** Start the first worker. Questions may come before. */
  open() {
    if (!this.#worker && !this.#failedStarts) this.#start();
  }

  /**
   * The reply, or null if the question is the death of each worker that takes it.
   * @param {Question} question
   * @returns {Promise<Reply | null>}
   */
  ask(question) {
    const { stop, urgent } = question;
    return new Promise((settle, abandon) => {
      stop?.throwIfAborted();
      const waiting = { ...question, settle, deaths: 0 };
      const place = urgent ? this.#waiting.findIndex((other) => !other.urgent) : -1;
      this.#waiting.splice(place < 0 ? this.#waiting.length : place, 0, waiting);
      stop?.addEventListener("abort", () => {
        abandon(stop.reason);
        this.#drop(waiting);
      });
      this.#askNext();
    });
  }

  /** @param {Waiting} question */
  #drop(question) {
    this.#waiting = this.#waiting.filter((other) => other !== question);
    // Python cannot be interrupted without special headers. Waiting as long as a new worker takes
    // to start loses at most that much, and most questions end sooner.
    if (question === this.#asked && this.options.interruptible)
      this.#after(this.#startMs, () => this.#start());
  }

  /** @type {(ms: number, work: () => void) => void} */
  #after(ms, work) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(work, ms);
  }

  #start() {
    this.#worker?.terminate();
    const script = trusted(new URL("worker.js", import.meta.url));
    const worker = new Worker(script, { type: "module", name: this.name });
    const lock = `pegwise ${Math.random()}`;
    let began = performance.now();
    this.#worker = worker;
    this.#ready = false;
    this.#asked = undefined;
    /** @param {string} cause */
    const died = (cause) => worker === this.#worker && this.#died(cause);
    const awaitStart = () => this.#after(HUNG_MS, () => died("It took too long."));
    worker.onerror = (event) => {
      event.preventDefault();
      died(event.message ?? "Its script did not load.");
    };
    worker.onmessage = async ({ data }) => {
      if (worker !== this.#worker) return;
      if (data.failure) return died(data.failure);
      clearTimeout(this.#timer);
      if (data.needsParts) {
        worker.postMessage(await this.options.parts());
        began = performance.now();
        if (worker === this.#worker) awaitStart();
      } else if (data.ready) {
        this.#ready = true;
        this.#failedStarts = 0;
        this.#startMs = performance.now() - began;
        navigator.locks?.request(lock, () => void died("It was stopped.")).catch(() => {});
        this.options.onReady();
      } else {
        this.#asked?.settle(JSON.parse(data.reply));
        this.#asked = undefined;
        if (data.memory > BLOATED) this.#start();
      }
      this.#askNext();
    };
    // If a start has failed, the snapshot may be why.
    worker.postMessage({ ...this.options.start, lock, afresh: this.#failedStarts > 0 });
    awaitStart();
  }

  /** @param {string} cause */
  #died(cause) {
    console.warn(`The worker for ${this.name} died. ${cause}`);
    const question = this.#asked;
    if (question && !question.stop?.aborted) {
      if (++question.deaths < MOST_DEATHS) this.#waiting.unshift(question);
      else question.settle(null);
    }
    if (this.#ready || ++this.#failedStarts < MOST_FAILED_STARTS) return void this.#start();
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#worker = undefined;
    this.options.onBroken(cause);
  }

  #askNext() {
    if (!this.#ready || this.#asked) return;
    this.#asked = this.#waiting.shift();
    if (!this.#asked) return;
    const { call, route, body } = this.#asked;
    this.#worker?.postMessage({ call, route, body });
    this.#after(HUNG_MS, () => this.#died("It took too long."));
  }
}
