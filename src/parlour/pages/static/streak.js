/** The days in a row on which this browser has solved the puzzle. */

import { all, whenDrawn } from "./dom.js";
import { recall, remember } from "./memory.js";

const DAY = 86_400_000;

/** @type {(date: string, days: number) => string} */
const after = (date, days) => new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);

/** The date here, which may not be the server's. */
export function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/** They are stored as a run of so many `days` up to the `last`, and a list of `more`. */
function streak() {
  const { last, days = 0, more = [] } = recall("streak") ?? {};
  const solved = new Set([...Array.from({ length: days }, (_, ago) => after(last, -ago)), ...more]);
  const end = [0, -1, 1].map((days) => after(today(), days)).find((date) => solved.has(date));
  /** @type {(date: string, step: number) => number} */
  const run = (date, step) => {
    let count = 0;
    while (solved.has(after(date, count * step))) count++;
    return count;
  };
  return end ? run(end, -1) + run(end, 1) - 1 : 0;
}

/**
 * Yesterday's counts, for one who was still at it at midnight. So does tomorrow's, from a friend to the east.
 * @param {string} puzzle
 */
export function noteSolved(puzzle) {
  const { more = [], ...run } = recall("streak") ?? {};
  const counts = /^\d{4}-/.test(puzzle) && puzzle >= after(today(), -1);
  if (counts) remember("streak", { ...run, more: [...more, puzzle] });
}

export function showStreak() {
  for (const tag of all(".streak")) {
    tag.hidden = !streak();
    all("b", tag)[0].textContent = String(streak());
  }
}

whenDrawn(showStreak);
addEventListener("pageshow", showStreak);
