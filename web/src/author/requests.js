// The author's requests to the core, and what they answer.

import { ask } from "../engine.js";

/** @import { Problem } from "../engine.js" */
/** @import { About, Position, View } from "../types.js" */

/** @typedef {string | number | boolean | unknown[] | Record<string, unknown>} Value What a key holds. */
/** @typedef {{own: Value, inherited: Value | null}} Keys */
/** @typedef {{value: Value} | {typed: string} | "nothing"} Setting */
/** @typedef {{board: Position, status: string}} Drawn */
/** @typedef {{about: About, paths: string[], problems: Problem[], view: View, left_out: string | null}} Followed */
/** @typedef {{pits: number[], scores: number[], reserves: number[], mover: number}} Counts */
/** @typedef {Drawn & {counts: Counts, position: string, fault: string | null}} SetUp */

/**
 * @typedef {object} Tested
 * @property {string} name
 * @property {number | null} line
 * @property {string} snapshot
 * @property {boolean} passed
 * @property {Record<string, string>} options
 * @property {string | null} start
 * @property {string[]} moves
 * @property {boolean} can_accept
 * @property {Problem[]} [problems]
 * @property {{old: string, new: string, cause: string}} [difference]
 * @property {{before: Drawn, expected: Drawn | null, after: Drawn} | null} [boards]
 */

/**
 * @param {string} task
 * @param {Record<string, unknown>} [details]
 * @param {Parameters<typeof ask>[1]} [options]
 * @returns {Promise<any>}
 */
export function author(task, details, options) {
  return ask({ ask: "author", task, ...details }, options);
}

/** Gives a signal for each new request, and aborts the one before. */
export class Latest {
  #controller = new AbortController();

  /** @param {AbortSignal} signal Aborts them all. */
  constructor(signal) {
    signal.addEventListener("abort", () => this.stop());
  }

  next() {
    this.stop();
    return (this.#controller = new AbortController()).signal;
  }

  stop() {
    this.#controller.abort();
  }
}
