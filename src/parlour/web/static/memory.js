/** What this browser remembers. Where storage is forbidden, it lasts until the page closes. */

const fallback = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`parlour ${name}`) ?? "null") ?? fallback.get(name);
  } catch {
    return fallback.get(name);
  }
}

/**
 * @param {string} name
 * @param {unknown} value Undefined forgets it.
 */
export function remember(name, value) {
  fallback.set(name, value);
  try {
    if (value === undefined) localStorage.removeItem(`parlour ${name}`);
    else localStorage.setItem(`parlour ${name}`, JSON.stringify(value));
  } catch {
    // The fallback has it.
  }
}
