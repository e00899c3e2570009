/** Baron Munchausen's small courtesies: a warning, a dealt subject, coins in flight, a voice. */

import { all, byId, on, whenDrawn } from "./dom.js";
import { recall } from "./memory.js";
import { isStill } from "./motion.js";

function warnOfDeath() {
  const wager = /** @type {HTMLTextAreaElement | null} */ (byId("wager"));
  if (!wager) return;
  const warning = byId("were-you-not-killed");
  warning.hidden = !new RegExp(warning.dataset.pattern ?? "", "i").test(wager.value);
}

on("input", "#wager", warnOfDeath);
whenDrawn(warnOfDeath);

// So that cutting a tale short needs no typing.
on("toggle", "#more-drawer[open]", () => {
  const subject = /** @type {HTMLInputElement | null} */ (byId("next-subject"));
  if (subject && !subject.value) byId("aid-subject").click();
});

document.addEventListener("entries", (event) => {
  if (!recall("prefer speech") || !("speechSynthesis" in window)) return;
  for (const entry of /** @type {CustomEvent<Element[]>} */ (event).detail) {
    if (!entry.matches(".spoken .passage")) continue;
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(entry.textContent ?? ""), { lang: "en-GB" }));
  }
});

/** What each seat, and the middle of the table, held when last drawn. */
let held = new Map();

whenDrawn(() => {
  const heaps = all(".company :is(.coins, .bounty, .stake)");
  const name = (/** @type {HTMLElement} */ heap) => heap.dataset.piece ?? "stake";
  const now = new Map(heaps.map((heap) => [name(heap), { coins: Number(heap.dataset.face), box: heap.getBoundingClientRect() }]));
  const change = (/** @type {string} */ key) => (now.get(key)?.coins ?? 0) - (held.get(key)?.coins ?? 0);
  const from = [...held.keys()].find((key) => change(key) < 0);
  const to = [...now.keys()].find((key) => change(key) > 0);
  if (from && to && !isStill()) fly(held.get(from).box, now.get(to)?.box, change(to));
  held = now;
});

/**
 * @param {DOMRect} from
 * @param {DOMRect | undefined} to
 * @param {number} coins
 */
function fly(from, to, coins) {
  for (let n = 0; to && n < Math.min(coins, 8); n++) {
    document.body.insertAdjacentHTML("beforeend", '<svg class="flying" aria-hidden="true"><use href="#coin"/></svg>');
    const coin = /** @type {Element} */ (document.body.lastElementChild);
    const path = [from, to].map(({ x, y }) => `${x}px ${y}px`);
    const flight = coin.animate({ translate: path }, { duration: 550, delay: 70 * n, easing: "ease-in-out", fill: "both" });
    flight.onfinish = () => coin.remove();
  }
}
