// The carved board itself. It is slow to paint and never changes, so it has a layer of its own.

import { svg } from "../dom.js";
import { oblong, viewBox } from "./layout.js";
import { seedPaints } from "./seeds.js";

/** @import { Layout } from "./layout.js" */

/**
 * @param {string} id
 * @param {SVGElement[]} steps
 */
function filter(id, ...steps) {
  const region = { x: "-15%", y: "-15%", width: "130%", height: "135%" };
  return svg("filter", { id, ...region, "color-interpolation-filters": "sRGB" }, steps);
}

/**
 * Shade or light along the inside of a shape's edge.
 * @param {string} result
 * @param {{dx?: number, dy: number, blur: number, colour: string, opacity: number}} light
 */
function inside(result, { dx = 0, dy, blur, colour, opacity }) {
  return [
    svg("feOffset", { in: "SourceAlpha", dx, dy }),
    svg("feGaussianBlur", { stdDeviation: blur, result: "moved" }),
    svg("feFlood", { "flood-color": colour, "flood-opacity": opacity }),
    svg("feComposite", { in2: "moved", operator: "out" }),
    svg("feComposite", { in2: "SourceAlpha", operator: "in", result }),
  ];
}

/** @param {string[]} layers */
function merged(...layers) {
  return svg(
    "feMerge",
    {},
    layers.map((layer) => svg("feMergeNode", { in: layer })),
  );
}

/**
 * Dark streaks, as noise that is stretched along the board.
 * @param {string} result
 * @param {number[]} frequency
 * @param {number} strength
 */
function streaks(result, frequency, strength) {
  const values = `0 0 0 0 0.24  0 0 0 0 0.1  0 0 0 0 0.02  ${strength} 0 0 0 ${-strength * 0.42}`;
  return [
    svg("feTurbulence", { type: "fractalNoise", baseFrequency: frequency.join(" "), numOctaves: 3, seed: 11 }),
    svg("feColorMatrix", { values }),
    svg("feComposite", { in2: "SourceAlpha", operator: "in", result }),
  ];
}

/** @param {boolean} isUpright */
function plank(isUpright) {
  const along = (/** @type {number[]} */ pair) => (isUpright ? pair.toReversed() : pair);
  return filter(
    isUpright ? "plank-upright" : "plank",
    ...streaks("figure", along([0.0016, 0.028]), 0.95),
    ...streaks("pores", along([0.012, 0.55]), 0.55),
    ...inside("bevel", { dx: 1, dy: 3, blur: 1.6, colour: "#ffe9c4", opacity: 0.6 }),
    ...inside("wear", { dy: -3, blur: 7, colour: "#2a1204", opacity: 0.55 }),
    merged("SourceGraphic", "figure", "pores", "wear", "bevel"),
  );
}

/** The paints and filters that all boards share. */
function definitions() {
  const carved = filter(
    "carved",
    svg(
      "feComponentTransfer",
      { in: "SourceGraphic", result: "floor" },
      svg("feFuncA", { type: "linear", slope: 0.62 }),
    ),
    ...inside("shade", { dx: 2, dy: 9, blur: 6.5, colour: "#120600", opacity: 0.92 }),
    ...inside("glow", { dx: -1, dy: -6, blur: 4.5, colour: "#f2b878", opacity: 0.3 }),
    svg("feOffset", { in: "SourceAlpha", dx: 0.4, dy: 1.8 }),
    svg("feGaussianBlur", { stdDeviation: 0.7, result: "below" }),
    svg("feFlood", { "flood-color": "#ffe6bd", "flood-opacity": 0.6 }),
    svg("feComposite", { in2: "below", operator: "in" }),
    svg("feComposite", { in2: "SourceAlpha", operator: "out", result: "lip" }),
    merged("lip", "floor", "glow", "shade"),
  );
  const polish = svg(
    "linearGradient",
    { id: "polish", x2: 0.35, y2: 1 },
    svg("stop", { offset: 0, "stop-color": "#ffdca6", "stop-opacity": 0.2 }),
    svg("stop", { offset: 1, "stop-color": "#5a2406", "stop-opacity": 0.14 }),
  );
  const all = svg("defs", {}, plank(false), plank(true), carved, polish, seedPaints());
  return svg("svg", { id: "board-paints", "aria-hidden": "true" }, all);
}

export function providePaints() {
  if (!document.getElementById("board-paints")) document.body.append(definitions());
}

/**
 * The board's shape from above. A store that lies beside it is a bowl of its own.
 * @param {Layout} layout
 */
function silhouette({ outlines, transform, slots }) {
  const stores = [...slots].filter(([place]) => place.startsWith("store"));
  return [
    ...stores.map(([, store]) => svg("rect", oblong(store, 11))),
    svg("path", { d: outlines.join(""), transform }),
  ];
}

/**
 * The uncarved board: its edge, and then its face.
 * @param {Layout} layout
 * @param {string} [filter]
 */
export function slab(layout, filter) {
  const polish = svg("path", { d: layout.outlines.join(""), transform: layout.transform, fill: "url(#polish)" });
  const face = [svg("g", { class: "wood-face" }, silhouette(layout)), polish];
  return [
    svg("g", { class: "wood-edge", transform: "translate(0 9)" }, silhouette(layout)),
    svg("g", { filter }, face),
  ];
}

/**
 * The value of `data-wood` for a game, which is the same wherever the game is drawn.
 * @param {string} title
 */
export function woodOf(title) {
  return [...title].reduce((sum, letter) => sum + letter.charCodeAt(0), 1) % 4;
}

/** @param {Layout} layout */
export function carve(layout) {
  const { slots, dividers, arrows, isUpright } = layout;
  return svg(
    "svg",
    { class: "board-wood", viewBox: viewBox(layout), "aria-hidden": "true" },
    slab(layout, `url(#${isUpright ? "plank-upright" : "plank"})`),
    svg(
      "g",
      { class: "wood-floor", filter: "url(#carved)" },
      [...slots.values()].map((it) => svg("rect", oblong(it))),
    ),
    svg(
      "g",
      { class: "engraved" },
      dividers.map(([from, to]) => svg("path", { d: `M${from.x} ${from.y}L${to.x} ${to.y}` })),
      arrows.map(({ x, y, angle }) =>
        svg("path", { d: "M-2 -4.5L2.5 0L-2 4.5", transform: `translate(${x} ${y}) rotate(${angle})` }),
      ),
    ),
  );
}
