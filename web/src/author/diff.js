// How the game differs from its parent: in words, in keys, and in the shortest game on which they part.

import { el, prose } from "../dom.js";
import { still } from "./parts.js";
import { author } from "./requests.js";
import { Study } from "./study.js";

/** @import { Drawn } from "./requests.js" */

/**
 * In each pair, the parent comes first.
 * @typedef {object} Diff
 * @property {string[]} names
 * @property {string} verdict
 * @property {string[][]} sentences
 * @property {string[][]} keys
 * @property {boolean} scripts_differ
 * @property {{moves: string[], before: Drawn | null, after: Drawn[], stories: (string | null)[], legal: string[][]} | null} parting
 */

/** @param {import("./editor.js").Workshop} workshop */
export function diff(workshop) {
  return new Study(workshop, "Looking for the shortest game on which the two part…", async (options) => {
    /** @type {Diff} */
    const { names, verdict, sentences, keys, scripts_differ, parting } = await author(
      "diff",
      { rules: workshop.project.rules },
      options,
    );
    const sides = (/** @type {string} */ title, /** @type {string[][]} */ lists) => {
      const side = (/** @type {string[]} */ list, /** @type {number} */ index) =>
        el(
          "figure",
          {},
          el("figcaption", {}, `Only in ${names[index]}`),
          list.map((text) => el(index === 0 ? "del" : "ins", {}, prose(text))),
        );
      return lists.flat().length === 0 ? [] : [el("h3", {}, title), el("div", { class: "versions" }, lists.map(side))];
    };
    const after = (/** @type {Drawn} */ drawn, /** @type {number} */ index) => {
      const figure = still(`In ${names[index]}`, drawn, parting?.after[1 - index]);
      const legal = parting?.legal[index].join(" ");
      const moves = legal && legal !== parting?.legal[1 - index].join(" ") && `The legal moves are then ${legal}.`;
      figure.append(el("p", {}, [parting?.stories[index], moves].filter(Boolean).join(" ")));
      return figure;
    };
    const moves = parting?.moves ?? [];
    const put = el("button", { onclick: () => workshop.putOnBoard({ moves, options: {} }) }, "Put on the board");
    return [
      el("p", { class: "gist" }, verdict),
      moves.length > 0 && el("div", { class: "controls" }, el("code", {}, moves.join(" ")), put),
      parting &&
        el(
          "div",
          { class: "stills" },
          parting.before && still(`Before the last move, ${moves.at(-1)}`, parting.before),
          parting.after.map(after),
        ),
      ...sides("Rules", sentences),
      ...sides(
        "Keys",
        keys.map((list) => list.map((key) => `\`${key}\``)),
      ),
      scripts_differ && el("p", {}, "Their scripts differ."),
    ];
  });
}
