/** What this browser remembers. Where storage is forbidden or full, it lasts until the page closes. */

const unstored = new Map();

/** @param {string} name */
export function recall(name) {
  if (unstored.has(name)) return unstored.get(name);
  try {
    return JSON.parse(localStorage.getItem(`parlour ${name}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Undefined forgets it.
 */
export function remember(name, value) {
  try {
    if (value === undefined) localStorage.removeItem(`parlour ${name}`);
    else localStorage.setItem(`parlour ${name}`, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}
