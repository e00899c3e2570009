/** A few sounds, made on the spot, for those who have asked for them. */

import { all, on, whenDrawn } from "./dom.js";
import { recall } from "./memory.js";

/** @type {Record<string, {hertz: number[], apart: number, ring: number}>} Times are in seconds. */
const TUNES = {
  chime: { hertz: [784, 1175], apart: 0.14, ring: 0.9 },
  coin: { hertz: [2637, 3520], apart: 0.06, ring: 0.25 },
  reveal: { hertz: [196, 294], apart: 0.02, ring: 0.7 },
  win: { hertz: [523, 659, 784, 1047], apart: 0.15, ring: 1.2 },
};

/** @type {AudioContext | undefined} */
let audio;

// Safari starts sound only inside a tap, and stops it again whenever the phone sleeps.
function unlock() {
  if (recall("prefer chime") || recall("prefer sound")) (audio ??= new AudioContext()).resume();
}

/** @param {string} name */
export function play(name) {
  if (!recall(name === "chime" ? "prefer chime" : "prefer sound")) return;
  unlock();
  const context = /** @type {AudioContext} */ (audio);
  // Notes that waited for a tap would all sound at once.
  if (context.state === "running") sound(context, TUNES[name]);
}

/**
 * @param {AudioContext} context
 * @param {typeof TUNES.chime} tune
 */
function sound(context, { hertz, apart, ring }) {
  hertz.forEach((frequency, index) => {
    const start = context.currentTime + index * apart;
    const note = new OscillatorNode(context, { frequency });
    const fade = new GainNode(context);
    fade.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + ring);
    note.connect(fade).connect(context.destination);
    note.start(start);
    note.stop(start + ring);
  });
}

for (const type of ["click", "keydown"]) addEventListener(type, unlock);

on("change", "[data-prefer=chime], [data-prefer=sound]", async ({ dataset }) => {
  unlock();
  await audio?.resume();
  play(dataset.prefer === "chime" ? "chime" : "coin"); // as a sample
});

const heard = new WeakSet(all("[data-sound]"));

/** Plays the sound of each part that has just appeared. */
export function playWhatIsNew() {
  const fresh = all("[data-sound]").filter((part) => !heard.has(part));
  for (const part of fresh) heard.add(part);
  new Set(fresh.map((part) => part.dataset.sound ?? "")).forEach(play);
}

whenDrawn(playWhatIsNew);
