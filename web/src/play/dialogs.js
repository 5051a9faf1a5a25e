// The sheets that open from a game.

import { download, el } from "../dom.js";
import { ask } from "../engine.js";
import { rulesInEnglish } from "../gallery/rules.js";
import { dialog } from "../ui/dialog.js";
import { button } from "../ui/icons.js";
import { seatFields } from "./seats.js";

/** @import { About, Game, View } from "../types.js" */
/** @import { Seating } from "./seats.js" */

/** @param {Game} game */
export async function showRules({ rules }) {
  /** @type {About} */
  const about = await ask({ ask: "about", rules });
  dialog(`The rules of ${about.name}`, rulesInEnglish(about)).classList.add("wide");
}

/** @param {Game} game */
export async function offerRecords(game) {
  /** @type {{title: string, name: string, text: string}[]} */
  const files = await ask({ ask: "records", game });
  if (files.length === 1) return download(files[0].name, files[0].text);
  const offer = (/** @type {typeof files[0]} */ { title, name, text }) =>
    button("download", `${title} (${name})`, () => (download(name, text), sheet.close()));
  const sheet = dialog("Download", el("div", { class: "menu" }, files.map(offer)));
}

/**
 * @param {View["game"]} game
 * @param {number[]} away
 * @param {(seating: Seating) => void} change
 */
export async function changePlayers({ rules, seats, names = [] }, away, change) {
  const fields = seatFields(await ask({ ask: "about", rules }), { seats, names, away });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    sheet.close();
    change(fields.read());
  };
  const sheet = dialog(
    "Change players",
    el("form", { onsubmit }, fields.element, el("button", { class: "primary" }, "Play on")),
  );
}

/**
 * @param {View} view
 * @param {HTMLElement[]} actions
 */
export function showResult({ result, board }, actions) {
  if (!result) return;
  const score = (/** @type {string} */ name, /** @type {number} */ seat) =>
    el("li", { "data-seat": seat, "data-winner": seat === result.winner }, el("b", {}, board.off.scores[seat]), name);
  const nobody = board.names.length === 1 ? "Not this time" : "A draw";
  dialog(
    result.winner === null ? nobody : `${board.names[result.winner]} wins`,
    board.has_scores && el("ul", { class: "final-scores" }, board.names.map(score)),
    el("p", {}, result.text),
    el("div", { class: "actions" }, actions),
  ).classList.add("result");
}
