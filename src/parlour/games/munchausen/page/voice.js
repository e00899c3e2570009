/** The house's voice. It speaks on the host's device, and on any other that asks for it. */

import { ask } from "./acts.js";
import { all, allFields, byId, isScreen, on, sleep, whenDrawn } from "./dom.js";
import { recall } from "./memory.js";
import { state } from "./state.js";

// A sentence, or some 25 words of a long one: Chrome's voices stop dead after 15 seconds.
const BREATH = /\S.{0,160}?(?:[.!?]”?(?=\s|$))|\S.{0,160}(?:[;:,](?=\s)|$)|\S.{0,160}(?=\s)|\S+/g;

const speech = "speechSynthesis" in window ? speechSynthesis : undefined;
const lines = () => all(".spoken #manuscript [data-voiceless]");
const nameOf = (/** @type {Element} */ line) => `${state.match} ${line.textContent}`;
const heard = new Set(lines().map(nameOf));
/** @type {string[]} The first is being said. */
const queue = [];
let isRefused = false; // as it is by a browser that has not yet been touched

const isOurs = () => recall("prefer speech") ?? Boolean(byId("speaks-here"));
// A voice that is not on the device would send the tale to somebody's server.
const voices = () => (speech?.getVoices() ?? []).filter((each) => each.localService && /^en/.test(each.lang));
const step = (/** @type {string} */ name) => isScreen || ask({ type: "step", step: name }).catch(() => {});
const canSay = (/** @type {Element} */ line) => !isRefused && voices().length && line.closest("[lang]")?.matches(":lang(en)");

function show() {
  for (const box of allFields("[data-prefer=speech]")) box.checked = isOurs();
  document.body.classList.toggle("reading-out", Boolean(byId("reading-out"))); // a television has no :has()
  if (!byId("voice")) return;
  const last = all("#manuscript > :last-child").pop();
  const unread = lines().find((line) => last?.contains(line) && !canSay(line));
  byId("voice").hidden = !queue.length;
  byId("voice-words").textContent = queue[0] ?? "";
  for (const cue of all("#read-out")) cue.hidden = !(unread && isOurs() && byId("speaks-here"));
}

async function speak() {
  const holding = setInterval(() => step("hold"), 2500);
  for (step("hold"); queue.length; queue.shift()) {
    show();
    const voice = voices().find((each) => /GB/.test(each.lang)) ?? voices()[0];
    const words = Object.assign(new SpeechSynthesisUtterance(queue[0]), { voice, lang: voice?.lang });
    const over = new Promise((end) => (words.onend = words.onerror = end));
    speech?.speak(words);
    const ending = await Promise.race([over, sleep(4000 + 120 * words.text.length)]);
    isRefused = ending?.error === "not-allowed";
    if (isRefused) queue.splice(1);
  }
  clearInterval(holding);
  show();
  const since = state.at.version;
  await sleep(1000);
  if (!isRefused && since === state.at.version) step("hurry");
}

function skip() {
  queue.splice(1);
  speech?.cancel();
}

whenDrawn(() => {
  for (const line of lines().filter((each) => !heard.has(nameOf(each)))) {
    heard.add(nameOf(line));
    const wasSilent = !queue.length;
    if (byId("speaks-here")) step(canSay(line) ? "voice" : "no_voice"); // so that a television can say who reads
    if (isOurs() && canSay(line)) queue.push(...(line.textContent?.match(BREATH) ?? []));
    if (wasSilent && queue.length) speak();
  }
  show();
});

speech?.getVoices(); // they load on being first asked for
on("click", "#voice-skip, #step-hurry, [data-prefer=speech]", skip);
// iOS stays silent until something has been said in answer to a tap.
on("click", "body", () => {
  isRefused = false;
  if (isOurs() && !queue.length) speech?.speak(new SpeechSynthesisUtterance(""));
});
