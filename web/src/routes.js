// The page's addresses, and how one names its rules.

import { read, remove, write } from "./storage.js";

/** @import { Rules } from "./types.js" */

/** An author tries many versions, which must not crowd out the games. Those hold their own rules. */
const RULES_KEPT = 30;

/** @param {(string | number)[]} steps */
export function href(...steps) {
  return `#/${steps.map(encodeURIComponent).join("/")}`;
}

/**
 * Makes the address say where the user now is on this screen, so that a reload comes back there.
 * @param {(string | number)[]} steps
 */
export function remember(...steps) {
  history.replaceState(history.state, "", href(...steps));
}

/**
 * A step of an address for these rules: a built-in's id, or else a key under which they are kept.
 * @param {Rules} rules
 */
export function nameOf(rules) {
  if (rules.id && Object.keys(rules.options ?? {}).length === 0) return rules.id;
  const text = JSON.stringify(rules);
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) >>> 0;
  const isTaken = (/** @type {unknown} */ kept) => kept !== undefined && JSON.stringify(kept) !== text;
  while (isTaken(read(`rules.${hash.toString(36)}`))) hash++;
  const key = hash.toString(36);
  const latest = [...new Set([key, ...(read("latest-rules") ?? [])])];
  for (const old of latest.splice(RULES_KEPT)) remove(`rules.${old}`);
  write("latest-rules", latest);
  write(`rules.${key}`, rules);
  return `~${key}`;
}

/**
 * @param {string} [name]
 * @returns {Rules}
 */
export function rulesNamed(name = "") {
  const rules = name.startsWith("~") ? read(`rules.${name.slice(1)}`) : { id: name };
  if (!rules) throw new Error("Those rules are not kept in this browser. Ask for a link to a game of them.");
  return rules;
}
