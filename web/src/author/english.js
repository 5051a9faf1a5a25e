// The rules in English, with what the latest edit changed picked out.

import { el, fill, prose } from "../dom.js";

const WAITING = "The board, and the rules in English, appear here once the file has no errors.";

export class English {
  element = el(
    "section",
    { class: "english", "aria-label": "The rules in English", tabindex: 0 },
    el("p", { class: "note" }, WAITING),
  );
  /** @type {string[] | undefined} */
  #points;

  /** @param {import("../types.js").About} about */
  show({ sections }) {
    const [old, points] = [this.#points, sections.flatMap((section) => section.points)];
    if (JSON.stringify(old) === JSON.stringify(points)) return;
    this.#points = points;
    const item = (/** @type {string} */ point) => el("li", { "data-new": old && !old.includes(point) }, prose(point));
    fill(
      this.element,
      sections.flatMap(({ title, points }) => [el("h3", {}, title), el("ul", {}, points.map(item))]),
    );
    // Only this panel moves, and never the page under the author's hands.
    const changed = /** @type {HTMLElement | null} */ (this.element.querySelector("[data-new]"));
    if (changed) this.element.scrollTop = changed.offsetTop - this.element.clientHeight / 3;
  }
}
