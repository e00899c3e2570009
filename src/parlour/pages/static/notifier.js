/** The service worker that shows a pushed message, and opens its table. */

/** @type {any} */
const notifier = self;
const GATEWAY_ERRORS = [502, 504, 530];

notifier.oninstall = () => notifier.skipWaiting();

notifier.onpush = (/** @type {any} */ event) => {
  const { title, game, code } = event.data.json();
  const options = { body: `${game} · ${code}`, tag: code, renotify: true, icon: "static/any/icon-192.png" };
  event.waitUntil(notifier.registration.showNotification(title, options));
};

/** A page that is open already catches up as soon as it is seen. @param {string} code */
async function openTable(code) {
  const url = new URL(`t/${code}`, notifier.registration.scope).href;
  const pages = await notifier.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.find((/** @type {any} */ page) => page.url === url)?.focus() ?? notifier.clients.openWindow(url);
}

notifier.onnotificationclick = (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.tag));
};

// The tap may come hours later, when the browser's own error page would say nothing of the game.
notifier.onfetch = (/** @type {any} */ event) => {
  if (event.request.mode !== "navigate" || event.request.method !== "GET") return;
  const headers = { "Content-Type": "text/plain; charset=utf-8", Refresh: "20" };
  const asleep = () => new Response(new URLSearchParams(location.search).get("asleep"), { status: 503, headers });
  event.respondWith(fetch(event.request).then((reply) => (GATEWAY_ERRORS.includes(reply.status) ? asleep() : reply), asleep));
};
