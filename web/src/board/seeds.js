// The seeds, each of which keeps its look and its place until it is moved.
//
// They are told only how many lie where. Those that one place loses fly to those that gain.

import { svg } from "../dom.js";

/** @import { Place, Point } from "../types.js" */
/** @import { Layout } from "./layout.js" */
/** @typedef {Point & {element: SVGGElement, scale: number, flight?: Animation}} Seed */

/** Each is a seed's colour in the light, and at its edge. */
const TONES = [
  ["#fbf1d9", "#b9a071"],
  ["#c9d3b0", "#6b7d57"],
  ["#f3c466", "#a66d1c"],
  ["#e9dcc0", "#98815a"],
  ["#e08c5e", "#933f22"],
  ["#b4c6c4", "#587273"],
  ["#dcc08a", "#8a6632"],
];
const SEED_RADIUS = 10.5;
/** No two seeds of a layer lie closer, so that a few can be counted by eye. */
const SPACING = 18.5;
/** The ways in which seeds may lie in slots of one size. */
const PATTERNS = 7;
const LAYERS = 4;
/** No more are drawn in one place, or fly at once. */
const MOST = 100;
const HAND = { width: 62, height: 62 };
const LIFTED = 1.16;

export function seedPaints() {
  return TONES.map(([light, dark], tone) =>
    svg(
      "radialGradient",
      { id: `seed-${tone}`, r: 0.62 },
      svg("stop", { offset: 0.25, "stop-color": light }),
      svg("stop", { offset: 1, "stop-color": dark }),
    ),
  );
}

/**
 * A number from 0 to 1 that looks random, and is always the same.
 * @param {number} number
 */
function scatter(number) {
  const wave = Math.sin(number * 12.9898 + 4.1) * 43758.5453;
  return wave - Math.floor(wave);
}

/** @type {Map<string, Point[]>} */
const patterns = new Map();

/**
 * Where seeds come to rest in a slot, from its middle: a layer from the inside out, then the next.
 * @param {{width: number, height: number}} slot
 * @param {number} number Slots with different numbers mostly have different patterns.
 */
export function restingPlaces({ width, height }, number) {
  const key = [width, height, number % PATTERNS].join();
  const layer = (/** @type {unknown} */ _, /** @type {number} */ level) =>
    packed(width, height, level, (number % PATTERNS) + level / LAYERS);
  const places = patterns.get(key) ?? Array.from({ length: LAYERS }, layer).flat().slice(0, MOST);
  patterns.set(key, places);
  return places;
}

/**
 * One layer. Each seed takes the free spot that is nearest the middle, of many that are tried.
 * @param {number} width
 * @param {number} height
 * @param {number} level
 * @param {number} salt
 */
function packed(width, height, level, salt) {
  const narrow = Math.min(width, height) / 2;
  const reach = narrow - SEED_RADIUS - 1.2 * level;
  const isInside = (/** @type {Point} */ { x, y }) =>
    Math.hypot(Math.max(0, Math.abs(x) - width / 2 + narrow), Math.max(0, Math.abs(y) - height / 2 + narrow)) <= reach;
  const remoteness = (/** @type {Point} */ { x, y }) => Math.hypot(x / Math.sqrt(width), y / Math.sqrt(height));
  const spot = (/** @type {unknown} */ _, /** @type {number} */ index) => ({
    x: (scatter(salt + index * 1.31) - 0.5) * width,
    y: (scatter(salt * 3 + index * 2.77) - 0.5) * height,
  });
  // With the first seed off centre, the next few gather round the middle and not round that seed.
  const spots = Array.from({ length: (width * height) / 8 }, spot).filter(
    (it) => isInside(it) && Math.hypot(it.x, it.y) > 8,
  );
  /** @type {Point[]} */
  const places = [];
  for (const { x, y } of spots.sort((one, other) => remoteness(one) - remoteness(other))) {
    if (places.every((place) => Math.hypot(place.x - x, place.y - y) >= SPACING)) places.push({ x, y });
  }
  return places.map(({ x, y }) => ({ x, y: y + 1 - level }));
}

/** @param {Point & {scale: number}} pose */
function transform({ x, y, scale }) {
  return `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) scale(${scale})`;
}

export class Seeds {
  element = svg("g", { class: "seeds", "aria-hidden": "true" });
  /** @type {Map<Place, {count: number, seeds: Seed[], rests: Point[]}>} */
  #heaps = new Map();
  #made = 0;
  #layout;
  #hand;

  /** @param {Layout} layout */
  constructor(layout) {
    const { x, y, width, height } = layout.box;
    this.#layout = layout;
    this.#hand = { x: x + width / 2, y: y + height / 2 };
  }

  /** Where the lifted seeds hover. */
  get hand() {
    return this.#hand;
  }

