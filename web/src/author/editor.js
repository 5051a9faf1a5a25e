// The screen on which one game is written: its rules on one side, its board and its English on the other.

import { download, el, fill, set } from "../dom.js";
import { isStudio } from "../home.js";
import { href, nameOf } from "../routes.js";
import * as storage from "../storage.js";
import { setTitle } from "../ui/masthead.js";
import { Bench } from "./bench.js";
import { conflicts } from "./conflicts.js";
import { diff } from "./diff.js";
import { English } from "./english.js";
import { FormPanel } from "./form.js";
import { action, problemList, problemsOf } from "./parts.js";
import { stemOf } from "./paths.js";
import { playtest } from "./playtest.js";
import { Project } from "./project.js";
import { Latest, author } from "./requests.js";
import { suggestions } from "./suggestions.js";
import { Tabs } from "./tabs.js";
import { TestsPanel } from "./tests.js";
import { TextPanel } from "./text.js";
import { zip } from "./zip.js";

/** @import { Problem } from "../engine.js" */
/** @import { Followed } from "./requests.js" */

/**
 * What a panel may use.
 * @typedef {object} Workshop
 * @property {Project} project
 * @property {AbortSignal} signal Aborts when the author leaves.
 * @property {import("./parts.js").GoTo} goTo
 * @property {(line: import("./bench.js").Line) => void} putOnBoard
 */

/**
 * @param {HTMLElement} root
 * @param {string} name
 * @param {AbortSignal} signal
 */
export async function edit(root, name, signal) {
  const project = new Project(name);
  const conflictList = conflicts(project);
  const [schema] = await Promise.all([author("schema", {}, { signal }), project.open(signal)]);
  signal.throwIfAborted();
  if (project.text(name) === null)
    throw new Error(`cannot open ${name}: ${project.faults.get(name) ?? "there is no such file"}`);

  const latest = new Latest(signal);
  const title = el("h1", {}, stemOf(name));
  const faults = el("section", { class: "workshop-faults", "aria-label": "Problems", "aria-live": "polite" });
  const [form, text, english] = [new FormPanel(project, schema), new TextPanel(project), new English()];
  const bench = new Bench(project, follow, showProblems, signal);
  /** @type {Followed | undefined} */
  let followed;

  /** @type {Workshop} */
  const workshop = {
    project,
    signal,
    goTo(file, line, column) {
      tabs.choose("Text");
      text.goTo(file, line, column);
    },
    putOnBoard(line) {
      bench.load(line);
      bench.element.scrollIntoView({ block: "nearest" });
    },
  };
  const tests = new TestsPanel(workshop);
  const panels = {
    Form: form,
    Text: text,
    Tests: tests,
    Suggestions: suggestions(workshop),
    Diff: diff(workshop),
    Playtest: playtest(workshop),
  };
  const tabs = new Tabs(panels, (chosen) => ["Form", "Text"].includes(chosen) && storage.write("author.panel", chosen));

  /** @param {Problem[]} problems */
  function showProblems(problems, isStale = false) {
    text.mark(problems);
    const shown = JSON.stringify(problems);
    const stale = isStale && el("p", { class: "note" }, "The board and the English show the last rules that worked.");
    // A screen reader would read them out again.
    if (faults.dataset.shown !== shown)
      fill(set(faults, { "data-shown": shown }), problems.length > 0 && problemList(problems, workshop.goTo), stale);
  }

  /** @returns {Promise<void>} */
  function follow() {
    return (bench.following = showRules(latest.next()));
  }

  /** @param {AbortSignal} signal */
  async function showRules(signal) {
    const following = author("follow", { game: bench.game }, { signal });
    author("keys", { rules: project.rules }, { signal }).then(
      (keys) => form.show(keys),
      () => signal.aborted || form.show(null),
    );
    try {
      followed = /** @type {Followed} */ (await following);
      bench.show(followed);
      english.show(followed.about);
      setTitle((title.textContent = followed.about.name));
      showProblems(followed.problems);
    } catch (error) {
      if (signal.aborted) return;
      const unread = project.sources.filter((path) => project.faults.has(path));
      const causes = unread.map((path) => ({ message: `\`${path}\` is out of reach: ${project.faults.get(path)}` }));
      showProblems([...problemsOf(error), ...causes], followed !== undefined);
    }
  }

  /** The files that the rules are made of, and the snapshots that their tests use. */
  async function pack() {
    const { files } = await project.rulesToTest();
    const used = tests.results && [...project.sources, ...tests.results.map((test) => test.snapshot)];
    download(`${stemOf(name)}.zip`, zip(used ? project.files(used) : files));
  }

  /** Only the files that the rules use go along, since a link to a game will carry them. */
  async function play() {
    /** @type {Followed} */
    const { paths } = await author("follow", { game: { rules: project.rules } }, { signal });
    location.hash = href("game", nameOf({ file: name, files: project.files(paths) }));
  }

  const status = el("span", { class: "save-status", role: "status" });
  const undo = el("button", { class: "quiet", onclick: () => project.undo() }, "Undo");
  const redo = el("button", { class: "quiet", onclick: () => project.redo() }, "Redo");
  function showStatus() {
    const saved = isStudio ? "Saved" : "Kept in this browser";
    const said = project.trouble
      ? `${project.isSaved ? "Out of touch" : "Not saved"}: ${project.trouble}`
      : project.isSaved
        ? saved
        : "Saving…";
    set(status, { "data-trouble": Boolean(project.trouble), "aria-live": project.trouble ? "polite" : "off" });
    if (status.textContent !== said) fill(status, said);
    [undo.disabled, redo.disabled] = [!project.canUndo, !project.canRedo];
  }

  const report = el("div", { role: "alert" });
  const header = el(
    "header",
    { class: "workshop-header" },
    el("div", {}, title, el("p", {}, el("a", { href: "#/author" }, "Your games"), " / ", el("code", {}, name), status)),
    el(
      "div",
      { class: "controls" },
      undo,
      redo,
      action("Download", pack, report),
      action("Play it", play, report, "primary"),
    ),
  );
  const rules = el("section", { class: "workshop-rules", "aria-label": "Rules" }, tabs.list, tabs.panels, faults);
  const result = el("div", { class: "workshop-result" }, bench.element, english.element);
  fill(
    root,
    el("div", { class: "workshop" }, el("div", { class: "workshop-top" }, header, report, conflictList), rules, result),
  );

  project.addEventListener("change", follow);
  project.addEventListener("status", showStatus);
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void project.save();
  };
  addEventListener("keydown", onKey, { signal });
  addEventListener("beforeunload", (event) => project.trouble && !project.isSaved && event.preventDefault(), {
    signal,
  });
  tabs.choose(storage.read("author.panel") === "Text" ? "Text" : "Form");
  showStatus();
  await follow();
}
