// The files as text: a plain text area, over a copy that has the colours, line numbers and faults.

import { el, fill, set } from "../dom.js";
import { isRuleFile } from "./paths.js";
import { action } from "./parts.js";
import { author } from "./requests.js";

/** @import { Problem } from "../engine.js" */
/** @import { Project } from "./project.js" */

/** Only for colour, a line at a time. A group's name is its class. */
const TOKENS = {
  toml: /(?<comment>#.*)|(?<table>^\s*\[\[?[\w"'][^,\]]*\]\]?(?=\s*(?:#|$)))|(?<key>^\s*[\w.-]+(?=\s*=))|(?<text>"(?:\\.|[^"\\])*"?|'[^']*')|(?<number>\b(?:\d+|true|false)\b)/g,
  rhai: /(?<comment>\/\/.*)|(?<text>"(?:\\.|[^"\\])*"?)|(?<table>\b(?:fn|let|const|if|else|for|in|while|loop|switch|return|break|continue)\b)|(?<number>\b(?:\d+|true|false)\b)/g,
};

/**
 * @param {string} line
 * @param {RegExp} tokens
 */
function coloured(line, tokens) {
  const row = el("div");
  let done = 0;
  for (const match of line.matchAll(tokens)) {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text !== undefined)?.[0];
    row.append(line.slice(done, match.index), el("span", { "data-token": kind }, match[0]));
    done = match.index + match[0].length;
  }
  row.append(`${line.slice(done)}\n`);
  return row;
}

export class TextPanel {
  #files = el("div", { class: "file-tabs", role: "group", "aria-label": "Files" });
  #report = el("div");
  #copy = el("div", { class: "source-copy", "aria-hidden": "true" });
  #area = el("textarea", { spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" });
  element = el(
    "div",
    { class: "text-panel" },
    this.#files,
    this.#report,
    el("div", { class: "source" }, this.#copy, this.#area),
  );
  #project;
  #path;
  /** @type {string[]} */
  #lines = [];
  /** @type {Problem[]} */
  #problems = [];

  /** @param {Project} project */
  constructor(project) {
    this.#project = project;
    this.#path = project.name;
    this.#area.addEventListener("input", () => {
      project.edit({ [this.#path]: this.#area.value }, this.#path);
      this.#paint();
    });
    project.addEventListener("change", () => this.#show());
    this.#show();
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    this.#problems = problems;
    for (const row of this.#copy.querySelectorAll("[data-fault]")) set(row, { "data-fault": null });
    for (const { file, line, warning } of problems.toReversed()) {
      const row = file === this.#path && line && this.#copy.children[line - 1];
      if (row) set(row, { "data-fault": warning ? "warning" : "error" });
    }
  }

  /** @type {import("./parts.js").GoTo} */
  goTo(file, line, column) {
    if (this.#project.text(file) === null) return;
    this.#open(file);
    const before = this.#lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    const at = before + [...(this.#lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
    this.#area.focus({ preventScroll: true });
    this.#area.setSelectionRange(at, at);
    this.#copy.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  /** @param {string} path */
  #open(path) {
    this.#path = path;
    this.#lines = [];
    fill(this.#copy);
    this.#show();
  }

  #show() {
    const project = this.#project;
    const paths = project.sources.filter((path) => path === project.name || project.text(path) !== null);
    if (!paths.includes(this.#path)) return this.#open(project.name);
    const tab = (/** @type {string} */ path) =>
      el(
        "button",
        { class: "quiet", "aria-pressed": String(path === this.#path), onclick: () => this.goTo(path, 1, 1) },
        path,
      );
    const addScript = async () => {
      await project.change((rules) => author("add_script", { rules }));
      this.goTo(project.sources.find((path) => !isRuleFile(path)) ?? project.name, 1, 1);
    };
    fill(
      this.#files,
      paths.map(tab),
      paths.every(isRuleFile) && action("Add a script", addScript, this.#report, "quiet"),
    );

    const [area, text] = [this.#area, project.text(this.#path) ?? ""];
    set(area, { "aria-label": `The text of ${this.#path}` });
    if (area.value !== text) {
      const caret = area.selectionStart;
      area.value = text;
      area.setSelectionRange(caret, caret);
    }
    this.#paint();
  }

  /** Draws again only the lines that have changed. */
  #paint() {
    const [old, lines] = [this.#lines, this.#area.value.split("\n")];
    const most = Math.min(old.length, lines.length);
    let [head, tail] = [0, 0];
    while (head < most && old[head] === lines[head]) head++;
    while (head + tail < most && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;
    const rows = [...this.#copy.children];
    const fresh = document.createDocumentFragment();
    const tokens = isRuleFile(this.#path) ? TOKENS.toml : TOKENS.rhai;
    for (const line of lines.slice(head, lines.length - tail)) fresh.append(coloured(line, tokens));
    this.#copy.insertBefore(fresh, rows[old.length - tail] ?? null);
    for (const row of rows.slice(head, old.length - tail)) row.remove();
    this.#lines = lines;
    this.mark(this.#problems);
  }
}
