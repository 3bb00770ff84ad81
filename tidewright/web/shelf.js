// @ts-check
// Named bytes in IndexedDB. The game cannot wait for a read, so all are read once, at the start;
// writes follow behind.

const STORE = "files";

/** @type {Map<string, Uint8Array>} */
const files = new Map();
/** The names whose bytes the database does not have yet. @type {Set<string>} */
const unwritten = new Set();
/** @type {IDBDatabase | undefined} */
let database;
/** Why there is no database. */
let refusal = "";
/** @type {(message: string) => void} */
let warn;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Reads everything. If the browser refuses, the game is played without, and each write says why.
 * @param {(message: string) => void} onFailure Hears of each write that fails later.
 */
export async function open(onFailure) {
  warn = onFailure;
  try {
    const opening = indexedDB.open("tidewright", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const opened = await result(opening);
    const store = opened.transaction(STORE).objectStore(STORE);
    const [names, all] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    names.forEach((name, at) => files.set(String(name), all[at]));
    database = opened;
  } catch (cause) {
    refusal = `this browser keeps nothing for the page (${cause})`;
  }
}

/** @returns {string[]} */
export function names() {
  return [...files.keys()];
}

/**
 * @param {string} name
 * @returns {Uint8Array | undefined}
 */
export function get(name) {
  return files.get(name);
}

/**
 * Changes files in this page's copy. Nothing lasts until `commit`.
 * @param {string} name
 * @param {Uint8Array | undefined} bytes None removes the file.
 */
export function put(name, bytes) {
  if (!database) throw new Error(refusal);
  if (bytes) files.set(name, bytes);
  else files.delete(name);
  unwritten.add(name);
}

/** Writes every change, wholly or not at all. Those that fail are tried again with the next. */
export function commit() {
  if (!database) throw new Error(refusal);
  const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
  const store = transaction.objectStore(STORE);
  const changes = new Map([...unwritten].map((name) => [name, files.get(name)]));
  changes.forEach((bytes, name) => (bytes ? store.put(bytes, name) : store.delete(name)));
  transaction.oncomplete = () =>
    changes.forEach((bytes, name) => files.get(name) === bytes && unwritten.delete(name));
  transaction.onabort = () => {
    const isFull = transaction.error?.name === "QuotaExceededError";
    const cause = isFull ? "it has no room left. Delete a save" : transaction.error;
    warn(`Not saved: this browser will forget the latest changes, because ${cause}.`);
  };
}

/** Whether closing the page now would lose a change. */
export function isBehind() {
  return unwritten.size > 0;
}
