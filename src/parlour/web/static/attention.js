/** Catches the player's eye: the tab's title, a chime, and talk that floats over the table. */

import { byId, on, phrase, showBriefly } from "./dom.js";
import { recall } from "./memory.js";
import { state } from "./state.js";

/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {import("./state.js").State} was
 * @param {Element[]} talk The new lines of table talk.
 */
export function heed(was, talk = []) {
  document.title = `${state.awaited ? `● ${phrase("yourMove")} · ` : ""}${state.title} · ${state.code}`;
  if (state.awaited && !was.awaited) {
    chime();
    if (document.body.matches(".side-open")) byId("open-side").textContent = phrase("yourMove");
  }
  for (const line of talk.slice(-3)) float(line);
}

function chime() {
  if (!recall("prefer chime")) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [delay, frequency] of [[0, 784], [0.14, 1175]]) {
    const start = audio.currentTime + delay;
    const note = new OscillatorNode(audio, { frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.9);
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.9);
  }
}

/** @param {Element} line */
function float(line) {
  const chatter = byId("chatter");
  if (line.matches(".roll")) {
    chatter.insertAdjacentHTML("afterbegin", '<svg><use href="#roll"/></svg>');
    const roll = chatter.firstElementChild;
    setTimeout(() => roll?.remove(), 1500);
  }
  if (document.body.matches(".side-open")) return;
  showBriefly(chatter, line.textContent ?? "").className = line.classList[0];
  if (line.matches(".say")) byId("open-side")?.classList.add("unread");
}

// A browser allows sound only after a tap, and this one doubles as a sample.
on("change", "[data-prefer=chime]", chime);
