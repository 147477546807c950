// Keeps one whole deployment of the site. Workbox stores every file of a new one before it drops the old.

import { clientsClaim } from "workbox-core";
import { addRoute, matchPrecache, precache } from "workbox-precaching";
import { registerRoute } from "workbox-routing";

const PATIENCE_MS = 3000;

/** The files whose names stay the same from one deployment to the next. */
const named = new Set(
  PRECACHE.filter((entry) => entry.revision).map((entry) => new URL(entry.url, location.href).pathname),
);

/** @param {URL} url a permalink's query names a universe, not a file */
const fileAt = (url) => url.pathname.replace(/\/$/, "/index.html");

/**
 * Asks the host first, so that a new deployment shows on the first visit and not on the second.
 * @param {{request: Request, url: URL}} route
 */
async function freshOrKept({ request, url }) {
  const fresh = fetch(request, { cache: "no-cache" });
  /** @type {Response | undefined} */
  const inTime = await Promise.race([
    fresh.catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  if (inTime && inTime.status < 500) return inTime;
  return (await matchPrecache(fileAt(url))) ?? fresh;
}

precache(PRECACHE);
registerRoute(({ url, sameOrigin }) => sameOrigin && named.has(fileAt(url)), freshOrKept);
addRoute();
self.skipWaiting();
clientsClaim();
