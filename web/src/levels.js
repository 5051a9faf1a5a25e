// What the page calls the computer's levels.

import { capitalised } from "./dom.js";

/** @param {string} level As the core names it, such as "level-3". */
export function levelName(level) {
  return capitalised(level.replace("-", " "));
}
