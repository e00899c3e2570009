/** Stands in for the pages' module of this name, and puts their requests, links and forms to the shell. */

const BASE = "../../#";

/** What `shell.js` has hung on this page's frame. @type {any} */
const shell = frameElement;

/** @type {(url: string, options?: RequestInit) => Promise<Response>} */
export async function request(url, options) {
  // There is no network to give up on, so a request that changes something waits for Python to start.
  const signal = options?.method === "POST" ? undefined : options?.signal;
  const aborted = new Promise((_, reject) => signal?.addEventListener("abort", () => reject(signal.reason)));
  const { body, status } = await Promise.race([shell.request(url, options), aborted]);
  return new Response(body, { status });
}

/** With no socket, a table's page polls. */
export const dial = () => undefined;

export const address = () => BASE + parent.location.hash.slice(1);

/** @param {string} url */
export const readdress = (url) => parent.history.replaceState(null, "", parent.location.pathname + url.slice(BASE.length - 1));

/** @param {string} url */
export const visit = (url) => shell.visit(url);

export const reload = () => shell.visit(address(), {}, false);

// On the window, so that a page's own handlers come first.
addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest(`a[href^="${BASE}"]`);
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  visit(link.getAttribute("href") ?? "");
});

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method === "dialog") return;
  event.preventDefault();
  const action = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? address();
  const fields = String(new URLSearchParams(/** @type {any} */ (new FormData(form, event.submitter))));
  if (form.method === "post") shell.visit(action, { method: "POST", body: fields });
  else visit(`${action}?${fields}`);
});
