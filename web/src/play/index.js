// The screen on which a game is played: `#/play/KEY`.

import { Table, pause, turn } from "../board/table.js";
import { announce, el, fill, set } from "../dom.js";
import { ask } from "../engine.js";
import { offerLink } from "../links/share.js";
import { href, nameOf } from "../routes.js";
import { beat } from "../settings.js";
import { confirm } from "../ui/dialog.js";
import { sentence } from "../ui/failure.js";
import { button } from "../ui/icons.js";
import { Errand, onKeys, room, speedButton } from "../ui/room.js";
import { changePlayers, offerRecords, showResult, showRules } from "./dialogs.js";
import { Log } from "./log.js";
import * as saves from "./saves.js";
import { nearSeat } from "./seats.js";

/** @import { Game, Move, Route, View } from "../types.js" */

/** Of the moves that a link brings, no more than these are shown being made. */
const MOST_REPLAYED = 4;

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, { path: [key], signal }) {
  const save = saves.load(key);
  /** @type {View} */
  const view = await ask({ ask: "view", game: save.game, near: save.near }, { signal });
  new Match(root, key, save, view, signal).open();
}

class Match {
  #table = new Table({ onMove: (name) => this.#change((signal) => this.#play(name, signal)) });
  #log = new Log();
  #standing = el("span");
  #warning = el("p", { class: "warning", role: "alert", hidden: true });
  #isPaused = false;
  #isFollowing = false;
  #key;
  #save;
  /** The game as it stands, which the table may not have caught up with. */
  #view;
  #errand;

