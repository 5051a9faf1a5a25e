// Shows a run of moves, as a review or a puzzle gives them.

import { ask } from "../engine.js";
import { beat } from "../settings.js";
import { pause } from "./table.js";

/** @import { Game, Move } from "../types.js" */

/** Even where seeds take no time, each move of a line is left on the board for this long. */
const SHORTEST_LOOK = 700;

/**
 * @param {import("./table.js").Table} table
 * @param {{game: Game, near: number}} seen
 * @param {string[]} moves
 * @param {AbortSignal} signal
 */
export async function playLine(table, { game, near }, moves, signal) {
  table.show(await ask({ ask: "view", game, near }, { signal }), { glide: true });
  for (const move of moves) {
    await pause(Math.max(2.4 * beat(), SHORTEST_LOOK), signal);
    /** @type {Move} */
    const played = await ask({ ask: "play", game, move, near }, { signal });
    await table.play(played);
    game = played.view.game;
  }
  signal.throwIfAborted();
}
