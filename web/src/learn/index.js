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
 * @property {string[]} terms What its new words mean.
 * @property {number[]} pits Those that it names.
 * @property {Game} game
 * @property {number} near
 * @property {string[]} moves What the learner plays: a move, and its answers to any questions.
 * @property {[string, number | null] | null} refused Or a move to try in vain, with its pit.
 * @property {boolean} is_free Whether any legal move will do, once that has been tried.
 */

/** @typedef {Pick<Lesson, "moves" | "refused" | "is_free">} Task */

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
  #panel = el("section", { class: "lesson", "aria-label": "Lesson", tabindex: 0 }, this.#progress, this.#text);
  /** @type {HTMLSelectElement} */
  #contents = el("select", { "aria-label": "Step", onchange: () => this.go(this.#contents.selectedIndex) });
  #back = button("back", "Previous", () => this.go(this.#index - 1));
  #next = button("next", "Next", () => this.#goOn());
  #index = 0;
  /** What is left to do in this step. @type {Task} */
  #task = { moves: [], refused: null, is_free: false };
  /** What the learner's move has done so far. */
  #recap = "";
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
    room(root, {
      title: `Learn ${title}`,
      subtitle: this.#contents,
      back: href("game", name),
      table: this.#table.element,
      tools,
      panel: this.#panel,
    });
    root.classList.add("with-text");
    onKeys({ n: () => this.#goOn(), p: () => this.#back.click(), Escape: () => this.#table.skip() }, signal);
    signal.addEventListener("abort", () => this.#table.skip());
  }

  /** @param {number} index */
  go(index) {
    this.#index = Math.max(0, Math.min(index, this.#lessons.length - 1));
    const lesson = this.#lessons[this.#index];
    const { chapter, title, sentences, terms, game, near } = lesson;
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
      terms.map((text) => el("p", { class: "term" }, prose(text))),
    );
    this.#panel.scrollTo(0, 0);
    announce([`${title}.`, ...sentences, ...terms].join(" "));
    void this.#errand.run(async (signal) => {
      const view = await ask({ ask: "view", game, near }, { signal });
      this.#task = lesson;
      this.#recap = "";
      this.#set(view);
      set(this.#panel, { "data-step": this.#index + 1 });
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
    const { near, pits } = this.#lessons[this.#index];
    const [wanted] = refused ?? moves;
    const isLeft = view.mover !== null && (wanted !== undefined || is_free);
    const lead = view.question ?? `You are ${view.board.names[near]}.`;
    const done = view.result?.text ?? (hasMoved ? "That’s it." : `${lead} Read, and press Next.`);
    const headline = isLeft ? `${lead} ${task(view, this.#task)}.` : done;
    this.#view = view;
    this.#table.show(view, { canMove: isLeft, headline, glide: hasMoved, named: pits });
    if (wanted !== undefined) this.#table.hint(wanted, refused?.[1] ?? undefined);
    // A text that names no pit speaks of where the move lands, and of what it takes.
    if (moves.length > 0 && pits.length === 0) this.#table.trace(wanted);
    this.#next.classList.toggle("primary", !isLeft);
    announce(headline);
    if (!hasMoved) this.#table.say(guide(view, this.#task, pits.length > 0));
    else if (this.#recap) this.#table.say(this.#recap, "good");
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
      return this.#table.say("That is allowed too, but the move in green shows this rule.", "bad");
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
      this.#recap = `${this.#recap} ${played.recap}`.trim();
      this.#set(played.view, true);
    });
  }
}

/**
 * What to do, in the words of the board rather than a move's name.
 * @param {View} view
 * @param {Task} task
 */
function task({ board, choices, mover, question }, { moves: [wanted], refused }) {
  const pitName = (/** @type {number} */ pit) => board.labels[pit].name.replace(`${board.names[mover ?? 0]}'s `, "");
  if (refused) {
    const [name, pit] = refused;
    const isOneWay = choices.some((choice) => choice.pit === pit);
    return `See what happens if you try ${pit === null || isOneWay ? name : pitName(pit)}`;
  }
  const choice = choices.find((choice) => choice.name === wanted);
  if (!choice) return "Make any move";
  if (choice.pit === null) return `${question ? "Answer" : "Play"} “${wanted}”`;
  const towards = board.labels.findIndex((_, pit) => choice.towards === `pit:${pit}`);
  const hasWays = towards >= 0 && choices.some((other) => other !== choice && other.pit === choice.pit);
  return `Play ${pitName(choice.pit)}${hasWays ? `, towards ${pitName(towards)}` : ""}`;
}

/**
 * How to do it, and what the colours on the board mean.
 * @param {View} view
 * @param {Task} task
 * @param {boolean} namesPits
 */
function guide({ board: { words }, choices }, { moves: [wanted], refused, is_free }, namesPits) {
  const choice = choices.find((choice) => choice.name === wanted);
  const hasWays = choices.some((other) => other !== choice && other.pit === choice?.pit);
  const isTraced = !namesPits && choice !== undefined;
  return [
    (choice?.pit ?? refused?.[1] ?? null) !== null &&
      `Press the green ${words.pit}${hasWays ? ", and then the green arrow" : ""}.`,
    is_free && !refused && "Gold rings show what you can play.",
    !is_free && !choice && `Each number counts ${words.seeds}, in the colour of their player.`,
    namesPits && "Blue shows what the text names.",
    isTraced && choice.landing && `The last ${words.seed} will fall in the dashed ring.`,
    isTraced && choice.captures.length > 0 && "Red shows what is captured.",
  ]
    .filter(Boolean)
    .join(" ");
}
