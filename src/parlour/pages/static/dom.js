/** Typed ways into the page. */

export const isScreen = document.documentElement.matches(".screen");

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
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {HTMLInputElement[]}
 */
export const allFields = (selector, root = document) => all(selector, root);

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
  document.addEventListener(type, listener, { capture: ["toggle", "scroll", "invalid", "close"].includes(type) });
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
  // Whatever is outside an open dialog lies under its backdrop.
  const [notices, front] = [byId("notices"), all("dialog[open]").pop() ?? document.body];
  if (notices.parentElement !== front) front.append(notices);
  notices.textContent = "";
  showBriefly(notices, text, 3000 + 40 * text.length);
}

/**
 * One of the few things that scripts say, as the server worded it in `base.html`.
 * @param {string} name
 */
export const phrase = (name) => byId("phrases").dataset[name] ?? "";

/**
 * Copies text, and says so on the button that asked.
 * @param {string} text
 * @param {HTMLElement} button
 */
export function copy(text, button) {
  // A guest's phone is on plain HTTP, where there is no navigator.clipboard.
  const source = document.createElement("textarea");
  Object.assign(source, { value: text, className: "unseen", readOnly: true });
  button.after(source);
  source.select();
  const copied = document.execCommand("copy");
  source.remove();
  button.focus();
  if (!copied) return notify(text);
  button.dataset.said = phrase("copied");
  showBriefly(byId("announcements"), phrase("copied"));
  setTimeout(() => delete button.dataset.said, 2000);
}
