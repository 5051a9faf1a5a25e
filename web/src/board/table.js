// A board with its players and its prompt: where a person chooses a move, and watches one.

import { announce, capitalised, el, fill, prose, set } from "../dom.js";
import { ask } from "../engine.js";
import { beat, movesSmoothly, settings } from "../settings.js";
import { Board } from "./board.js";
import { plates } from "./plates.js";
import { woodOf } from "./wood.js";

/** @import { Choice, Move, View } from "../types.js" */

/**
 * @typedef {object} Listeners
 * @property {(name: string) => void} [onMove] A legal move is chosen.
 * @property {(pit: number) => boolean} [onPit] Hears first of a pit that is pressed, and may return true to deal with it.
 */

/** A move of more frames than this is shown faster, so that it takes little longer. */
const UNHURRIED_FRAMES = 50;

export class Table {
  #players = el("ul", { class: "players", "aria-label": "Players" });
  #legend = el("ul", { class: "legend", "aria-label": "Signs on the board" });
  #headline = el("p", { class: "headline" });
  #buttons = el("div", { class: "choices" });
  #detail = el("p", { class: "detail" });
  #listeners;
  /** @type {View | undefined} */
  #view;
  #canMove = false;
  #mayPreview = true;
  /** @type {Choice[]} The ways to sow the pit that was pressed. */
  #ways = [];
  /** @type {{name: string | null, pit: number | null} | undefined} */
  #hint;
  /** @type {Choice | undefined} */
  #traced;
  /** @type {number[]} */
  #named = [];
  /** What the prompt goes back to after a preview. */
  #said = { text: "", tone: "" };
  /** @type {AbortController | undefined} Aborts to skip the move that is being shown. */
  #showing;

