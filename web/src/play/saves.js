// The games that this browser keeps. Each is written whenever it changes.

import { href } from "../routes.js";
import * as storage from "../storage.js";

/** @import { Game } from "../types.js" */

/**
 * @typedef {object} Save
 * @property {Game} game
 * @property {number} near The seat at the bottom of the board.
 * @property {number[]} away The seats of those who play by link.
 * @property {string} [title]
 * @property {string} [status] How it stands, for the gallery.
 * @property {number} [changed] When, in milliseconds.
 */

/** What is shown once, as a game next opens. @type {Map<string, {unseen?: number, notice?: string}>} */
export const arrivals = new Map();

export function newSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/**
 * @param {string} key
 * @returns {Save}
 */
export function load(key) {
  const save = storage.read(`game.${key}`);
  if (!save?.game) throw new Error("That game is not kept in this browser. To pass a game on, use Send link.");
  return save;
}

/**
 * @param {string} key
 * @param {Save} save
 * @returns {boolean} Whether the browser kept it.
 */
export function keep(key, save) {
  return storage.write(`game.${key}`, { ...save, changed: Date.now() });
}

/**
 * Keeps a new game, and returns its key.
 * @param {Save} save
 */
export function add(save) {
  const key = [newSeed(), newSeed()].map((number) => number.toString(36)).join("");
  keep(key, save);
  return key;
}

/** Keeps a new game, and goes to it. @param {Save} save */
export function begin(save) {
  location.hash = href("play", add(save));
}

/** @param {string} key */
export function discard(key) {
  storage.remove(`game.${key}`);
}

/**
 * @param {string} key
 * @param {() => void} listener Hears when another tab changes the game.
 * @param {AbortSignal} signal
 */
export function watch(key, listener, signal) {
  storage.watch(`game.${key}`, listener, signal);
}

/**
 * The latest first.
 * @returns {(Save & {key: string})[]}
 */
export function all() {
  const saves = storage.keys("game.").map((key) => ({ ...storage.read(`game.${key}`), key }));
  return saves.filter((save) => save.game?.moves).sort((one, other) => other.changed - one.changed);
}
