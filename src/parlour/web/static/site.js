/** What every page does: names, preferences, copying, files and the sheet. */

import { all, byId, notify, on, whenDrawn } from "./dom.js";
import { recall, remember } from "./memory.js";

export const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));

/** @param {string} html */
export function showSheet(html) {
  byId("sheet-body").innerHTML = html;
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
}

/**
 * Gives the server's reply, or throws its reason.
 * @param {string} url
 * @param {BodyInit} body
 */
export async function post(url, body) {
  const reply = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout?.(15000) });
  const answer = await reply.json().catch(() => null);
  if (reply.ok && answer) return answer;
  if (answer?.detail) throw new Refusal(answer.detail);
  if (reply.status === 413) throw new Refusal("That is too large.");
  throw new Error(`No answer (${reply.status}).`);
}

const left = recall("left");
if (byId("way-back") && Date.now() - left?.at < 3_600_000) {
  byId("way-back").hidden = false;
  byId("way-back").querySelector("a")?.setAttribute("href", left.table);
}

export class Refusal extends Error {}

/** @param {unknown} error */
export function explain(error) {
  notify(error instanceof Refusal ? error.message : "The parlour cannot be reached. Try again.");
}

/**
 * @param {string} url
 * @param {BodyInit} content
 */
function upload(url, content) {
  post(url, content).then((reply) => {
    if (reply.url) location.assign(reply.url);
    else showSheet(reply.html);
  }, explain);
}

on("change", "[data-upload]", async (/** @type {HTMLInputElement} */ input) => {
  const content = await input.files?.[0]?.arrayBuffer();
  if (content) upload(input.dataset.upload ?? "", content);
  input.value = "";
});

on("submit", "[data-paste]", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  upload(form.dataset.paste ?? "", String(new FormData(form).get("text")));
});

on("click", "a[data-sheet]", async (/** @type {HTMLAnchorElement} */ link, event) => {
  event.preventDefault();
  try {
    const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
    showSheet(all("article", page)[0].outerHTML);
  } catch (error) {
    explain(error);
  }
});

on("click", "dialog", (dialog, event) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const inside = event.x >= left && event.x <= right && event.y >= top && event.y <= bottom;
  if (event.target === dialog && !inside) sheet.close();
});

on("click", "[data-copy]", (button) => {
  /** @type {HTMLInputElement} */ (byId(button.dataset.copy ?? "")).select();
  // A guest's phone is on plain HTTP, where there is no navigator.clipboard.
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  setTimeout(() => (button.textContent = "Copy"), 2000);
});

/**
 * On a phone the side panel covers the table, so its button becomes the way back.
 * @param {boolean} open
 */
export function showSide(open) {
  document.body.classList.toggle("side-open", open);
  for (const button of all("#open-side")) {
    button.ariaExpanded = String(open);
    button.textContent = open ? "Back" : (button.dataset.label ?? "");
    button.classList.remove("unread");
  }
  for (const list of all("#side [data-follow]")) list.scrollTop = list.scrollHeight;
}

on("click", "#open-side", (button) => showSide(button.ariaExpanded !== "true"));

on("input", "[data-name]", (/** @type {HTMLInputElement} */ input) => remember("name", input.value));

on("change", "[data-prefer]", (/** @type {HTMLInputElement} */ box) => {
  remember(`prefer ${box.dataset.prefer}`, box.checked);
});

// A double tap on "Play now" should open one table.
on("submit", "form[method=post]", (form) => {
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), 1500);
});

whenDrawn(() => {
  for (const each of all("[data-needs-speech]")) each.hidden = !("speechSynthesis" in window);
  for (const input of /** @type {HTMLInputElement[]} */ (all("[data-name], [data-prefer]"))) {
    if (input.dataset.prefer) input.checked = Boolean(recall(`prefer ${input.dataset.prefer}`));
    else input.value ||= recall("name")?.trim() ?? "";
  }
});
