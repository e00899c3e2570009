/** The line to the server: a socket while one works, and long polls while none does. */

import { setClock } from "./clocks.js";
import { byId, sleep } from "./dom.js";
import { isSubscribed } from "./push.js";
import { here, state, urlOf } from "./state.js";
import { dial, readdress, reload, request } from "./transport.js";

const HEARTBEAT = 8000;
const PATIENCE = 4000;
const HASTE = 1000;
const POLLING_SPELL = 60_000;

/** How far the messages received have got, which may be ahead of what is shown. */
let at = state.at;
let checkLine = () => {};
let call = new AbortController();
/** @type {WebSocket | undefined} */
let latest;
/** @type {Map<string, (reply?: any) => void>} */
const awaited = new Map();

/**
 * Resolves with the reply to a move, or with nothing if no socket brings one soon.
 * @param {{id: string}} play
 */
export function sendMove(play) {
  return new Promise((resolve) => {
    if (latest?.readyState !== WebSocket.OPEN) return resolve(undefined);
    awaited.set(play.id, resolve);
    latest.send(JSON.stringify(play));
    setTimeout(resolve, HASTE);
  }).finally(() => awaited.delete(play.id));
}

/** A page out of sight hangs up, so that the server knows to notify its reader. */
const isAway = () => document.hidden && isSubscribed();

/** Hangs up and calls again at once, for the person that the page now acts for. */
export const redial = () => call.abort();

/** @param {(message: any) => void} deliver */
export async function stayConnected(deliver) {
  const hear = (/** @type {any} */ message) => {
    byId("reconnecting").hidden = true;
    if (message.reload) reload();
    if (message.time) setClock(message.time);
    if (!message.at) return;
    at = message.at;
    deliver(message);
  };
  for (let failures = 0; ; ) {
    while (isAway()) await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
    call = new AbortController();
    const socket = dial(urlOf("socket", cursor()));
    const worked = (socket && (await listen(socket, hear))) || (await poll(hear));
    if (call.signal.aborted) continue;
    failures = worked ? 0 : failures + 1;
    await sleep(Math.min(3000, 200 + 400 * failures) * (0.5 + Math.random()));
  }
}

function sayClosed() {
  readdress(`${here}?closed`);
  reload();
}

const cursor = () => ({ at: JSON.stringify(at), lang: document.documentElement.lang });

/**
 * Resolves when the socket has died, with whether it ever worked.
 * @param {WebSocket} socket
 * @param {(message: any) => void} hear
 * @returns {Promise<boolean>}
 */
function listen(socket, hear) {
  return new Promise((resolve) => {
    latest = socket;
    let worked = false;
    let silence = setTimeout(hangUp, PATIENCE);
    let heart = 0;

    function hangUp() {
      // Deaf from here on, so that this socket's late close cannot end the next one.
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      clearTimeout(heart);
      clearTimeout(silence);
      checkLine = () => {};
      call.signal.onabort = null;
      if (worked && !call.signal.aborted) byId("reconnecting").hidden = false;
      resolve(worked || call.signal.aborted);
    }

    // A phone that sleeps loses its socket without being told, so we have to ask.
    checkLine = () => {
      if (socket.readyState !== WebSocket.OPEN) return;
      socket.send("?");
      silence ||= setTimeout(hangUp, PATIENCE);
    };
    socket.onopen = () => checkLine();
    socket.onclose = call.signal.onabort = hangUp;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if ("id" in message) return awaited.get(message.id)?.(message);
      if (message.error) return message.error.status === 404 ? sayClosed() : hangUp();
      worked = true;
      clearTimeout(silence);
      silence = 0;
      clearTimeout(heart);
      heart = setTimeout(checkLine, HEARTBEAT); // only a quiet line needs checking
      hear(message);
    };
  });
}

/**
 * Polls for a spell, after which a socket is worth trying again. Says whether it worked.
 * @param {(message: any) => void} hear
 */
async function poll(hear) {
  try {
    for (let wait = "", end = Date.now() + POLLING_SPELL; Date.now() < end; wait = "&wait") {
      const asking = new AbortController();
      call.signal.onabort = () => asking.abort();
      setTimeout(() => asking.abort(), wait ? 25_000 + PATIENCE : PATIENCE);
      const reply = await request(urlOf("poll", cursor()) + wait, { signal: asking.signal });
      if (reply.status === 404) sayClosed();
      if (!reply.ok) throw new Error(reply.statusText);
      hear(await reply.json());
    }
    return true;
  } catch {
    if (!call.signal.aborted) byId("reconnecting").hidden = false;
    return false;
  }
}

for (const type of ["online", "offline", "pageshow", "visibilitychange"]) {
  addEventListener(type, () => (isAway() ? redial() : checkLine()));
}
