// All that lies on the wood, for one figure lying one way.

import { fill, set, svg } from "../dom.js";
import { layOut, oblong, viewBox } from "./layout.js";
import { Chip, describe, markers, neighbour } from "./pits.js";
import { Seeds } from "./seeds.js";

/** @import { Choice, Frame, Place, Position } from "../types.js" */
/** @import { Listeners, Marks } from "./board.js" */
/** @import { Slot } from "./layout.js" */

export class Drawing {
  /** The pit at which the Tab key stops. */
  stop = 0;
  #under = svg("g");
  #over = svg("g");
  #marks = svg("g");
  #ways = svg("g");
  #hand = new Chip({ x: 30, y: -26 }, 0.9);
  #palm = svg("g", { class: "hand" }, svg("circle", { r: 36 }), this.#hand.element);
  #spot = svg("rect", { class: "spot" });

  /**
   * @param {string} key
   * @param {Position} position
   * @param {boolean} isUpright
   * @param {Listeners} listeners
   */
  constructor(key, position, isUpright, listeners) {
    this.key = key;
    this.listeners = listeners;
    this.layout = layOut(position, isUpright);
    const { slots, labels, seats, showsNames } = this.layout;
    this.pits = position.pits.map((_, pit) => this.#slot(`pit:${pit}`));
    this.seeds = new Seeds(this.layout);
    this.chips = new Map(
      [...slots].map(([place, { chip }]) => [place, new Chip(chip, place.startsWith("store") ? 1.3 : 1)]),
    );
    this.labels = labels.map((at) => svg("text", { class: "label", ...at }));
    this.names = (showsNames ? seats : []).map(({ x, y, angle }, seat) =>
      svg("text", { class: "seat-name", "data-seat": seat, transform: `translate(${x} ${y}) rotate(${angle})` }),
    );
    this.buttons = this.pits.map((slot, pit) => this.#button(slot, pit));
    const picture = (/** @type {(Element | Element[])[]} */ ...parts) =>
      svg("g", { class: "picture", "aria-hidden": "true" }, ...parts);
    this.element = svg(
      "svg",
      {
        class: "board-top",
        viewBox: viewBox(this.layout),
        role: "group",
        "aria-label": "The board. Arrow keys move round it.",
      },
      picture(this.labels, this.names, this.#under),
      this.buttons,
      picture(
        this.#spot,
        this.#marks,
        this.seeds.element,
        this.#over,
        [...this.chips.values()].map((chip) => chip.element),
        this.#palm,
        this.#ways,
      ),
    );
  }

  /** @param {Place} place */
  #slot(place) {
    return /** @type {Slot} */ (this.layout.slots.get(place));
  }

  /**
   * @param {Slot} slot
   * @param {number} pit
   */
  #button(slot, pit) {
    const { onPit, onPoint } = this.listeners;
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const next = neighbour(this.pits, pit, event.key);
      if (next !== null) this.focus(next);
      else if (event.key !== "Enter" && event.key !== " ") return;
      else if (!event.repeat) onPit?.(pit, event);
      event.preventDefault();
    };
    const listeners = onPit && {
      onclick: (/** @type {MouseEvent} */ event) => onPit(pit, event),
      onkeydown,
      onpointerenter: () => onPoint?.(pit),
      onpointerleave: () => onPoint?.(null),
    };
    const button = svg(
      "g",
      { class: "pit", "data-pit": pit, role: onPit ? "button" : "img", ...listeners },
      svg("rect", { class: "pit-reach", ...oblong(slot, 10), rx: 24 }),
      svg("rect", { class: "pit-ring", ...oblong(slot, 2) }),
    );
    return onPit
      ? set(button, {
          onfocus: () => button.matches(":focus-visible") && onPoint?.(pit),
          onblur: () => onPoint?.(null),
        })
      : button;
  }

  /** @param {number | null} [pit] */
  focus(pit) {
    this.#stopAt(Math.min(pit ?? this.stop, this.buttons.length - 1));
    this.buttons[this.stop].focus({ preventScroll: true });
  }

