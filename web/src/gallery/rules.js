// A game's rules in English.

import { el, prose } from "../dom.js";

/** @param {import("../types.js").About} about */
export function rulesInEnglish({ sections }) {
  const section = (/** @type {typeof sections[0]} */ { title, points }) =>
    el(
      "section",
      {},
      el("h3", {}, title),
      el(
        "ul",
        {},
        points.map((point) => el("li", {}, prose(point))),
      ),
    );
  return el("div", { class: "rules" }, sections.map(section));
}
