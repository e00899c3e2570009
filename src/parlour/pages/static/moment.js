/** A moment from a review. A move that is tried here goes into the address, and to no table. */

import { on } from "./dom.js";
import { read } from "./forms.js";
import { addressWith } from "./site.js";
import { state } from "./state.js";
import { visit } from "./transport.js";

if (state.script) import(`./${state.game}.js`);

on("click", "button[data-move]", ({ dataset }) => visit(addressWith("move", dataset.move)));

on("submit", "form[data-move]", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  visit(addressWith("move", JSON.stringify(read(form, JSON.parse(form.dataset.move ?? "")))));
});
