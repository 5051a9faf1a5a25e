// Small pieces that several of the author's panels show.

import { Board } from "../board/board.js";
import { capitalised, el, fill, prose } from "../dom.js";
import { EngineError } from "../engine.js";

/** @import { Problem } from "../engine.js" */
/** @import { Drawn } from "./requests.js" */
/** @typedef {(file: string, line: number, column: number) => void} GoTo */

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {unknown} error
 * @returns {Problem[]}
 */
export function problemsOf(error) {
  if (error instanceof EngineError && error.problems.length > 0) return error.problems;
  return [{ message: error instanceof Error ? error.message : String(error) }];
}

/**
 * Each with its place, which can be gone to, and its fix.
 * @param {Problem[]} problems
 * @param {GoTo} [goTo]
 */
export function problemList(problems, goTo) {
  const item = (/** @type {Problem} */ { message, help, file, line, column, warning }) => {
    const place = file && line && `${file}:${line}:${column}`;
    const onclick = () => goTo?.(file ?? "", line ?? 1, column ?? 1);
    return el(
      "li",
      { class: "fault", "data-warning": warning },
      place &&
        (goTo ? el("button", { class: "fault-place", onclick }, place) : el("span", { class: "fault-place" }, place)),
      el("p", {}, el("span", { class: "unseen" }, warning ? "Warning: " : "Error: "), prose(capitalised(message))),
      help && el("p", { class: "fault-help" }, prose(capitalised(help))),
    );
  };
  return el("ul", { class: "faults" }, problems.map(item));
}

/**
 * A button that is disabled while its work goes on, and puts any failure in `report`.
 * @param {string} label
 * @param {() => Promise<unknown>} work
 * @param {HTMLElement} report
 * @param {string} [kind]
 */
export function action(label, work, report, kind) {
  const button = el("button", { type: "button", class: kind }, label);
  button.addEventListener("click", async () => {
    button.disabled = true;
    fill(report);
    await work().catch((error) => fill(report, problemList(problemsOf(error))));
    button.disabled = false;
  });
  return button;
}

/**
 * A board to look at. Pits that differ from `other` are ringed, and named under it.
 * @param {string} title
 * @param {Drawn} drawn
 * @param {Drawn | null} [other]
 */
export function still(title, { board: position, status }, other) {
  const board = new Board();
  board.element.inert = true;
  board.show(position);
  const pits = position.pits.map((pit, index) => ({ index, text: `${position.labels[index].name} has ${pit.seeds}` }));
  const isComparable = other?.board.pits.length === pits.length;
  const unlike = pits.filter(
    ({ index }) => isComparable && other.board.pits[index].seeds !== position.pits[index].seeds,
  );
  board.mark({ legal: unlike.map(({ index }) => index) });
  const list = (/** @type {typeof pits} */ some) => `${capitalised(some.map(({ text }) => text).join(", "))}.`;
  const scores = position.has_scores && `Scores ${position.off.scores.join("–")}. `;
  return el(
    "figure",
    { class: "still" },
    el("figcaption", {}, title),
    board.element,
    el("p", { class: "unseen" }, list(pits)),
    el("p", {}, scores, status),
    unlike.length > 0 &&
      el("p", { class: "still-unlike" }, unlike.length > 6 ? `${unlike.length} pits differ.` : list(unlike)),
  );
}
