/**
 * The service worker, which keeps one whole version of the site. A new version is fetched whole or
 * not at all, and waits until every tab of the old has closed.
 */

/** Each file, with its digest. The build fills these in. @type {Record<string, string>} */
const FILES = {};
const EDITION = "";

/** @type {any} */
const worker = self;
// Another site at this host may have caches of its own.
const PREFIX = `${worker.registration.scope} `;
const cacheName = PREFIX + EDITION;

async function fetchAll() {
  const requests = Object.entries(FILES).map(([path, integrity]) => new Request(path, { integrity, cache: "no-cache" }));
  await (await caches.open(cacheName)).addAll(requests);
}

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== cacheName) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.split(/[?#]/)[0].replace(/index\.html$/, "");
  return (await caches.match(address, { cacheName, ignoreVary: true })) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(fetchAll());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
