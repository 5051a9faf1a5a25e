// Opens a link, `#/link/TEXT`: it carries on a game that is kept here, or is kept as a new one.

import { fill } from "../dom.js";
import { ask } from "../engine.js";
import * as saves from "../play/saves.js";
import { href } from "../routes.js";
import { waiting } from "../ui/failure.js";
import { decode } from "./format.js";

/** @import { Game, Route, View } from "../types.js" */

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, { path, signal }) {
  fill(root, waiting("Opening the link…", "#/"));
  const { game: given, seat } = await decode(path.join("/"));
  // Its rules are a stranger's, and may take long to load.
  /** @type {View} */
  const view = await ask({ ask: "view", game: given }, { signal, slow: true });
  const key = (await carryOn(view.game, signal)) ?? keepAsNew(view, seat);
  location.replace(href("play", key));
}

/**
 * Whether `later` is `earlier`, or that with more moves.
 * @param {Game} later
 * @param {Game} earlier
 */
function follows(later, earlier) {
  const mayGoOn = !earlier.resigned || (later.resigned === true && later.moves.length === earlier.moves.length);
  return mayGoOn && earlier.moves.every((move, index) => later.moves[index] === move);
}

/**
 * The key of the kept game that this is a stage of, if there is one. No move that is kept is lost.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function carryOn(game, signal) {
  const origin = async (/** @type {Game} */ game) => {
    const { rules, start } = await ask({ ask: "share", game }, { signal });
    return JSON.stringify([rules, start]);
  };
  for (const { key, ...save } of saves.all().filter((save) => save.game.seed === game.seed)) {
    if ((await origin(save.game)) !== (await origin(game))) continue;
    if (follows(game, save.game)) {
      saves.keep(key, { ...save, game: { ...game, rules: save.game.rules } });
      saves.arrivals.set(key, { unseen: game.moves.length - save.game.moves.length });
      return key;
    }
    if (follows(save.game, game)) {
      saves.arrivals.set(key, { notice: "That link is from earlier in this game." });
      return key;
    }
  }
  return undefined;
}

/**
 * @param {View} view
 * @param {number | undefined} seat
 */
function keepAsNew({ game, mover, log }, seat) {
  const isByLink = seat !== undefined && seat < game.seats.length;
  const away = game.seats.flatMap((player, other) => (isByLink && player === "human" && other !== seat ? [other] : []));
  const near = isByLink
    ? seat
    : mover !== null && game.seats[mover] === "human"
      ? mover
      : Math.max(0, game.seats.indexOf("human"));
  const key = saves.add({ game, near, away });
  const lastTurn = log.length - 1 - log.findLastIndex((move) => move.mover !== log.at(-1)?.mover);
  saves.arrivals.set(key, { unseen: isByLink ? lastTurn : 0 });
  return key;
}
