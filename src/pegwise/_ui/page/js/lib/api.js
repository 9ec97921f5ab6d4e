// Talking to the back end: a server, or on the static site the engine that stands in for one.
// Neither keeps any state, so any request can safely be sent again.

import { keptFiles } from "./files.js";
import { signal } from "./signals.js";

/** @import { Files, Need } from "./files.js" */
/** @import { Answer, Game, Question, Route } from "./routes.js" */

/** @typedef {{ status: number, answer: any }} Reply */
/** @typedef {(route: Route, body?: object, stop?: AbortSignal) => Promise<Reply | null>} Send */

/**
 * Games to draw while the back end is not yet there to open them. `name` is the page's.
 * @typedef {object} Previews
 * @property {(name: string, link: string) => Promise<Game | undefined>} of With no link, a new one.
 * @property {(name: string, game: Game) => void} keep
 */

const RETRY_MS = 1000;
const OK = 200;
export const BUSY = 429;
const FAILED = 500;

/** Whether the server has stopped answering. */
export const away = signal(false);

/** The server said no. The message is its reason, and `kind` is "input", "limit" or the like. */
export class Refusal extends Error {
  /**
   * @param {{ detail: string, kind: string, needs?: Need }} answer
   * @param {(files: Files) => Promise<unknown>} [withFiles] Asks again, with what it `needs`.
   */
  constructor({ detail, kind, needs }, withFiles) {
    super(detail);
    this.kind = kind;
    this.needs = needs;
    this.withFiles = withFiles;
  }
}

/**
 * The server's reply, or null if it is away.
 * @type {Send}
 */
async function sendToServer(route, body, stop) {
  const content = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  try {
    const reply = await fetch(`api/v1/${route}`, { ...content, signal: stop });
    const failure = { detail: "The server failed. Its terminal shows why.", kind: "failure" };
    const answer = reply.status === FAILED ? failure : await reply.json();
    away.value = false;
    return { status: reply.status, answer };
  } catch {
    stop?.throwIfAborted();
    away.value = true;
    return null;
  }
}

/** @type {{ send: Send, previews?: Previews }} */
export const backend = { send: sendToServer };

/**
 * The reply to a request, however long the server is away or busy.
 * @param {Parameters<Send>} request
 */
async function replyTo(...request) {
  for (;;) {
    const reply = await backend.send(...request);
    if (reply && reply.status !== BUSY) return reply;
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

/**
 * The answer to a request. If its link needs a file, each kept one is tried. Throws a `Refusal`.
 * @template {Route} R
 * @param {R} route
 * @param {Question<R>} [body]
 * @param {AbortSignal} [stop]
 * @returns {Promise<Answer<R>>}
 */
export async function ask(route, body, stop) {
  const { status, answer } = await replyTo(route, body, stop);
  if (status === OK) return answer;
  /** @param {Files} files */
  const withFiles = (files) => ask(route, Object.assign({}, body, files), stop);
  const { needs } = answer;
  if (needs && !(`${needs}_file` in Object(body))) {
    for (const files of keptFiles(needs)) {
      try {
        return await withFiles(files);
      } catch (error) {
        if (!(error instanceof Refusal && error.needs === needs)) throw error;
      }
    }
  }
  throw new Refusal(answer, withFiles);
}
