// What each move of a game did.

import { el, fill } from "../dom.js";

/** @import { Played } from "../types.js" */

/** A longer game shows only its end here. The review and the record have it all. */
const MOST_SHOWN = 400;

export class Log {
  element = el("ol", { class: "log", tabindex: 0, "aria-label": "Moves, the latest first" });

  /** @param {Played[]} moves */
  show(moves) {
    const entry = (/** @type {Played} */ { number, name, mover, story, comments }) =>
      el(
        "li",
        { "data-seat": mover },
        el("span", { class: "log-number" }, number),
        el("b", { class: "log-name", "aria-hidden": "true" }, name),
        el(
          "span",
          {},
          story,
          comments.map((comment) => el("q", {}, comment)),
        ),
      );
    fill(this.element, moves.slice(-MOST_SHOWN).reverse().map(entry));
  }
}