  /** @param {Listeners} [listeners] */
  constructor(listeners = {}) {
    this.#listeners = listeners;
    this.board = new Board({
      onPit: (pit, event) => this.#press(pit, event),
      onPoint: (pit) => this.#point(pit),
      onWay: (way) => this.#choose(way),
      onPointAtWay: (way) => this.#preview(way ?? undefined),
    });
    this.element = el(
      "div",
      { class: "table", onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && this.#cancel() },
      this.#players,
      this.board.element,
      this.#legend,
      el("div", { class: "prompt" }, el("div", { class: "prompt-line" }, this.#headline, this.#buttons), this.#detail),
    );
    // Before the pit hears of it, so that the click which skips a move never plays another.
    this.board.element.addEventListener("click", (event) => this.skip() && event.stopPropagation(), { capture: true });
  }

  /**
   * @param {View} view
   * @param {{canMove?: boolean, headline?: string | undefined, glide?: boolean, preview?: boolean, named?: number[]}} [how]
   *   With `glide`, seeds fly to their places. Without `preview`, no move is given away. The `named` pits are tinted.
   */
  show(view, { canMove = false, headline = turn(view), glide = false, preview = true, named = [] } = {}) {
    this.skip();
    this.#showing = undefined;
    this.#view = view;
    this.#canMove = canMove && view.mover !== null;
    this.#mayPreview = preview;
    this.#named = named;
    this.#ways = [];
    this.#hint = this.#traced = undefined;
    this.board.show(view.board, glide && movesSmoothly() ? 2.4 * beat() : 0);
    fill(this.#players, plates(view, view.board));
    fill(
      this.#legend,
      view.board.legend.map(({ marker, seat, text }) => el("li", { "data-marker": marker, "data-seat": seat }, text)),
    );
    const state = view.result ? "over" : this.#canMove ? "choosing" : "waiting";
    set(this.element, { "data-state": state, "data-moves": view.log.length, "data-wood": woodOf(view.title) });
    fill(this.#headline, headline);
    this.#said = { text: (canMove && view.advice) || (view.log.at(-1)?.story ?? ""), tone: "" };
    this.#offer();
  }

  /**
   * Shows a move seed by seed, and then the view after it. Resolves to false if `show` came between.
   * @param {Move} move
   */
  async play({ frames, view }) {
    this.skip();
    const showing = (this.#showing = new AbortController());
    const played = view.log.at(-1);
    this.#canMove = false;
    this.board.mark({ last: played?.pit });
    set(this.element, { "data-state": "sowing" });
    if (played) fill(this.#headline, `${view.board.names[played.mover]} plays ${played.name}`);
    this.#setButtons([el("button", { class: "quiet", onclick: () => this.skip() }, "Skip")]);
    for (const [index, frame] of frames.entries()) {
      const hurry = Math.max(0.08, Math.min(1, UNHURRIED_FRAMES / frames.length, (2 * UNHURRIED_FRAMES) / (index + 1)));
      const time = beat() * frame.beats * (index < 8 ? 1 : hurry);
      if (time === 0 || showing.signal.aborted || document.hidden) break;
      this.board.step(frame, movesSmoothly() ? time : 0);
      fill(this.#players, plates(this.#view ?? view, this.board.position ?? view.board));
      fill(set(this.#detail, { "data-tone": null }), frame.caption);
      await pause(time, showing.signal);
    }
    if (this.#showing !== showing) return false;
    this.show(view, { glide: !showing.signal.aborted });
    announce([played?.story, scores(view), view.result?.text].filter(Boolean).join(" "));
    return true;
  }

  /** Jumps to the end of the move that is being shown, and says if there was one. */
  skip() {
    this.#showing?.abort();
    return this.#showing !== undefined;
  }

  /**
   * Puts a line under the board, and speaks it.
   * @param {string} text
   * @param {"" | "good" | "bad"} [tone]
   */
  say(text, tone = "") {
    this.#said = { text, tone };
    this.#preview();
    announce(text);
  }

  /**
   * Draws the eye to a move, or to a pit.
   * @param {string | null} name
   * @param {number | null} [pit]
   */
  hint(name, pit = this.#view?.choices.find((choice) => choice.name === name)?.pit ?? null) {
    this.#hint = { name, pit };
    this.#offer();
  }

  /**
   * Keeps a move's landing and captures on the board.
   * @param {string} name
   */
  trace(name) {
    this.#traced = this.#view?.choices.find((choice) => choice.name === name);
    this.#preview();
  }

  /**
   * Says why the core refuses a move.
   * @param {string} move
   */
  async refuse(move) {
    const view = this.#view;
    /** @type {string} */
    const why = await ask({ ask: "why_not", game: view?.game, move }).catch((error) => error.message);
    if (view === this.#view) this.say(why, "bad");
  }

  /** @param {number | null} pit */
  #choicesAt(pit) {
    return this.#canMove ? (this.#view?.choices.filter((choice) => choice.pit === pit) ?? []) : [];
  }

  /**
   * @param {number} pit
   * @param {Event} event
   */
  #press(pit, event) {
    if (this.skip() || !this.#canMove || !this.#view || this.#listeners.onPit?.(pit)) return;
    const choices = this.#choicesAt(pit);
    if (choices.length === 1) return this.#choose(choices[0]);
    this.#ways = this.#ways[0]?.pit === pit ? [] : choices;
    this.#offer();
    if (choices.length === 0) void this.refuse(this.#view.board.labels[pit].move);
    else if (event instanceof KeyboardEvent) this.#buttons.querySelector("button")?.focus();
  }

  /** @param {Choice} choice */
  #choose(choice) {
    if (!this.#canMove) return;
    if (this.#buttons.contains(document.activeElement)) this.board.focus(choice.pit);
    this.#listeners.onMove?.(choice.name);
  }

  #cancel() {
    if (this.skip() || this.#ways.length === 0) return;
    this.board.focus(this.#ways[0].pit);
    this.#ways = [];
    this.#offer();
  }

  /** @param {number | null} pit */
  #point(pit) {
    const choices = pit === null ? [] : this.#choicesAt(pit);
    this.#preview(choices.length === 1 ? choices[0] : undefined);
  }

  /** Gives a button to each move that a pit alone does not name. */
  #offer() {
    const button = (/** @type {Choice} */ choice) => {
      const [enter, leave] = [() => this.#preview(choice), () => this.#preview()];
      const listeners = {
        onclick: () => this.#choose(choice),
        onpointerenter: enter,
        onfocus: enter,
        onpointerleave: leave,
        onblur: leave,
      };
      const marks = {
        class: "choice",
        "data-move": choice.name,
        "data-hint": choice.name === this.#hint?.name,
        "aria-description": this.#previews && choice.effect,
      };
      return el("button", { ...marks, ...listeners }, choice.pit === null ? capitalised(choice.name) : choice.name);
    };
    this.#setButtons([...this.#ways, ...this.#choicesAt(null)].map(button));
    this.#preview();
  }

  /** @param {HTMLElement[]} buttons */
  #setButtons(buttons) {
    // The keyboard is not left on a button that is about to go.
    if (this.#buttons.contains(document.activeElement)) this.board.focus();
    fill(this.#buttons, buttons);
  }

  get #previews() {
    return settings.previews && this.#mayPreview;
  }

  /** @param {Choice} [pointed] */
  #preview(pointed) {
    if (!this.#view || this.#showing) return;
    const preview = this.#previews ? pointed : undefined;
    const choices = this.#canMove ? this.#view.choices : [];
    this.board.mark({
      legal: choices.map((choice) => choice.pit),
      described: this.#previews ? choices : [],
      preview: preview ?? this.#traced,
      ways: this.#ways,
      hint: this.#hint?.pit,
      named: this.#named,
      way: this.#hint?.name,
      last: this.#view.log.at(-1)?.pit,
    });
    const idle = this.#ways.length > 0 ? { text: "Which way do you sow?", tone: "" } : this.#said;
    const { text, tone } = preview ? { text: `${preview.name}: ${preview.effect}`, tone: "preview" } : idle;
    fill(set(this.#detail, { "data-tone": tone }), prose(text));
  }
}

/**
 * Whose turn it is, or how the game ended.
 * @param {View} view
 */
export function turn({ board, mover, question, result }) {
  if (mover === null) return result?.text ?? "";
  return question ? `${board.names[mover]}: ${question}` : `${board.names[mover]} to move`;
}

/** @param {View} view */
export function scores({ board }) {
  return board.has_scores
    ? `${board.names.map((name, seat) => `${name} has ${board.off.scores[seat]}`).join(", ")}.`
    : "";
}

/**
 * Waits so many milliseconds, or until the signal aborts.
 * @param {number} time
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function pause(time, signal) {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, signal.aborted ? 0 : time);
    signal.addEventListener("abort", done);
  });
}
