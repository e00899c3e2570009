/** What has been typed, chosen and scrolled to, kept through redraws and reloads. */

import { all, allFields, byId, on, whenDrawn } from "./dom.js";
import { hasGoneBack } from "./follow.js";
import { recall, remember } from "./memory.js";
import { here, state } from "./state.js";

const MOST_OWNERS = 60;

/** Several people may share a device, and a draft is no business of the next one's. */
export function owner() {
  const device = `${here} ${state.match} `;
  const person = device + (state.at.scene.person ?? "");
  // Whoever is left when the others take their seats elsewhere keeps what they had.
  return state.shared || recall("drafts")?.[person] ? person : device;
}

/**
 * @param {string} name
 * @returns {any}
 */
export const draft = (name, whose = owner()) => recall("drafts")?.[whose]?.[name];

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value, whose = owner()) {
  const { [whose]: ours, ...others } = recall("drafts") ?? {};
  const recent = Object.fromEntries(Object.entries(others).slice(-MOST_OWNERS));
  remember("drafts", { ...recent, [whose]: { ...ours, [name]: value } });
}

/**
 * Sets a field as if the player had.
 * @param {HTMLInputElement} field
 * @param {string} value
 */
export function fill(field, value) {
  if (field.type !== "radio") field.value = value;
  else if (field.value === value) field.checked = true;
  else return;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

on("input", "[data-keep]", (/** @type {HTMLInputElement} */ field) => {
  keep(field.dataset.keep ?? "", field.value || undefined);
});

const restored = new WeakSet();

whenDrawn(() => {
  for (const field of allFields("[data-keep]")) {
    const value = restored.has(field) ? undefined : draft(field.dataset.keep ?? "");
    restored.add(field);
    if (value !== undefined) fill(field, value);
  }
});

// Another tab at this table has been typed in, or has sent what was typed.
addEventListener("storage", ({ key, oldValue }) => {
  if (key !== "parlour drafts") return;
  const before = JSON.parse(oldValue ?? "{}")[owner()];
  for (const field of allFields("[data-keep][data-spent]")) {
    const name = field.dataset.keep ?? "";
    if (before?.[name] !== draft(name)) field.value = draft(name) ?? "";
  }
});

/** Where the reader is: enough to put them back after a redraw or a reload. */
export function notePlace() {
  const focused = /** @type {HTMLInputElement | null} */ (document.activeElement);
  // Whoever was following a list wants its new end.
  const scrolled = all("[data-scroll]").filter((each) => !each.matches("[data-follow]") || hasGoneBack(each));
  return {
    focus: focused?.id,
    inScene: Boolean(focused?.closest("#scene")),
    selection: [focused?.selectionStart ?? null, focused?.selectionEnd ?? null],
    open: all("details[open][id]:not(.menu)").map((each) => each.id),
    scrolls: Object.fromEntries(scrolled.map((each) => [each.id, each.scrollTop])),
  };
}

/** @param {ReturnType<typeof notePlace>} place */
export function returnTo(place) {
  for (const id of place.open) byId(id)?.setAttribute("open", "");
  for (const [id, top] of Object.entries(place.scrolls)) {
    if (byId(id) && byId(id).scrollTop !== top) byId(id).scrollTop = top;
  }
  if (document.activeElement !== document.body) return;
  const field = /** @type {HTMLInputElement | null} */ (place.focus ? byId(place.focus) : null);
  // If the control has gone, the next Tab should still start from the moves.
  (field ?? (place.inScene ? byId("dock") : null))?.focus({ preventScroll: true });
  const [start, end] = place.selection;
  if (field?.selectionStart != null && start !== null) field.setSelectionRange(start, end);
}

addEventListener("pagehide", () => keep("place", { ...notePlace(), at: Date.now() }));

/** After a reload, and not after a day away, when the latest is what the reader wants. */
export function returnAfterReload() {
  const place = draft("place");
  if (place && Date.now() - place.at < 60_000) returnTo(place);
}
