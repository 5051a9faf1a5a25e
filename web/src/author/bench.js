// The board beside the rules. Its moves are kept through every edit, for as long as they stay legal.

import { Table } from "../board/table.js";
import { announce, el, fill, prose, set } from "../dom.js";
import { ask } from "../engine.js";
import * as storage from "../storage.js";
import { problemList, problemsOf } from "./parts.js";
import { author } from "./requests.js";
import { SetUpPanel } from "./set-up.js";

/** @import { Problem } from "../engine.js" */
/** @import { Game, Move, View } from "../types.js" */
/** @import { Project } from "./project.js" */
/** @import { Followed } from "./requests.js" */
/** @typedef {{start?: string | undefined, moves: string[], options: Record<string, string>}} Line What is meant to be on the board. */

export class Bench {
  #table = new Table({ onMove: (name) => this.#play(name) });
  #moves = el("ol", { class: "bench-moves", "aria-label": "Moves" });
  #leftOut = el("p", { class: "notice", hidden: true });
  #options = el("div", { class: "bench-options" });
  #report = el("div", { role: "status" });
  #name = el("input", { type: "text", placeholder: "What it shows (optional)", "aria-label": "Name of the test" });
  #saving = el(
    "form",
    { class: "controls", hidden: true },
    this.#name,
    el("button", { class: "primary" }, "Save the test"),
  );
  #back = el("button", { onclick: () => this.#keep((this.#view?.log.length ?? 0) - 1) }, "Take back");
  #reply = el("button", { onclick: () => this.#askComputer() }, "Computer moves");
  #playing = el(
    "div",
    { class: "bench-play" },
    this.#table.element,
    this.#moves,
    this.#leftOut,
    el(
      "div",
      { class: "controls" },
      this.#back,
      el("button", { onclick: () => this.load({ moves: [], options: this.#line.options }) }, "Restart"),
      this.#reply,
      el("button", { onclick: () => this.#setUp() }, "Set up"),
      el(
        "button",
        { onclick: () => (this.#saving.hidden = !this.#saving.hidden) || this.#name.focus() },
        "Save as a test",
      ),
    ),
    this.#saving,
    this.#options,
    this.#report,
  );
  element = el("section", { class: "bench", "aria-label": "Board", hidden: true }, this.#playing);
  /** @type {View | undefined} Under the latest rules that were sound. */
  #view;
  /** @type {Line} */
  #line;
  /** @type {SetUpPanel | undefined} */
  #settingUp;
  /** @type {Promise<unknown>} Settles when the latest edit has been followed. */
  following = Promise.resolve();
  #project;
  #refresh;
  #signal;
  #onFault;

  /**
   * @param {Project} project
   * @param {() => void} refresh Asks for `game` to be followed again.
   * @param {(problems: Problem[]) => void} onFault Hears of a script that fails in a move.
   * @param {AbortSignal} signal
   */
  constructor(project, refresh, onFault, signal) {
    this.#project = project;
    this.#refresh = refresh;
    this.#onFault = onFault;
    this.#signal = signal;
    this.#line = { moves: [], options: {}, ...storage.read(`bench.${project.name}`) };
    this.#saving.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#saveTest();
    });
  }

  /** @param {Line} line */
  #want(line) {
    this.#line = line;
    storage.write(`bench.${this.#project.name}`, line);
  }

  /** @returns {Game} */
  get game() {
    const { start, moves, options } = this.#line;
    return { rules: { ...this.#project.rules, options }, start, moves };
  }

  /** @param {Line} line */
  load(line) {
    this.#want(line);
    if (this.#settingUp) fill(this.element, this.#playing);
    this.#settingUp = undefined;
    fill(this.#report);
    this.#refresh();
  }

  /** @param {Followed} followed */
  show({ view, left_out, about }) {
    this.element.hidden = false;
    this.#showView(view);
    this.#settingUp?.follow(view);
    fill(set(this.#leftOut, { hidden: !left_out }), prose(left_out ?? ""));
    const option = (/** @type {Followed["about"]["options"][number]} */ { name, question, choices, chosen }) => {
      const select = el(
        "select",
        { title: question },
        choices.map((choice) => el("option", { selected: choice === chosen }, choice)),
      );
      select.addEventListener("change", () =>
        this.load({ ...this.#line, options: { ...this.#line.options, [name]: select.value } }),
      );
      return el("label", {}, name, select);
    };
    const offered = JSON.stringify(about.options.map(({ name, choices }) => [name, choices]));
    const isInUse = this.#options.contains(document.activeElement) && this.#options.dataset.offered === offered;
    if (!isInUse) fill(set(this.#options, { "data-offered": offered }), about.options.map(option));
  }

  /** @param {View} view */
  #showView(view) {
    this.#view = view;
    this.#table.show(view, { canMove: true });
    this.#back.disabled = view.log.length === 0;
    this.#reply.disabled = view.mover === null;
    const move = (/** @type {string} */ name, /** @type {number} */ index) =>
      index < view.log.length
        ? el(
            "li",
            {},
            el(
              "button",
              { title: `Go back to just after this: ${view.log[index].story}`, onclick: () => this.#keep(index + 1) },
              name,
            ),
          )
        : el("li", {}, el("del", {}, name));
    fill(this.#moves, this.#line.moves.map(move));
    this.#moves.scrollLeft = this.#moves.scrollWidth;
  }

  /** @param {number} count */
  #keep(count) {
    this.load({ ...this.#line, moves: this.#line.moves.slice(0, count) });
  }

  /** @param {string} name */
  async #play(name) {
    if (!this.#view) return;
    this.#table.show(this.#view);
    // A move is made under the rules as they were when it was chosen, though the board may lag.
    const following = this.following;
    await following;
    const [before, line] = [this.#view, this.#line];
    this.#table.show(before);
    try {
      /** @type {Move} */
      const move = await ask({ ask: "play", game: before.game, move: name }, { signal: this.#signal });
      if (line !== this.#line) return;
      const { start, moves } = move.view.game;
      this.#want({ ...line, start: line.start && start, moves });
      if (following !== this.following) return this.#refresh();
      this.#view = move.view;
      this.#leftOut.hidden = true;
      fill(this.#report);
      if (await this.#table.play(move)) this.#showView(move.view);
    } catch (error) {
      if (this.#signal.aborted || this.#view !== before) return;
      this.#showView(before);
      this.#onFault(problemsOf(error));
    }
  }

  async #askComputer() {
    const before = this.#view;
    this.#reply.disabled = true;
    try {
      const name = await ask({ ask: "hint", game: before?.game }, { signal: this.#signal, slow: true });
      if (this.#view === before) await this.#play(name);
    } catch (error) {
      if (!this.#signal.aborted) this.#onFault(problemsOf(error));
    }
    this.#reply.disabled = this.#view?.mover === null;
  }

  #setUp() {
    if (!this.#view) return;
    const close = (/** @type {string | undefined} */ start) => {
      this.load(start ? { ...this.#line, start, moves: [] } : this.#line);
      this.#table.board.focus();
    };
    this.#settingUp = new SetUpPanel(this.#view.game, close, this.#signal);
    fill(this.element, this.#settingUp.element).querySelector("input")?.focus();
  }

  async #saveTest() {
    const [game, name] = [this.#view?.game, this.#name.value];
    const save = (/** @type {Game["rules"]} */ rules) =>
      author("save_test", { game: { ...game, rules: { ...rules, options: game?.rules.options } }, name });
    try {
      await this.#project.change(save, { withSnapshots: true });
      [this.#saving.hidden, this.#name.value] = [true, ""];
      fill(
        this.#report,
        el("p", { class: "notice", "data-good": true }, `The test is in ${this.#project.name}, with its snapshot.`),
      );
      announce("The test is saved.");
    } catch (error) {
      fill(this.#report, problemList(problemsOf(error)));
    }
  }
}
