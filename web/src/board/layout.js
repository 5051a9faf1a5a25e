// Where each thing on a board is drawn: the core's figure, scaled, and upright if need be.

/** @import { Place, Point, Position } from "../types.js" */

/** The length of a cell. */
export const CELL = 100;
const MARGIN = 8;
/** A narrow board that stands upright has width to spare, so its rows move apart by this much. */
const SPREAD = 1.3;
const NARROW = 2.2;

/** A pit or a store. @typedef {Point & {width: number, height: number, chip: Point, hand: Point}} Slot */
/** @typedef {ReturnType<typeof layOut>} Layout */

/**
 * The part of the figure that is shown. Two players are told apart without their names on it.
 * @param {Position} position
 * @returns {[Point, Point]}
 */
export function extent({ figure, bounds }) {
  const isPolygon = figure.names.some((name) => name.angle !== 0);
  return isPolygon
    ? [
        { x: 0, y: 0 },
        { x: figure.width, y: figure.height },
      ]
    : bounds;
}

/**
 * Upright is a quarter turn clockwise, which brings the near player's store to the bottom.
 * @param {Position} position
 * @param {boolean} isUpright
 */
export function layOut(position, isUpright) {
  const { figure } = position;
  const [least, most] = extent(position);
  const spread = isUpright && most.x - least.x > NARROW * (most.y - least.y) ? SPREAD : 1;
  const at = (/** @type {Point} */ { x, y }) =>
    isUpright ? { x: -y * spread * CELL, y: x * CELL } : { x: x * CELL, y: y * CELL };
  const turn = isUpright ? 90 : 0;
  const [one, other] = [at(least), at(most)];
  const across = 2 * figure.pit_radius * CELL;

  // The board's thickness shows below it.
  const clear = (/** @type {Point} */ { x, y }) => ({ x, y: y > (one.y + other.y + CELL) / 2 ? y + 9 : y });

  /** @type {Map<Place, Slot>} */
  const slots = new Map();
  const between = (/** @type {Point} */ from, /** @type {Point} */ to, /** @type {number} */ part) =>
    at({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
  figure.pits.forEach(({ centre, badge, label }, pit) => {
    const chip = at({ x: badge.x, y: centre.y + (badge.y - centre.y) / spread });
    // The hand keeps to the side of the labels, where it hides least of the way ahead.
    slots.set(`pit:${pit}`, {
      ...at(centre),
      width: across,
      height: across,
      chip,
      hand: between(centre, label, 1 / spread),
    });
  });
  for (const { seat, centre, width, height, label } of figure.stores) {
    const [wide, high] = isUpright ? [height * spread, width] : [width, height];
    const [chip, hand] = [between(centre, label, 0.92), between(centre, label, -0.45)];
    slots.set(`store:${seat}`, { ...at(centre), width: wide * CELL, height: high * CELL, chip, hand });
  }
  return {
    box: {
      x: Math.min(one.x, other.x) - MARGIN,
      y: Math.min(one.y, other.y) - MARGIN,
      width: Math.abs(one.x - other.x) + 2 * MARGIN,
      height: Math.abs(one.y - other.y) + 3 * MARGIN,
    },
    isUpright,
    outlines: figure.outlines,
    transform: `rotate(${turn}) scale(${CELL} ${spread * CELL})`,
    slots,
    labels: figure.pits.map((pit) => at(pit.label)),
    dividers: figure.dividers.map((ends) => ends.map(at)),
    arrows: figure.arrows.map(({ centre, angle }) => ({ ...at(centre), angle: angle + turn })),
    // Nothing is written upside down.
    seats: figure.names.map(({ centre, angle }) => ({
      ...clear(at(centre)),
      angle: ((angle + turn + 270) % 180) - 90,
    })),
    showsNames: extent(position) !== position.bounds,
  };
}

/**
 * @param {Layout} layout
 * @returns {string}
 */
export function viewBox({ box }) {
  return [box.x, box.y, box.width, box.height].join(" ");
}

/**
 * The attributes of a `rect` that fills a slot, and `extra` all round it.
 * @param {Slot} slot
 */
export function oblong({ x, y, width, height }, extra = 0) {
  const [wide, high] = [width + 2 * extra, height + 2 * extra];
  return { x: x - wide / 2, y: y - high / 2, width: wide, height: high, rx: Math.min(wide, high) / 2 };
}
