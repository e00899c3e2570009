/** Where the table stands, as far as this page shows it. */

/**
 * @typedef {object} State
 * @property {{version: number}} at How far the page has got; only the server reads the rest.
 * @property {string} game
 * @property {boolean} script Whether the game has a script of its own.
 * @property {string} title
 * @property {string} code
 * @property {number} match
 * @property {number | null} decision
 * @property {boolean} awaited
 */

/** @type {State} */
export const state = JSON.parse(document.body.dataset.state ?? "{}");

export const here = document.body.dataset.here ?? "";
