// How the game stood after each move.

import { el, fill, set, svg } from "../dom.js";

/** @import { Reviewed } from "./index.js" */

const [WIDTH, HEIGHT, MARGIN] = [320, 120, 7];
/** A game that is always close is not drawn as a storm. */
const SMALLEST_SCALE = 4;

export class Graph {
  #plot = svg("g");
  #cursor = svg("path", { class: "graph-cursor" });
  #ends = [el("span"), el("span")];
  #picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" }, this.#plot, this.#cursor);
  element = el("figure", { class: "graph" }, this.#ends[0], this.#picture, this.#ends[1]);
  #length;

  /**
   * @param {number} length The moves of the game.
   * @param {(index: number) => void} onPick
   */
  constructor(length, onPick) {
    this.#length = Math.max(1, length);
    const pick = (/** @type {MouseEvent} */ { clientX }) => {
      const { left, width } = this.#picture.getBoundingClientRect();
      onPick(Math.round(((((clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN)) * this.#length));
    };
    set(this.#picture, { onclick: pick });
  }

  /** @param {number} index */
  #across(index) {
    return MARGIN + ((WIDTH - 2 * MARGIN) * index) / this.#length;
  }

  /** @param {number} index */
  point(index) {
    set(this.#cursor, { d: `M${this.#across(index)} 0V${HEIGHT}` });
  }

  /**
   * Two players share one line, which rises as `near` does better. More have a line each.
   * @param {Reviewed[]} moves
   * @param {string[]} names
   * @param {number} near
   */
  show(moves, names, near) {
    const isDuel = names.length === 2;
    const scale = Math.max(
      SMALLEST_SCALE,
      ...moves.map(({ played }) => (played.outright ? 0 : Math.abs(played.value))),
    );
    const spot = (/** @type {Reviewed} */ { index, mover, played }) => {
      const share =
        (played.outright ? Math.sign(played.value) : played.value / scale) * (isDuel && mover !== near ? -1 : 1);
      return { x: this.#across(index), y: HEIGHT / 2 - share * (HEIGHT / 2 - MARGIN) };
    };
    const path = (/** @type {Reviewed[]} */ moves) =>
      moves
        .map(spot)
        .map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`)
        .join(" ");
    const area = (/** @type {number} */ seat, /** @type {(...values: number[]) => number} */ side) => {
      const points = `${MARGIN},${HEIGHT / 2} ${path(moves)} ${this.#across(moves.length - 1)},${HEIGHT / 2}`;
      // An inner picture cuts off what lies outside it.
      const half = {
        y: side(0, HEIGHT / 2),
        width: WIDTH,
        height: HEIGHT / 2,
        viewBox: `0 ${side(0, HEIGHT / 2)} ${WIDTH} ${HEIGHT / 2}`,
      };
      return svg("svg", half, svg("polygon", { class: "graph-area", "data-seat": seat, points }));
    };
    const lines = isDuel
      ? [area(near, Math.min), area(1 - near, Math.max), svg("polyline", { class: "graph-line", points: path(moves) })]
      : names.map((_, seat) =>
          svg("polyline", {
            class: "graph-line",
            "data-seat": seat,
            points: path(moves.filter((move) => move.mover === seat)),
          }),
        );
    const lapses = moves.filter((move) => move.lapse);
    const dot = (/** @type {Reviewed} */ move) =>
      svg("circle", { class: "graph-lapse", "data-seat": move.mover, cx: spot(move).x, cy: spot(move).y, r: 3.2 });
    fill(this.#plot, svg("path", { class: "graph-level", d: `M0 ${HEIGHT / 2}H${WIDTH}` }), lines, lapses.map(dot));
    const [above, below] = isDuel ? [`${names[near]} ahead`, `${names[1 - near]} ahead`] : ["Better", "Worse"];
    fill(this.#ends[0], `${above}, up to ${scale}`);
    fill(this.#ends[1], below);
    set(this.#picture, {
      "aria-label": `A graph of the first ${moves.length} moves, of which ${lapses.length} lost ground.`,
    });
  }
}
