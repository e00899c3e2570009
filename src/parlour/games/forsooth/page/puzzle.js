/** A puzzle's page. The marks and the streak stay on this device; the reasoning is the server's. */

import { all, byId, notify, on } from "./dom.js";
import { recall, remember } from "./memory.js";
import { confirmed, explain, post } from "./site.js";
import { noteSolved, showStreak, today } from "./streak.js";
import { address, readdress, reload } from "./transport.js";

/**
 * @typedef {Record<string, string[]>} Marks The places where each piece may be.
 * @typedef {object} Work
 * @property {Record<string, string>} squares "yes" or "no", by piece and place.
 * @property {number} hints
 * @property {number} misses
 * @property {object} [asked] The request for the hint that is on show.
 * @property {Record<string, string> | null} [answer] Once it is over; null if it was given up.
 */

const MOST_REMEMBERED = 30;
const { base, puzzle = "" } = document.body.dataset;
const squares = all("[data-piece]");
const phrases = byId("marks").dataset;

/** @type {Work} */
const work = recall("puzzles")?.[puzzle] ?? { squares: {}, hints: 0, misses: 0 };
/** Whether the last hint only said where to look. */
let nudged = false;
let busy = false;

const keyOf = (/** @type {HTMLElement} */ { dataset }) => `${dataset.piece} ${dataset.place}`;
const columnOf = (/** @type {HTMLElement} */ { dataset }) => all(`[data-piece=${dataset.piece}]`);

/** @param {HTMLElement} square */
function isOpen(square) {
  const placed = columnOf(square).find((each) => work.squares[keyOf(each)] === "yes");
  return placed ? placed === square : !work.squares[keyOf(square)];
}

function marks() {
  /** @type {Marks} */
  const open = {};
  for (const square of squares) {
    const { piece = "", place = "" } = square.dataset;
    open[piece] = [...(open[piece] ?? []), ...(isOpen(square) ? [place] : [])];
  }
  return open;
}

/**
 * Takes up the marks that a reply carries, if any.
 * @param {HTMLElement} reply
 */
function adopt(reply) {
  /** @type {Marks} */
  const given = JSON.parse(all("[data-marks]", reply)[0]?.dataset.marks ?? "{}");
  for (const square of squares) {
    const places = given[square.dataset.piece ?? ""];
    if (!places) continue;
    work.squares[keyOf(square)] = !places.includes(square.dataset.place ?? "") ? "no" : places[1] ? "" : "yes";
  }
}

function draw() {
  for (const square of squares) {
    const mark = (square.dataset.mark = work.squares[keyOf(square)] || (isOpen(square) ? "" : "no"));
    all(".unseen span", square)[0].textContent = phrases[mark] ?? "";
  }
  showStreak();
}

function save() {
  const others = Object.entries(recall("puzzles") ?? {}).filter(([name]) => name !== puzzle);
  remember("puzzles", Object.fromEntries([...others.slice(1 - MOST_REMEMBERED), [puzzle, work]]));
  draw();
}

/**
 * One request at a time, so that a double tap costs no second hint or try.
 * @param {string} path
 * @param {object} body
 * @param {(html: string | null) => void} then
 */
async function ask(path, body, then) {
  if (busy) return;
  busy = true;
  try {
    const url = `${base}/puzzle/${puzzle}/${path}?lang=${document.documentElement.lang}`;
    then((await post(url, JSON.stringify(body))).html);
    save();
  } catch (error) {
    explain(error);
  }
  busy = false;
}

/** @param {string} html */
function showHint(html) {
  byId("hint").innerHTML = html;
  nudged = Boolean(byId("hint-has-more"));
  const lines = JSON.parse(all("[data-lines]")[0]?.dataset.lines ?? "[]");
  for (const line of all("[data-line]")) line.classList.toggle("lit", lines.includes(Number(line.dataset.line)));
}

/** @param {Record<string, string> | null} answer */
function finish(answer) {
  ask("answer", { answer, hints: work.hints, misses: work.misses }, (html) => {
    if (!html) {
      work.misses++;
      return notify(phrases.wrong ?? "");
    }
    const isNews = work.answer === undefined;
    if (isNews && answer) noteSolved(puzzle);
    work.answer = answer;
    showHint("");
    Object.assign(byId("result"), { innerHTML: html, hidden: false });
    adopt(byId("result"));
    for (const square of squares) square.toggleAttribute("disabled", true);
    byId("marks").classList.add("finished");
    if (!isNews) return;
    byId("result").focus({ preventScroll: true });
    byId("result").scrollIntoView();
  });
}

on("click", "[data-piece]", (square) => {
  const next = { yes: "no", no: "" }[work.squares[keyOf(square)]] ?? "yes";
  for (const other of next === "yes" ? columnOf(square) : []) {
    if (work.squares[keyOf(other)] === "yes") work.squares[keyOf(other)] = "";
  }
  work.squares[keyOf(square)] = next;
  nudged = false;
  save();
});

on("click", "#ask-hint", () => {
  const [asked, before] = [{ notes: marks(), in_full: nudged }, byId("hint").innerHTML];
  ask("hint", asked, (html) => {
    showHint(html ?? "");
    work.asked = asked;
    if (nudged && byId("hint").innerHTML !== before) work.hints++;
    adopt(byId("hint"));
    // Where the marks are docked, the hint rests on them, so that the button stays under the thumb.
    const isDocked = getComputedStyle(byId("marks")).position === "sticky";
    byId("hint").style.scrollMarginBottom = isDocked ? `${byId("marks").offsetHeight + 8}px` : "";
    byId("hint").scrollIntoView({ block: isDocked ? "end" : "nearest" });
  });
});

on("click", "#check", () => {
  const open = marks();
  const coins = all("[data-coin]").map(({ dataset }) => dataset.piece ?? "");
  if (coins.some((coin) => open[coin].length !== 1)) return notify(phrases.unplaced ?? "");
  finish(Object.fromEntries(coins.map((coin) => [coin, open[coin][0]])));
});

on("click", "#give-up", async (button) => (await confirmed(button)) && finish(null));

// The server's day is Greenwich's, and a streak should follow the solver's own.
const isElsewhen = puzzle !== today() && Math.abs(Date.parse(puzzle) - Date.parse(today())) <= 86_400_000;
if (address().endsWith("/puzzle") && isElsewhen) {
  readdress(`${base}/puzzle/${today()}`);
  reload();
} else if (work.answer !== undefined) finish(work.answer);
else if (work.asked) ask("hint", work.asked, (html) => showHint(html ?? ""));
draw();
