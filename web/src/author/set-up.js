// Sets up a position by clicking on the board.

import { Board } from "../board/board.js";
import { announce, el, fill, set } from "../dom.js";
import { problemsOf } from "./parts.js";
import { Latest, author } from "./requests.js";

/** @import { Game } from "../types.js" */
/** @import { Counts, SetUp } from "./requests.js" */

const MOST_SEEDS = 60_000;
/** What a click does to a pit's seeds. @type {Record<string, (seeds: number) => number>} */
const BRUSHES = { "Add one": (seeds) => seeds + 1, "Take one": (seeds) => seeds - 1, Empty: () => 0 };

export class SetUpPanel {
  #board = new Board({ onPit: (pit, event) => this.#paint(pit, event.shiftKey ? "Take one" : this.#brush) });
  #numbers = el("div", { class: "set-up-numbers" });
  #position = el("input", { type: "text", spellcheck: "false", autocapitalize: "off" });
  #fault = el("p", { class: "key-fault", role: "alert" });
  #done = el("button", { class: "primary" }, "Play from here");
  #brush = "Add one";
  /** @type {SetUp | undefined} */
  #shown;
  /** @type {Counts | undefined} Ahead of what is shown, while an answer is awaited. */
  #counts;
  /** @type {Promise<unknown>} */
  #asking = Promise.resolve();
  #game;
  #latest;

  /**
   * @param {Game} game It starts from the position after this.
   * @param {(position?: string) => void} close
   * @param {AbortSignal} signal
   */
  constructor(game, close, signal) {
    this.#game = game;
    this.#latest = new Latest(signal);
    const brush = (/** @type {string} */ name) =>
      el(
        "label",
        {},
        el("input", {
          type: "radio",
          name: "brush",
          checked: name === this.#brush,
          onchange: () => (this.#brush = name),
        }),
        name,
      );
    const clear = () => this.#counts && this.#ask({ ...this.#counts, pits: this.#counts.pits.map(() => 0) });
    this.element = el(
      "div",
      { class: "set-up" },
      el(
        "div",
        { class: "controls" },
        el(
          "div",
          { class: "brushes", role: "radiogroup", "aria-label": "A click on a pit will" },
          Object.keys(BRUSHES).map(brush),
        ),
        el("button", { onclick: clear }, "Empty all"),
      ),
      this.#board.element,
      this.#numbers,
      el("label", { class: "set-up-text" }, "Position", this.#position),
      this.#fault,
      el("div", { class: "controls" }, this.#done, el("button", { class: "quiet", onclick: () => close() }, "Cancel")),
    );
    this.#position.addEventListener("input", () =>
      this.#ask(undefined, { ...this.#game, start: this.#position.value, moves: [] }),
    );
    this.#done.addEventListener("click", async () => {
      await this.#asking;
      if (!this.#done.disabled) close(this.#shown?.position);
    });
    this.#ask();
  }

  /**
   * The rules have changed. What has been set up stays, if it still fits the board.
   * @param {import("../types.js").View} view
   */
  follow({ game, board }) {
    const fits = board.pits.length === this.#counts?.pits.length && board.names.length === this.#counts.scores.length;
    this.#ask(fits ? this.#counts : undefined, game);
  }

  /**
   * @param {number} pit
   * @param {string} brush
   */
  #paint(pit, brush) {
    if (!this.#counts || !this.#shown) return;
    const seeds = Math.min(Math.max(BRUSHES[brush](this.#counts.pits[pit]), 0), MOST_SEEDS);
    announce(`${this.#shown.board.labels[pit].name} has ${seeds}`);
    this.#ask({ ...this.#counts, pits: this.#counts.pits.with(pit, seeds) });
  }

  /**
   * @param {Counts} [counts]
   * @param {Game} [game]
   */
  #ask(counts, game = this.#game) {
    const signal = this.#latest.next();
    this.#counts = counts ?? this.#counts;
    const refuse = (/** @type {string | null} */ fault) => {
      fill(this.#fault, fault);
      this.#done.disabled = fault !== null;
    };
    this.#asking = author("set_up", { game, counts }, { signal }).then(
      (/** @type {SetUp} */ shown) => {
        [this.#game, this.#shown, this.#counts] = [game, shown, shown.counts];
        this.#board.show(shown.board);
        if (document.activeElement !== this.#position) this.#position.value = shown.position;
        if (!counts) this.#showNumbers(shown);
        refuse(shown.fault);
      },
      (error) => signal.aborted || refuse(problemsOf(error)[0].message),
    );
  }

  /** @param {SetUp} shown */
  #showNumbers({ board, counts }) {
    const number = (/** @type {"scores" | "reserves"} */ kind, /** @type {string} */ noun) =>
      board.names.map((name, seat) => {
        const least = kind === "scores" ? -MOST_SEEDS : 0;
        const box = el("input", { type: "number", value: counts[kind][seat], min: least, max: MOST_SEEDS });
        const oninput = () =>
          box.validity.valid &&
          this.#counts &&
          this.#ask({ ...this.#counts, [kind]: this.#counts[kind].with(seat, Number(box.value)) });
        return el("label", {}, `${name}'s ${noun}`, set(box, { oninput }));
      });
    const mover = el(
      "select",
      {},
      board.names.map((name, seat) => el("option", { selected: seat === counts.mover }, name)),
    );
    mover.addEventListener("change", () => this.#counts && this.#ask({ ...this.#counts, mover: mover.selectedIndex }));
    fill(
      this.#numbers,
      board.has_scores && number("scores", "score"),
      board.has_reserves && number("reserves", "reserve"),
      el("label", {}, "To move", mover),
    );
  }
}
