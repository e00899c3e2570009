/** Baron Munchausen's small courtesies: a warning, a buzz, coins in flight. */

import "./picture.js";
import "./voice.js";
import { all, allFields, byId, on, whenDrawn } from "./dom.js";
import { isStill } from "./motion.js";
import { sheet } from "./site.js";

function warnOfDeath() {
  const wager = /** @type {HTMLTextAreaElement | null} */ (byId("wager"));
  if (!wager) return;
  const warning = byId("were-you-not-killed");
  warning.hidden = !new RegExp(warning.dataset.pattern ?? "", "i").test(wager.value);
}

on("input", "#wager", warnOfDeath);
whenDrawn(warnOfDeath);

const talesOver = () => all("#manuscript .tale_ended").length;
let over = talesOver();

// A sheet of moves goes with the tale that it was opened in, unless it holds someone's words.
whenDrawn(() => {
  const hasWords = allFields("#aside input:not([type=radio])").some((field) => field.value);
  if (talesOver() !== over && byId("aside") && !hasWords) sheet.close();
  over = talesOver();
});

const felt = new WeakSet(all("[data-buzz]"));

// A phone that lies on the table must say when it is wanted.
whenDrawn(() => {
  for (const part of all("[data-buzz]").filter((each) => !felt.has(each))) {
    felt.add(part);
    if (navigator.vibrate) navigator.vibrate([150, 80, 150]);
  }
});

/** What each seat, and the middle of the table, held when last drawn. */
let held = new Map();

/** @param {HTMLElement} heap */
const measure = (heap) => ({ coins: Number(heap.dataset.face), box: heap.getBoundingClientRect() });

whenDrawn(() => {
  const now = new Map(all("[data-heap]").map((heap) => [heap.dataset.heap ?? "", measure(heap)]));
  // A purse that has only come into sight, or gone out of it, has not changed.
  const change = (/** @type {string} */ key) =>
    /purse/.test(key) && now.has(key) !== held.has(key) ? 0 : (now.get(key)?.coins ?? 0) - (held.get(key)?.coins ?? 0);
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
  for (let n = 0; to?.width && n < Math.min(coins, 8); n++) {
    document.body.insertAdjacentHTML("beforeend", '<svg class="flying" aria-hidden="true"><use href="#coin"/></svg>');
    const coin = /** @type {Element} */ (document.body.lastElementChild);
    const path = [from, to].map(({ x, y }) => `translate(${x}px, ${y}px)`);
    const timing = { duration: 700, delay: 80 * n, easing: "ease-in-out" };
    coin.animate({ transform: path }, { ...timing, fill: "both" }).onfinish = () => coin.remove();
  }
}
