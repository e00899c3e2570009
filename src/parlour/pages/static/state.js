/** Where the table stands, as far as this page shows it. */

/**
 * @typedef {object} State
 * @property {{version: number, scene: {person: number | null}}} at How far the page has got; only the server reads the rest.
 * @property {string} game
 * @property {boolean} script Whether the game has a script of its own.
 * @property {string} title
 * @property {string} code
 * @property {number} match
 * @property {number | null} decision
 * @property {boolean} awaited
 * @property {boolean} shared Whether this device holds several people.
 * @property {string} as Its choice of one of them, which only the server reads.
 */

/** @type {State} */
export const state = JSON.parse(document.body.dataset.state ?? "{}");

export const here = document.body.dataset.here ?? "";

/**
 * The address of something at this table, for the person that this page acts for.
 * @param {string} path
 * @param {Record<string, string>} more
 */
export function urlOf(path, more = {}) {
  const query = new URLSearchParams(more);
  if (state.as && !more.as) query.set("as", state.as);
  return [`${here}/${path}`, String(query)].filter(Boolean).join("?");
}
