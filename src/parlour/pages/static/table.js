/** A table's page. */

import "./morph.js"; // first, to see the page as the server drew it
import "./deck.js";
import "./device.js";
import "./hardware.js";
import "./notepad.js";
import "./scribe.js";
import { heed } from "./attention.js";
import { byId, on, whenDrawn } from "./dom.js";
import { returnAfterReload } from "./drafts.js";
import { showTheLatest } from "./follow.js";
import { stayConnected } from "./line.js";
import { remember } from "./memory.js";
import { receive } from "./panels.js";
import { here, state } from "./state.js";

// The table can change game under the page.
whenDrawn(() => {
  byId("heading").textContent = state.title;
  if (state.script) import(`./${state.game}.js`);
});

// In a small pane, a drawer would otherwise open out of sight.
on("click", "#scene summary", (summary) => {
  requestAnimationFrame(() => summary.closest("[open]")?.scrollIntoView({ block: "nearest" }));
});

function findThePlace() {
  showTheLatest();
  returnAfterReload();
}

findThePlace();
document.fonts.ready.then(findThePlace);
heed(state);
// A replay's link must not give away the code, so only this browser knows the way back.
on("click", "a[href*='/replay/']", () => remember("left", { table: here, at: Date.now() }));
stayConnected(receive);
