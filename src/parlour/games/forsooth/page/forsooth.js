/** Moves Forsooth's cards and coins about: the set-up, and the private notes that fill a guess. */

import { all, byId, on, whenDrawn } from "./dom.js";
import { draft, fill, keep } from "./drafts.js";
import { fillFrom } from "./forms.js";
import { animate } from "./motion.js";

/** @typedef {Record<string, string>} Layout The spot at which each token lies. */

/** @type {HTMLElement | undefined} */
let held;

const board = () => all("[data-placing]")[0];
const spotOf = (/** @type {Element} */ element) => /** @type {HTMLElement} */ (element.closest("[data-spot]"));
/** @returns {Layout} */
const layout = () => draft(board().dataset.placing ?? "") ?? {};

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
    for (const input of /** @type {HTMLInputElement[]} */ (all(`#dock [name="${field}"]`))) {
      if (input.type === "radio") input.checked = input.value === value;
      else input.value = value;
    }
  }
  for (const card of all("[data-suspect]")) {
    const who = (card.dataset.face = spots[card.dataset.suspect ?? ""] ?? "");
    for (const face of all("[data-who]", card)) face.hidden = face.dataset.who !== who;
  }
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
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

on("input", '#question [name^="coins."]', (/** @type {HTMLInputElement} */ chip) => {
  lay({ [chip.name.replace("coins.", "")]: chip.value });
});

on("click", "[data-cents]", (button) => {
  const cents = /** @type {HTMLInputElement} */ (byId("cents"));
  cents.stepUp(Number(button.dataset.cents));
  fill(cents, cents.value);
});

on("click", "#show-me", () => fillFrom(byId("task")));

/** Spells out the question that the form holds, in the server's words. */
function preview() {
  const form = /** @type {HTMLFormElement | null} */ (byId("question"));
  if (!form) return;
  const { type, who, place, comparison, cents } = form;
  const previews = JSON.parse(byId("preview").dataset.previews ?? "");
  const sum = cents.value === "1" ? "1" : cents.max;
  byId("preview").textContent =
    type.value === "ask_home"
      ? previews[`${who.value} ${place.value}`]
      : previews[`${place.value} ${comparison.value} ${sum}`].replace(cents.max, cents.value || "…");
}

on("input", "#question", preview);
whenDrawn(preview);

whenDrawn(() => {
  if (!board()) return;
  if (board().dataset.placing === "setup" && !draft("setup")) keep("setup", shuffled());
  arrange();
  hold(held?.isConnected ? held : undefined);
});
