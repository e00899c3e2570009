/** Moves the pieces. An element with `data-piece` is the same piece from one drawing to the next. */

import { all } from "./dom.js";

const TIMING = { duration: 420, easing: "cubic-bezier(.3, .7, .2, 1)" };

export const isStill = () => document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Makes a change, then slides each piece from where it was, and flips it if its face is new.
 * @template T
 * @param {() => T} change
 */
export function animate(change) {
  if (isStill()) return change();
  const before = new Map(all("[data-piece]").map((piece) => [piece.dataset.piece, measure(piece)]));
  const result = change();
  for (const piece of all("[data-piece]")) {
    const then = before.get(piece.dataset.piece);
    const now = measure(piece);
    if (!then?.box.width || !now.box.width) continue;
    const [x, y] = [then.box.x - now.box.x, then.box.y - now.box.y];
    const slide = then.spot === now.spot ? "" : `translate(${x}px, ${y}px)`;
    const flip = then.face === now.face ? "" : "rotateY(180deg) scale(1.25)";
    if (slide || flip) piece.animate({ transform: [slide + flip, "none"] }, TIMING);
  }
  return result;
}

/** @param {HTMLElement} piece */
const measure = (piece) => ({ box: piece.getBoundingClientRect(), spot: spotOf(piece), face: piece.dataset.face });

/**
 * Where a piece is in its panel. One that has only been shifted along with the page has not moved.
 * @param {Element} part
 * @returns {string}
 */
function spotOf(part) {
  const parent = part.parentElement;
  return !parent || part.matches("[data-sum]") ? part.id : `${spotOf(parent)} ${[...parent.children].indexOf(part)}`;
}
