// Tells of a file that changed in two places at once, and lets the author choose. Both versions are kept.

import { el } from "../dom.js";
import { comparison } from "./comparison.js";
import { action } from "./parts.js";
import { keepCopy } from "./store.js";

/** @import { Conflict, Project } from "./project.js" */

/** @param {Project} project */
export function conflicts(project) {
  const list = el("div", { class: "conflicts" });
  project.addEventListener("conflict", (event) => {
    const { path, copy, text } = /** @type {CustomEvent<Conflict>} */ (event).detail;
    const report = el("div");
    const useMine = async () => {
      const theirs = project.text(path) ?? "";
      await keepCopy(path, theirs);
      if (theirs !== (project.text(path) ?? "")) throw new Error(`${path} has changed again; look at it first`);
      project.edit({ [path]: text });
      notice.remove();
    };
    /** @type {HTMLElement} */
    const notice = el(
      "div",
      { class: "conflict", role: "alert" },
      el(
        "p",
        {},
        el("b", {}, `${path} was changed elsewhere while you edited it. `),
        "That version is open, and yours is kept as ",
        el("code", {}, copy),
        ".",
      ),
      el(
        "details",
        {},
        el("summary", {}, "Compare them"),
        comparison(["Yours", "From elsewhere"], [text, project.text(path) ?? ""]),
      ),
      el(
        "div",
        { class: "controls" },
        el("button", { onclick: () => notice.remove() }, "Keep that version"),
        action("Use mine instead", useMine, report),
        el("span", { class: "note" }, "The other is then kept as a copy too."),
      ),
      report,
    );
    list.append(notice);
  });
  return list;
}
