// The gallery, `#/` or `#/games/SEARCH`: the user's own games, then those to start with, then all.

import { sketch } from "../board/sketch.js";
import { woodOf } from "../board/wood.js";
import { announce, capitalised, el, fill } from "../dom.js";
import { ask } from "../engine.js";
import * as saves from "../play/saves.js";
import { href, remember } from "../routes.js";
import { confirm } from "../ui/dialog.js";
import { failure } from "../ui/failure.js";
import { button, icon, iconButton } from "../ui/icons.js";
import { Errand } from "../ui/room.js";
import { openDialog } from "./open.js";

/** @import { Game, Position, Route } from "../types.js" */
/** @typedef {{id: string, name: string, region: string | null, description: string | null, board: string, players: number}} Entry */
/** @typedef {{title: string, games: Entry[]}} Group */

const SUGGESTIONS = ["Ghana", "India", "Ethiopia", "2x6", "4 rows", "ring", "3 players"];
/** More of the user's games, or of a family, wait behind a button. */
const SHOWN = { saves: 3, games: 8 };

/** The start of each built-in that has been drawn. @type {Map<string, Position>} */
const starts = new Map();

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, { path, signal }) {
  const pictures = new Pictures(signal);
  const shelves = el(
    "div",
    { class: "shelves" },
    el("div", { class: "dots", role: "img", "aria-label": "Loading" }, el("i"), el("i"), el("i")),
  );
  const errand = new Errand(signal, (error) => fill(shelves, failure(error)));
  const field = el("input", {
    type: "search",
    value: path.join("/"),
    placeholder: "Name, region, board",
    "aria-label": "Search the games",
    oninput: () => search(),
  });
  const suggest = (/** @type {string} */ words) =>
    el("button", { class: "tag", onclick: () => ((field.value = words), search()) }, words);

  const search = () =>
    errand.run(async (signal) => {
      const words = field.value.trim();
      if (words) remember("games", words);
      else remember();
      /** @type {Group[]} */
      const groups = await ask({ ask: "catalogue", search: words }, { signal });
      const count = groups.flatMap((group) => group.games).length;
      const found =
        count === 0 ? `No game matches “${words}”.` : `${count} ${count === 1 ? "game matches" : "games match"}.`;
      const shelf = (/** @type {Group} */ { title, games }, /** @type {number} */ index) =>
        section(title, !words && index === 0 ? "featured" : "", games, words ? Infinity : SHOWN.games, (game) =>
          card(game, pictures),
        );
      fill(shelves, words ? el("p", { class: "found" }, found) : yourGames(pictures, search), groups.map(shelf));
      if (words) announce(found);
    });

  root.classList.add("page");
  fill(
    root,
    el(
      "section",
      { class: "welcome" },
      el("h1", {}, "The world’s sowing games"),
      el("p", {}, "Learn a mancala in minutes, then play the computer, someone beside you, or a friend by link."),
      el("div", { class: "finder" }, el("search", {}, icon("search"), field), button("open", "Open", openDialog)),
      el("div", { class: "tags", role: "group", "aria-label": "Searches to try" }, SUGGESTIONS.map(suggest)),
    ),
    shelves,
  );
  await search();
}

/**
 * @template T
 * @param {string} title
 * @param {string} kind
 * @param {T[]} items
 * @param {number} shown
 * @param {(item: T) => HTMLElement} draw
 */
function section(title, kind, items, shown, draw) {
  const list = el("ul", { class: "cards" }, items.slice(0, shown).map(draw));
  const showRest = () => {
    list.append(...items.slice(shown).map(draw));
    list.children[shown].querySelector("a")?.focus();
    more.remove();
  };
  const more = el("button", { class: "quiet", onclick: showRest }, `Show all ${items.length}`);
  return el(
    "section",
    { class: `shelf ${kind}` },
    el("header", {}, el("h2", {}, title), items.length > shown && more),
    list,
  );
}

/**
 * @param {Entry} entry
 * @param {Pictures} pictures
 */
function card({ id, name, region, description, board, players }, pictures) {
  const facts = [
    board.replace(/^(\d+)x(\d+)(x\d+)?$/, "$1\u00a0×\u00a0$2"),
    players !== 2 && `${players} ${players === 1 ? "player" : "players"}`,
  ];
  return el(
    "li",
    { class: "card", "data-wood": woodOf(name) },
    pictures.of({ rules: { id }, moves: [] }),
    el("h3", {}, el("a", { href: href("game", id) }, name)),
    el("p", { class: "card-facts" }, [capitalised(region ?? ""), ...facts].filter(Boolean).join(" · ")),
    el("p", { class: "card-text" }, description),
  );
}

/**
 * @param {Pictures} pictures
 * @param {() => void} refresh
 */
function yourGames(pictures, refresh) {
  const all = saves.all();
  const draw = (/** @type {typeof all[0]} */ { key, game, title = "Game", status, changed = 0 }) => {
    const discard = () => confirm(`Delete this game of ${title}?`, "Delete", () => (saves.discard(key), refresh()));
    const date = new Date(changed).toLocaleDateString(undefined, { day: "numeric", month: "short" });
    return el(
      "li",
      { class: "card", "data-wood": woodOf(title) },
      pictures.of(game),
      el("h3", {}, el("a", { href: href("play", key) }, title)),
      el("p", { class: "card-facts" }, `${date} · ${game.moves.length} ${game.moves.length === 1 ? "move" : "moves"}`),
      el("p", { class: "card-text" }, status),
      iconButton("close", `Delete this game of ${title}`, discard),
    );
  };
  return all.length > 0 && section("Your games", "saved", all, SHOWN.saves, draw);
}

/** Draws each card's board once it is near the screen. */
class Pictures {
  /** @type {WeakMap<Element, Game>} */
  #games = new WeakMap();
  #signal;
  #observer = new IntersectionObserver(
    (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => void this.#draw(entry.target)),
    { rootMargin: "200px" },
  );

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#observer.disconnect());
  }

  /** @param {Game} game */
  of(game) {
    const frame = el("div", { class: "card-picture" });
    this.#games.set(frame, game);
    this.#observer.observe(frame);
    return frame;
  }

  /** @param {Element} frame */
  async #draw(frame) {
    this.#observer.unobserve(frame);
    const game = this.#games.get(frame);
    const id = game?.seats ? undefined : game?.rules.id;
    // A game that does not load says why when it is opened.
    const asked = () =>
      ask({ ask: "board", game }, { signal: this.#signal, slow: !game?.rules.id }).catch(() => undefined);
    /** @type {Position | undefined} */
    const position = starts.get(id ?? "") ?? (await asked());
    if (!position) return;
    if (id) starts.set(id, position);
    fill(frame, sketch(position));
  }
}
