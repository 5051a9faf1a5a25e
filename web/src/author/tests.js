// The file's tests, run again after each edit.

import { el, fill, prose, set } from "../dom.js";
import { comparison } from "./comparison.js";
import { action, counted, problemList, problemsOf, still } from "./parts.js";
import { Latest, author } from "./requests.js";

/** @import { Tested } from "./requests.js" */
/** @import { Workshop } from "./editor.js" */

/** The board and the English come first. */
const DELAY_MS = 250;

export class TestsPanel {
  element = el("div", { class: "tests-panel" });
  /** Goes on the panel's tab. */
  tally = el("span", { class: "tally" });
  /** @type {Tested[] | undefined} Unknown while the rules are unsound. */
  results;
  #report = el("div", { role: "alert" });
  #workshop;
  #latest;
  #timer = 0;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.#workshop = workshop;
    this.#latest = new Latest(workshop.signal);
    workshop.project.addEventListener("change", () => this.#schedule());
    this.#schedule();
  }

  #schedule() {
    const signal = this.#latest.next();
    this.results = undefined;
    set(this.element, { "aria-busy": "true" });
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#run(signal), DELAY_MS);
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    const { project } = this.#workshop;
    try {
      /** @type {Tested[]} */
      const results = await author("tests", { rules: await project.rulesToTest() }, { signal, slow: true });
      this.#show((this.results = results));
      // So that `sower test --accept` in a terminal is noticed.
      await project.track(results.map((test) => test.snapshot));
    } catch (error) {
      if (signal.aborted) return;
      fill(this.tally);
      fill(this.element, el("p", { class: "notice" }, prose(`The tests cannot run: ${problemsOf(error)[0].message}.`)));
    }
    set(this.element, { "aria-busy": null });
  }

  /** @param {Tested[]} tests */
  #show(tests) {
    const failing = tests.filter((test) => !test.passed);
    const acceptable = failing.filter((test) => test.can_accept);
    fill(
      set(this.tally, { "data-failing": failing.length > 0 }),
      tests.length > 0 && (failing.length > 0 ? `${failing.length} failing` : `${tests.length} ✓`),
    );
    const acceptAll = async () => {
      for (const { name } of acceptable) await this.#change("accept", name);
    };
    const summary = `${counted(tests.length, "test")}: ${tests.length - failing.length} passed, ${failing.length} failed.`;
    fill(
      this.element,
      el(
        "div",
        { class: "controls" },
        el("p", { class: "gist", role: "status" }, summary),
        acceptable.length > 1 && action("Accept all", acceptAll, this.#report),
      ),
      this.#report,
      el(
        "ul",
        { class: "tests" },
        [...failing, ...tests.filter((test) => test.passed)].map((test) => this.#item(test)),
      ),
      el("p", { class: "note" }, "To add one, set up a position, play, and choose “Save as a test”."),
    );
  }

  /**
   * @param {string} task
   * @param {string} name
   */
  #change(task, name) {
    return this.#workshop.project.change((rules) => author(task, { rules, name }), { withSnapshots: true });
  }

  /** @param {Tested} test */
  #item({ name, passed, line, start, moves, options, can_accept, problems, difference, boards }) {
    const { project, goTo, putOnBoard } = this.#workshop;
    const quiet = (/** @type {string} */ label, /** @type {() => void} */ onclick) =>
      el("button", { class: "quiet", onclick }, label);
    // The core's help draws the boards in text, and here they are drawn already.
    const faults = problems?.map((problem) => (boards ? { ...problem, help: null } : problem));
    return el(
      "li",
      { class: "test", "data-passed": String(passed) },
      el(
        "div",
        { class: "controls" },
        el("h3", {}, el("span", { class: "unseen" }, passed ? "Passed: " : "Failed: "), name),
        quiet("Put on the board", () => putOnBoard({ start: start ?? undefined, moves, options })),
        quiet("Edit", () => goTo(project.name, line ?? 1, 1)),
        action("Remove", () => this.#change("remove_test", name), this.#report, "quiet"),
      ),
      faults && problemList(faults, goTo),
      difference &&
        el(
          "p",
          {},
          difference.old
            ? "It plays otherwise than when its snapshot was accepted."
            : `It has no snapshot to go by: ${difference.cause}.`,
        ),
      boards &&
        el(
          "div",
          { class: "stills" },
          moves.length > 0 && still("Before", boards.before),
          boards.expected && still("Expected", boards.expected, boards.after),
          still(
            moves.length > 0 ? `After ${moves.slice(0, 12).join(" ")}${moves.length > 12 ? " …" : ""}` : "Now",
            boards.after,
            boards.expected,
          ),
        ),
      !passed &&
        can_accept &&
        el(
          "div",
          { class: "controls" },
          action("Accept", () => this.#change("accept", name), this.#report, "primary"),
          el("span", { class: "note" }, "if what happens now is right"),
        ),
      !!difference?.old && comparison(["The snapshot", "Now"], [difference.old, difference.new]),
    );
  }
}
