/** Sends what the player does. The server wrote each button's request; no rule lives here. */

import { all, byId, notify, on, sleep } from "./dom.js";
import { fieldsOf, fillFrom, read } from "./forms.js";
import { wearHints } from "./hints.js";
import { sendMove } from "./line.js";
import { isEdited } from "./morph.js";
import { confirmed, explain, post, Refusal, sheet, showSheet } from "./site.js";
import { state, urlOf } from "./state.js";
import { aMoment, settle, steadily } from "./taps.js";
import { spend } from "./unsent.js";

/**
 * Each may delay what a control asks for, or stop it.
 * @type {((control: HTMLElement, form: HTMLFormElement | null) => Promise<boolean>)[]}
 */
export const vetoes = [confirmed];

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * One at a time, so that a changed house rule is in before "Start" is.
 * @param {object} intent
 * @param {string} url
 */
export function ask(intent, url = urlOf("do")) {
  const reply = queue.then(() => post(url, JSON.stringify(intent)));
  queue = reply.catch(() => {});
  return reply;
}

/**
 * Takes no move until `work` is done and a moment has passed.
 * @param {Promise<unknown>} [work]
 */
export const pauseMoves = (work) => settle([document.body], work);

/**
 * @param {object} move
 * @param {{decision: number | null, url: string}} tapped What was being asked at the tap, and of whom.
 */
async function make(move, { decision, url }) {
  wearHints();
  // Plain HTTP has no crypto.randomUUID.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const play = { id, move, decision };
  // A socket speaks for one person, who on a shared device may have changed.
  const reply = state.shared ? undefined : await sendMove(play);
  if (reply?.error) throw new Refusal(reply.error.detail);
  if (reply) return reply;
  for (let attempt = 1; ; attempt++) {
    try {
      return await ask({ type: "play", ...play }, url);
    } catch (error) {
      // The id makes it safe to send again, whether or not the first arrived.
      if (error instanceof Refusal || attempt === 6) throw error;
      await sleep(500 * attempt);
    }
  }
}

/** @param {HTMLElement} part */
const requestOf = (part) => JSON.parse(part.dataset.move || part.dataset.do || "{}");

/**
 * On a shared device, a control or its form may name the person for whom it acts.
 * @param {HTMLElement} control
 */
export const moverOf = (control) =>
  control.dataset.for ? control : all("[data-for]:checked", control.closest("form") ?? control).pop();

/** Sends any house rule that the server does not have yet. False if one is not fit to send. */
async function agreeOnRules() {
  for (const form of /** @type {HTMLFormElement[]} */ (all("form[data-on-change]"))) {
    if (!fieldsOf(form).some(isEdited)) continue;
    if (!form.reportValidity()) return false;
    await ask(read(form, requestOf(form)));
  }
  return true;
}

/**
 * @param {HTMLElement} control The button that was pressed, or the form that was changed.
 * @param {HTMLFormElement | null} form
 * @param {HTMLInputElement} [changed] The field that a refusal would be about.
 */
async function perform(control, form, changed) {
  const isMove = [control, form].some((each) => each && "move" in each.dataset);
  if (control.hasAttribute("aria-busy") || (isMove && "settling" in document.body.dataset)) return;
  const data = { ...(form && read(form, requestOf(form))), ...(control !== form && requestOf(control)) };
  const spent = (form ? fieldsOf(form) : []).filter((field) => "spent" in field.dataset);
  const [drawer, inSheet] = [control.closest("details"), control.closest("#sheet")];
  const unanswered = control.closest("form")?.querySelector("select:invalid");
  if (unanswered instanceof HTMLSelectElement) return void unanswered.reportValidity();
  const { for: as, decision } = moverOf(control)?.dataset ?? {};
  const tapped = { decision: decision ? Number(decision) : state.decision, url: urlOf("do", as ? { as } : {}) };

  async function send() {
    if (data.step === "start" && !(await agreeOnRules())) return;
    const reply = await spend(spent, isMove ? make(data, tapped) : ask(data, tapped.url));
    if (isMove) steadily(() => drawer?.removeAttribute("open"));
    if (inSheet) sheet.close();
    if (reply.html) showSheet(reply.html);
    for (let wait = 0; state.at.version < reply.version && wait < 160; wait++) await sleep(25);
  }

  for (const allows of vetoes) if (!(await allows(control, form))) return;
  if (control !== form) control.setAttribute("aria-busy", "true");
  const work = send().catch((error) => explain(changed && error instanceof Refusal ? new Refusal(about(changed, error.message)) : error));
  await (isMove ? pauseMoves(work) : Promise.all([work, aMoment()]));
  control.removeAttribute("aria-busy");
}

/** @type {(field: HTMLInputElement, complaint: string) => string} */
const about = (field, complaint) => `${field.labels?.[0]?.innerText.split("\n")[0].trim() ?? ""} — ${complaint}`;

on("invalid", "#house-rules input", (/** @type {HTMLInputElement} */ field) => notify(about(field, field.validationMessage)));

// A browser cannot point at a mistake in a closed drawer.
on("invalid", "details", (drawer) => drawer.setAttribute("open", ""));

on("click", "[type=button][data-move], [type=button][data-do]", (button) => perform(button, null));

on("submit", "form[data-move], form[data-do]", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  perform(event.submitter ?? form, form);
});

on("change", "input, select", (/** @type {HTMLInputElement} */ field) => {
  if (field.form && "onChange" in field.form.dataset && field.reportValidity()) {
    perform(field.form, field.form, field);
  }
});

/** @type {WeakMap<Element, number>} How often each place has been filled. A new question has a new place. */
const asked = new WeakMap();

on("click", "[data-aid]", async (button) => {
  const { aid: name = "", into = "" } = button.dataset;
  try {
    const place = byId(into);
    asked.set(place, (asked.get(place) ?? 0) + 1);
    const { html } = await ask({ type: "aid", name, number: asked.get(place) });
    if (!place.isConnected) return; // the table has moved on
    steadily(() => {
      place.innerHTML = html;
      fillFrom(place);
    });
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

on("keydown", "textarea", (/** @type {HTMLTextAreaElement} */ field, event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || !field.form) return;
  fieldsOf(field.form).find((each) => each.type === "submit" && !each.hidden)?.click();
});
