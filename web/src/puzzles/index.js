// Puzzles, `#/puzzles/RULES/SET/NUMBER`: positions with one proven best move.

import { playLine } from "../board/lines.js";
import { Table } from "../board/table.js";
import { announce, capitalised, el, fill } from "../dom.js";
import { ask } from "../engine.js";
import * as saves from "../play/saves.js";
import { href, remember, rulesNamed } from "../routes.js";
import { keys, read, remove, write } from "../storage.js";
import { sentence, waiting } from "../ui/failure.js";
import { button } from "../ui/icons.js";
import { Errand, onKeys, room } from "../ui/room.js";

/** @import { About, Game, Move, Route } from "../types.js" */

/**
 * @typedef {object} Puzzle
 * @property {Game} game
 * @property {number} near
 * @property {string} difficulty
 * @property {string} task
 * @property {{move: string, result: string, line: string[]}[]} answers Every legal move, the best first.
 */

/** @typedef {"missed" | "solved" | "solved-after-a-miss" | "given-away"} Attempt */
/** @typedef {{number: number, puzzles: Puzzle[], attempts: (Attempt | null)[]}} PuzzleSet */

/** @type {Record<Attempt, string>} */
const IN_WORDS = {
  missed: "not solved yet",
  solved: "solved",
  "solved-after-a-miss": "solved after a miss",
  "given-away": "answer seen",
};

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, { path: [name, set, step], signal }) {
  const rules = rulesNamed(name);
  const latest = Math.max(1, ...keys(`puzzles.${name}.`).map(Number));
  const number = Math.min(Math.max(1, Number.parseInt(set) || latest), 2 ** 31);
  fill(root, waiting("Playing games, and proving their endings…", href("game", name)));
  /** @type {PuzzleSet} */
  const found = read(`puzzles.${name}.${number}`) ?? {
    number,
    attempts: [],
    puzzles: await ask({ ask: "puzzles", rules, seed: number }, { signal, slow: true }),
  };
  /** @type {About} */
  const about = await ask({ ask: "about", rules }, { signal });
  const unsolved = found.puzzles.findIndex((_, index) => (found.attempts[index] ?? "missed") === "missed");
  new Puzzles(root, name, about, found, signal).go(step ? Number.parseInt(step) - 1 : unsolved);
}

class Puzzles {
  #table = new Table({ onMove: (move) => this.#answer(move) });
  #text = el("div", { class: "lesson-text" });
  #steps = el("ol", { class: "steps" });
  #verdict = el("div", { class: "verdict" });
  #next = button("next", "Next", () => this.#goOn());
  #index = 0;
  #name;
  #about;
  #set;
  #errand;

