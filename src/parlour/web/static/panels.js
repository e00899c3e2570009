/** Puts the server's panels on the page, without disturbing the player. */

import { pauseMoves } from "./acts.js";
import { heed } from "./attention.js";
import { all, byId, drawn, on, showBriefly, sleep } from "./dom.js";
import { notePlace, returnTo } from "./drafts.js";
import { morph, replace } from "./morph.js";
import { animate, isStill } from "./motion.js";
import { showSide } from "./site.js";
import { state } from "./state.js";
import { handsOff, steadily } from "./taps.js";

/**
 * @typedef {import("./state.js").State & {
 *   redraw?: Record<string, string>, panels: Record<string, [number, string]>,
 *   append: Record<string, string>, announce?: string[], flash?: string }} News
 */

/** @type {News[]} */
const backlog = [];

// A reveal that has had its beat gives way to a player who is ready.
addEventListener("pointerdown", () => backlog.length || byId("flash").replaceChildren());

/** @param {News} news */
export async function receive(news) {
  if (backlog.push(news) > 1) return;
  for (; backlog.length; backlog.shift()) {
    await playOut(backlog[0].flash);
    await handsOff();
    steadily(() => show(backlog[0]));
  }
}

/**
 * A reveal gets its beat before the panels give the result away.
 * @param {string} [html]
 */
async function playOut(html) {
  if (!html?.trim()) return;
  byId("flash").innerHTML = html;
  const flash = /** @type {HTMLElement} */ (byId("flash").firstElementChild);
  const beat = Number(flash.dataset.beat);
  setTimeout(() => flash.remove(), beat + 1300);
  if (!isStill() && backlog.length < 4) await pauseMoves(sleep(beat));
}

/** @param {News} news */
function show({ redraw, panels, append, announce, flash, ...next }) {
  const place = notePlace();
  const following = all("[data-follow]").filter(isAtEnd);
  const was = { ...state };
  /** @type {Element[]} */
  const added = [];
  Object.assign(state, next);
  if (redraw && !document.activeElement?.matches("#say, #notepad")) showSide(false);
  animate(() => {
    for (const [id, html] of Object.entries(redraw ?? {})) replace(byId(id), html);
    for (const [id, [sum, html]] of Object.entries(panels)) {
      if (!byId(id) || byId(id).dataset.sum === String(sum)) continue;
      byId(id).dataset.sum = String(sum);
      morph(byId(id), html);
    }
    for (const [id, html] of Object.entries(append)) {
      const before = byId(id).childElementCount;
      byId(id).insertAdjacentHTML("beforeend", html);
      added.push(...[...byId(id).children].slice(before));
    }
    drawn();
    returnTo(redraw ? { ...place, scrolls: {} } : place);
  });
  for (const entry of added) entry.classList.add("fresh");
  for (const list of redraw ? all("[data-follow]") : following) scrollOn(list, added);
  if (was.decision !== state.decision) pauseMoves();
  const talk = added.filter((entry) => entry.parentElement?.id === "talk");
  const said = [...(announce ?? []), ...talk.map((line) => line.textContent ?? "")];
  if (state.awaited && was.decision !== state.decision) said.push(byId("status").textContent ?? "");
  for (const text of said) showBriefly(byId("announcements"), text, 30_000);
  heed(was, talk);
  document.dispatchEvent(new CustomEvent("entries", { detail: added }));
}

/**
 * Whether the last entry is in sight. One who has scrolled back to read is left alone.
 * @param {HTMLElement} list
 */
function isAtEnd(list) {
  const last = list.lastElementChild?.getBoundingClientRect();
  return !last || last.top < list.getBoundingClientRect().bottom + 40;
}

const scrolledBack = new WeakSet();

on("scroll", "[data-follow]", (list) => (isAtEnd(list) ? scrolledBack.delete(list) : scrolledBack.add(list)));

// A phone's keyboard takes half the page, and should not take the latest lines with it.
addEventListener("resize", () => {
  for (const list of all("[data-follow]")) if (!scrolledBack.has(list)) scrollOn(list, []);
});

/**
 * To the end, but never past the first line of what is new.
 * @param {HTMLElement} list
 * @param {Element[]} added
 */
function scrollOn(list, added) {
  if (!list.isConnected) return;
  list.scrollTop = list.scrollHeight;
  const first = added.find((entry) => entry.parentElement === list);
  const hidden = first ? list.getBoundingClientRect().top - first.getBoundingClientRect().top : 0;
  if (hidden > 0) list.scrollTop -= hidden;
}
