/** A device that several people share: whom it acts for, and a moment to take a move back. */

import { vetoes } from "./acts.js";
import { byId, on, sleep } from "./dom.js";
import { redial } from "./line.js";
import { state } from "./state.js";
import { reload } from "./transport.js";

const SECOND_THOUGHTS = 2000;

on("click", "[data-as]", (button) => {
  state.as = button.dataset.as ?? "";
  redial();
});

// Back must not bring a lifted curtain out of the browser's cache.
addEventListener("pagehide", () => state.shared && document.body.replaceChildren());
addEventListener("pageshow", (event) => event.persisted && state.shared && reload());

// In a crowd the wrong name is easily tapped, so a move that costs coins waits a moment.
vetoes.push(async (control) => {
  if (!state.shared || !control.closest("[data-costly]")) return true;
  const template = /** @type {HTMLTemplateElement} */ (byId("take-back"));
  const offer = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  document.body.append(offer);
  const takenBack = new Promise((resolve) => offer.querySelector("button")?.addEventListener("click", resolve));
  const meant = await Promise.race([takenBack.then(() => false), sleep(SECOND_THOUGHTS).then(() => true)]);
  offer.remove();
  return meant;
});
