// One game's own page, `#/game/RULES`: its board, the form that starts it, and its rules.

import { Board } from "../board/board.js";
import { woodOf } from "../board/wood.js";
import { capitalised, el, fill } from "../dom.js";
import { ask } from "../engine.js";
import * as saves from "../play/saves.js";
import { nearSeat, seatFields } from "../play/seats.js";
import { href, nameOf, remember, rulesNamed } from "../routes.js";
import { read, write } from "../storage.js";
import { sentence } from "../ui/failure.js";
import { icon } from "../ui/icons.js";
import { setTitle } from "../ui/masthead.js";
import { Errand } from "../ui/room.js";
import { rulesInEnglish } from "./rules.js";

/** @import { About, Position, Route, Rules } from "../types.js" */

/** The rung of the ladder that a newcomer meets. */
const FIRST_OPPONENT = 2;

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, { path: [name], signal }) {
  let rules = rulesNamed(name);
  /** @type {(rules: Rules, signal: AbortSignal) => Promise<[About, Position]>} */
  const look = (rules, signal) =>
    Promise.all([ask({ ask: "about", rules }, { signal }), ask({ ask: "board", game: { rules } }, { signal })]);
  const first = await look(rules, signal);
  const [about] = first;

  const board = new Board();
  const [english, links, seatPlace] = [el("div"), el("div", { class: "ways-in" }), el("div")];
  const status = el("p", { class: "warning", role: "alert" });
  const play = el("button", { class: "primary large" }, icon("play"), "Play");
  let seats = seatFields(
    about,
    read("seating") ?? { seats: ["human", about.ladder[FIRST_OPPONENT]], names: [], away: [] },
  );

  /** @param {[About, Position]} looked */
  function show([about, position]) {
    board.show(position);
    // An option may change the number of players.
    seats = seatFields(about, seats.read());
    fill(seatPlace, seats.element);
    fill(english, rulesInEnglish(about));
    const way = (
      /** @type {import("../ui/icons.js").Icon} */ picture,
      /** @type {string} */ label,
      /** @type {string} */ to,
    ) => el("a", { class: "button", href: to }, icon(picture), label);
    fill(
      links,
      way("book", "Learn this game", href("learn", nameOf(rules))),
      way("puzzle", "Puzzles", href("puzzles", nameOf(rules))),
    );
  }

  const errand = new Errand(signal, (error) => fill(status, sentence(error)));
  /** @type {Record<string, string>} */
  const options = { ...rules.options };
  const optionField = (/** @type {About["options"][0]} */ { name, question, choices, chosen }) => {
    const onchange = () =>
      errand.run(async (signal) => {
        if (select.selectedIndex === 0) delete options[name];
        else options[name] = select.value;
        play.disabled = true;
        const changed = { ...rules, options: { ...options } };
        const looked = await look(changed, signal);
        rules = changed;
        play.disabled = false;
        fill(status);
        remember("game", nameOf(rules));
        show(looked);
      });
    const option = (/** @type {string} */ value) =>
      el("option", { value, selected: value === chosen }, capitalised(value.replaceAll("-", " ")));
    /** @type {HTMLSelectElement} */
    const select = el("select", { onchange }, choices.map(option));
    return el("label", { class: "field" }, question, select);
  };

  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const seating = seats.read();
    if (seating.seats.length > 1) write("seating", seating);
    const game = { rules, seed: saves.newSeed(), moves: [], seats: seating.seats, names: seating.names };
    saves.begin({ game, near: nearSeat(seating), away: seating.away });
  };

  const origin = [
    about.region && `From ${about.region}`,
    about.aliases.length > 0 && `Also called ${about.aliases.join(", ")}`,
  ];
  setTitle(about.name);
  root.classList.add("page", "game-page");
  fill(
    root,
    el("hgroup", {}, el("h1", {}, about.name), el("p", {}, origin.filter(Boolean).join(" · "))),
    el(
      "div",
      { class: "showcase", "data-wood": woodOf(about.name) },
      board.element,
      el("p", { class: "lead" }, about.description),
    ),
    el(
      "form",
      { class: "setup", "aria-label": "New game", onsubmit },
      seatPlace,
      about.options.length > 0 &&
        el(
          "details",
          { open: Object.keys(options).length > 0 },
          el("summary", {}, "House rules"),
          about.options.map(optionField),
        ),
      status,
      play,
      links,
      rules.id &&
        el("a", { class: "remix", href: href("author", "new", rules.id) }, icon("pen"), "Make your own version"),
    ),
    el("section", { class: "game-rules" }, el("h2", {}, "The rules"), english),
  );
  show(first);
}
