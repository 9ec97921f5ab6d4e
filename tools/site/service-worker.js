// Keeps one whole release for use offline.
//
// A new release is fetched beside the old, and counts only once all of it has arrived. Even then
// the browser holds it back until the last tab of the old one has closed, or the player asks for it.

/**
 * The builder puts the release here: the text of the files whose paths are fixed, and the
 * integrity of those whose paths change with their content, and where the engine keeps its snapshot.
 * @type {Record<"fixed" | "hashed", Record<string, string>> & { snapshot: string }}
 */
const RELEASE = { fixed: {}, hashed: {}, snapshot: "" };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

// The page puts the engine's parts in the same cache. Sites under other paths have their own.
const openCache = () => caches.open(`pegwise ${scope}`);

/** @param {string} url */
const pathOf = (url) => url.split(/[?#]/)[0].slice(scope.length) || "index.html";

/**
 * The kept file, fetched first if need be. A cut or altered download fails its integrity.
 * @param {string} path
 */
async function kept(path) {
  const cache = await openCache();
  const old = await cache.match(path);
  if (old) return old;
  const reply = await fetch(path, { integrity: RELEASE.hashed[path] });
  await cache.put(path, reply.clone());
  return reply;
}

async function forgetOtherReleases() {
  if (worker.registration.installing || worker.registration.waiting) return; // A newer one needs its files.
  const cache = await openCache();
  const own = new Set([...Object.keys(RELEASE.hashed), RELEASE.snapshot]);
  for (const request of await cache.keys()) {
    if (!own.has(request.url.slice(scope.length))) await cache.delete(request);
  }
}

worker.addEventListener("install", (event) => {
  event.waitUntil(Promise.all(Object.keys(RELEASE.hashed).map(kept)));
});

worker.addEventListener("message", (event) => {
  if (event.data === "take over") worker.skipWaiting();
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(forgetOtherReleases().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  if (!event.request.url.startsWith(scope)) return;
  const path = pathOf(event.request.url);
  if (Object.hasOwn(RELEASE.fixed, path)) {
    const headers = { "Content-Type": path.endsWith(".html") ? "text/html" : "application/json" };
    event.respondWith(new Response(RELEASE.fixed[path], { headers }));
  } else if (Object.hasOwn(RELEASE.hashed, path) && !path.startsWith("engine/")) {
    event.respondWith(kept(path)); // The page fetches the engine itself, to show its progress.
  }
});
