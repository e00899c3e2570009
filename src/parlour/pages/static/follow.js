/** Keeps each `data-follow` list at its latest entry, unless its reader has gone back. */

import { all, isScreen, on, whenDrawn } from "./dom.js";
import { isStill } from "./motion.js";

const NEARLY = 24; // pixels
const CREEP = 2500;

/** @type {WeakSet<Element>} */
const shortOfTheEnd = new WeakSet();
/** @type {WeakMap<Element, number>} Where we last scrolled each list to. */
const ledTo = new WeakMap();

const lists = () => all("[data-follow]");

/**
 * Someone part of the way through a long entry has not.
 * @param {Element} list
 */
export const hasGoneBack = (list) =>
  shortOfTheEnd.has(list) && list.scrollTop < (ledTo.get(list) ?? 0) - NEARLY;

/** @param {Element} list */
function notePlace(list) {
  if (list.scrollHeight - list.scrollTop - list.clientHeight > NEARLY) shortOfTheEnd.add(list);
  else shortOfTheEnd.delete(list);
}

/**
 * To the end, but never past the first line of what is new.
 * @param {Element} list
 * @param {Element} [fresh]
 */
function lead(list, fresh) {
  list.scrollTop = list.scrollHeight;
  if (fresh) list.scrollTop -= Math.max(0, list.getBoundingClientRect().top - fresh.getBoundingClientRect().top);
  ledTo.set(list, list.scrollTop);
  notePlace(list);
}

/**
 * Makes a change, and follows it.
 * @param {() => Element[]} change Gives the entries that it added.
 */
export function following(change) {
  lists().forEach(notePlace);
  const leftAlone = lists().filter(hasGoneBack);
  const added = change();
  for (const list of lists().filter((each) => !leftAlone.includes(each))) {
    const fresh = added.find((entry) => entry.parentElement === list);
    if (fresh || !shortOfTheEnd.has(list)) lead(list, fresh);
  }
  return added;
}

export const showTheLatest = () => lists().forEach((list) => lead(list));

on("scroll", "[data-follow]", notePlace);

// A keyboard or a drawer takes half the page, and should not take the latest lines with it.
const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) if (!shortOfTheEnd.has(target)) lead(target);
});

whenDrawn(() => lists().forEach((list) => sizes.observe(list)));

// Nobody touches a television, so it reads on through a long entry by itself.
if (isScreen) {
  setInterval(() => {
    const behavior = isStill() ? "auto" : "smooth";
    for (const text of all("[data-creep]")) text.scrollBy({ top: text.clientHeight / 4, behavior });
  }, CREEP);
}
