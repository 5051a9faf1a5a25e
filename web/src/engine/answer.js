// What the engine sends back.

/**
 * @typedef {object} Problem
 * @property {string} message
 * @property {string | null} [help]
 * @property {string | null} [file]
 * @property {number | null} [line]
 * @property {number | null} [column]
 * @property {boolean} [warning]
 */

/** A request that was refused, or that could not be answered. */
export class EngineError extends Error {
  /**
   * @param {string} message
   * @param {Problem[]} [problems] Each with its place, where rules or a script are at fault.
   */
  constructor(message, problems = []) {
    super(message);
    this.name = "EngineError";
    this.problems = problems;
  }
}

/**
 * @param {string} text
 * @returns {any}
 */
export function unwrap(text) {
  const answer = JSON.parse(text);
  if (answer.error) throw new EngineError(answer.error.message, answer.error.problems);
  return answer.ok;
}
