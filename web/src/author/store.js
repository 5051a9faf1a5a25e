// Where an author's files are: in the studio's folder, or else in this browser.

import { unwrap } from "../engine/answer.js";
import { send } from "../engine/server.js";
import { isStudio } from "../home.js";

/**
 * A text is null where there is no file.
 * @typedef {object} Store
 * @property {() => Promise<{folder: string, paths: string[], complete: boolean}>} list
 * @property {(paths: string[]) => Promise<Record<string, {text: string | null, fault?: string}>>} read
 * @property {(path: string, base: string | null, text: string) => Promise<{text: string | null}>} write
 *   Writes only if the file still says `base`, and tells what it says afterwards.
 * @property {(known: Record<string, string | null>, signal: AbortSignal) => Promise<unknown>} watch
 *   Resolves when a file may no longer be as it is known.
 * @property {(paths: string[]) => void} [remove] The studio deletes nothing.
 */

/** @type {(call: string, request: object, signal?: AbortSignal) => Promise<any>} */
const call = async (call, request, signal) => unwrap(await send(`files/${call}`, request, signal));

/** @type {Store} */
const folder = {
  list: () => call("list", {}),
  read: (paths) => call("read", { paths }),
  write: (path, base, text) => call("write", { path, base, text }),
  // A browser allows a host only a few connections, so a tab that nobody sees holds none.
  watch: (known, signal) =>
    new Promise((resolve, reject) => {
      document.addEventListener("visibilitychange", resolve, { signal });
      signal.addEventListener("abort", resolve);
      if (!document.hidden) call("watch", { known }, signal).then(resolve, reject);
    }),
};

const PREFIX = "sower.file.";
/** @param {string} path */
const kept = (path) => localStorage.getItem(PREFIX + path);

/** @type {Store} */
const browser = {
  async list() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return { folder: "", paths: keys.map((key) => key.slice(PREFIX.length)), complete: true };
  },
  read: async (paths) => Object.fromEntries(paths.map((path) => [path, { text: kept(path) }])),
  async write(path, base, text) {
    try {
      if (kept(path) === base) localStorage.setItem(PREFIX + path, text);
    } catch (cause) {
      throw new Error("this browser has no room for it; download your work", { cause });
    }
    return { text: kept(path) };
  },
  watch: (known, signal) =>
    new Promise((resolve) => {
      if (signal.aborted || Object.entries(known).some(([path, text]) => kept(path) !== text)) resolve(null);
      addEventListener("storage", resolve, { once: true, signal });
      signal.addEventListener("abort", resolve);
    }),
  remove: (paths) => paths.forEach((path) => localStorage.removeItem(PREFIX + path)),
};

export const store = isStudio ? folder : browser;

/**
 * Keeps a version that would otherwise be lost, under a name that no file has, and returns that.
 * @param {string} path
 * @param {string} text
 */
export async function keepCopy(path, text) {
  for (let number = 1; ; number++) {
    const copy = `${path}.${number}.conflict`;
    if ((await store.write(copy, null, text)).text === text) return copy;
  }
}
