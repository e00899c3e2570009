/** A person's own words, when their field has gone or a suggestion has taken their place. */

import { allFields, byId, copy, on, whenDrawn } from "./dom.js";
import { draft, fill, keep, owner } from "./drafts.js";
import { steadily } from "./taps.js";

const DISPLACED = " displaced";

/** @type {Set<string>} Drafts on their way to the server, whose fields may go before it replies. */
const sending = new Set();

/** @returns {string[]} The drafts that were typed and not suggested, oldest first. */
const typed = () => (draft("typed") ?? []).filter((/** @type {string} */ name) => draft(name));

/**
 * @param {string} name
 * @param {boolean} isTyped
 */
const mark = (name, isTyped) => keep("typed", [...typed().filter((each) => each !== name), ...(isTyped ? [name] : [])]);

/** @param {string} name */
const fieldFor = (name) => allFields("[data-keep]").find((each) => each.dataset.keep === name);

const latest = () => typed().filter((name) => !fieldFor(name) && !sending.has(name)).pop() ?? "";

function show() {
  if (!byId("unsent")) return;
  byId("unsent").hidden = !latest();
  /** @type {HTMLTextAreaElement} */ (byId("unsent-words")).value = draft(latest()) ?? "";
  const isBack = Boolean(fieldFor(latest().replace(DISPLACED, "")));
  byId("unsent-back").hidden = !isBack;
  byId("unsent-copy").hidden = isBack;
}

/**
 * Puts a suggestion in a field, and sets aside what its owner had typed there.
 * @param {HTMLInputElement} field
 * @param {string} value
 */
export function suggest(field, value) {
  const name = field.dataset.keep ?? "";
  if (typed().includes(name)) {
    keep(name + DISPLACED, [draft(name + DISPLACED), field.value].filter(Boolean).join(" "));
    mark(name + DISPLACED, true);
    mark(name, false);
  }
  fill(field, value);
  steadily(show);
}

/**
 * Empties the fields once `work` has delivered their words, unless more has been typed since.
 * @template T
 * @param {HTMLInputElement[]} fields
 * @param {Promise<T>} work
 */
export async function spend(fields, work) {
  const sent = fields.map((field) => ({ field, name: field.dataset.keep ?? "", words: field.value }));
  const whose = owner();
  for (const { name } of sent) sending.add(name);
  try {
    const reply = await work;
    for (const { field, name, words } of sent) {
      if (draft(name, whose) === words) keep(name, undefined, whose);
      const now = fieldFor(name) ?? field;
      if (now.value === words) fill(now, "");
    }
    return reply;
  } finally {
    for (const { name } of sent) sending.delete(name);
    steadily(show);
  }
}

on("input", "[data-keep][data-spent]", (field, event) => event.isTrusted && mark(field.dataset.keep ?? "", true));

on("click", "#unsent-back", () => {
  const [displaced, name] = [latest(), latest().replace(DISPLACED, "")];
  const [field, words] = [/** @type {HTMLInputElement} */ (fieldFor(name)), draft(displaced)];
  keep(displaced, undefined);
  suggest(field, words);
  mark(name, true);
  field.focus();
});

on("click", "#unsent-copy", (button) => copy(draft(latest()), button));

on("click", "#unsent-discard", () => {
  keep(latest(), undefined);
  steadily(show);
});

whenDrawn(show);
addEventListener("storage", () => steadily(show));