  #buttons = {
    undo: button("undo", "Undo", () => this.#undo(), { "aria-keyshortcuts": "u" }),
    hint: button("hint", "Hint", () => this.#hint(), { "aria-keyshortcuts": "h" }),
    pause: button("pause", "Pause", () => this.#pause()),
    send: button("link", "Send link", () => this.#send(), { class: "primary" }),
    review: button("graph", "Review", () => this.#review(), { class: "primary" }),
    reviewSoFar: button("graph", "Review", () => this.#review()),
    flip: button("flip", "Flip", () => this.#flip(), { "aria-keyshortcuts": "f" }),
    resign: button("flag", "Resign", () => this.#resign()),
  };

  /**
   * @param {HTMLElement} root
   * @param {string} key
   * @param {saves.Save} save
   * @param {View} view
   * @param {AbortSignal} signal
   */
  constructor(root, key, save, view, signal) {
    this.#key = key;
    this.#save = save;
    this.#view = view;
    this.#errand = new Errand(signal, (error) => this.#fail(error));
    const { undo, hint, pause, send, review, flip, resign } = this.#buttons;
    const trying = (/** @type {() => Promise<unknown>} */ work) => () =>
      work().catch((error) => this.#table.say(sentence(error), "bad"));
    const menu = el(
      "div",
      { class: "menu", onclick: () => panel.togglePopover(false) },
      button(
        "book",
        "Rules",
        trying(() => showRules(this.#view.game)),
      ),
      button("link", "Share", () => this.#send()),
      this.#buttons.reviewSoFar,
      button(
        "download",
        "Download",
        trying(() => offerRecords(this.#view.game)),
      ),
      button(
        "people",
        "Players",
        trying(() => changePlayers(this.#view.game, this.#save.away, (seating) => this.#reseat(seating))),
      ),
      resign,
    );
    /** @type {HTMLElement} */
    const panel = el(
      "aside",
      { id: "drawer", popover: true, "aria-label": "This game" },
      menu,
      el("h2", {}, "Moves"),
      this.#log.element,
    );
    const more = button("more", "More", () => {}, { class: "more", popovertarget: "drawer" });
    const tools = el(
      "div",
      { role: "group", "aria-label": "Tools" },
      undo,
      hint,
      pause,
      send,
      review,
      flip,
      speedButton(),
      more,
    );
    this.#table.element.append(this.#warning);
    room(root, { title: view.title, subtitle: this.#standing, back: "#/", table: this.#table.element, tools, panel });

    onKeys(
      { u: () => undo.click(), h: () => this.#hint(), f: () => flip.click(), Escape: () => this.#table.skip() },
      signal,
    );
    signal.addEventListener("abort", () => this.#table.skip());
    saves.watch(key, () => this.#followOtherTab(), signal);
    addEventListener("focus", () => this.#isFollowing && this.#change(async () => {}), { signal });
  }

  /** Shows the game, after any moves that a link has just brought. */
  open() {
    const { unseen = 0, notice } = saves.arrivals.get(this.#key) ?? {};
    saves.arrivals.delete(this.#key);
    const [view, near] = [this.#view, this.#save.near];
    this.#keep(view);
    this.#change(async (signal) => {
      const { moves } = view.game;
      const before = (/** @type {number} */ count) => ({ ...view.game, resigned: false, moves: moves.slice(0, count) });
      const first = Math.max(0, moves.length - Math.min(unseen, MOST_REPLAYED));
      if (first < moves.length) this.#table.show(await ask({ ask: "view", game: before(first), near }, { signal }));
      for (let count = first; count < moves.length; count++) {
        await pause(2 * beat(), signal);
        await this.#table.play(await ask({ ask: "play", game: before(count), move: moves[count], near }, { signal }));
      }
      return notice;
    });
  }

  get #isComputers() {
    return this.#view.mover !== null && this.#view.game.seats[this.#view.mover] !== "human";
  }

  get #isAway() {
    return this.#view.mover !== null && this.#save.away.includes(this.#view.mover);
  }

  get #isOurs() {
    return this.#view.mover !== null && !this.#isComputers && !this.#isAway;
  }

  /**
   * Changes the game, and then lets the computer move for as long as it is its turn.
   * @param {(signal: AbortSignal) => Promise<string | void>} work May give something to say.
   */
  #change(work) {
    this.#isFollowing = false;
    void this.#errand.run(async (signal) => {
      const wasOver = this.#view.result !== null;
      const notice = await work(signal);
      signal.throwIfAborted();
      this.#show();
      if (notice) this.#table.say(notice);
      while (this.#isComputers && !this.#isPaused) {
        const thought = ask({ ask: "think", game: this.#view.game }, { signal, slow: true });
        // Even a quick answer waits, so that one move is seen to end before the next begins.
        const [name] = await Promise.all([thought, pause(1.6 * beat(), signal)]);
        await this.#play(name, signal);
        signal.throwIfAborted();
        this.#show();
      }
      if (this.#view.result && !wasOver) this.#finish();
    });
  }

  /**
   * @param {string} move
   * @param {AbortSignal} signal
   */
  async #play(move, signal) {
    /** @type {Move} */
    const played = await ask({ ask: "play", game: this.#view.game, move, near: this.#save.near }, { signal });
    this.#keep(played.view);
    this.#enable();
    await this.#table.play(played);
  }

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  async #look(game, signal) {
    this.#keep(await ask({ ask: "view", game, near: this.#save.near }, { signal }));
  }

  /** @param {View} view */
  #keep(view) {
    this.#view = view;
    this.#save = { ...this.#save, game: view.game, title: view.title, status: turn(view) };
    this.#warning.hidden = saves.keep(this.#key, this.#save);
    fill(this.#warning, "This browser cannot keep the game. Download it before you leave.");
  }

  #show() {
    const view = this.#view;
    const name = view.board.names[view.mover ?? 0];
    const thinking = this.#isPaused ? "Paused" : `${name} is thinking…`;
    const headline = this.#isComputers ? thinking : this.#isAway ? `Send a link to ${name}` : turn(view);
    this.#table.show(view, { canMove: this.#isOurs, headline, glide: true });
    this.#log.show(view.log);
    fill(this.#standing, view.standing);
    this.#enable();
    if (view.mover !== null && !this.#isComputers) {
      announce(
        this.#isAway
          ? `${headline}.`
          : `${headline}. Choose from ${view.choices.map((choice) => choice.name).join(", ")}.`,
      );
    }
  }

  #enable() {
    const { undo, hint, pause, send, review, reviewSoFar, flip, resign } = this.#buttons;
    const { result, game, can_undo, board } = this.#view;
    const hasPerson = game.seats.includes("human");
    undo.disabled = !can_undo;
    set(hint, { hidden: result !== null || !hasPerson || this.#isAway, "aria-disabled": !this.#isOurs && "true" });
    set(pause, { hidden: result !== null || hasPerson, "aria-pressed": String(this.#isPaused) });
    send.hidden = !this.#isAway;
    review.hidden = result === null;
    set(reviewSoFar, { hidden: result !== null, disabled: game.moves.length === 0 });
    flip.disabled = !board.can_turn;
    set(resign, { hidden: result !== null, disabled: !this.#isOurs });
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#show();
    if (this.#isComputers) this.#table.show(this.#view, { headline: "The computer cannot move" });
    this.#table.say(sentence(error), "bad");
  }

  #finish() {
    const { game } = this.#view;
    const again = { rules: game.rules, seats: game.seats, names: game.names ?? [], moves: [], seed: saves.newSeed() };
    showResult(this.#view, [
      el("a", { class: "button", href: href("game", nameOf(game.rules)) }, "New game"),
      this.#save.away.length > 0
        ? button("link", "Send link", () => this.#send())
        : button("again", "Play again", () => saves.begin({ game: again, near: this.#save.near, away: [] })),
      button("graph", "Review", () => this.#review(), { class: "primary", autofocus: true }),
    ]);
  }

  #undo() {
    this.#change(async (signal) => {
      /** @type {{view: View, text: string}} */
      const { view, text } = await ask({ ask: "undo", game: this.#view.game, near: this.#save.near }, { signal });
      this.#keep(view);
      return text;
    });
  }

  #hint() {
    if (!this.#isOurs) return;
    void this.#errand.run(async (signal) => {
      this.#show();
      this.#table.say("Looking for a good move…");
      /** @type {string} */
      const name = await ask({ ask: "hint", game: this.#view.game }, { signal, slow: true });
      this.#table.hint(name);
      this.#table.say(
        `Try ${name}. ${this.#view.choices.find((choice) => choice.name === name)?.effect ?? ""}`,
        "good",
      );
    });
  }

  #flip() {
    this.#save.near = (this.#save.near + 1) % this.#view.game.seats.length;
    this.#change((signal) => this.#look(this.#view.game, signal));
  }

  #pause() {
    this.#isPaused = !this.#isPaused;
    this.#change(async () => {});
  }

  #resign() {
    const { board, mover } = this.#view;
    confirm(`${board.names[mover ?? 0]}, do you resign?`, "Resign", () =>
      this.#change((signal) => this.#look({ ...this.#view.game, resigned: true }, signal)),
    );
  }

  /** @param {import("./seats.js").Seating} seating */
  #reseat({ seats, names, away }) {
    this.#save = { ...this.#save, away, near: nearSeat({ seats, names, away }) };
    this.#change((signal) => this.#look({ ...this.#view.game, seats, names }, signal));
  }

  #send() {
    offerLink(this.#view, this.#save.away).catch((error) => this.#table.say(sentence(error), "bad"));
  }

  #review() {
    location.hash = href("review", this.#key);
  }

  /** Only watches, until the user comes back: the other tab makes the computer's moves. */
  #followOtherTab() {
    void this.#errand.run(async (signal) => {
      this.#save = saves.load(this.#key);
      this.#view = await ask({ ask: "view", game: this.#save.game, near: this.#save.near }, { signal });
      this.#isFollowing = true;
      this.#show();
    });
  }
}
