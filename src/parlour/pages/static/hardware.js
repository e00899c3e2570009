/** What a phone or a television needs beyond the page: to stay awake, and to make room for its keyboard. */

import { byId, isScreen, whenDrawn } from "./dom.js";

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

// Browsers offer this only over https or on localhost, and may refuse it when the battery is low.
function stayAwake() {
  const inPlay = !byId("stage")?.matches(".lobby") && !byId("result");
  if (document.hidden || !(isScreen || inPlay)) {
    lock?.then((held) => held?.release());
    lock = undefined;
  } else lock ??= navigator.wakeLock?.request("screen").catch(() => (lock = undefined));
}

whenDrawn(stayAwake);
for (const type of ["visibilitychange", "click"]) addEventListener(type, stayAwake);

// Safari lays its keyboard over the page, where other browsers shorten the page.
visualViewport?.addEventListener("resize", () => {
  const { height, scale } = /** @type {VisualViewport} */ (visualViewport);
  const isCovered = scale === 1 && height < document.documentElement.clientHeight - 100;
  document.body.style.height = isCovered ? `${height}px` : "";
  if (isCovered) scrollTo(0, 0);
});
