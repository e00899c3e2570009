/** The host's own subjects: has a list read, and read again as they choose, and strikes lines. */

import { all, byId, on, phrase } from "./dom.js";
import { explain, post, Refusal, sheet, showSheet } from "./site.js";
import { urlOf } from "./state.js";

/** @type {ArrayBuffer | string} The server keeps nothing, so each reading sends the list again. */
let list = "";
/** @type {Promise<any> | undefined} */
let latest;

/** @param {Record<string, string>} choices */
async function read(choices = {}) {
  const reply = (latest = post(urlOf("deck", choices), list));
  const focused = document.activeElement?.closest("#deck-choices select")?.id;
  byId("deck-form")?.setAttribute("aria-busy", "true");
  byId("deck-preview")?.setAttribute("inert", "");
  try {
    const { html } = await reply;
    if (reply !== latest || (focused && !sheet.open)) return;
    showSheet(html);
    if (typeof list === "string") byId("deck-encodings")?.remove(); // what is pasted has none
    if (focused) byId(focused)?.focus();
    gather();
  } catch (error) {
    if (!sheet.open || !byId("deck-problem")) return explain(error);
    byId("deck-problem").textContent = error instanceof Refusal ? error.message : phrase("unreachable");
  } finally {
    byId("deck-form")?.removeAttribute("aria-busy");
  }
}

/** Puts the lines that are still ticked into the form. */
function gather() {
  const kept = all("#deck-preview :checked + bdi").map((line) => line.textContent);
  for (const field of all("#deck-preview [name=text]")) field.setAttribute("value", kept.join("\n"));
  for (const button of all("#deck-preview button")) button.toggleAttribute("disabled", !kept.length);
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

on("change", "#deck-preview", gather);
