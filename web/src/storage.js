// What the page keeps in the browser, as JSON by key.

const PREFIX = "sower.play.";

/** What the browser would not keep, so that at least this tab goes on. @type {Map<string, string>} */
const unsaved = new Map();

/** Some browsers throw at the mere mention of storage that the user has blocked. */
function store() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @returns {any} `undefined` if there is nothing, or nothing that can be read.
 */
export function read(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? store()?.getItem(PREFIX + key) ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast this tab.
 */
export function write(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  store()?.removeItem(PREFIX + key);
}

/** The rest of each key that starts so. @param {string} start */
export function keys(start) {
  const all = new Set([...Object.keys(store() ?? {}), ...[...unsaved.keys()].map((key) => PREFIX + key)]);
  return [...all].filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length + start.length));
}

/**
 * Hears when another tab changes what is kept under a key.
 * @param {string} key
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function watch(key, listener, signal) {
  addEventListener("storage", (event) => event.key === PREFIX + key && listener(), { signal });
}