  /**
   * @param {HTMLElement} root
   * @param {string} name
   * @param {About} about
   * @param {PuzzleSet} set
   * @param {AbortSignal} signal
   */
  constructor(root, name, about, set, signal) {
    this.#name = name;
    this.#about = about;
    this.#set = set;
    this.#errand = new Errand(signal, (error) => this.#table.say(sentence(error), "bad"));
    const again = button("again", "Again", () => this.go(this.#index));
    const tools = el(
      "div",
      { role: "group", "aria-label": "Tools" },
      again,
      button("hint", "Solution", () => this.#reveal()),
      button("play", "Play it out", () => this.#playOut()),
      this.#next,
    );
    const panel = el(
      "section",
      { class: "lesson", "aria-label": "Puzzle", tabindex: 0 },
      this.#steps,
      this.#text,
      this.#verdict,
    );
    room(root, {
      title: `${about.name} puzzles`,
      subtitle: `Set ${set.number}`,
      back: href("game", name),
      table: this.#table.element,
      tools,
      panel,
    });
    root.classList.add("with-text");
    onKeys({ n: () => this.#goOn(), Escape: () => this.#table.skip() }, signal);
    signal.addEventListener("abort", () => this.#table.skip());
  }

  get #puzzle() {
    return this.#set.puzzles[this.#index];
  }

  /** @param {number} index */
  go(index) {
    this.#index = Math.max(0, Math.min(index || 0, this.#set.puzzles.length - 1));
    const { game, near, difficulty, task } = this.#puzzle;
    remember("puzzles", this.#name, this.#set.number, this.#index + 1);
    fill(this.#text, el("p", { class: "eyebrow" }, capitalised(difficulty)), el("h2", {}, task));
    fill(this.#verdict);
    this.#next.classList.remove("primary");
    this.#keep();
    announce(`Puzzle ${this.#index + 1}. ${task}`);
    void this.#errand.run(async (signal) =>
      this.#table.show(await ask({ ask: "view", game, near }, { signal }), { canMove: true, preview: false }),
    );
  }

  #goOn() {
    if (this.#index + 1 < this.#set.puzzles.length) return this.go(this.#index + 1);
    // The same number gives the same set again, so a finished one need not take up room.
    remove(`puzzles.${this.#name}.${this.#set.number - 1}`);
    location.hash = href("puzzles", this.#name, this.#set.number + 1);
  }

  #keep() {
    const { number, puzzles, attempts } = this.#set;
    write(`puzzles.${this.#name}.${number}`, this.#set);
    const step = (/** @type {Puzzle} */ _, /** @type {number} */ index) => {
      const attempt = attempts[index];
      const label = `Puzzle ${index + 1}${attempt ? `, ${IN_WORDS[attempt]}` : ""}`;
      const attributes = {
        "data-attempt": attempt,
        "aria-label": label,
        "aria-current": index === this.#index && "step",
        onclick: () => this.go(index),
      };
      return el("li", {}, el("button", attributes, attempt?.startsWith("solved") ? "✓" : index + 1));
    };
    fill(this.#steps, puzzles.map(step));
  }

  /**
   * It outlasts the errand that asks for it, so that going on at once loses no try.
   * @param {"right" | "wrong" | "sees-the-answer"} tried
   */
  async #note(tried) {
    const [{ attempts }, index] = [this.#set, this.#index];
    attempts[index] = await ask({ ask: "attempt", before: attempts[index], tried });
    this.#keep();
  }

  /** @param {string} move */
  #answer(move) {
    const { game, near, answers } = this.#puzzle;
    const given = answers.find((answer) => answer.move === move) ?? answers[0];
    const isRight = given === answers[0];
    void this.#errand.run(async (signal) => {
      await this.#note(isRight ? "right" : "wrong");
      /** @type {Move} */
      const played = await ask({ ask: "play", game, move, near }, { signal });
      await this.#table.play(played);
      signal.throwIfAborted();
      this.#table.show(played.view, { headline: isRight ? "Solved" : "Not that one", glide: true });
      this.#next.classList.toggle("primary", isRight);
      this.#tell(`${isRight ? "Yes" : "No"}: with best play, that move ${given.result}.`, isRight, given.line);
    });
  }

  /**
   * @param {string} text
   * @param {boolean} isRight
   * @param {string[]} line
   */
  #tell(text, isRight, line) {
    const watch = () => this.#errand.run((signal) => playLine(this.#table, this.#puzzle, line, signal));
    fill(
      this.#verdict,
      el("p", { "data-tone": isRight ? "good" : "bad" }, text),
      el(
        "div",
        { class: "actions" },
        !isRight && button("again", "Try again", () => this.go(this.#index), { class: "primary" }),
        button("play", "Watch why", watch),
      ),
    ).scrollIntoView({ block: "nearest" });
    announce(text);
  }

  #reveal() {
    const [best] = this.#puzzle.answers;
    this.#tell(`Playing ${best.move} ${best.result}. Best play goes ${best.line.join(" ")}.`, true, best.line);
    void this.#errand.run(async (signal) => {
      await this.#note("sees-the-answer");
      this.#table.show(await ask({ ask: "view", game: this.#puzzle.game, near: this.#puzzle.near }, { signal }), {
        canMove: true,
        glide: true,
      });
      this.#table.hint(best.move);
    });
  }

  /** Begins a game from the puzzle, against the strongest level. */
  #playOut() {
    const { game, near } = this.#puzzle;
    const seats = Array.from({ length: this.#about.players }, (_, seat) =>
      seat === near ? "human" : (this.#about.ladder.at(-1) ?? "human"),
    );
    saves.begin({ game: { ...game, seats, seed: saves.newSeed() }, near, away: [] });
  }
}
