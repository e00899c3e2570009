/** A table's page. */

import "./morph.js"; // first, to see the page as the server drew it
import { heed } from "./attention.js";
import { all, byId, on, whenDrawn } from "./dom.js";
import { returnAfterReload } from "./drafts.js";
import { stayConnected } from "./line.js";
import { remember } from "./memory.js";
import { receive } from "./panels.js";
import { here, state } from "./state.js";

// The table can change game under the page.
whenDrawn(() => {
  byId("heading").textContent = state.title;
  byId("learn")?.setAttribute("href", `${document.body.dataset.base}/learn/${state.game}`);
  if (state.script) import(`./${state.game}.js`);
});

function showTheLatest() {
  for (const list of all("[data-follow]")) list.scrollTop = list.scrollHeight;
  returnAfterReload();
}

showTheLatest();
document.fonts.ready.then(showTheLatest);
heed(state);
// A replay's link must not give away the code, so only this browser knows the way back.
on("click", "a[href*='/replay/']", () => remember("left", { table: here, at: Date.now() }));
stayConnected(receive);