  /** @param {number} pit */
  #stopAt(pit) {
    this.stop = pit;
    if (this.listeners.onPit)
      this.buttons.forEach((button, index) => set(button, { tabindex: index === pit ? 0 : -1 }));
  }

  /**
   * @param {Position} position
   * @param {number} time
   * @param {Frame} [frame]
   */
  show(position, time, frame) {
    const { pits, off, labels, names } = position;
    /** @type {Map<Place, number>} */
    const counts = new Map(pits.map((pit, index) => [`pit:${index}`, pit.seeds]));
    off.scores.forEach((score, seat) => counts.set(`store:${seat}`, Math.max(0, score)));
    off.reserves.forEach((reserve, seat) => counts.set(`reserve:${seat}`, reserve));
    counts.set("hand", off.hand);
    const spot = frame && this.layout.slots.get(frame.spot);
    this.seeds.settle(counts, time, spot?.hand);

    const { x, y } = this.seeds.hand;
    const follows = this.#palm.hasAttribute("data-holds");
    Object.assign(this.#palm.style, {
      transform: `translate(${x}px, ${y}px)`,
      transitionDuration: `${follows ? time * 0.9 : 0}ms`,
    });
    set(this.#palm, { "data-holds": off.hand > 0 });
    this.#hand.show(off.hand, null);
    set(this.#spot, { ...(spot && oblong(spot, 2)), "data-kind": spot && (frame.is_capture ? "capture" : "drop") });

    pits.forEach((pit, index) => {
      const chip = this.chips.get(`pit:${index}`);
      chip?.show(pit.seeds, pit.claimant ?? pit.owner);
      if (chip) set(chip.element, { visibility: pit.closed && pit.seeds === 0 && "hidden" });
    });
    off.scores.forEach((score, seat) => this.chips.get(`store:${seat}`)?.show(score, seat));
    const all = pits.map((pit, index) => markers(this.pits[index], pit));
    fill(
      this.#under,
      all.flatMap((it) => it.under),
    );
    fill(
      this.#over,
      all.flatMap((it) => it.over),
    );
    // A screen reader hears of a move once, and not seed by seed.
    if (frame) return;
    this.buttons.forEach((button, pit) => set(button, { "aria-label": describe(position, pit) }));
    this.labels.forEach((label, pit) => fill(label, labels[pit].label));
    this.names.forEach((name, seat) => fill(name, names[seat].slice(0, 28)));
  }

  /** @param {Marks} marks */
  mark({ legal, hint, named = [], way: hinted, last, preview, described = [], ways = [] }) {
    this.buttons.forEach((button, pit) => {
      const isLegal = legal?.includes(pit);
      const isChosen = pit === (ways[0]?.pit ?? preview?.pit);
      const effects = described.filter((choice) => choice.pit === pit).map(({ name, effect }) => `${name}: ${effect}`);
      set(button, { "aria-disabled": isLegal === false && "true", "aria-description": effects.join(" ") || null });
      set(button, {
        "data-legal": isLegal,
        "data-hint": pit === hint,
        "data-last": pit === last,
        "data-chosen": isChosen,
      });
    });
    const focused = this.buttons.findIndex((button) => button === document.activeElement);
    this.#stopAt(focused >= 0 ? focused : (hint ?? legal?.find((pit) => pit !== null) ?? this.stop));

    const ring = (/** @type {Place | null} */ place, /** @type {string} */ kind, margin = 2) => {
      const slot = this.layout.slots.get(place ?? "");
      return slot && svg("rect", { class: kind, ...oblong(slot, margin) });
    };
    fill(
      this.#marks,
      named.map((pit) => pit !== hint && ring(`pit:${pit}`, "named", -4)),
      preview && [
        ...preview.captures.map((pit) => ring(`pit:${pit}`, "capture")),
        ring(preview.landing, "landing", -4),
      ],
    );
    const names = ways.map((way) => way.name).join();
    if (this.#ways.dataset.names !== names)
      fill(
        set(this.#ways, { "data-names": names }),
        ways.map((way) => this.#arrow(way, ways)),
      );
    for (const arrow of this.#ways.children) set(arrow, { "data-hint": arrow.getAttribute("data-move") === hinted });
  }

  /**
   * A button beside a pit that points the way that its seeds would go.
   * @param {Choice} way
   * @param {Choice[]} ways
   */
  #arrow(way, ways) {
    const [from, to] = [this.#slot(`pit:${way.pit}`), this.layout.slots.get(way.towards ?? "")];
    if (!to || ways.some((other) => other !== way && other.towards === way.towards)) return null;
    const { onWay, onPointAtWay } = this.listeners;
    const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    return svg(
      "g",
      {
        class: "way",
        "data-move": way.name,
        transform: `translate(${from.x} ${from.y}) rotate(${angle}) translate(66 0)`,
        onclick: () => onWay?.(way),
        onpointerenter: () => onPointAtWay?.(way),
        onpointerleave: () => onPointAtWay?.(null),
      },
      svg("circle", { class: "way-reach", r: 42 }),
      svg("circle", { r: 26 }),
      svg("path", { d: "M-11 0H11M2 -9L11 0L2 9" }),
    );
  }
}
