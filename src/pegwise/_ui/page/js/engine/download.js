// The engine's parts: from the browser's cache, or else from the site, however many tries it takes.

/** @typedef {{path: string, bytes: number, integrity: string}} Part */
/** @typedef {Record<string, Blob>} Parts */

const STALLED_MS = 20_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 8000;
const NOT_FOUND = 404;

/** The service worker's cache. Plain HTTP has none, and a private window may refuse it. */
export const CACHE = `pegwise ${new URL("./", location.href)}`;
const openCache = async () => globalThis.caches?.open(CACHE).catch(() => undefined);

/** The site no longer has a part that this page asks for. */
export class Outdated extends Error {}

/** @param {Blob} blob */
async function integrityOf(blob) {
  const digest = await crypto.subtle.digest("SHA-256", await blob.arrayBuffer());
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}

/**
 * One try. Throws unless the whole part arrives.
 * @param {Part} part
 * @param {(bytes: number) => void} arrived
 */
async function fetchPart(part, arrived) {
  const stalled = new AbortController();
  const giveUpLater = () => setTimeout(() => stalled.abort(), STALLED_MS);
  let timer = giveUpLater();
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      clearTimeout(timer);
      timer = giveUpLater();
      bytes += chunk.length;
      arrived(bytes);
      stream.enqueue(chunk);
    },
  });
  // A bad copy in the HTTP cache would come back at every try.
  const reply = await fetch(part.path, { signal: stalled.signal, cache: "no-store" });
  if (reply.status === NOT_FOUND) throw new Outdated();
  const blob = await new Response(reply.body?.pipeThrough(counter)).blob();
  clearTimeout(timer);
  const intact = !crypto.subtle || (await integrityOf(blob)) === part.integrity;
  if (blob.size !== part.bytes || !intact) throw new Error(`${part.path} arrived damaged.`);
  return blob;
}

/**
 * Every part, by its name. Throws `Outdated`.
 * @param {Record<string, Part>} wanted
 * @param {(progress: {bytes: number, total: number, cut: boolean}) => void} report
 * @returns {Promise<Parts>}
 */
export async function download(wanted, report) {
  const cache = await openCache();
  const states = Object.entries(wanted).map(([name, part]) => ({ name, part, got: 0, cut: false }));
  const tell = () =>
    report({
      bytes: states.reduce((bytes, { got }) => bytes + got, 0),
      total: states.reduce((bytes, { part }) => bytes + part.bytes, 0),
      cut: states.some(({ cut }) => cut),
    });

  /** @param {(typeof states)[number]} state */
  async function obtain(state) {
    const { part } = state;
    const kept = await cache?.match(part.path).then((reply) => reply?.blob());
    if (kept?.size === part.bytes) {
      state.got = part.bytes;
      return kept;
    }
    for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
      try {
        const blob = await fetchPart(part, (got) => {
          Object.assign(state, { got, cut: false });
          tell();
        });
        await cache?.put(part.path, new Response(blob)).catch(() => {}); // The disk may be full.
        return blob;
      } catch (error) {
        if (error instanceof Outdated) throw error;
        Object.assign(state, { got: 0, cut: true });
        tell();
        await new Promise((resume) => setTimeout(resume, wait));
      }
    }
  }
  return Object.fromEntries(
    await Promise.all(states.map(async (state) => [state.name, await obtain(state)])),
  );
}

/**
 * So that the next visit fetches them afresh. The others may be all that a visitor offline has.
 * @param {Record<string, Part>} parts
 */
export async function forgetDamaged(parts) {
  const cache = await openCache();
  for (const { path, integrity } of Object.values(parts)) {
    const kept = await cache?.match(path);
    if (kept && (await kept.blob().then(integrityOf).catch(String)) !== integrity)
      await cache?.delete(path);
  }
}
