/** Forsooth's board: the set-up, the private notes that are also the guess, and the question to a card. */

import { all, allFields, byId, on, whenDrawn } from "./dom.js";
import { draft, fill, keep } from "./drafts.js";
import { fillFrom } from "./forms.js";
import { animate } from "./motion.js";
import { settle } from "./taps.js";

/** @typedef {Record<string, string>} Layout The spot at which each token lies. */

/** @type {HTMLElement | undefined} */
let held;

const board = () => all("[data-placing]")[0];
const spotOf = (/** @type {Element} */ element) => /** @type {HTMLElement} */ (element.closest("[data-spot]"));
/** @returns {Layout} */
const layout = () => draft(board().dataset.placing ?? "") ?? JSON.parse(board().dataset.certain ?? "{}");

/** @param {Layout} changes */
function lay(changes) {
  keep(board().dataset.placing ?? "", { ...layout(), ...changes });
  animate(arrange);
}

/** Puts each token where the layout has it, and copies that into the forms. */
function arrange() {
  const spots = layout();
  const focused = document.activeElement;
  for (const token of all("[data-token]")) {
    const { token: name = "", kind } = token.dataset;
    const spot = spots[name] ?? "";
    const holder = all(`[data-spot="${spot}"] [data-holds=${kind}]`)[0];
    if (holder && token.parentElement !== holder) holder.append(token);
    token.ariaLabel = `${token.dataset.called}, ${spotOf(token).dataset.called}`;
    const [field, value] = kind === "card" ? [`homes.${spot}`, name] : [`coins.${name}`, spot];
    for (const input of allFields(`#dock [name="${field}"]`)) input.value = value;
  }
  for (const mark of all("[data-suspect]")) {
    const { suspect: place = "", disclosed } = mark.dataset;
    const who = disclosed ?? spots[place] ?? "";
    for (const name of all("[data-who]", mark)) name.hidden = name.dataset.who !== who;
    for (const part of all(`#ask-${place}, .far .said.${place}`)) part.dataset.face = who;
    all(`#ask-${place} use`)[0].setAttribute("href", `#card-${who || "back"}`);
  }
  const guess = standingOf(spots);
  for (const part of all("#guess [data-if]")) part.hidden = part.dataset.if !== guess;
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

/** How the notes would do as a guess. @param {Layout} spots */
function standingOf(spots) {
  if (all(".tray [data-token]").length) return "unplaced";
  const misses = all(".far [data-missed]").map((miss) => Object.entries(JSON.parse(miss.dataset.missed ?? "")));
  return misses.some((miss) => miss.every(([coin, place]) => spots[coin] === place)) ? "missed" : "ready";
}

/** @returns {Layout} */
function shuffled() {
  const places = all("[data-spot]").map((spot) => spot.dataset.spot ?? "");
  const free = [...places];
  const any = (/** @type {string[]} */ from) => Math.floor(Math.random() * from.length);
  return Object.fromEntries(
    all("[data-token]").map(({ dataset }) => [
      dataset.token,
      dataset.kind === "card" ? free.splice(any(free), 1)[0] : places[any(places)],
    ]),
  );
}

/** @param {HTMLElement} [token] */
function hold(token) {
  held = token;
  for (const each of all("[data-token]")) each.ariaPressed = String(each === token);
  for (const drop of all("[data-drop]")) drop.hidden = !token || spotOf(drop) === spotOf(token);
}

/**
 * @param {HTMLElement} token
 * @param {HTMLElement} spot
 */
function put(token, spot) {
  const changes = { [token.dataset.token ?? ""]: spot.dataset.spot ?? "" };
  // Each place has one inhabitant, so two cards change places.
  const other = token.dataset.kind === "card" && all("[data-kind=card]", spot)[0];
  if (other) changes[other.dataset.token ?? ""] = spotOf(token).dataset.spot ?? "";
  token.focus({ preventScroll: true });
  hold();
  lay(changes);
}

let draggedAt = 0;

on("pointerdown", "[data-token]", (token, /** @type {PointerEvent} */ down) => {
  const drag = new AbortController();
  const move = (/** @type {PointerEvent} */ { x, y }) => {
    if (Math.hypot(x - down.x, y - down.y) > 8) token.classList.add("dragged");
    if (token.matches(".dragged")) token.style.translate = `${x - down.x}px ${y - down.y}px`;
  };
  const release = (/** @type {PointerEvent} */ { x, y }) => {
    drag.abort();
    if (!token.matches(".dragged")) return;
    draggedAt = Date.now();
    const spot = document.elementsFromPoint(x, y).find((each) => each.matches("[data-spot]"));
    token.classList.remove("dragged");
    token.style.translate = "";
    if (spot) put(token, spotOf(spot));
  };
  addEventListener("pointermove", move, { signal: drag.signal });
  addEventListener("pointerup", release, { signal: drag.signal });
  addEventListener("pointercancel", release, { signal: drag.signal });
});

on("click", "[data-token]", (token) => {
  if (Date.now() - draggedAt > 100) hold(token === held ? undefined : token);
});

on("click", "[data-drop]", (drop) => held && put(held, spotOf(drop)));

on("click", "[data-suspect]", (card) => {
  const next = all("[data-who]:not([hidden]) + [data-who]", card)[0];
  lay({ [card.dataset.suspect ?? ""]: next?.dataset.who ?? "" });
});

on("click", "#shuffle", () => lay(shuffled()));

on("input", "#guess input", (/** @type {HTMLInputElement} */ { id, value }) => {
  address("");
  lay({ [id.replace("note-", "")]: value });
});

on("click", "#show-me", () => fillFrom(byId("task")));

/** @returns {HTMLFormElement[]} */
const questions = () => all("#asking form");

/** @param {string} place That of the person asked, or "" to put the question away. */
function address(place) {
  if (!byId("asking")) return;
  byId("asking").hidden = !place;
  for (const card of all("[data-ask]")) card.ariaPressed = String(card.dataset.ask === place);
  for (const heading of all("[data-to]")) heading.hidden = heading.dataset.to !== place;
  for (const form of questions()) {
    if (!place) form.reset();
    form.to.value = place;
    const blank = allFields("select:invalid", form)[0]?.name;
    for (const words of all("[data-blank]", form)) words.hidden = words.dataset.blank !== blank;
  }
}

/** @param {HTMLElement} part */
const goOnIn = (part) => all(".words:not([hidden]) button, form:valid > button", part)[0]?.focus();

on("click", "[data-ask]", (card) => {
  byId("advice").replaceChildren();
  hold();
  address(card.ariaPressed === "true" ? "" : (card.dataset.ask ?? ""));
  goOnIn(all("#asking form:has(select:valid)")[0] ?? byId("asking"));
});

on("click", ".words button", (/** @type {HTMLButtonElement} */ word) => {
  const form = /** @type {HTMLFormElement} */ (word.form);
  fill(form[word.parentElement?.dataset.blank ?? ""], word.value);
  settle(all(":scope:valid > button", form));
  goOnIn(form);
});

on("input", "#asking form", (/** @type {HTMLFormElement} */ form) => {
  for (const other of questions()) if (other !== form) other.reset();
  address(form.to.value);
});

on("click", "#never-mind", () => {
  const card = all("[data-ask][aria-pressed=true]")[0];
  byId("advice").replaceChildren();
  address("");
  card.focus();
});

/** @type {HTMLElement | undefined} The means to guess, or to disclose. Each turn has new ones. */
let task;

whenDrawn(() => {
  const [now] = all("#guess, .disclose");
  if (task !== now) {
    address("");
    // Whom to give away depends on what the other has asked.
    for (const unfold of allFields("#unfold")) unfold.checked = Boolean(now?.matches(".disclose"));
  }
  task = now;
  for (const card of allFields("[data-ask]")) card.disabled = !byId("guess");
  if (!board()) return;
  const asked = all("[data-asked]")[0]?.dataset.asked;
  for (const place of all(".near [data-at]")) place.classList.toggle("asked", place.dataset.at === asked);
  if (board().dataset.placing === "setup" && !draft("setup")) keep("setup", shuffled());
  arrange();
  hold(held?.isConnected ? held : undefined);
});
