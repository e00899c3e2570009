/** A tap is meant for what was under the finger a moment ago, so whatever is new there ignores it. */

import { all, sleep } from "./dom.js";

const NUDGE = 8; // pixels, which leave a finger on the same control

/** @type {WeakMap<Element, number>} How many reasons each has to wait. */
const reasons = new WeakMap();

/** @param {ParentNode} [part] */
const controls = (part) =>
  all("button, a, summary, select, [type=radio], [type=checkbox]", part).map((each) => each.closest("label") ?? each);

/** As long as a slow double tap, or as so many of them. */
export const aMoment = (count = 1) =>
  sleep(count * parseFloat(getComputedStyle(document.body).getPropertyValue("--moment")));

/**
 * Marks each part as `settling` until `work` is done and a moment has passed.
 * @param {Element[]} parts
 * @param {Promise<unknown>} [work]
 */
export async function settle(parts, work) {
  const count = (/** @type {number} */ more) => {
    for (const part of parts) {
      reasons.set(part, (reasons.get(part) ?? 0) + more);
      part.toggleAttribute("data-settling", Boolean(reasons.get(part)));
    }
  };
  count(1);
  await Promise.allSettled([work, aMoment()]);
  count(-1);
}

/** @param {ParentNode} [part] */
export const settleAll = (part) => settle(controls(part));

/**
 * Makes a change, and settles each control that it has shown or moved.
 * @template T
 * @param {() => T} change
 */
export function steadily(change) {
  const before = new Map(controls().map((control) => [control, edgesOf(control)]));
  const result = change();
  const hasMoved = (/** @type {HTMLElement} */ control) =>
    edgesOf(control).some((edge, side) => Math.abs(edge - (before.get(control)?.[side] ?? Infinity)) > NUDGE);
  settle(controls().filter(hasMoved));
  return result;
}

/** @param {Element} control */
function edgesOf(control) {
  const { left, top, right, bottom } = control.getBoundingClientRect();
  return [left, top, right, bottom];
}

let pressedAt = 0;

addEventListener("pointerdown", () => (pressedAt = Date.now()), { capture: true });
for (const type of ["pointerup", "pointercancel"]) {
  // After the click that follows, so that it lands on the button that was pressed.
  addEventListener(type, () => setTimeout(() => (pressedAt = 0), 30), { capture: true });
}

/** Waits for a finger that is on the page to leave it. */
export async function handsOff() {
  while (Date.now() - pressedAt < 5000) await sleep(30);
}
