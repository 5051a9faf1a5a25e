// A sheet over the page.

import { el } from "../dom.js";
import { iconButton } from "./icons.js";

/**
 * Opens at once, and is gone once it is closed or the user goes elsewhere.
 * @param {string} title
 * @param {(import("../dom.js").Child | import("../dom.js").Child[])[]} content
 */
export function dialog(title, ...content) {
  const close = () => sheet.close();
  /** @type {HTMLDialogElement} */
  const sheet = el(
    "dialog",
    { class: "sheet", "aria-label": title, onclick: (/** @type {Event} */ event) => event.target === sheet && close() },
    el(
      "div",
      { class: "sheet-body" },
      el("header", {}, el("h2", {}, title), iconButton("close", "Close", close)),
      ...content,
    ),
  );
  addEventListener("hashchange", close);
  sheet.addEventListener("close", () => {
    removeEventListener("hashchange", close);
    sheet.remove();
  });
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}

/**
 * Asks before something that is hard to take back.
 * @param {string} question
 * @param {string} yes
 * @param {() => void} then
 */
export function confirm(question, yes, then) {
  const sheet = dialog(
    question,
    el(
      "div",
      { class: "actions" },
      el("button", { autofocus: true, onclick: () => sheet.close() }, "Cancel"),
      el("button", { class: "primary", onclick: () => (sheet.close(), then()) }, yes),
    ),
  );
}
