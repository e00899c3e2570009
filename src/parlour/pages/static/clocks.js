/** Counts down by the server's clock, since a phone's may be wrong. */

import { all, phrase, whenDrawn } from "./dom.js";
import { steadily } from "./taps.js";

let offset = 0;

/** @param {number} serverTime */
export function setClock(serverTime) {
  offset = serverTime - Date.now() / 1000;
  tick();
}

function tick() {
  const now = Date.now() / 1000 + offset;
  for (const part of all("[data-from]")) {
    const isEarly = now < Number(part.dataset.from);
    if (part.hidden !== isEarly) steadily(() => (part.hidden = isEarly));
  }
  for (const clock of all("time[data-until]")) {
    const left = Math.ceil(Number(clock.dataset.until) - now);
    const over = left < 0 && "overrun" in clock.dataset;
    clock.textContent = over ? phrase("over").replace("{time}", inWords(-left)) : inWords(Math.max(left, 0));
    clock.classList.toggle("over", over);
  }
}

/** @param {number} seconds */
function inWords(seconds) {
  const count = (/** @type {number} */ number, /** @type {string} */ unit) =>
    Math.round(number).toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay: "long" });
  if (seconds > 48 * 3600) return count(seconds / 86400, "day");
  if (seconds > 2 * 3600) return count(seconds / 3600, "hour");
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

setInterval(tick, 500);
whenDrawn(tick);
