/** Steps through a replay, by fetching each step's page and taking the parts that change. */

import { all, byId, on } from "./dom.js";
import { showTheLatest } from "./follow.js";
import { animate } from "./motion.js";
import { addressWith, explain } from "./site.js";
import { readdress, request } from "./transport.js";

const slider = /** @type {HTMLInputElement} */ (byId("step"));
let loading = false;

async function showStep() {
  if (loading) return;
  loading = true;
  try {
    for (let shown = ""; shown !== slider.value; ) {
      shown = slider.value;
      const reply = await request(addressWith("step", shown));
      if (!reply.ok) throw new Error(reply.statusText);
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      animate(() => {
        for (const part of all("[data-fresh]", page)) byId(part.id).innerHTML = part.innerHTML;
      });
      readdress(addressWith("step", shown));
      for (const link of all("#languages a")) link.setAttribute("href", addressWith("lang", link.lang));
      showTheLatest();
    }
  } catch (error) {
    explain(error);
  }
  loading = false;
}

/** @param {number} steps */
function go(steps) {
  slider.valueAsNumber += steps;
  showStep();
}

on("input", "#step", showStep);
on("click", "[data-step]", (button) => go(Number(button.dataset.step)));
on("keydown", "body", (_, event) => {
  const steps = /** @type {Record<string, number>} */ ({ ArrowLeft: -1, ArrowRight: 1 })[event.key];
  if (steps && !(event.target instanceof HTMLInputElement)) go(steps);
});
showTheLatest();
