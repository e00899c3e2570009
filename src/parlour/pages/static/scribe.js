/** Listens while someone is telling, and sends the scribe each stretch of speech at its pause. */

import { ask } from "./acts.js";
import { byId, notify, on, whenDrawn } from "./dom.js";
import { explain, post } from "./site.js";
import { urlOf } from "./state.js";

// In frames, of a tenth of a second.
const LEAD_IN = 4;
const PAUSE = 7;
const BREATH = 2;
const LONG = 120;
const LONGEST = 280;

const MOST_UNSENT = 100;
const FAINTEST = 100;
const DEAF_SECONDS = 3;

/** @type {(() => void) | undefined} Lets the microphone go. */
let release;
let announced = false;
/** @type {number | null} */
let speaker = null;
/** @type {Int16Array<ArrayBuffer>[]} */
let frames = [];
/** @type {number[]} */
let levels = [];
let spoken = false;
let quiet = 0;
let unsent = 0;
/** @type {Promise<unknown>} One at a time, so that the words stay in order. */
let sending = Promise.resolve();

/** @param {Int16Array<ArrayBuffer>} frame */
function hear(frame) {
  const level = Math.hypot(...frame) / Math.sqrt(frame.length);
  // The room's own noise is the quietest moment of the last few seconds.
  levels = [...levels.slice(-50), level];
  const loud = level > Math.max(FAINTEST, 2 * Math.min(...levels));
  if (speaker === null) return;
  frames.push(frame);
  spoken ||= loud;
  quiet = loud ? 0 : quiet + 1;
  if (!spoken) frames = frames.slice(-LEAD_IN);
  else if (quiet >= (frames.length > LONG ? BREATH : PAUSE) || frames.length >= LONGEST) send();
}

function send() {
  const [sound, url] = [new Blob(frames), urlOf("scribe", { seat: String(speaker) })];
  const wanted = spoken;
  [frames, spoken] = [[], false];
  if (!wanted) return;
  if (unsent >= MOST_UNSENT) return notify(byId("scribe")?.dataset.behind ?? "");
  unsent++;
  sending = sending.then(() => post(url, sound, 90_000)).catch(explain).finally(() => unsent--);
}

async function openMicrophone() {
  const audio = new AudioContext();
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  await audio.audioWorklet.addModule(new URL("ear.js", import.meta.url));
  const ear = new AudioWorkletNode(audio, "ear");
  ear.port.onmessage = ({ data }) => hear(data);
  audio.createMediaStreamSource(stream).connect(ear).connect(audio.destination);
  // A locked phone, or a call, stops the sound and may never start it again.
  let deaf = 0;
  const watch = setInterval(() => {
    const [{ muted, readyState }] = stream.getTracks();
    deaf = audio.state === "running" && readyState === "live" && !muted ? 0 : deaf + 1;
    if (deaf) audio.resume();
    if (deaf === DEAF_SECONDS) notify(byId("scribe")?.dataset.deaf ?? "");
    if (deaf >= DEAF_SECONDS) switchTo(false);
  }, 1000);
  return () => {
    clearInterval(watch);
    for (const track of stream.getTracks()) track.stop();
    audio.close();
  };
}

/** @param {boolean} on */
const switchTo = (on) => ask({ type: "microphone", on }).then(() => on, (error) => void explain(error));

function stop() {
  release?.();
  [release, announced, frames, spoken] = [undefined, false, [], false];
}

on("click", "#scribe-on", async ({ dataset }) => {
  if (!navigator.mediaDevices) return notify(dataset.insecure ?? "");
  const opened = await openMicrophone().catch(() => notify(dataset.refused ?? ""));
  if (!opened) return;
  stop();
  release = opened;
  if (!(await switchTo(true))) stop();
});

// The microphone is open only while every screen says so.
whenDrawn(() => {
  const sign = byId("scribe")?.dataset;
  const here = sign?.here !== undefined;
  const now = here ? JSON.parse(sign.speaker ?? "null") : null;
  if (here && now !== speaker) send();
  speaker = now;
  if (here) announced = true;
  else if (announced) stop();
});

// A page that has just loaded has no microphone open, whatever the table was told.
if (announced) switchTo(false);
