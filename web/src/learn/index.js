// "Learn this game", `#/learn/RULES/STEP`: a rule at a time, with the learner making the move.

import { Table } from "../board/table.js";
import { announce, el, fill, prose, set } from "../dom.js";
import { ask } from "../engine.js";
import { href, remember, rulesNamed } from "../routes.js";
import { sentence, waiting } from "../ui/failure.js";
import { button } from "../ui/icons.js";
import { Errand, onKeys, room, speedButton } from "../ui/room.js";

/** @import { Game, Move, Route, View } from "../types.js" */

/**
 * @typedef {object} Lesson
 * @property {string} chapter
 * @property {string} title
 * @property {string[]} sentences
 * @property {Game} game
 * @property {number} near
 * @property {string[]} moves What the learner plays: a move, and its answers to any questions.
 * @property {[string, number | null] | null} refused Or a move to try in vain, with its pit.
 * @property {boolean} is_free Whether any legal move will do, once that has been tried.
 */

/** Finding them takes a search, so they are kept for as long as the page is open. @type {Map<string, Lesson[]>} */
const courses = new Map();

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, { path: [name, step], signal }) {
  const rules = rulesNamed(name);
  fill(root, waiting("Finding an example of each rule…", href("game", name)));
  /** @type {Lesson[]} */
  const lessons = courses.get(name) ?? (await ask({ ask: "lessons", rules }, { signal, slow: true }));
  courses.set(name, lessons);
  const { name: title } = await ask({ ask: "about", rules }, { signal });
  new Course(root, name, title, lessons, signal).go((Number.parseInt(step) || 1) - 1);
}

class Course {
  #table = new Table({ onMove: (name) => this.#move(name), onPit: (pit) => this.#tryPit(pit) });
  #text = el("div", { class: "lesson-text" });
  #progress = el("progress", { "aria-hidden": "true" });
  /** @type {HTMLSelectElement} */
  #contents = el("select", { "aria-label": "Step", onchange: () => this.go(this.#contents.selectedIndex) });
  #back = button("back", "Previous", () => this.go(this.#index - 1));
  #next = button("next", "Next", () => this.#goOn());
  #index = 0;
  /** What is left to do in this step. @type {Pick<Lesson, "moves" | "refused" | "is_free">} */
  #task = { moves: [], refused: null, is_free: false };
  /** @type {View | undefined} */
  #view;
  #name;
  #lessons;
  #errand;

  /**
   * @param {HTMLElement} root
   * @param {string} name
   * @param {string} title
   * @param {Lesson[]} lessons
   * @param {AbortSignal} signal
   */
  constructor(root, name, title, lessons, signal) {
    this.#name = name;
    this.#lessons = lessons;
    this.#errand = new Errand(signal, (error) => this.#table.say(sentence(error), "bad"));
    fill(
      this.#contents,
      lessons.map((lesson, index) => el("option", {}, `${index + 1} of ${lessons.length}: ${lesson.title}`)),
    );
    const tools = el(
      "div",
      { role: "group", "aria-label": "Steps" },
      this.#back,
      button("again", "Again", () => this.go(this.#index)),
      speedButton(),
      this.#next,
    );
    const panel = el("section", { class: "lesson", "aria-label": "Lesson", tabindex: 0 }, this.#progress, this.#text);
    room(root, {
      title: `Learn ${title}`,
      subtitle: this.#contents,
      back: href("game", name),
      table: this.#table.element,
      tools,
      panel,
    });
    root.classList.add("with-text");
    onKeys({ n: () => this.#goOn(), p: () => this.#back.click(), Escape: () => this.#table.skip() }, signal);
    signal.addEventListener("abort", () => this.#table.skip());
  }

  /** @param {number} index */
  go(index) {
    this.#index = Math.max(0, Math.min(index, this.#lessons.length - 1));
    const lesson = this.#lessons[this.#index];
    const { chapter, title, sentences, game, near } = lesson;
    remember("learn", this.#name, this.#index + 1);
    set(this.#progress, { max: this.#lessons.length, value: this.#index + 1 });
    this.#contents.selectedIndex = this.#index;
    this.#back.disabled = this.#index === 0;
    this.#next.lastElementChild?.replaceChildren(this.#index + 1 < this.#lessons.length ? "Next" : "Play");
    fill(
      this.#text,
      el("p", { class: "eyebrow" }, chapter),
      el("h2", {}, title),
      sentences.map((text) => el("p", {}, prose(text))),
    );
    this.#text.parentElement?.scrollTo(0, 0);
    announce([`${title}.`, ...sentences].join(" "));
    void this.#errand.run(async (signal) => {
      const view = await ask({ ask: "view", game, near }, { signal });
      this.#task = lesson;
      this.#set(view);
    });
  }

  #goOn() {
    if (this.#index + 1 < this.#lessons.length) this.go(this.#index + 1);
    else location.hash = href("game", this.#name);
  }

  /**
   * Shows the position with what is left to do in it.
   * @param {View} view
   */
  #set(view, hasMoved = false) {
    const { moves, refused, is_free } = this.#task;
    const [wanted] = refused ?? moves;
    const you = view.board.names[this.#lessons[this.#index].near];
    const isLeft = view.mover !== null && (wanted !== undefined || is_free);
    const tried = refused && (view.board.labels[refused[1] ?? -1]?.name ?? wanted);
    const task = tried
      ? `Try to play ${tried}`
      : wanted === undefined
        ? "Make any move that you can"
        : `Play ${wanted}`;
    const done = hasMoved ? (view.result?.text ?? "That’s it.") : (view.result?.text ?? `You are ${you}.`);
    const headline = isLeft ? (view.question ? `${view.question} ${task}.` : `You are ${you}. ${task}.`) : done;
    this.#view = view;
    this.#table.show(view, { canMove: isLeft, headline, glide: hasMoved });
    if (wanted !== undefined) this.#table.hint(wanted, refused?.[1] ?? undefined);
    this.#next.classList.toggle("primary", !isLeft);
    announce(headline);
    if (hasMoved) return;
    const pit = view.choices.find((choice) => choice.name === wanted)?.pit ?? refused?.[1];
    const hasWays = !refused && view.choices.filter((choice) => choice.pit === pit).length > 1;
    if (pit != null)
      this.#table.say(
        `Press the ${view.board.words.pit} that is ringed in green${hasWays ? ", and then the green arrow" : ""}.`,
      );
    if (this.#index === 0)
      this.#table.say(`Each number counts ${view.board.words.seeds}, in the colour of their player.`);
  }

  /** @param {number} pit */
  #tryPit(pit) {
    const { refused } = this.#task;
    const view = this.#view;
    if (!view || refused?.[1] !== pit) return false;
    this.#task = { ...this.#task, refused: null };
    this.#set(view);
    void this.#table.refuse(refused[0]);
    return true;
  }

  /** @param {string} move */
  #move(move) {
    const [wanted, ...moves] = this.#task.moves;
    if (wanted !== undefined && move !== wanted) {
      return this.#table.say(`${move} is allowed too, but ${wanted} shows this rule.`, "bad");
    }
    void this.#errand.run(async (signal) => {
      /** @type {Move} */
      const played = await ask(
        { ask: "play", game: this.#view?.game, move, near: this.#lessons[this.#index].near },
        { signal },
      );
      await this.#table.play(played);
      signal.throwIfAborted();
      // A move that stops to ask is the learner's to finish.
      this.#task = { moves, refused: null, is_free: played.view.question !== null };
      this.#set(played.view, true);
    });
  }
}
