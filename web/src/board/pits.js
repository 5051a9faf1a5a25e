// What lies over each slot: its button, its count and its markers.

import { capitalised, fill, set, svg } from "../dom.js";
import { oblong } from "./layout.js";

/** @import { Pit, Point, Position } from "../types.js" */
/** @import { Slot } from "./layout.js" */

/**
 * "4 seeds", in the game's own word.
 * @param {Position} position
 * @param {number} count
 */
export function counted({ words }, count) {
  return `${count} ${count === 1 ? words.seed : words.seeds}`;
}

/**
 * @param {Position} position
 * @param {number} index
 */
export function describe(position, index) {
  const { seeds, markers, symbols } = position.pits[index];
  const facts = [counted(position, seeds), ...markers, symbols.join(" ")].filter(Boolean);
  return `${capitalised(position.labels[index].name)}: ${facts.join(", ")}`;
}

/** A number in its player's colour. An empty pit's shrinks to a dot. */
export class Chip {
  #back = svg("rect", { y: -13, height: 26, rx: 13 });
  #text = svg("text");
  element = svg("g", { class: "chip" }, this.#back, this.#text);

  /** @param {Point} at */
  constructor({ x, y }, scale = 1) {
    set(this.element, { transform: `translate(${x} ${y}) scale(${scale})` });
  }

  /**
   * @param {number} count
   * @param {number | null} seat
   */
  show(count, seat) {
    const width = Math.max(26, 10.5 * String(count).length + 9);
    set(this.#back, { x: -width / 2, width });
    set(this.element, { "data-seat": seat, "data-empty": count === 0 });
    fill(this.#text, count);
  }
}

/**
 * What lies under a pit's seeds, and what over them.
 * @param {Slot} slot
 * @param {Pit} pit
 */
export function markers(slot, { closed, claimant, stone, marked, symbols }) {
  const { x, y, chip } = slot;
  // Across the pit from its count.
  const corner = `translate(${2 * x - chip.x} ${2 * y - chip.y})`;
  const lines = symbols.join("").length > 5 ? halves(symbols) : [symbols.join("")].filter(Boolean);
  return {
    under: [
      closed && svg("rect", { class: "lid", ...oblong(slot, -1) }),
      closed && svg("path", { class: "lid-cross", d: `M${x - 13} ${y - 13}l26 26m0 -26l-26 26` }),
      claimant !== null && svg("rect", { class: "claim", "data-seat": claimant, ...oblong(slot, -1) }),
      stone && svg("ellipse", { class: "stone", cx: x, cy: y, rx: 27, ry: 22, fill: "url(#seed-5)" }),
    ],
    over: [
      marked && svg("path", { class: "mark", d: "M0 -11L9 0L0 11L-9 0Z", transform: corner }),
      ...lines.map((line, index) =>
        svg("text", { class: "symbols", x, y: y + (index - (lines.length - 1) / 2) * 19 }, line),
      ),
    ],
  };
}

/** @param {string[]} symbols */
function halves(symbols) {
  const middle = Math.ceil(symbols.length / 2);
  return [symbols.slice(0, middle), symbols.slice(middle)].map((half) => half.join("")).filter(Boolean);
}

/** @type {Record<string, Point | undefined>} */
const ARROW_KEYS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * The index of the point that an arrow key leads to, or `null` if it is another key.
 * @param {Point[]} points
 * @param {number} from
 * @param {string} key
 */
export function neighbour(points, from, key) {
  const way = ARROW_KEYS[key];
  if (!way) return null;
  const costs = points.map(({ x, y }) => {
    const [dx, dy] = [x - points[from].x, y - points[from].y];
    const [ahead, aside] = [dx * way.x + dy * way.y, Math.abs(dx * way.y - dy * way.x)];
    return ahead > 1 ? ahead + 2 * aside : Infinity;
  });
  const least = Math.min(...costs);
  return least === Infinity ? from : costs.indexOf(least);
}
