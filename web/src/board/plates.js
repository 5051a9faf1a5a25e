// Each player's name and score, with whose turn it is.

import { el } from "../dom.js";
import { levelName } from "../levels.js";

/** @import { Position, View } from "../types.js" */

/**
 * @param {View} view
 * @param {Position} position As it is now drawn, which may be in mid-move.
 */
export function plates({ game, mover, phases, result }, { figure, can_turn, names, off, has_scores, has_reserves }) {
  const player = (/** @type {string} */ name, /** @type {number} */ seat) => {
    const reserve = (has_reserves || off.reserves[seat] > 0) && `${off.reserves[seat]} in reserve`;
    const facts = [game.seats[seat] !== "human" && levelName(game.seats[seat]), phases[seat], reserve].filter(Boolean);
    const plate = el(
      "li",
      {
        class: "player",
        "data-seat": seat,
        "aria-current": seat === mover && "true",
        "data-winner": seat === result?.winner,
      },
      el(
        "span",
        { class: "player-score" },
        has_scores && [el("span", { class: "unseen" }, "Score "), off.scores[seat]],
      ),
      el("span", { class: "player-text" }, el("b", {}, name), facts.length > 0 && el("small", {}, facts.join(" · "))),
    );
    // Of two players, each is on the side of their store, or of their row on an upright board.
    const [row, store] = [-figure.names[seat].centre.y, figure.stores.find((store) => store.seat === seat)?.centre.x];
    if (names.length === 2 && can_turn) {
      plate.style.setProperty("--order", String(Math.round(store ?? row)));
      plate.style.setProperty("--upright-order", String(Math.round(row)));
    }
    return plate;
  };
  return names.map(player);
}
