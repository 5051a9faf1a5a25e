// A small still picture of a board, cheap enough to draw by the hundred.

import { svg } from "../dom.js";
import { layOut, oblong, viewBox } from "./layout.js";
import { restingPlaces } from "./seeds.js";
import { providePaints, slab } from "./wood.js";

/** @param {import("../types.js").Position} position */
export function sketch(position) {
  providePaints();
  const layout = layOut(position, false);
  const counts = [
    ...position.pits.map((pit) => pit.seeds),
    ...position.figure.stores.map(({ seat }) => position.off.scores[seat]),
  ];
  const dots = [...layout.slots.values()].flatMap((slot, index) =>
    restingPlaces(slot, index)
      .slice(0, Math.max(0, Math.min(counts[index], 12)))
      .map(({ x, y }) => `M${Math.round(slot.x + x)} ${Math.round(slot.y + y)}h0`),
  );
  const tone = (/** @type {number} */ tone) => dots.filter((_, index) => index % 3 === tone).join("");
  return svg(
    "svg",
    { class: "sketch", viewBox: viewBox(layout), "aria-hidden": "true" },
    slab(layout),
    svg(
      "g",
      { class: "sketch-slots" },
      [...layout.slots.values()].map((slot) => svg("rect", oblong(slot))),
    ),
    svg(
      "g",
      { class: "sketch-seeds" },
      [0, 1, 2].map((index) => svg("path", { d: tone(index) })),
    ),
  );
}
