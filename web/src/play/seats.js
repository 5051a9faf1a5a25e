// The part of a form that says who sits where.

import { el } from "../dom.js";
import { levelName } from "../levels.js";

/** @import { About } from "../types.js" */
/** @typedef {{seats: string[], names: string[], away: number[]}} Seating */

const AWAY = "away";

/**
 * @param {About} about
 * @param {Seating} seating A seat that it lacks goes to the same player as its last.
 */
export function seatFields({ players, ladder, levels }, { seats, names, away }) {
  const rows = Array.from({ length: players }, (_, seat) => {
    const chosen = away.includes(seat) ? AWAY : (seats[seat] ?? seats.at(-1) ?? "human");
    const option = (/** @type {string} */ value, label = levelName(value)) =>
      el("option", { value, selected: value === chosen }, label);
    const rung = (/** @type {string} */ level, /** @type {number} */ index) =>
      option(level, `${levelName(level)} computer${index === 0 ? " (gentlest)" : ""}`);
    const usual = `Player ${seat + 1}`;
    return {
      name: el("input", {
        value: names[seat] ?? "",
        placeholder: usual,
        maxlength: 60,
        autocomplete: "off",
        "aria-label": `Name of ${usual}`,
      }),
      player: el(
        "select",
        { "aria-label": `Who plays as ${usual}` },
        option("human", "A person, here"),
        players > 1 && option(AWAY, "A friend, by link"),
        // A record may give a level its own limits, as in "hard:depth=2".
        ![AWAY, "human", ...ladder, ...levels].includes(chosen) && option(chosen),
        el("optgroup", { label: "Levels" }, ladder.map(rung)),
        el(
          "optgroup",
          { label: "Other levels" },
          levels.map((level) => option(level, `${levelName(level)} computer`)),
        ),
      ),
    };
  });
  return {
    element: el(
      "fieldset",
      { class: "seats" },
      el("legend", {}, "Players"),
      rows.map(({ name, player }, seat) => el("div", { class: "seat", "data-seat": seat }, name, player)),
    ),
    /** @returns {Seating} */
    read: () => ({
      seats: rows.map(({ player }) => (player.value === AWAY ? "human" : player.value)),
      names: rows.map(({ name }) => name.value.trim()),
      away: rows.flatMap(({ player }, seat) => (player.value === AWAY ? [seat] : [])),
    }),
  };
}

/**
 * The first seat that is played here, which goes at the bottom.
 * @param {Seating} seating
 */
export function nearSeat({ seats, away }) {
  return Math.max(
    0,
    seats.findIndex((player, seat) => player === "human" && !away.includes(seat)),
  );
}
