// Shows the screen that the address names: `#/play/KEY` is the screen "play" with the path [KEY].

import { el } from "./dom.js";
import { applyTheme } from "./settings.js";
import { failure } from "./ui/failure.js";
import { masthead, setTitle } from "./ui/masthead.js";

/** @import { Route } from "./types.js" */

/** @type {Map<string, () => Promise<{mount: (root: HTMLElement, route: Route) => unknown}>>} */
const SCREENS = new Map(
  Object.entries({
    "": () => import("./gallery/index.js"),
    games: () => import("./gallery/index.js"),
    game: () => import("./gallery/game.js"),
    play: () => import("./play/index.js"),
    review: () => import("./review/index.js"),
    learn: () => import("./learn/index.js"),
    puzzles: () => import("./puzzles/index.js"),
    link: () => import("./links/index.js"),
    author: () => import("./author/index.js"),
  }),
);

/** @type {AbortController | undefined} */
let visit;

/** @param {string} step */
function decoded(step) {
  try {
    return decodeURIComponent(step);
  } catch {
    return step;
  }
}

async function show() {
  const isFirst = !visit;
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const [name, ...path] = location.hash.replace(/^#\/?/, "").split("/").map(decoded);
  const root = el("main", { tabindex: -1 });
  document.querySelector("main")?.replaceWith(root);
  document.body.dataset.screen = name;
  setTitle();
  if (!isFirst) root.focus();
  scrollTo(0, 0);
  try {
    const screen = await SCREENS.get(name)?.();
    if (!screen) throw new Error("There is no such page.");
    if (!signal.aborted) await screen.mount(root, { path, signal });
  } catch (error) {
    if (!signal.aborted) root.replaceChildren(failure(error));
  }
}

applyTheme();
masthead();
addEventListener("hashchange", show);
void show();
