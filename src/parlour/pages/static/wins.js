/** What this browser keeps of each game: its record against the house, and how it last chose to play. */

import "./streak.js";
import { all, allFields, byId, on, whenDrawn } from "./dom.js";
import { recall, remember } from "./memory.js";

const RESULTS_KNOWN = 200;

/** @typedef {{tried?: boolean, company?: string, levels?: Record<string, number[]>} & Record<string, any>} Past */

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
  update(game, { levels, level: solo.next_level ?? solo.level });
}

/** @param {HTMLElement} part A game's card, or one of its forms. */
function showPast(part) {
  const { tried, company = "quick", levels = {}, ...chosen } = pastOf(part.dataset.game ?? "");
  for (const figure of all("[data-record]", part)) {
    const { record, words = "" } = figure.dataset;
    const rows = Object.keys(levels).filter((level) => !record || level === record);
    const [won, played] = [0, 1].map((column) => String(rows.reduce((sum, level) => sum + levels[level][column], 0)));
    figure.textContent = rows.length ? words.replace("{won}", won).replace("{played}", played) : "";
  }
  for (const field of allFields("input:not([data-name])", part)) {
    if (field.type !== "radio") field.value = field.value || chosen[field.name] || "";
    else if (field.value === chosen[field.name]) field.checked = true;
  }
  for (const link of all("a.play", part)) {
    link.setAttribute("href", `${document.body.dataset.base}/${company}/${part.dataset.game}`);
  }
  // On a first visit, learning is the bright button.
  for (const link of all(".game .button", part)) link.classList.toggle("quiet", link.matches(".play") === !tried);
}

on("change", "form[data-game] input:not([data-name])", (/** @type {HTMLInputElement} */ field) => {
  update(field.form?.dataset.game ?? "", { [field.name]: field.value });
});

on("submit", "form[data-game]", ({ dataset: { game = "", company } }) => {
  update(game, company ? { tried: true, company } : { tried: true });
});

const showAll = () => all("[data-game]").forEach(showPast);

whenDrawn(noteResult);
showAll();
addEventListener("pageshow", (event) => event.persisted && showAll());
