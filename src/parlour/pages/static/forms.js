/** Reads a form as JSON, and shows only the parts of it that apply. */

import { all, allFields, byId, on, whenDrawn } from "./dom.js";
import { suggest } from "./unsent.js";

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) => /** @type {HTMLInputElement[]} */ ([...form.elements]);

/**
 * A name like `coins.dime` nests, and one like `titles[]` adds to a list.
 * @param {HTMLFormElement} form
 * @param {Record<string, any>} data What the fields are added to.
 */
export function read(form, data) {
  for (const field of fieldsOf(form)) {
    if (!field.name || field.matches(":disabled, [type=radio]:not(:checked)")) continue;
    const value = valueOf(field);
    if (value === undefined) continue;
    const path = field.name.replace("[]", "").split(".");
    const last = path.pop() ?? "";
    const parent = path.reduce((outer, name) => (outer[name] ??= {}), data);
    parent[last] = field.name.endsWith("[]") ? [...(parent[last] ?? []), value] : value;
  }
  return data;
}

/** @param {HTMLInputElement} field */
function valueOf(field) {
  if (field.type === "checkbox" && !field.hasAttribute("value")) return field.checked;
  if (field.type === "checkbox" && !field.checked) return undefined;
  if (!field.value.trim()) return "nullable" in field.dataset ? null : undefined;
  if (field.type === "number") return field.valueAsNumber;
  return "json" in field.dataset ? JSON.parse(field.value) : field.value;
}

/**
 * Applies each `<data data-fill="form field" value="…">` in a reply from the server.
 * The field is given by its name or its id.
 * @param {HTMLElement} reply
 */
export function fillFrom(reply) {
  for (const entry of /** @type {HTMLDataElement[]} */ (all("data[data-fill]", reply))) {
    const [form, name] = (entry.dataset.fill ?? "").split(" ");
    const fields = byId(form) ? fieldsOf(/** @type {HTMLFormElement} */ (byId(form))) : [];
    for (const field of fields) if ([field.name, field.id].includes(name)) suggest(field, entry.value);
  }
}

/** `data-when="options.telling spoken"` applies while that field has that value. */
function showWhatApplies() {
  for (const part of /** @type {HTMLFieldSetElement[]} */ (all("fieldset[data-when]"))) {
    const [name, value] = (part.dataset.when ?? "").split(" ");
    part.hidden = part.disabled = new FormData(part.form ?? undefined).get(name) !== value;
  }
}

const shuffled = new WeakSet();

/** So that a player who just taps through does not always make the same secret choice. */
function shuffleNewForms() {
  for (const group of all("form[data-shuffled] fieldset").filter((each) => !shuffled.has(each))) {
    shuffled.add(group);
    const choices = allFields("[type=radio]", group);
    choices[Math.floor(Math.random() * choices.length)].checked = true;
  }
}

on("input", "form", showWhatApplies);
whenDrawn(showWhatApplies);
whenDrawn(shuffleNewForms);
