/** Asks to be told of one's turn while this page is closed, or says why that cannot be. */

import { all, isScreen, on, whenDrawn } from "./dom.js";
import { recall, remember } from "./memory.js";
import { explain, post, Refusal } from "./site.js";
import { here, urlOf } from "./state.js";
import { request } from "./transport.js";

export const isSubscribed = () => Boolean(recall(`push ${here}`));

function show() {
  const isAble = isSecureContext ? "PushManager" in window && (isSubscribed() ? "on" : "off") : "insecure";
  for (const part of all("[data-push]")) part.hidden = part.dataset.push !== (isAble || "unable");
}

/** @param {HTMLElement} button */
async function subscribe({ dataset: { refused, asleep = "" } }) {
  // First, since Safari asks only in answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") throw new Refusal(refused);
  await navigator.serviceWorker.register(`${document.body.dataset.base}/notifier.js?${new URLSearchParams({ asleep })}`);
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key: applicationServerKey } = await (await request(urlOf("push"))).json();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }).catch(() => {
    throw new Refusal(refused);
  });
}

/** @param {PushSubscription | null} subscription */
async function send(subscription) {
  await post(urlOf("push"), JSON.stringify(subscription));
  remember(`push ${here}`, subscription ? true : undefined);
  show();
}

on("click", "[data-push] button", (button) => (isSubscribed() ? send(null) : subscribe(button).then(send)).catch(explain));

// The browser may have ended or changed it since.
if (isSubscribed() && !isScreen) {
  navigator.serviceWorker.getRegistration().then(async (it) => send((await it?.pushManager.getSubscription()) ?? null))
    .catch(() => {});
}

whenDrawn(show);
