/** A first-time hint shows until it is dismissed, or a few moves have been made beside it. */

import { all, byId, on, whenDrawn } from "./dom.js";
import { recall, remember } from "./memory.js";
import { steadily } from "./taps.js";

const MOVES = 3;

/** @param {HTMLElement} hint */
const movesBeside = (hint) => recall(`hint ${hint.dataset.hint}`) ?? 0;

export function wearHints() {
  for (const hint of all("[data-hint]")) remember(`hint ${hint.dataset.hint}`, movesBeside(hint) + 1);
}

on("click", "[data-dismiss]", (button) => {
  const hint = /** @type {HTMLElement} */ (button.closest("[data-hint]"));
  remember(`hint ${hint.dataset.hint}`, MOVES);
  steadily(() => (hint.hidden = true));
  byId("dock").focus();
});

whenDrawn(() => {
  for (const hint of all("[data-hint]")) hint.hidden = movesBeside(hint) >= MOVES;
});
