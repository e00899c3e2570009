/** A device that several people share, with its curtain; and a moment to take a move back. */

import { moverOf, pauseMoves, vetoes } from "./acts.js";
import { all, byId, on, whenDrawn } from "./dom.js";
import { redial } from "./line.js";
import { state } from "./state.js";
import { aMoment, settle } from "./taps.js";
import { reload } from "./transport.js";

const SECOND_THOUGHTS = 5; // moments

on("click", "[data-as]", ({ dataset: { as = "" } }) => {
  if (as === state.as) return;
  state.as = as;
  // Until the page shows whom it acts for, it takes no move. A dropped curtain cannot wait for that.
  pauseMoves(new Promise((shown) => document.addEventListener("drawn", shown, { once: true })));
  if (!as) for (const id of ["scene", "history"]) byId(id).textContent = "";
  redial();
});

let lastTap = 0;
addEventListener("pointerdown", (event) => (lastTap = event.clientY), { capture: true });

const placed = new WeakSet();

// The way to lift a curtain is never under the finger that brought it down.
whenDrawn(() => {
  for (const lift of all(".curtain [data-as]").filter((each) => !placed.has(each))) {
    placed.add(lift);
    const { top, height } = lift.getBoundingClientRect();
    lift.classList.toggle("aloof", Math.abs(top + height / 2 - lastTap) < height);
    settle([lift], aMoment(3));
  }
});

// Back must not bring a lifted curtain out of the browser's cache.
addEventListener("pagehide", () => state.shared && (document.body.textContent = ""));
addEventListener("pageshow", (event) => event.persisted && state.shared && reload());

// What cannot be undone waits a moment. So does what costs coins, where the wrong name is easily tapped.
vetoes.push(async (control) => {
  if (!control.matches(state.shared ? "[data-grave], [data-costly]" : "[data-grave]")) return true;
  const offer = byId("take-back");
  const [words, button] = all("b, button", offer);
  const who = (moverOf(control) ?? all(".status")[0]).dataset.who;
  const says = control.dataset.says ?? [...control.childNodes].find((each) => each.nodeValue?.trim())?.nodeValue;
  words.textContent = [who, says].filter(Boolean).join(" · ");
  control.closest("dialog")?.close();
  offer.hidden = false;
  byId("dock").inert = true; // it still asks what has just been answered
  settle([button]);
  button.focus();
  const takenBack = new Promise((resolve) => (button.onclick = () => resolve(false)));
  const meant = Promise.race([takenBack, aMoment(SECOND_THOUGHTS).then(() => true)]);
  pauseMoves(meant); // so that only one move waits at a time
  await meant;
  byId("dock").inert = false;
  if (document.activeElement === button) byId("dock").focus();
  offer.hidden = true;
  return meant;
});
