/** Saves the notepad. What the server has not yet taken stays in this browser until it has. */

import { ask } from "./acts.js";
import { byId, on } from "./dom.js";
import { recall, remember } from "./memory.js";
import { explain, Refusal } from "./site.js";
import { here } from "./state.js";

const PAUSE = 700;
const RETRY = 5000;

const notepad = /** @type {HTMLTextAreaElement | null} */ (byId("notepad"));
const shelf = `notes ${here}`;
const tab = String(Math.random());

/** The notes as the server last gave them to this page. It keeps what has been added to them elsewhere. */
let base = notepad?.value ?? "";
let timer = 0;
let saving = Promise.resolve();

/** @param {string} text */
function shelve(text) {
  const unsaved = { ...recall(shelf), [tab]: { text, base } };
  if (text === base) delete unsaved[tab];
  remember(shelf, Object.keys(unsaved).length ? unsaved : undefined);
}

/** @param {HTMLTextAreaElement} field */
function saveSoon(field, delay = PAUSE) {
  shelve(field.value);
  clearTimeout(timer);
  timer = setTimeout(() => (saving = saving.then(() => save(field))), delay);
}

/** @param {HTMLTextAreaElement} field */
async function save(field) {
  const text = field.value;
  try {
    const merged = (await ask({ type: "notes", text, base })).text;
    const hasTypedOn = field.value !== text;
    base = hasTypedOn ? text : merged;
    if (!hasTypedOn && merged !== text) field.setRangeText(merged.slice(text.length), text.length, text.length);
    shelve(field.value);
    byId("unsaved").hidden = true;
  } catch (error) {
    byId("unsaved").hidden = false;
    if (error instanceof Refusal) explain(error);
    saveSoon(field, error instanceof Refusal ? 6 * RETRY : RETRY);
  }
}

on("input", "#notepad", (/** @type {HTMLTextAreaElement} */ field) => saveSoon(field));

/** @type {{text: string, base: string}[]} */
const [first, ...others] = Object.values(recall(shelf) ?? {});
if (notepad && first) {
  const lines = first.text.split("\n");
  const more = others.flatMap(({ text }) => text.split("\n")).filter((line) => !lines.includes(line));
  [base, notepad.value] = [first.base, [...lines, ...more].join("\n")];
  remember(shelf, undefined);
  saveSoon(notepad);
}
