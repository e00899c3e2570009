/** The host's own subjects: has a list read, and read again as they choose, for them to correct. */

import { byId, on, phrase } from "./dom.js";
import { explain, post, Refusal, sheet, showSheet } from "./site.js";
import { urlOf } from "./state.js";

/** @type {ArrayBuffer | string} The server keeps nothing, so each reading sends the list again. */
let list = "";
/** @type {Promise<any> | undefined} */
let latest;

/** @param {Record<string, string>} choices */
async function read(choices = {}) {
  const reply = (latest = post(urlOf("deck", typeof list === "string" ? { ...choices, pasted: "1" } : choices), list));
  const focused = document.activeElement?.closest("#deck-choices select")?.id;
  byId("deck-form")?.setAttribute("aria-busy", "true");
  byId("deck-preview")?.setAttribute("inert", "");
  try {
    const { html } = await reply;
    if (reply !== latest || (focused && !sheet.open)) return;
    showSheet(html);
    if (focused) byId(focused)?.focus();
  } catch (error) {
    if (!sheet.open || !byId("deck-problem")) return explain(error);
    byId("deck-problem").textContent = error instanceof Refusal ? error.message : phrase("unreachable");
  } finally {
    byId("deck-form")?.removeAttribute("aria-busy");
  }
}

on("submit", "#deck-form", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  list = String(new FormData(form).get("text"));
  read();
});

on("change", "#deck-file", async (/** @type {HTMLInputElement} */ input) => {
  const content = await input.files?.[0]?.arrayBuffer();
  input.value = "";
  if (!content) return;
  list = content;
  read();
});

on("change", "#deck-choices", (/** @type {HTMLFormElement} */ form) =>
  read(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)))),
);

on("click", "#deck-left-out button", (button) => {
  const box = /** @type {HTMLTextAreaElement} */ (byId("deck-subjects"));
  const line = button.closest("li");
  box.value = `${box.value.trimEnd()}\n${line?.querySelector("bdi")?.textContent}`;
  box.scrollTop = box.scrollHeight;
  line?.remove();
});

on("click", "#deck-loaded", () => post(urlOf("deck", { loaded: "1" }), "").then(({ html }) => showSheet(html), explain));
