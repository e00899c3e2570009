/** What every page does: names, preferences, copying, files and the sheet. */

import "./clocks.js";
import "./wins.js";
import { all, allFields, byId, copy, isScreen, notify, on, phrase, whenDrawn } from "./dom.js";
import { recall, remember } from "./memory.js";
import { settleAll, steadily } from "./taps.js";
import { address, readdress, request, visit } from "./transport.js";

export const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));

/** @param {string} html */
export function showSheet(html) {
  byId("sheet-body").innerHTML = html;
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
  settleAll(sheet);
}

/**
 * Puts the question in a control's `data-confirm`, if it has one.
 * @param {HTMLElement} control
 * @returns {Promise<boolean>}
 */
export async function confirmed(control) {
  if (!control.dataset.confirm) return true;
  const dialog = /** @type {HTMLDialogElement} */ (byId("confirm"));
  byId("confirm-question").textContent = control.dataset.confirm;
  byId("confirm-yes").textContent = control.textContent;
  dialog.returnValue = "";
  dialog.showModal();
  settleAll(dialog);
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  return dialog.returnValue === "yes";
}

on("close", "dialog", () => settleAll());

/**
 * Gives the server's reply, or throws its reason.
 * @param {string} url
 * @param {BodyInit} body
 * @param {number} patience In milliseconds.
 */
export async function post(url, body, patience = 15_000) {
  const asking = new AbortController();
  setTimeout(() => asking.abort(), patience);
  const reply = await request(url, { method: "POST", body, signal: asking.signal });
  const answer = await reply.json().catch(() => null);
  if (reply.ok && answer) return answer;
  if (answer?.detail) throw new Refusal(answer.detail);
  if (reply.status === 413) throw new Refusal(phrase("tooLarge"));
  throw new Error(`No answer (${reply.status}).`);
}

/**
 * This page's address, with one field of its query changed or removed.
 * @param {string} name
 * @param {string} [value]
 */
export function addressWith(name, value) {
  const [path, search] = address().split("?");
  const query = new URLSearchParams(search);
  if (value === undefined) query.delete(name);
  else query.set(name, value);
  return [path, String(query)].filter(Boolean).join("?");
}

// The choice has been saved. Left in the address, it would replace a friend's, or a later one of ours.
if (!isScreen && /[?&]lang=/.test(address())) readdress(addressWith("lang"));

const left = recall("left");
if (byId("way-back") && Date.now() - left?.at < 3_600_000) {
  byId("way-back").hidden = false;
  byId("way-back").querySelector("a")?.setAttribute("href", left.table);
  // A sign of life, so that a host who is only reading keeps the role.
  const reading = setInterval(async () => {
    const reply = document.hidden ? null : await request(`${left.table}/poll`).catch(() => null);
    if (reply?.status === 404) clearInterval(reading);
  }, 30_000);
}

export class Refusal extends Error {}

/** @param {unknown} error */
export function explain(error) {
  notify(error instanceof Refusal ? error.message : phrase("unreachable"));
}

on("change", "[data-upload]", async (/** @type {HTMLInputElement} */ input) => {
  const content = await input.files?.[0]?.arrayBuffer();
  if (content) post(input.dataset.upload ?? "", content).then(({ url }) => visit(url), explain);
  input.value = "";
});

on("click", "a[data-sheet]", async (/** @type {HTMLAnchorElement} */ link, event) => {
  event.preventDefault();
  try {
    const page = new DOMParser().parseFromString(await (await request(link.href)).text(), "text/html");
    showSheet(all("article", page)[0].outerHTML);
  } catch (error) {
    explain(error);
  }
});

on("click", "dialog", (/** @type {HTMLDialogElement} */ dialog, event) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const inside = event.x >= left && event.x <= right && event.y >= top && event.y <= bottom;
  if (event.target === dialog && !inside && !dialog.querySelector("[data-settling]")) dialog.close();
});

on("click", "[data-print]", () => print());

on("click", "[data-copy]", (button) => {
  copy(/** @type {HTMLInputElement} */ (byId(button.dataset.copy ?? "")).value, button);
});

on("click", "[data-share]", (button) => {
  const { share, text } = button.dataset;
  const url = share ? new URL(share, location.href).href : undefined;
  // Only a secure page can share. The promise is refused when someone thinks better of it.
  if (navigator.share) navigator.share({ text, url }).catch(() => {});
  else copy([text, url].filter(Boolean).join(" "), button);
});

/**
 * On a phone the side panel covers the table, so its button becomes the way back.
 * @param {boolean} open
 */
export function showSide(open) {
  document.body.classList.toggle("side-open", open);
  for (const button of all("#open-side")) {
    button.setAttribute("aria-expanded", String(open));
    button.textContent = open ? phrase("back") : (button.dataset.label ?? "");
    button.classList.remove("unread");
  }
}

on("click", "#open-side", () => steadily(() => showSide(!document.body.matches(".side-open"))));

on("click", "body", (_, event) => {
  for (const menu of all(".menu[open]")) if (!menu.contains(event.target)) menu.removeAttribute("open");
});

on("input", "input[data-name]", (/** @type {HTMLInputElement} */ input) => remember("name", input.value));

on("change", "[data-prefer]", (/** @type {HTMLInputElement} */ box) => {
  remember(`prefer ${box.dataset.prefer}`, box.checked);
});

// A double tap on "Play now" should open one table.
on("submit", "form[method=post]", (form) => {
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), 1500);
});

/** @param {string} feature */
const isSupported = (feature) => feature in window && (feature !== "Notification" || isSecureContext);

const named = new WeakSet();

whenDrawn(() => {
  for (const each of all("[data-needs]")) each.hidden = !isSupported(each.dataset.needs ?? "");
  for (const input of allFields("input[data-name], [data-prefer]")) {
    if (input.dataset.prefer) input.checked = Boolean(recall(`prefer ${input.dataset.prefer}`));
    else if (!named.has(input)) input.value ||= recall("name")?.trim() ?? "";
    named.add(input);
  }
});

// The second half of a double tap may fall on the page that the first half opened.
settleAll();
