/** Typed ways into the page. */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {T[]}
 */
export const all = (selector, root = document) =>
  /** @type {T[]} */ ([...root.querySelectorAll(selector)]);

/**
 * Listens on the document, so that a handler outlives the panels it serves.
 * @template {Element} [T=HTMLElement]
 * @param {string} type
 * @param {string} selector
 * @param {(element: T, event: any) => unknown} handle
 */
export function on(type, selector, handle) {
  const listener = (/** @type {Event} */ event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(/** @type {T} */ (element), event);
  };
  document.addEventListener(type, listener, { capture: type === "toggle" || type === "scroll" });
}

/**
 * Runs now, and again each time that panels are drawn.
 * @param {() => void} furnish
 */
export function whenDrawn(furnish) {
  document.addEventListener("drawn", furnish);
  furnish();
}

export const drawn = () => document.dispatchEvent(new Event("drawn"));

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/**
 * Adds a line of text that goes away by itself.
 * @param {HTMLElement} parent
 * @param {string} text
 */
export function showBriefly(parent, text, milliseconds = 4000) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  parent.append(line);
  setTimeout(() => line.remove(), milliseconds);
  return line;
}

/** @param {string} text */
export function notify(text) {
  byId("notices").replaceChildren();
  showBriefly(byId("notices"), text, 3000 + 40 * text.length);
}
