// What went wrong, and what takes a while, in words.

import { capitalised, el } from "../dom.js";
import { EngineError } from "../engine.js";

/** The error as a sentence. @param {unknown} error */
export function sentence(error) {
  const message = error instanceof Error ? error.message : String(error);
  return capitalised(/[.?!]$/.test(message) ? message : `${message}.`);
}

/**
 * Takes the place of a screen that cannot be shown.
 * @param {unknown} error
 */
export function failure(error) {
  const problems = (error instanceof EngineError ? error.problems : []).filter((problem) => problem.file);
  const place = (/** @type {import("../engine.js").Problem} */ { file, line, message }) =>
    el("li", {}, `${file}, line ${line}: ${message}`);
  return el(
    "section",
    { class: "interlude", role: "alert" },
    el("h1", {}, "That did not open"),
    el("p", {}, sentence(error)),
    problems.length > 0 && el("ul", {}, problems.map(place)),
    el("a", { class: "button primary", href: "#/" }, "See all games"),
  );
}

/**
 * Takes the place of a screen that is on its way.
 * @param {string} text
 * @param {string} back Where cancelling leads.
 */
export function waiting(text, back) {
  return el(
    "section",
    { class: "interlude waiting" },
    el("div", { class: "dots", "aria-hidden": "true" }, el("i"), el("i"), el("i")),
    el("p", { role: "status" }, text),
    el("a", { class: "button", href: back }, "Cancel"),
  );
}
