// The page's side of the service worker, which keeps a release for use offline and fetches the next.
// A new release waits until every tab is closed, or until the player asks for it.

import { trusted } from "./queue.js";

const LOOK_EVERY_MS = 60 * 60 * 1000;

/** Plain HTTP has none, and a private window may refuse it. All but playing offline still works. */
const { serviceWorker } = /** @type {Partial<Navigator>} */ (navigator);

/**
 * Resolves when a worker has its whole release, or has failed to get it.
 * @param {ServiceWorker | null} worker
 */
async function installed(worker) {
  while (worker?.state === "installing")
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
}

/** Whether this page came from the service worker, which then has all of the engine. */
export const isKept = () => Boolean(serviceWorker?.controller);

/** Once another release has taken over, this one's files are gone. So each of its tabs reloads. */
export function followTakeOver() {
  let kept = isKept();
  serviceWorker?.addEventListener("controllerchange", () => {
    if (kept) location.reload();
    kept = true;
  });
}

/** Reload, into the newest release that can be had. */
export async function reloadNewest() {
  const registration = isKept() ? await serviceWorker?.getRegistration() : undefined;
  if (registration && !registration.waiting) {
    await registration.update().catch(() => {}); // The browser may be offline.
    await installed(registration.installing);
  }
  if (registration?.waiting) registration.waiting.postMessage("take over");
  else location.reload();
}

/** @param {() => void} offer For when a new release has arrived whole. */
export async function keepForOffline(offer) {
  const script = trusted(new URL("service-worker.js", location.href));
  const registration = await serviceWorker?.register(script);
  if (!registration) return;
  const offerAny = async () => {
    await installed(registration.installing);
    if (registration.waiting && isKept()) offer();
  };
  // A browser looks only when a page is loaded, and an installed app may stay open for weeks.
  const look = () => document.hidden || registration.update().then(offerAny, offerAny);
  registration.addEventListener("updatefound", offerAny);
  document.addEventListener("visibilitychange", look);
  setInterval(look, LOOK_EVERY_MS);
  await offerAny();
}
