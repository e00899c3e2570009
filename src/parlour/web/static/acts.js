/** Sends what the player does. The server wrote each button's request; no rule lives here. */

import { all, byId, on, sleep } from "./dom.js";
import { fill, keep } from "./drafts.js";
import { fieldsOf, fillFrom, read } from "./forms.js";
import { wearHints } from "./hints.js";
import { sendMove } from "./line.js";
import { explain, post, Refusal, sheet, showSheet } from "./site.js";
import { here, state } from "./state.js";

const SETTLING = 300;
let unsettled = 0;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * One at a time, so that a changed house rule is in before "Start" is.
 * @param {object} intent
 */
export function ask(intent) {
  const reply = queue.then(() => post(`${here}/do`, JSON.stringify(intent)));
  queue = reply.catch(() => {});
  return reply;
}

/**
 * Takes no move until `work` is done and a moment has passed.
 * @param {Promise<unknown>} [work]
 */
export async function settle(work) {
  document.body.classList.toggle("settling", ++unsettled > 0);
  await Promise.allSettled([work, sleep(SETTLING)]);
  document.body.classList.toggle("settling", --unsettled > 0);
}

/** @param {object} move */
async function make(move) {
  wearHints();
  // Plain HTTP has no crypto.randomUUID.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const play = { id, move, decision: state.decision };
  const reply = await sendMove(play);
  if (reply?.error) throw new Refusal(reply.error.detail);
  if (reply) return reply;
  for (let attempt = 1; ; attempt++) {
    try {
      return await ask({ type: "play", ...play });
    } catch (error) {
      // The id makes it safe to send again, whether or not the first arrived.
      if (error instanceof Refusal || attempt === 6) throw error;
      await sleep(500 * attempt);
    }
  }
}

/**
 * @param {HTMLElement} control The button that was pressed, or the form that was changed.
 * @param {HTMLFormElement | null} form
 */
async function perform(control, form) {
  const isMove = [control, form].some((each) => each && "move" in each.dataset);
  if (control.ariaBusy || (isMove && unsettled)) return;
  const given = (/** @type {HTMLElement | null} */ each) =>
    JSON.parse(each?.dataset.move || each?.dataset.do || "{}");
  const data = form ? { ...read(form, given(form)), ...(control !== form && given(control)) } : given(control);
  const spent = (form ? fieldsOf(form) : []).filter((field) => "spent" in field.dataset);
  const sent = spent.map((field) => field.value);
  const work = (isMove ? make(data) : ask(data)).then(async (reply) => {
    spent.forEach((field, index) => {
      const now = /** @type {HTMLInputElement} */ (byId(field.id) ?? field); // it may be redrawn
      if (now.value !== sent[index]) return; // they have typed on
      keep(now.dataset.keep ?? "", undefined);
      fill(now, "");
    });
    if (isMove) byId(control.closest("details")?.id ?? "")?.removeAttribute("open");
    if (control.closest("dialog")) sheet.close();
    if (reply.html) showSheet(reply.html);
    for (let wait = 0; state.at.version < reply.version && wait < 160; wait++) await sleep(25);
  }, explain);
  if (control !== form) control.ariaBusy = "true";
  await (isMove ? settle(work) : Promise.all([work, sleep(SETTLING)]));
  control.ariaBusy = null;
}

on("click", "button[type=button]:is([data-move], [data-do])", (button) => perform(button, null));

on("submit", "form:is([data-move], [data-do])", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  perform(event.submitter ?? form, form);
});

on("change", "input, select", (/** @type {HTMLInputElement} */ field) => {
  if (field.form && "onChange" in field.form.dataset && field.reportValidity()) {
    perform(field.form, field.form);
  }
});

/** @type {Record<string, number>} */
const asked = {};

on("click", "[data-aid]", async (button) => {
  const { aid: name = "", into = "" } = button.dataset;
  asked[name] = (asked[name] ?? 0) + 1;
  try {
    const { html } = await ask({ type: "aid", name, number: asked[name] });
    if (!byId(into)) return; // the table has moved on
    byId(into).innerHTML = html;
    fillFrom(byId(into));
  } catch (error) {
    explain(error);
  }
});

let heldAt = 0;

// Asks the bots to wait for someone who is typing.
on("input", "[data-hold]", (/** @type {HTMLInputElement} */ field, event) => {
  if (!event.isTrusted || !field.value || Date.now() - heldAt < 2500) return;
  heldAt = Date.now();
  ask({ type: "step", step: "hold" }).catch(() => {});
});

let saving = 0;

on("input", "#notepad", (/** @type {HTMLTextAreaElement} */ notepad) => {
  clearTimeout(saving);
  saving = setTimeout(async () => {
    const text = notepad.value;
    // The draft is only for what has not reached the server, or it would hide newer notes.
    await ask({ type: "notes", text }).then(() => text === notepad.value && keep("notepad", undefined), explain);
  }, 700);
});

on("keydown", "textarea", (/** @type {HTMLTextAreaElement} */ field, event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || !field.form) return;
  all(`button[form="${field.form.id}"]`)[0]?.click();
});
