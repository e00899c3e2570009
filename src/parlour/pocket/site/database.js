/** IndexedDB, for `store.py`. */

/** A key, and every longer one that begins with it. A list sorts after any number or string. */
const under = (/** @type {IDBValidKey[]} */ key, /** @type {number[]} */ ...from) =>
  IDBKeyRange.bound([...key, ...from], [...key, []]);

/** @type {Record<string, (rows: IDBObjectStore, key: IDBValidKey[], ...more: any[]) => IDBRequest>} */
const ACTIONS = {
  read: (rows, key, ...from) => rows.getAll(under(key, ...from)),
  put: (rows, key, value) => rows.put(value, key),
  delete: (rows, key) => rows.delete(under(key)),
  // Only if the key is free, and the one `before` it is not. So no two tabs write the same event.
  add(rows, key, value, before) {
    if (before) rows.count(before).onsuccess = (event) => Object(event.target).result || rows.transaction.abort();
    return rows.add(value, key);
  },
};

/**
 * Does one action. Once it is on the disk, gives a list of what was read, or the name of an error.
 * @param {string} order The action's name and its arguments. Both ways are JSON.
 * @returns {Promise<string>}
 */
export function transact(order) {
  const [action, key, ...more] = JSON.parse(order);
  const done = new Promise((resolve, reject) => {
    // Opened afresh each time, since a phone may drop the connection while it sleeps.
    const opening = indexedDB.open("parlour", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("rows");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const mode = action === "read" ? "readonly" : "readwrite";
      const transaction = opening.result.transaction("rows", mode, { durability: "strict" });
      const request = ACTIONS[action](transaction.objectStore("rows"), key, ...more);
      transaction.oncomplete = () => resolve(action === "read" ? request.result : []);
      transaction.onabort = () => reject(transaction.error ?? { name: "ConstraintError" });
      opening.result.close();
    };
  });
  return done.catch((error) => error.name).then(JSON.stringify);
}
