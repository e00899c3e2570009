/** Catches the player's eye: the tab's title, a chime, a notification, and talk that floats over the table. */

import { byId, isScreen, notify, on, phrase, showBriefly } from "./dom.js";
import { recall, remember } from "./memory.js";
import { play } from "./sound.js";
import { state } from "./state.js";

/** @type {Notification | undefined} */
let notification;

/**
 * @param {import("./state.js").State} was
 * @param {Element[]} talk The new lines of table talk.
 */
export function heed(was, talk = []) {
  document.title = `${state.awaited ? `● ${phrase("yourMove")} · ` : ""}${state.title} · ${state.code}`;
  if (!state.awaited) notification?.close();
  else if (!was.awaited) {
    play("chime");
    if (document.body.matches(".side-open")) byId("open-side").textContent = phrase("yourMove");
    if (recall("prefer notification") && !document.hasFocus()) raise(phrase("yourMove"));
  }
  for (const line of talk) setTimeout(() => line.classList.remove("fresh"), 15_000);
  for (const line of talk.slice(-3)) float(line);
}

/** It names only the table, since a locked screen shows it to anyone. @param {string} title */
function raise(title) {
  notification = new Notification(title, { body: `${state.title} · ${state.code}`, tag: state.code });
  notification.onclick = () => focus();
}

on("change", "[data-prefer=notification]:checked", async (/** @type {HTMLInputElement} */ box) => {
  try {
    if ((await Notification.requestPermission()) === "granted") return raise(box.dataset.sample ?? "");
  } catch {
    // A phone's browser asks, and then lets no page raise one.
  }
  remember("prefer notification", (box.checked = false));
  notify(box.dataset.refused ?? "");
});

/** @param {Element} line */
function float(line) {
  const chatter = byId("chatter");
  if (line.matches(".roll")) {
    chatter.insertAdjacentHTML("afterbegin", '<svg><use href="#roll"/></svg>');
    const roll = chatter.firstElementChild;
    setTimeout(() => roll?.remove(), 1500);
  }
  // A television has the talk in sight already.
  if (isScreen || document.body.matches(".side-open")) return;
  const bubble = showBriefly(chatter, "");
  bubble.className = line.classList[0];
  bubble.append(...line.cloneNode(true).childNodes);
  if (line.matches(".say")) byId("open-side")?.classList.add("unread");
}
