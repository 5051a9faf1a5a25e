// The review, `#/review/KEY/MOVES`: each move beside the others that could have been made.

import { playLine } from "../board/lines.js";
import { Table } from "../board/table.js";
import { announce, el, fill, set } from "../dom.js";
import { ask } from "../engine.js";
import * as saves from "../play/saves.js";
import { href, remember } from "../routes.js";
import { sentence } from "../ui/failure.js";
import { button } from "../ui/icons.js";
import { Errand, onKeys, room } from "../ui/room.js";
import { Graph } from "./graph.js";

/** @import { Move, Route, View } from "../types.js" */
/** @typedef {{move: string, value: number, outright: boolean, text: string}} Valued */
/** @typedef {{moves: string[], result: string}} Line */

/**
 * @typedef {object} Reviewed
 * @property {number} index The number of moves before it.
 * @property {number} mover
 * @property {Valued} played
 * @property {Valued[]} moves Every legal move, the best first.
 * @property {{remark: string, loss: number, played: Line, better: Line} | null} lapse
 */

/** What has been worked out for the game that was last reviewed. @type {{game: string, moves: Reviewed[]}} */
let known = { game: "", moves: [] };

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, { path: [key, step], signal }) {
  const save = saves.load(key);
  /** @type {View} */
  const end = await ask({ ask: "view", game: save.game, near: save.near }, { signal });
  if (known.game !== JSON.stringify(end.game)) known = { game: JSON.stringify(end.game), moves: [] };
  const review = new Review(root, key, save, end, signal);
  review.go(Number.parseInt(step) || 0);
  await review.analyse(signal, step === undefined);
}