  /**
   * Moves seeds until each place has its count.
   * @param {Map<Place, number>} counts
   * @param {number} time In milliseconds.
   * @param {Point} [hand] Where the hand goes meanwhile.
   */
  settle(counts, time, hand = this.#hand) {
    const loose = [...counts].flatMap(([place, count]) => this.#take(place, count));
    this.#hand = hand;
    this.#heap("hand").seeds.forEach((seed, index) => this.#move(seed, this.#rest("hand", index), time * 0.9));

    const arrivals = [...counts].flatMap(([place, count]) => {
      const heap = this.#heap(place);
      const gained = Math.min(count - heap.count, MOST);
      heap.count = count;
      return Array.from({ length: Math.max(0, gained) }, () => place);
    });
    const flight = time * (arrivals.length > 1 ? 0.55 : 0.95);
    arrivals.forEach((place, order) => {
      const { seeds, rests } = this.#heap(place);
      const rest = this.#rest(place, seeds.length);
      const seed = loose[order] ?? this.#make({ ...rest, scale: 0 });
      const stays = seeds.length < rests.length;
      if (stays) seeds.push(seed);
      this.element.append(seed.element);
      const delay = (order / Math.max(1, arrivals.length - 1)) * (time * 0.95 - flight);
      this.#move(seed, rest, flight, { delay, stays, rise: 0.3 });
    });
    for (const seed of loose.slice(arrivals.length)) this.#move(seed, { ...seed, scale: 0 }, flight, { stays: false });
  }

  /**
   * The seeds that a place gives up, the topmost first, if it has more than `count`.
   * @param {Place} place
   * @param {number} count
   */
  #take(place, count) {
    const heap = this.#heap(place);
    const taken = heap.seeds.splice(count).reverse();
    while (taken.length < Math.min(heap.count - count, MOST)) taken.push(this.#make(this.#rest(place, count)));
    return taken;
  }

  /** @param {Place} place */
  #heap(place) {
    let heap = this.#heaps.get(place);
    if (!heap) {
      const slot = place === "hand" ? HAND : this.#layout.slots.get(place);
      heap = { count: 0, seeds: [], rests: slot ? restingPlaces(slot, this.#heaps.size) : [] };
      this.#heaps.set(place, heap);
    }
    return heap;
  }

  /**
   * A place with no slot is off the board, where its player sits.
   * @param {Place} place
   * @param {number} index
   */
  #rest(place, index) {
    const { slots, seats } = this.#layout;
    const centre = place === "hand" ? this.#hand : slots.get(place);
    if (!centre) return { ...seats[Number(place.split(":")[1])], scale: 0.6 };
    const { x, y } = this.#heap(place).rests[index] ?? { x: 0, y: 0 };
    return { x: centre.x + x, y: centre.y + y, scale: place === "hand" ? LIFTED : 1 };
  }

  /**
   * @param {Point & {scale: number}} pose
   * @returns {Seed}
   */
  #make({ x, y, scale }) {
    const number = this.#made++;
    const size = { rx: SEED_RADIUS - scatter(number + 0.2), ry: SEED_RADIUS - 1.7 - scatter(number + 0.4) };
    const turn = `rotate(${Math.round(scatter(number + 0.6) * 180)})`;
    const tone = (number * 3 + Math.floor(scatter(number) * 3)) % TONES.length;
    const element = svg(
      "g",
      { class: "seed" },
      svg("ellipse", { class: "seed-shadow", ...size, transform: `translate(0.8 2.2) ${turn}` }),
      svg("ellipse", { ...size, transform: turn, fill: `url(#seed-${tone})` }),
      svg("ellipse", { class: "seed-glint", cx: -2.4, cy: -3.2, rx: 2.8, ry: 1.7 }),
    );
    this.element.append(element);
    return { element, x, y, scale };
  }

  /**
   * @param {Seed} seed
   * @param {Point & {scale: number}} to
   * @param {number} duration
   */
  #move(seed, to, duration, { delay = 0, stays = true, rise = 0 } = {}) {
    const { element, x, y, scale } = seed;
    Object.assign(seed, { x: to.x, y: to.y, scale: to.scale });
    seed.flight?.cancel();
    element.style.transform = transform(to);
    if (duration === 0) {
      if (!stays) element.remove();
      return;
    }
    const top = { x: (x + to.x) / 2, y: (y + to.y) / 2 - 30 * rise, scale: (scale + to.scale) / 2 + rise };
    const poses = [{ x, y, scale }, top, to].map((pose) => ({ transform: transform(pose) }));
    seed.flight = element.animate(poses, { duration, delay, easing: "ease-in-out", fill: "backwards" });
    if (!stays) seed.flight.onfinish = () => element.remove();
  }
}
