// Any board, drawn to fit its element. It knows what the core says of a position, and no rule.

import { el, fill, set } from "../dom.js";
import { Drawing } from "./drawing.js";
import { CELL, extent } from "./layout.js";
import { carve, providePaints } from "./wood.js";

/** @import { Choice, Frame, Position } from "../types.js" */

/**
 * @typedef {object} Marks
 * @property {(number | null)[]} [legal] The pits that can be played.
 * @property {number | null | undefined} [hint] A pit to draw the eye to.
 * @property {number[]} [named] The pits that a text beside the board speaks of.
 * @property {string | null | undefined} [way] The name of the way to draw the eye to.
 * @property {number | null | undefined} [last] The pit that was played last.
 * @property {Choice | undefined} [preview] A move whose landing and captures are shown.
 * @property {Choice[]} [described] Moves whose effects a screen reader gives with their pits.
 * @property {Choice[]} [ways] The ways to sow one pit, to choose between.
 */

/**
 * @typedef {object} Listeners
 * @property {(pit: number, event: MouseEvent | KeyboardEvent) => void} [onPit] A pit is pressed.
 * @property {(pit: number | null) => void} [onPoint] The pointer or the focus is on a pit, or has left it.
 * @property {(way: Choice) => void} [onWay]
 * @property {(way: Choice | null) => void} [onPointAtWay]
 */

/** In pixels a cell. A small board has larger writing, and one that would be smaller still scrolls. */
const [SMALLEST, SMALL, LARGEST] = [24, 64, 140];
/** A board turns upright only if that makes it this much larger. */
const GAIN_TO_TURN = 1.15;

export class Board {
  #stack = el("div", { class: "board-stack" });
  element = el("div", { class: "board" }, el("div", { class: "board-room" }, this.#stack));
  #listeners;
  /** @type {Position | undefined} */
  #position;
  /** @type {Marks} */
  #marks = {};
  /** @type {Drawing | undefined} */
  #drawing;

  /** @param {Listeners} [listeners] */
  constructor(listeners = {}) {
    this.#listeners = listeners;
    providePaints();
    new ResizeObserver(() => this.#position && this.#fit(this.#position).show(this.#position, 0)).observe(this.element);
  }

  /** The position as it is now drawn, which may be in mid-move. */
  get position() {
    return this.#position;
  }

  /**
   * @param {Position} position
   * @param {number} [time] The milliseconds that seeds take to get there.
   */
  show(position, time = 0) {
    const before = this.#drawing;
    this.#position = position;
    const drawing = this.#fit(position);
    drawing.show(position, drawing === before ? time : 0);
  }

  /**
   * Goes on to the next frame of a move.
   * @param {Frame} frame
   * @param {number} time
   */
  step(frame, time) {
    if (!this.#position) return;
    const pits = this.#position.pits.map((pit, index) => frame.pits[index] ?? pit);
    this.#position = { ...this.#position, pits, off: frame.off };
    this.#drawing?.show(this.#position, time, frame);
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
    this.#drawing?.mark(marks);
  }

  /** Gives the keyboard to a pit, or else to the one that had it last. @param {number | null} [pit] */
  focus(pit) {
    this.#drawing?.focus(pit);
  }

  /**
   * The drawing, which is made again if the board or the way that it lies has changed.
   * @param {Position} position
   */
  #fit(position) {
    const [least, most] = extent(position);
    const [long, short] = [most.x - least.x + 0.16, most.y - least.y + 0.24];
    this.element.style.setProperty("--shape", String(long / short));
    const { clientWidth: width, clientHeight: height } = this.element;
    const cell = (/** @type {number} */ across, /** @type {number} */ down) =>
      Math.min(width / across, height / down, LARGEST);
    const isUpright = cell(short, long) > GAIN_TO_TURN * cell(long, short);

    const key = JSON.stringify([position.figure, isUpright]);
    if (this.#drawing?.key !== key) {
      const focused = this.#stack.contains(document.activeElement) ? this.#drawing?.stop : undefined;
      this.#drawing = new Drawing(key, position, isUpright, this.#listeners);
      fill(this.#stack, carve(this.#drawing.layout), this.#drawing.element);
      this.#drawing.mark(this.#marks);
      if (focused !== undefined) this.#drawing.focus(focused);
    }
    const { box } = this.#drawing.layout;
    const fitting = cell(box.width / CELL, box.height / CELL);
    const scale = Math.max(fitting, SMALLEST) / CELL;
    set(this.element, {
      "data-upright": isUpright,
      "data-squat": long < 2 * short,
      "data-small": fitting < SMALL,
      "data-scrolls": fitting < SMALLEST,
    });
    Object.assign(this.#stack.style, { width: `${box.width * scale}px`, height: `${box.height * scale}px` });
    return this.#drawing;
  }
}
