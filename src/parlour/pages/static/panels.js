/** Puts the server's panels on the page, without disturbing the player. */

import { pauseMoves } from "./acts.js";
import { heed } from "./attention.js";
import { byId, drawn, on, showBriefly, sleep } from "./dom.js";
import { notePlace, returnTo } from "./drafts.js";
import { following } from "./follow.js";
import { morph, replace } from "./morph.js";
import { animate, isStill } from "./motion.js";
import { showSide } from "./site.js";
import { playWhatIsNew } from "./sound.js";
import { state } from "./state.js";
import { handsOff, settleAll, steadily } from "./taps.js";

/**
 * @typedef {import("./state.js").State & {
 *   redraw?: Record<string, string>, panels: Record<string, [number, string]>,
 *   append: Record<string, string>, announce?: string[], flash?: string }} News
 */

/** @type {News[]} */
const backlog = [];

// This one takes its place without a redraw.
on("animationend", ".alert.late", () => settleAll());

// A reveal that has had its beat gives way to a player who is ready.
addEventListener("pointerdown", () => backlog.length || byId("flash").firstElementChild?.remove());

/** @param {News} news */
export async function receive(news) {
  if (backlog.push(news) > 1) return;
  for (; backlog.length; backlog.shift()) {
    await playOut(backlog[0].flash);
    await handsOff();
    show(backlog[0]);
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
  playWhatIsNew();
  const beat = Number(flash.dataset.beat);
  setTimeout(() => flash.remove(), beat + 1300);
  if (!isStill() && backlog.length < 4) await pauseMoves(sleep(beat));
}

/** @param {News} news */
function show({ redraw, panels, append, announce, flash, ...next }) {
  const was = { ...state };
  Object.assign(state, next);
  if (redraw && !document.activeElement?.matches("#say")) showSide(false);
  if (redraw && !document.activeElement?.matches("#notepad")) byId("table-menu")?.removeAttribute("open");
  const added = steadily(() => following(() => animate(() => draw(redraw, panels, append))));
  if (was.decision !== state.decision) pauseMoves();
  const talk = added.filter((entry) => entry.parentElement?.id === "talk");
  const said = [...(announce ?? []), ...talk.map((line) => line.textContent ?? "")];
  if (state.awaited && was.decision !== state.decision) said.push(byId("status")?.textContent ?? "");
  for (const text of said) showBriefly(byId("announcements"), text, 30_000);
  heed(was, talk);
  document.dispatchEvent(new CustomEvent("entries", { detail: added }));
}

/**
 * @param {News["redraw"]} redraw
 * @param {News["panels"]} panels
 * @param {News["append"]} append
 * @returns {Element[]} The new entries.
 */
function draw(redraw, panels, append) {
  const place = notePlace();
  for (const [id, html] of Object.entries(redraw ?? {})) if (byId(id)) replace(byId(id), html);
  for (const [id, [sum, html]] of Object.entries(panels)) {
    if (!byId(id) || byId(id).dataset.sum === String(sum)) continue;
    byId(id).dataset.sum = String(sum);
    morph(byId(id), html);
  }
  const added = Object.entries(append).flatMap(([id, html]) => {
    const before = byId(id)?.childElementCount;
    byId(id)?.insertAdjacentHTML("beforeend", html);
    return [...(byId(id)?.children ?? [])].slice(before);
  });
  for (const entry of added) entry.classList.add("fresh");
  drawn();
  // A new scene keeps nothing, and a panel loses only a control that has become another.
  returnTo({ ...place, open: redraw ? place.open : [], scrolls: {} });
  return added;
}
