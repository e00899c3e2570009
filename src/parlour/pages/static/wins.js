/** This browser's record against the house, which the home page shows. */

import { all, byId, on, whenDrawn } from "./dom.js";
import { recall, remember } from "./memory.js";

const RESULTS_KNOWN = 200;

/** @typedef {{tried?: boolean, level?: string, levels?: Record<string, [number, number]>}} Past */

/** @type {(game: string) => Past} */
const pastOf = (game) => recall(`record ${game}`) ?? {};

/** @type {(game: string, changes: Past) => void} */
const update = (game, changes) => remember(`record ${game}`, { ...pastOf(game), ...changes });

function noteResult() {
  const result = /** @type {HTMLDataElement | null} */ (byId("solo"));
  if (!result) return;
  const { table, match, game, solo } = JSON.parse(result.value);
  const counted = recall("results") ?? [];
  if (counted.includes(`${table} ${match}`)) return;
  remember("results", [...counted.slice(-RESULTS_KNOWN), `${table} ${match}`]);
  const { levels = {} } = pastOf(game);
  const [won, played] = levels[solo.level] ?? [0, 0];
  levels[solo.level] = [won + Number(solo.won), played + 1];
  update(game, { tried: true, levels, level: solo.next_level ?? solo.level });
}

/** @param {HTMLElement} card */
function showRecord(card) {
  const { tried, level, levels = {} } = pastOf(card.dataset.game ?? "");
  for (const figure of all("[data-record]", card)) {
    figure.textContent = levels[figure.dataset.record ?? ""]?.join("/") ?? "";
  }
  for (const choice of /** @type {HTMLInputElement[]} */ (all("[name=level]", card))) {
    if (choice.value === level) choice.checked = true;
  }
  // On a first visit the lesson is the bright button.
  if (tried || !card.querySelector(".teach")) return;
  for (const button of all(".play, .teach", card)) button.classList.toggle("quiet");
}

on("submit", "[data-game] form", (/** @type {HTMLFormElement} */ form) => {
  const game = /** @type {HTMLElement} */ (form.closest("[data-game]")).dataset.game ?? "";
  update(game, { tried: true, level: new FormData(form).get("level")?.toString() });
});

on("input", "#own-name", (/** @type {HTMLInputElement} */ field) => {
  for (const hidden of /** @type {HTMLInputElement[]} */ (all("[type=hidden][data-name]"))) hidden.value = field.value;
});

whenDrawn(noteResult);
all("article[data-game]").forEach(showRecord);
