/** The page that lasts. It owns Python and the address, and shows each of Parlour's pages in a fresh frame. */

import { all, byId } from "./dom.js";
import { recall, remember } from "./memory.js";

/** @typedef {{body: string, status: number, headers: Record<string, string>}} Reply */

const { runtime, size, languages, drawn } = JSON.parse(document.body.dataset.site ?? "");
const bar = /** @type {HTMLProgressElement} */ (byId("progress"));
const python = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
python.postMessage({ runtime, url: new URL(".", location.href).href });

bar.max = 1.2 * size; // starting takes a while too
/** @type {Promise<unknown>} */
const ready = new Promise((resolve) => {
  python.onmessage = ({ data }) => (data.ready ? resolve((byId("loading").hidden = true)) : (bar.value += data.loaded));
  python.onerror = () => byId("loading").classList.add("failed");
});

/** An address within Parlour is what follows the `#`. @param {string} link */
const addressIn = (link) => link.split("#")[1] || "/";

/** By the address, then by what was last chosen, then by the browser's own list. @param {string} address */
function languageFor(address) {
  const asked = new URLSearchParams(address.split("?")[1]).get("lang");
  const wanted = [asked, recall("language"), ...navigator.languages].map((each) => each?.split("-")[0]);
  return wanted.find((each) => languages.includes(each)) ?? languages[0];
}

/**
 * @param {string} link
 * @param {RequestInit} options
 * @returns {Promise<Reply>}
 */
async function ask(link, { method = "GET", body } = {}, wantsPage = false) {
  const [address, { port1, port2 }] = [addressIn(link), new MessageChannel()];
  const bytes = new Uint8Array(await new Response(body).arrayBuffer());
  await ready;
  python.postMessage({ method, address, language: languageFor(address), body: bytes, wantsPage }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => (port1.close(), resolve(data))));
}

/** The latest page that was asked for. Any earlier one is given up. */
let latest = {};
/** @type {HTMLIFrameElement | undefined} */
let frame;

/**
 * Goes to a page, as a browser would.
 * @param {string} link
 * @param {RequestInit} options
 * @param {boolean} isNew Whether Back is to return to the page before.
 */
async function visit(link, options = {}, isNew = true) {
  const ours = (latest = {});
  const [path, language] = [addressIn(link).split("?")[0], languageFor(addressIn(link))];
  if (link.includes(`lang=${language}`)) remember("language", language);
  byId("loading").lang = language;
  const isEarly = !byId("loading").hidden && !options.method && drawn.includes(path);
  byId("loading").classList.toggle("awaited", !isEarly);
  if (options.method) navigator.storage?.persist?.();
  if (!isEarly) await ready;
  if (ours !== latest) return;
  const reply = await (isEarly ? drawnBeforehand(path, language) : ask(link, options, true));
  if (ours !== latest) return;
  if (reply.headers.Location) return visit(reply.headers.Location, {}, isNew);
  if (reply.headers["Content-Disposition"]) return save(reply);
  const hash = `#${addressIn(link)}`;
  if (!options.method) history[isNew && hash !== location.hash ? "pushState" : "replaceState"](null, "", hash);
  const page = await show(reply.body);
  if (isEarly) freshen(page, (await ask(link, {}, true)).body);
}

/** @type {(path: string, language: string) => Promise<Reply>} */
async function drawnBeforehand(path, language) {
  const response = await fetch(new URL(`${language}${path.replaceAll("/", "-")}.html`, import.meta.url));
  return { body: await response.text(), status: response.status, headers: {} };
}

/** Brings in what only Python knew, such as the visitor's games. @type {(page: Document, html: string) => void} */
function freshen(page, html) {
  for (const part of all("[data-fresh]", new DOMParser().parseFromString(html, "text/html"))) {
    page.getElementById(part.id)?.replaceWith(part);
  }
  page.dispatchEvent(new Event("drawn"));
}

/** @param {Reply} reply */
function save({ body, headers }) {
  const href = URL.createObjectURL(new Blob([body], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: headers["Content-Disposition"].split('"')[1] }).click();
}

/** The page before stays in sight until this one has loaded. @param {string} html */
async function show(html) {
  const ours = Object.assign(document.createElement("iframe"), { src: new URL("frame.html", import.meta.url) });
  // A page that has been left is not answered, or its polls would cancel the new one's.
  const request = (/** @type {string} */ link, /** @type {RequestInit} */ options) =>
    ours === frame ? ask(link, options) : new Promise(() => {});
  frame = Object.assign(ours, { html, request, visit, title: "Parlour" });
  document.body.append(ours);
  await new Promise((loaded) => (ours.onload = loaded));
  const page = /** @type {Document} */ (ours.contentDocument);
  if (ours !== frame) return page;
  for (const other of all("iframe")) other === ours ? ours.classList.add("shown") : other.remove();
  (all("[autofocus]", page)[0] ?? ours.contentWindow).focus();
  const retitle = () => (document.title = page.title);
  new MutationObserver(retitle).observe(page.head, { childList: true, subtree: true });
  retitle();
  document.documentElement.lang = page.documentElement.lang;
  return page;
}

addEventListener("popstate", () => visit(location.hash, {}, false));
visit(location.hash, {}, false);
// Afterwards, so that what it keeps comes from the browser's cache. Without it, all works but offline.
ready.then(() => navigator.serviceWorker?.register("offline.js")).catch(() => {});
