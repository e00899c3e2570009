/** Counts down by the server's clock, since a phone's may be wrong. */

import { all, whenDrawn } from "./dom.js";

let offset = 0;

/** @param {number} serverTime */
export function setClock(serverTime) {
  offset = serverTime - Date.now() / 1000;
  tick();
}

function tick() {
  const now = Date.now() / 1000 + offset;
  for (const part of all("[data-from]")) part.hidden = now < Number(part.dataset.from);
  for (const clock of all("time[data-until]")) {
    const left = Math.ceil(Number(clock.dataset.until) - now);
    const over = left < 0 && "overrun" in clock.dataset;
    clock.textContent = over ? `${inWords(-left)} over` : inWords(Math.max(left, 0));
    clock.classList.toggle("over", over);
  }
}

/** @param {number} seconds */
function inWords(seconds) {
  if (seconds > 48 * 3600) return `${Math.round(seconds / 86400)} days`;
  if (seconds > 2 * 3600) return `${Math.round(seconds / 3600)} hours`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

setInterval(tick, 500);
whenDrawn(tick);