class Review {
  #table = new Table();
  #progress = el("span");
  #card = el("div", { class: "move-card" });
  #turningPoints = el("div", { class: "turning-points" });
  /** @type {HTMLInputElement} */
  #slider = el("input", {
    type: "range",
    min: 0,
    "aria-label": "Move",
    oninput: () => this.go(this.#slider.valueAsNumber),
  });
  #moves = known.moves;
  #index = 0;
  /** The position that the table shows, if it is the one before move `index`. @type {View | undefined} */
  #view;
  #hasStirred = false;
  #key;
  #save;
  #end;
  #graph;
  #errand;

  /**
   * @param {HTMLElement} root
   * @param {string} key
   * @param {saves.Save} save
   * @param {View} end
   * @param {AbortSignal} signal
   */
  constructor(root, key, save, end, signal) {
    this.#key = key;
    this.#save = save;
    this.#end = end;
    this.#errand = new Errand(signal, (error) => this.#table.say(sentence(error), "bad"));
    this.#graph = new Graph(end.log.length, (index) => this.go(index));
    this.#slider.max = String(end.log.length);
    const [first, back, next, last] = [
      () => this.go(0),
      () => this.go(this.#index - 1),
      () => this.#step(),
      () => this.go(Infinity),
    ];
    const tools = el(
      "div",
      { role: "group", "aria-label": "Moves" },
      button("first", "Start", first),
      button("back", "Previous", back),
      button("next", "Next", next),
      button("last", "End", last),
    );
    const panel = el(
      "section",
      { class: "review", "aria-label": "Review", tabindex: 0 },
      this.#graph.element,
      this.#slider,
      this.#card,
      this.#turningPoints,
    );
    room(root, {
      title: `${end.title} review`,
      subtitle: this.#progress,
      back: href("play", key),
      table: this.#table.element,
      tools,
      panel,
    });
    root.classList.add("with-text");
    onKeys({ Home: first, ArrowLeft: back, ArrowRight: next, End: last, Escape: () => this.#table.skip() }, signal);
    signal.addEventListener("abort", () => this.#table.skip());
    for (const type of ["pointerdown", "keydown"]) root.addEventListener(type, () => (this.#hasStirred = true));
  }

  /**
   * Works through the game, drawing the graph as it goes.
   * @param {AbortSignal} signal
   * @param {boolean} mayJump To the worst move, if the user has not gone anywhere meanwhile.
   */
  async analyse(signal, mayJump) {
    const { game, log, board } = this.#end;
    for (;;) {
      const done = this.#moves.length;
      this.#graph.show(this.#moves, board.names, this.#save.near);
      if (done === log.length) break;
      fill(this.#progress, `Looking at move ${done + 1} of ${log.length}…`);
      this.#moves.push(
        await ask({ ask: "review", game: this.#before(done), move: log[done].name }, { signal, slow: true }),
      );
      if (done === this.#index) this.#describe();
    }
    const losses = this.#moves.map((move) => move.lapse?.loss ?? null);
    /** @type {{worst: number[], opening: number | null}} */
    const { worst, opening } = await ask({ ask: "turning_points", game, losses }, { signal });
    fill(this.#progress, this.#end.result?.text ?? "The game is not over.");
    const item = (/** @type {Reviewed} */ { index, mover, played, lapse }) =>
      el(
        "li",
        {},
        el(
          "button",
          { class: "quiet", "data-seat": mover, onclick: () => this.go(index) },
          el("b", { class: "log-name" }, played.move),
          `Move ${log[index].number}, ${board.names[mover]}. ${lapse?.remark}`,
        ),
      );
    const list =
      worst.length > 0
        ? el(
            "ul",
            {},
            worst.map((index) => item(this.#moves[index])),
          )
        : el("p", { class: "note" }, "The search found no move that lost ground.");
    fill(this.#turningPoints, el("h2", {}, "Turning points"), list);
    announce(`The review is ready, with ${worst.length} turning points.`);
    if (mayJump && opening !== null && !this.#hasStirred) this.go(opening);
  }

  /** The game with only so many of its moves. @param {number} count */
  #before(count) {
    const { game } = this.#end;
    return { ...game, moves: game.moves.slice(0, count), resigned: false };
  }

  /** Shows the position before a move. @param {number} index */
  go(index) {
    this.#arrive(index);
    const game = this.#index === this.#end.log.length ? this.#end.game : this.#before(this.#index);
    void this.#errand.run(async (signal) =>
      this.#show(await ask({ ask: "view", game, near: this.#save.near }, { signal })),
    );
  }

  /** Goes on by one move, and shows it being made if the board is ready for that. */
  #step() {
    const [view, move] = [this.#view, this.#end.game.moves[this.#index]];
    if (!view || move === undefined) return this.go(this.#index + 1);
    this.#view = undefined;
    this.#arrive(this.#index + 1);
    void this.#errand.run(async (signal) => {
      /** @type {Move} */
      const played = await ask({ ask: "play", game: view.game, move, near: this.#save.near }, { signal });
      await this.#table.play(played);
      signal.throwIfAborted();
      this.#show(this.#index === this.#end.log.length ? this.#end : played.view);
    });
  }

  /** @param {number} index */
  #arrive(index) {
    this.#index = Math.max(0, Math.min(index, this.#end.log.length));
    this.#view = undefined;
    remember("review", this.#key, this.#index);
    this.#slider.value = String(this.#index);
    set(this.#slider, { "aria-valuetext": this.#heading() });
    this.#graph.point(this.#index);
    this.#describe();
  }

  #heading() {
    const { log, board, result } = this.#end;
    const move = log[this.#index];
    return move
      ? `Move ${move.number}: ${board.names[move.mover]} plays ${move.name}`
      : (result?.text ?? "The game so far");
  }

  /** @param {View} view */
  #show(view) {
    const move = this.#end.log[this.#index];
    this.#view = view;
    this.#table.show(view, { headline: this.#heading(), glide: true });
    if (!move) return announce(this.#heading());
    this.#table.trace(move.name);
    this.#table.say([move.story, ...move.comments].join(" "));
    const lapse = this.#moves[this.#index]?.lapse;
    if (lapse) this.#table.hint(lapse.better.moves[0]);
    if (lapse) announce(lapse.remark);
  }

  #describe() {
    const reviewed = this.#moves.at(this.#index);
    const from = { game: this.#before(this.#index), near: this.#save.near };
    const value = (/** @type {Valued} */ { move, text }) =>
      el(
        "li",
        { "data-played": move === reviewed?.played.move },
        el("b", {}, move),
        ` ${text}`,
        move === reviewed?.played.move && el("span", { class: "unseen" }, ", played"),
      );
    const line = (/** @type {string} */ title, /** @type {Line} */ { moves, result }) => {
      const watch = () => {
        this.#view = undefined;
        void this.#errand.run(async (signal) => {
          await playLine(this.#table, from, moves, signal);
          this.#table.say(result);
        });
      };
      return el(
        "div",
        { class: "line" },
        el("p", {}, el("b", {}, `${title}: `), `${moves.join(" ")}. ${result}`),
        button("play", "Watch", watch, { "aria-label": `Watch the ${title.toLowerCase()} line` }),
      );
    };
    const playOn = () => saves.begin({ game: { ...from.game, seed: saves.newSeed() }, near: from.near, away: [] });
    const lapse = reviewed?.lapse;
    fill(
      this.#card,
      reviewed && [
        el(
          "h2",
          { "data-tone": lapse && "bad" },
          lapse?.remark ??
            (reviewed.moves.length === 1 ? "The only move." : `${reviewed.played.move} is a sound move.`),
        ),
        el(
          "ul",
          { class: "values", "aria-label": `What each move is worth to ${this.#end.board.names[reviewed.mover]}` },
          reviewed.moves.map(value),
        ),
      ],
      lapse && [line("Played", lapse.played), line("Better", lapse.better)],
      this.#index < this.#end.log.length && button("again", "Play on from here", playOn, { class: "quiet" }),
    );
  }
}
